"""CoNLL-U: a document for each `# newdoc`, with the file's own sentences, tokens and word classes."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from conllu import Token, TokenList, parse_incr
from conllu.exceptions import ParseException

from lexdb.errors import InputError
from lexdb.formats.documents.records import Source, part_name
from lexdb.formats.documents.tokenised import Tokenised
from lexdb.text.decode import decode
from lexdb.text.word_classes import CLASS_OF_GIVEN, content_class
from lexdb.types import GivenClass, Span

_NEW_DOCUMENT = re.compile(r"(?<![^\r\n])# *newdoc\b(?: +id *= *([^\r\n]*))?")
_TOKEN_LINE = re.compile(r"(?<![^\r\n])\d")
_RULE = "Each word needs a line of ten columns, parted by tabs."


class Row(NamedTuple):
    """Where a token's sense belongs in the file."""

    number: int  # among the lines that are neither blank nor comments, from 0
    id: int
    misc: int  # the index of that column


class Treebank(NamedTuple):
    lines: list[str]  # with their own line ends
    tokenised: Tokenised
    rows: list[Row]  # one for each token


def split(source: Source) -> Iterator[Source]:
    text = decode(source.content)
    starts = [(found.start(), (found[1] or "").strip()) for found in _NEW_DOCUMENT.finditer(text)]
    if len(starts) < 2:
        yield source
        return
    if _TOKEN_LINE.search(text, 0, starts[0][0]):
        starts.insert(0, (0, ""))
    starts[0] = (0, starts[0][1])
    for number, ((start, name), (end, _)) in enumerate(pairwise([*starts, (len(text), "")]), 1):
        yield Source(part_name(source.name, name or f"document {number}"), text[start:end].encode())


def read(source: Source) -> Tokenised:
    return read_treebank(source.content).tokenised


def read_treebank(content: bytes) -> Treebank:
    text = decode(content)
    pieces: list[str] = []
    sentences: list[list[Span]] = []
    classes: dict[int, GivenClass] = {}
    rows: list[Row] = []
    length = earlier_rows = 0
    try:
        for sentence in parse_incr(io.StringIO(text, newline=None)):
            sentences.append([])
            gap = "\n\n" if any(key.startswith("newpar") for key in sentence.metadata) else " "
            for form, is_spaced, index in _tokens(sentence, len(sentences)):
                pieces.append(gap + form if length else form)
                length += len(pieces[-1])
                sentences[-1].append((length - len(form), length))
                gap = " " if is_spaced else ""
                word = sentence[index]
                rows.append(Row(earlier_rows + index, word["id"], list(word).index("misc")))
                if given := _class_of(word) or _class_of_multiword(sentence, word):
                    classes[length - len(form)] = given
            earlier_rows += len(sentence)
    except ParseException as error:
        raise InputError(f"Sentence {len(sentences) + 1} is not valid CoNLL-U. {_RULE}") from error
    return Treebank(list(io.StringIO(text, newline="")), Tokenised("".join(pieces), sentences, classes), rows)


def _tokens(sentence: TokenList, number: int) -> Iterator[tuple[str, bool, int]]:
    """Each token, whether a space follows it, and the index of the word that stands for it."""
    if not all("misc" in token and token["id"] is not None for token in sentence):
        raise InputError(f"Sentence {number} is not valid CoNLL-U. {_RULE}")
    covered = 0
    for index, token in enumerate(sentence):
        position, words = token["id"], [(token["form"], index)]
        if isinstance(position, tuple):
            first, sign, last = position
            if sign == ".":  # an empty node
                continue
            covered = last
            words = _words_of_range(sentence, index, range(first, last + 1), number)
        elif position <= covered:
            continue
        yield from ((form, False, own) for form, own in words[:-1])
        yield words[-1][0], (token["misc"] or {}).get("SpaceAfter") != "No", words[-1][1]


def _words_of_range(sentence: TokenList, index: int, ids: range, number: int) -> list[tuple[str, int]]:
    later = range(index + 1, min(index + 1 + 2 * len(ids), len(sentence)))
    inside = [own for own in later if isinstance(sentence[own]["id"], int) and sentence[own]["id"] in ids]
    if not inside:
        raise InputError(
            f"Sentence {number} is not valid CoNLL-U. A range needs a line for each of its words."
        )
    words = [(sentence[own]["form"], own) for own in inside]
    # "don't" is made of do and n't, but French "du" does not spell de and le.
    if "".join(form for form, _ in words) == sentence[index]["form"]:
        return words
    head = next((own for own in inside if content_class(_class_of(sentence[own]))), inside[0])
    return [(sentence[index]["form"], head)]


def _class_of(word: Token) -> GivenClass | None:
    """A tag of another set says nothing."""
    tags = (word.get("upos") or "", word.get("xpos") or "")
    return next((CLASS_OF_GIVEN[tag] for tag in tags if len(tag) > 1 and tag in CLASS_OF_GIVEN), None)


def _class_of_multiword(sentence: Sequence[Token], word: Token) -> GivenClass | None:
    """lexdb's own export gives a multiword's class to its first word alone."""
    first = (word["misc"] or {}).get("SensePartOf")
    return next((_class_of(each) for each in sentence if str(each["id"]) == first), None) if first else None

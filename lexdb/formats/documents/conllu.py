"""CoNLL-U: a document for each `# newdoc`, with the file's own sentences and tokens."""

import io
import re
from collections.abc import Iterator
from itertools import pairwise

from conllu import TokenList, parse_incr
from conllu.exceptions import ParseException

from lexdb.errors import InputError
from lexdb.formats.documents.records import Source, part_name
from lexdb.formats.documents.tokenised import Tokenised
from lexdb.text.decode import decode
from lexdb.types import Span

_NEW_DOCUMENT = re.compile(r"(?<![^\r\n])# *newdoc\b(?: +id *= *([^\r\n]*))?")
_TOKEN_LINE = re.compile(r"(?<![^\r\n])\d")
_RULE = "Each word needs a line of ten columns, parted by tabs."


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
    pieces: list[str] = []
    sentences: list[list[Span]] = []
    length = 0
    try:
        for sentence in parse_incr(io.StringIO(decode(source.content), newline=None)):
            sentences.append([])
            gap = "\n\n" if any(key.startswith("newpar") for key in sentence.metadata) else " "
            for form, is_spaced in _tokens(sentence, len(sentences)):
                pieces.append(gap + form if length else form)
                length += len(pieces[-1])
                sentences[-1].append((length - len(form), length))
                gap = " " if is_spaced else ""
    except ParseException as error:
        raise InputError(f"Sentence {len(sentences) + 1} is not valid CoNLL-U. {_RULE}") from error
    return Tokenised("".join(pieces), sentences)


def _tokens(sentence: TokenList, number: int) -> Iterator[tuple[str, bool]]:
    """Each token, and whether a space follows it."""
    if not all("misc" in token and token["id"] is not None for token in sentence):
        raise InputError(f"Sentence {number} is not valid CoNLL-U. {_RULE}")
    covered = 0
    for index, token in enumerate(sentence):
        position, forms = token["id"], [token["form"]]
        if isinstance(position, tuple):
            first, sign, last = position
            if sign == ".":  # an empty node
                continue
            covered = last
            words = [word["form"] for word in sentence[index + 1 : index + 2 + last - first]]
            # "don't" is made of do and n't, but French "du" does not spell de and le.
            forms = words if "".join(words) == token["form"] else forms
        elif position <= covered:
            continue
        yield from ((form, False) for form in forms[:-1])
        yield forms[-1], (token["misc"] or {}).get("SpaceAfter") != "No"

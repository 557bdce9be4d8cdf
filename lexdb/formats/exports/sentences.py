"""Tagged passages as sentences of tokens, cut so that each tag covers whole tokens."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, pairwise
from typing import Any, NamedTuple
from xml.sax.saxutils import quoteattr

import regex

from lexdb.lang.en.heteronyms import Sound
from lexdb.text.tokens import token_spans
from lexdb.types import ENGLISH, Passage, Pos, Tag

UNIVERSAL_POS: dict[Pos, str] = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}

# XML cannot hold the controls, and the other formats end a line or a field at some of them.
_UNWRITABLE = regex.compile(r"[\s\p{Cc}\p{Cs}\ufffe\uffff]+")


class TaggedPassage(NamedTuple):
    document: str
    passage: Passage
    tags: Sequence[Tag]
    document_id: int | None = None
    metadata: Mapping[str, Any] | None = None
    treebank: bytes | None = None  # the CoNLL-U that the document came as
    language: str = ENGLISH
    sounds: Sequence[Sound] = ()


class Word(NamedTuple):
    text: str
    start: int
    end: int
    tag: Tag | None

    @property
    def opens_tag(self) -> bool:
        return self.tag is not None and self.tag.start == self.start

    @property
    def is_punctuation(self) -> bool:
        return not any(map(str.isalnum, self.text))


class Sentence(NamedTuple):
    document: str
    document_number: int
    number: int
    words: Sequence[Word]
    source: TaggedPassage


def sentences(passages: Iterable[TaggedPassage]) -> Iterator[Sentence]:
    document_number = -1
    for source in passages:
        document, passage, tags, *_ = source
        document_number += passage.start == 0  # names need not be unique
        words = list(_words(passage, tags))
        for number, span in enumerate(passage.sentences, passage.first_sentence):
            first, last = (bisect_left(words, offset, key=lambda word: word.start) for offset in span)
            if first < last:
                yield Sentence(one_line(document), document_number, number, words[first:last], source)


def by_document(
    passages: Iterable[TaggedPassage],
) -> Iterator[tuple[tuple[int, str, str], Iterator[Sentence]]]:
    """Each document's number, name and further XML attributes, with its sentences."""
    for number, group in groupby(sentences(passages), lambda each: each.document_number):
        first = next(group)
        yield (number, first.document, attributes(about_document(first.source))), chain([first], group)  # noqa: B031


def units(words: Sequence[Word]) -> Iterator[Word]:
    """The words, with each unbroken multiword as one. Of a split one, only the first part keeps the tag."""
    for tag, group in groupby(words, lambda word: word.tag):
        run = list(group)
        if tag and run[0].opens_tag:
            yield Word(spaced(run), run[0].start, run[-1].end, tag)
        else:
            yield from (word._replace(tag=None) for word in run)


def spaced(words: Sequence[Word]) -> str:
    """The words, with one space wherever the text has a gap."""
    return words[0].text + "".join(" " * (b.start > a.end) + b.text for a, b in pairwise(words))


def label(tag: Tag) -> str:
    """The sense key, or the sense's id where its wordnet has no keys."""
    return one_line(tag.sense.key or tag.sense.id).replace(" ", "_")


def about_document(source: TaggedPassage) -> dict[str, str]:
    """Its id and its metadata, as far as it has them."""
    metadata = json.dumps(source.metadata, ensure_ascii=False) if source.metadata else None
    return _present(document_id=source.document_id, metadata=metadata)


def about_check(tag: Tag) -> dict[str, str]:
    outcome, original, author, _ = tag.check or (None,) * 4
    return _present(checked=outcome, original_sense_key=original, author=author)


def check_attributes(tag: Tag) -> str:
    """XML has room for the note too."""
    return attributes(about_check(tag) | _present(check_note=tag.check.note)) if tag.check else ""


def attributes(values: Mapping[str, str]) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in values.items())


def _present(**values: object) -> dict[str, str]:
    return {name: one_line(str(value)) for name, value in values.items() if value}


def one_line(text: str) -> str:
    if text.isalnum():
        return text
    return _UNWRITABLE.sub(" ", text).strip()


def _words(passage: Passage, tags: Sequence[Tag]) -> Iterator[Word]:
    owners = {part: tag for tag in tags for part in tag.parts or [(tag.start, tag.end)]}
    parts = sorted(owners)
    cuts = sorted({offset for part in parts for offset in part})
    for first, last in passage.tokens or token_spans(passage.text, passage.start):
        for start, end in pairwise([first, *cuts[bisect_right(cuts, first) : bisect_left(cuts, last)], last]):
            index = bisect_right(parts, start, key=lambda part: part[0]) - 1
            tag = owners[parts[index]] if index >= 0 and start < parts[index][1] else None
            if text := one_line(passage.slice(start, end)):
                yield Word(text, start, end, tag)

"""The unified WSD format: an XML corpus, and the key file that goes with it."""

from collections.abc import Iterable, Iterator
from itertools import count
from xml.sax.saxutils import escape, quoteattr

from lexdb.formats.exports.sentences import (
    UNIVERSAL_POS,
    Sentence,
    TaggedPassage,
    Word,
    by_document,
    check_attributes,
    label,
    one_line,
    sentences,
    units,
)
from lexdb.types import NO_SENSE


def write_corpus(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<corpus source="lexdb">\n'
    for (number, name, about), group in by_document(passages):
        yield f'<text id="d{number:03}" source={quoteattr(name)}{about}>\n'
        for sentence in group:
            yield f'<sentence id="{_sentence_id(sentence)}">\n'
            yield from (_element(word, instance) for word, instance in _numbered(sentence))
            yield "</sentence>\n"
        yield "</text>\n"
    yield "</corpus>\n"


def write_keys(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    for sentence in sentences(passages):
        yield from (
            f"{instance} {label(word.tag)}\n"
            for word, instance in _numbered(sentence)
            if word.tag and instance
        )


def _sentence_id(sentence: Sentence) -> str:
    return f"d{sentence.document_number:03}.s{sentence.number:03}"


def _numbered(sentence: Sentence) -> Iterator[tuple[Word, str]]:
    numbers = count()
    for word in units(sentence.words):
        has_sense = word.tag and word.tag.sense is not NO_SENSE
        yield word, f"{_sentence_id(sentence)}.t{next(numbers):03}" if has_sense else ""


def _element(word: Word, instance: str) -> str:
    check = check_attributes(word.tag) if word.tag else ""
    if word.tag is None or not instance:
        pos = "." if word.is_punctuation else "X"
        return f'<wf lemma={quoteattr(word.text.lower())} pos="{pos}"{check}>{escape(word.text)}</wf>\n'
    sense = word.tag.sense
    return (
        f'<instance id="{instance}" lemma={quoteattr(one_line(sense.lemma))} '
        f'pos="{UNIVERSAL_POS[sense.pos]}" sense={quoteattr(label(word.tag))}{check}>'
        f"{escape(word.text)}</instance>\n"
    )

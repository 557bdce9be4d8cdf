"""The unified WSD format: an XML corpus, and the key file that goes with it."""

from collections.abc import Iterable, Iterator
from itertools import count, groupby
from xml.sax.saxutils import escape, quoteattr

from lexdb.formats.exports.sentences import (
    UNIVERSAL_POS,
    Sentence,
    TaggedPassage,
    Word,
    label,
    one_line,
    sentences,
    units,
)


def write_corpus(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<corpus source="lexdb">\n'
    for (number, name), group in groupby(
        sentences(passages), lambda each: (each.document_number, each.document)
    ):
        yield f'<text id="d{number:03}" source={quoteattr(name)}>\n'
        for sentence in group:
            yield f'<sentence id="{_sentence_id(sentence)}">\n'
            yield from (_element(word, instance) for word, instance in _numbered(sentence))
            yield "</sentence>\n"
        yield "</text>\n"
    yield "</corpus>\n"


def write_keys(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    for sentence in sentences(passages):
        yield from (f"{instance} {label(word.tag)}\n" for word, instance in _numbered(sentence) if word.tag)


def _sentence_id(sentence: Sentence) -> str:
    return f"d{sentence.document_number:03}.s{sentence.number:03}"


def _numbered(sentence: Sentence) -> Iterator[tuple[Word, str]]:
    numbers = count()
    for word in units(sentence.words):
        yield word, f"{_sentence_id(sentence)}.t{next(numbers):03}" if word.tag else ""


def _element(word: Word, instance: str) -> str:
    if word.tag is None:
        pos = "." if word.is_punctuation else "X"
        return f'<wf lemma={quoteattr(word.text.lower())} pos="{pos}">{escape(word.text)}</wf>\n'
    sense = word.tag.sense
    return (
        f'<instance id="{instance}" lemma={quoteattr(one_line(sense.lemma))} '
        f'pos="{UNIVERSAL_POS[sense.pos]}" sense={quoteattr(label(word.tag))}>'
        f"{escape(word.text)}</instance>\n"
    )

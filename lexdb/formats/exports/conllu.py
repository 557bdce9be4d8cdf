"""CoNLL-U, with each sense in the MISC column of its first word."""

from collections.abc import Iterable, Iterator, Sequence

from lexdb.formats.exports.sentences import (
    UNIVERSAL_POS,
    TaggedPassage,
    Word,
    about_check,
    about_document,
    label,
    one_line,
    sentences,
    spaced,
)
from lexdb.types import NO_SENSE

_CHECK_NOTES = {"checked": "Checked", "original_sense_key": "OriginalSense", "author": "Author"}


def write(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    document_number = None
    for sentence in sentences(passages):
        if sentence.document_number != document_number:
            document_number = sentence.document_number
            yield f"# newdoc id = {sentence.document}\n"
            yield from (f"# {name} = {value}\n" for name, value in about_document(sentence.source).items())
        yield f"# sent_id = d{document_number}.s{sentence.number}\n# text = {spaced(sentence.words)}\n"
        yield from _lines(sentence.words)
        yield "\n"


def _lines(words: Sequence[Word]) -> Iterator[str]:
    heads: dict[int, int] = {}
    for number, word in enumerate(words, 1):
        lemma, pos, notes = "_", "PUNCT" if word.is_punctuation else "_", {}
        if (tag := word.tag) and tag.start in heads:
            notes["SensePartOf"] = str(heads[tag.start])
        elif tag:
            heads[tag.start] = number
            if tag.sense is not NO_SENSE:
                lemma, pos = one_line(tag.sense.lemma), UNIVERSAL_POS[tag.sense.pos]
            confidence = "" if tag.confidence is None else str(tag.confidence)
            notes = {
                "Basis": tag.basis,
                "Confidence": confidence,
                "Sense": label(tag),
                "Synset": tag.sense.synset,
            }
            if tag.check:
                notes |= {_CHECK_NOTES[name]: value for name, value in about_check(tag).items()}
        if number < len(words) and words[number].start == word.end:
            notes["SpaceAfter"] = "No"
        notes["TokenRange"] = f"{word.start}:{word.end}"
        misc = "|".join(f"{name}={value}".replace("|", r"\p") for name, value in notes.items() if value)
        yield "\t".join((str(number), word.text, lemma, pos, *"_____", misc)) + "\n"

"""CoNLL-U, with each sense in the MISC column of its first word."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby

from lexdb.formats.documents.conllu import read_treebank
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
from lexdb.types import NO_SENSE, Tag

_CHECK_NOTES = {"checked": "Checked", "original_sense_key": "OriginalSense", "author": "Author"}
_OWN_NOTES = ("Basis", "Confidence", "Sense", "SensePartOf", "Synset", *_CHECK_NOTES.values())
_SEPARATOR = re.compile(r"(\t| {2,})")  # as the reader takes them


def write(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    for number, (first, rest) in enumerate(_documents(passages)):
        if first.treebank:
            yield from _annotated(first.treebank, [tag for each in chain([first], rest) for tag in each.tags])
            continue
        for place, sentence in enumerate(sentences(chain([first], rest))):
            if not place:
                yield f"# newdoc id = {sentence.document}\n"
                yield from (f"# {name} = {value}\n" for name, value in about_document(first).items())
            yield f"# sent_id = d{number}.s{sentence.number}\n# text = {spaced(sentence.words)}\n"
            yield from _lines(sentence.words)
            yield "\n"


def _documents(passages: Iterable[TaggedPassage]) -> Iterator[tuple[TaggedPassage, Iterator[TaggedPassage]]]:
    """The first passage of each, and the rest."""
    count = 0

    def number(each: TaggedPassage) -> int:
        nonlocal count
        count += each.passage.start == 0  # names need not be unique
        return count

    return ((next(group), group) for _, group in groupby(passages, number))


def _annotated(content: bytes, tags: Sequence[Tag]) -> Iterator[str]:
    """A user's own file, with nothing changed but MISC."""
    lines, tokenised, rows = read_treebank(content)
    notes: dict[int, Mapping[str, str]] = {}
    for tag, (first, *later) in zip(tags, tokenised.tokens_of(tags), strict=True):
        notes |= {index: {"SensePartOf": str(rows[first].id)} for index in later} | {first: _notes(tag)}
    words = [number for number, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
    for index, row in enumerate(rows):
        line = lines[words[row.number]]
        columns = _SEPARATOR.split(line.strip())
        columns[2 * row.misc] = _with_notes(columns[2 * row.misc], notes.get(index, {}))
        lines[words[row.number]] = line.replace(line.strip(), "".join(columns))
    yield from lines
    # A blank line must end the last sentence, as another file may follow.
    yield "\n" * ((not lines[-1].endswith(("\n", "\r"))) + bool(lines[-1].strip()))


def _with_notes(misc: str, notes: Mapping[str, str]) -> str:
    """An earlier tagging by lexdb is replaced. Where the file has its own `Sense`, ours is `LexdbSense`."""
    parts = [(part.partition("=")[0], part) for part in misc.split("|") if misc != "_"]
    names = {name for name, _ in parts}
    prefix = "Lexdb" if "LexdbBasis" in names else ""
    if names & {f"{prefix}Basis", "SensePartOf"}:
        parts = [(name, part) for name, part in parts if name not in [prefix + own for own in _OWN_NOTES]]
    prefix = "Lexdb" if any(notes.get(name) for name, _ in parts) else ""
    added = _misc({prefix + name: value for name, value in notes.items()})
    return "|".join([*(part for _, part in parts), *filter(None, [added])]) or "_"


def _notes(tag: Tag) -> dict[str, str]:
    confidence = "" if tag.confidence is None else str(tag.confidence)
    notes = {"Basis": tag.basis, "Confidence": confidence, "Sense": label(tag), "Synset": tag.sense.synset}
    return (
        notes | {_CHECK_NOTES[name]: value for name, value in about_check(tag).items()}
        if tag.check
        else notes
    )


def _misc(notes: Mapping[str, str]) -> str:
    return "|".join(f"{name}={value}".replace("|", r"\p") for name, value in notes.items() if value)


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
            notes = _notes(tag)
        if number < len(words) and words[number].start == word.end:
            notes["SpaceAfter"] = "No"
        notes["TokenRange"] = f"{word.start}:{word.end}"
        yield "\t".join((str(number), word.text, lemma, pos, *"_____", _misc(notes))) + "\n"

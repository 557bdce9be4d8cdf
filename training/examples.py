"""Marked texts as labelled windows."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdb.lang.en.reading import Reader, Reading
from lexdb.lang.en.tags import CLASS_OF_TAG, NAMES, TAGS
from lexdb.lang.en.word_types import WordType, listed_classes
from lexdb.lang.en.words import PARTICLES
from lexdb.text.document import Document
from lexdb.text.gold import tokens_under
from lexdb.text.passages import split_passages
from lexdb.types import Entry, Lexicon, Sense
from lexdb.wsd.neural.outputs import WIDTH
from lexdb.wsd.neural.rows import modern_row, modern_rows, row_of
from lexdb.wsd.neural.windows import Window, WindowCutter
from training.marks import Mark, Marked

# A word with no label is taken to have one of its listed senses, which is mostly true.
PRESUMED_WEIGHT = 0.15
_MODERN_PRIOR = -1.0
_INFLECTED_TAG = {"n": "NNS", "v": "VBD", "a": "JJR", "r": "RB"}
_PARTICIPLES = ("JJ", "VBN", "VBG")

# The offsets of a text's words, and the teacher's meaning for each.
Taught = tuple[NDArray[np.int32], NDArray[np.float16]]


class Instance(NamedTuple):
    tokens: tuple[int, ...]
    rows: list[int]  # the candidates' synsets
    priors: list[float]
    gold: list[bool]  # for each candidate, and lastly for "no sense fits"
    weight: float = 1.0
    form: str = ""  # words of one form can stand in each other's place
    entry: Entry | None = None


@dataclass(frozen=True)
class Example:
    window: Window
    tags: NDArray[np.bool_]  # for each token, which tags are allowed; none where unknown
    joins: NDArray[np.int8]  # for each token 1, 0, or -1 where unknown
    instances: list[Instance]  # with tokens counted from the window's first
    is_taught: NDArray[np.bool_]
    taught: NDArray[np.float16]  # the teacher's meanings for those tokens


def fair_priors(senses: Sequence[Sense], own: Mapping[str, int], chance: random.Random) -> list[float]:
    """WordNet's counts and order come from SemCor, so a document's own share of them is taken out."""
    counts = [max(sense.count - own.get(sense.id, 0), 0) for sense in senses]
    order = sorted(range(len(senses)), key=lambda index: (-counts[index], chance.random() if own else index))
    return [math.log(count + 1 / (order.index(index) + 1)) for index, count in enumerate(counts)]


def marks_in(document: Document, marks: Sequence[Mark]) -> Iterator[tuple[tuple[int, ...], Mark]]:
    """The marks that lie in a passage, each after its tokens."""
    first, last = int(document.starts[0]), int(document.ends[-1])
    for mark in marks:
        if not first <= mark.parts[0][0] < last:
            continue
        if tokens := tuple(index for part in mark.parts for index in tokens_under(document, *part)):
            yield tokens, mark


class ExampleMaker:
    def __init__(self, lexicon: Lexicon, cutter: WindowCutter) -> None:
        self._lexicon = lexicon
        self._cutter = cutter
        self._reader = Reader(lexicon)
        self._chance = random.Random(0)

    def examples(self, text: Marked, taught: Taught | None) -> Iterator[Example]:
        for passage in split_passages(text.text):
            reading = self._reader.read(passage)
            if len(reading.document):
                yield from self._windows(text, reading, taught)

    def _windows(self, text: Marked, reading: Reading, taught: Taught | None) -> Iterator[Example]:
        document, types = reading.document, reading.types
        marks = list(marks_in(document, text.marks))
        tags = np.zeros((len(document), len(TAGS)), bool)
        joins = np.full(len(document), 0 if text.joins_all else -1, np.int8)
        for tokens, mark in marks:
            _allow_tags(tags, tokens, mark, types, text.natural)
            if len(tokens) > 1 and tokens[-1] - tokens[0] < len(tokens) and (mark.entry or text.joins_all):
                joins[list(tokens[1:])] = mark.senses != () or bool(mark.tags)
        instances = [
            instance
            for tokens, mark in (*marks, *self._unmarked_runs(text, reading, marks))
            if mark.senses is not None and not mark.held_out
            for instance in self._instances(text, reading, tokens, mark)
        ]
        judged = {index for tokens, mark in marks if mark.senses is not None for index in tokens}
        is_taught, meanings = _teacher_meanings(reading, tags, taught)
        if not text.own_counts:  # the teacher knows SemCor's labels, but not the others
            is_taught[[each.tokens[0] for each in instances if len(each.tokens) == 1]] = False
        if text.natural:
            instances += self._presumed(reading, tags, judged)
        for window in self._cutter.windows(document, [each.kind for each in types]):
            span = window.tokens
            inside = [
                each._replace(tokens=tuple(index - span.start for index in each.tokens))
                for each in instances
                if span.start <= each.tokens[0] and each.tokens[-1] < span.stop
            ]
            yield Example(
                window, tags[span], joins[span], inside, is_taught[span], meanings[span][is_taught[span]]
            )

    def _unmarked_runs(
        self, text: Marked, reading: Reading, marks: Sequence[tuple[tuple[int, ...], Mark]]
    ) -> Iterator[tuple[tuple[int, ...], Mark]]:
        """Where every multiword is marked, the other runs that spell one are literal."""
        joined = {index for tokens, mark in marks if len(tokens) > 1 for index in tokens}
        for match in (
            self._reader.multiwords.matches(reading.document, reading.types) if text.joins_all else ()
        ):
            if not joined.issuperset(match.tokens):
                yield match.tokens, Mark((), (), (), match.entry)

    def _instances(
        self, text: Marked, reading: Reading, tokens: tuple[int, ...], mark: Mark
    ) -> Iterator[Instance]:
        assert mark.senses is not None
        if len(tokens) == 1:
            type_, pos = (
                reading.types[tokens[0]],
                mark.entry.pos if mark.entry else CLASS_OF_TAG[mark.tags[0]],
            )
            entries = [*filter(None, [mark.entry]), *self._reader.types.readings(type_, _INFLECTED_TAG[pos])]
            # A verb's other lemma is no rival once its tense is known: found, find.
            entries = entries[:1] if pos == "v" else entries
        elif mark.entry:
            entries = [mark.entry]
        else:
            entries = self._spelt_by(reading, tokens)
            for index in tokens if mark.tags else ():  # each word of a name is no ordinary word either
                yield from self._instances(text, reading, (index,), mark)
        senses = self._senses(entries)
        modern = [row for entry in dict.fromkeys(entries) for row in modern_rows().get(entry, ())]
        if not (senses or modern):
            return
        priors = fair_priors(senses, text.own_counts, self._chance) if text.natural and senses else []
        priors = [prior - max(priors) for prior in priors] or [0.0] * len(senses)
        meant = [modern_row(int(key.rpartition(":")[2])) for key in mark.senses if "%modern:" in key]
        is_new = not mark.senses and not set(mark.tags) & set(NAMES)
        gold = [sense.id in mark.senses for sense in senses]
        gold += [is_new or row in meant for row in modern]
        if any(gold) or not mark.senses:
            rows = [*map(_row, senses), *modern]
            priors += [_MODERN_PRIOR * text.natural] * len(modern)
            yield Instance(tokens, rows, priors, [*gold, not mark.senses], entry=entries[0])

    def _spelt_by(self, reading: Reading, tokens: tuple[int, ...]) -> list[Entry]:
        matches = self._reader.multiwords.matches(reading.document, reading.types)
        spelt = [match.entry for match in matches if match.tokens == tokens]
        first, last = reading.types[tokens[0]], reading.types[tokens[-1]]
        return spelt or [Entry(f"{form}_{last.word}", "v") for form, _ in first.forms if len(tokens) == 2]

    def _presumed(self, reading: Reading, tags: NDArray[np.bool_], judged: set[int]) -> Iterator[Instance]:
        for index, type_ in enumerate(reading.types):
            if index in judged or type_.barred or len(type_.word) < 4 or not type_.spelling.islower():
                continue
            known = [CLASS_OF_TAG.get(TAGS[tag]) for tag in np.flatnonzero(tags[index])]
            classes = set(known or listed_classes(type_.kind))
            if len(classes) == 1 and (pos := classes.pop()):
                entries = self._reader.types.readings(type_, _INFLECTED_TAG[pos])
                senses = self._senses(entries)
                if senses and not any(entry in modern_rows() for entry in entries):
                    ending = "" if entries[0].lemma == type_.word else type_.word[-1]
                    form = pos + ending if pos in "nv" else ""
                    gold = [*[True] * len(senses), False]
                    yield Instance(
                        (index,), list(map(_row, senses)), [0.0] * len(senses), gold, PRESUMED_WEIGHT, form
                    )

    def _senses(self, entries: Sequence[Entry]) -> list[Sense]:
        found = self._lexicon.senses(entries)
        return [sense for entry in dict.fromkeys(entries) for sense in found.get(entry, ())]


def _row(sense: Sense) -> int:
    row = row_of(sense.synset, sense.ili)
    assert row is not None
    return row


def _allow_tags(
    tags: NDArray[np.bool_], tokens: tuple[int, ...], mark: Mark, types: Sequence[WordType], natural: bool
) -> None:
    """Earlier marks come from better sources, so a later one only narrows them."""
    allowed = set(mark.tags)
    if len(tokens) > 1:
        if allowed <= set(NAMES):
            tokens = tuple(index for index in tokens if types[index].spelling[0].isupper())
        elif mark.entry and mark.entry.pos in "nv":  # only the word that inflects has the class of the whole
            tokens = tokens[-1:] if mark.entry.pos == "n" else tokens[:1]
        else:
            return
    elif mark.entry and mark.senses:
        word = types[tokens[0]]
        if word.spelling.islower() and not allowed <= set(NAMES):
            allowed -= set(NAMES)
        # Sense-tagged corpora and the treebank part participles from adjectives in different places.
        if (
            natural
            and mark.entry.pos in "av"
            and word.word.endswith(("ed", "ing", "en"))
            and "v" in word.lemmas
        ):
            allowed |= set(_PARTICIPLES)
    row = np.array([tag in allowed for tag in TAGS])
    for index in tokens:
        if (narrowed := tags[index] & row).any() or not tags[index].any():
            tags[index] = narrowed if narrowed.any() else row


def _teacher_meanings(
    reading: Reading, tags: NDArray[np.bool_], taught: Taught | None
) -> tuple[NDArray[np.bool_], NDArray[np.float16]]:
    """Which tokens are worth imitating the teacher on, and its meaning for every token."""
    document = reading.document
    if taught is None or not len(taught[0]):
        return np.zeros(len(document), bool), np.zeros((len(document), WIDTH), np.float16)
    starts, meanings = taught
    places = np.searchsorted(starts, document.starts).clip(max=len(starts) - 1)
    may_have_sense = tags[:, [tag in CLASS_OF_TAG for tag in TAGS]].any(axis=1) | ~tags.any(axis=1)
    # The teacher has never seen the supplement, so only labelled uses of its words are safe.
    is_worth = [
        not each.barred
        and each.word not in PARTICLES
        and bool(classes := listed_classes(each.kind))
        and (
            tags[index].any()
            or not any((form, pos) in modern_rows() for form, _ in each.forms for pos in classes)
        )
        for index, each in enumerate(reading.types)
    ]
    return (starts[places] == document.starts) & may_have_sense & is_worth, meanings[places]

"""English sentences with a class and senses on each word, and the same labels on words of other languages."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdb.lang.en.tags import CLASS_OF_TAG, NAMES
from lexdb.services.tagging.tagger import Tagger
from lexdb.text.gold import tokens_under
from lexdb.text.passages import split_passages
from lexdb.types import Passage, Synset, Text
from lexdb.wsd.multilingual.features import CLASSES, NAME, OTHER
from lexdb.wsd.neural.sense_vectors import row
from training.marks import Mark, Marked

SENSES = 8  # kept for each word: the unlikely ones are its hardest rivals
UNKNOWN = -1


class Labelled(NamedTuple):
    """A sentence, with a row for each word."""

    words: list[str]
    classes: NDArray[np.int8]
    rows: NDArray[np.int32]  # of synsets, likeliest first
    chances: NDArray[np.float16]

    def onto(self, words: list[str], sources: Sequence[int]) -> "Labelled":
        """Other words, each with the labels of one of these, or with none."""
        is_labelled = np.array(sources) != UNKNOWN
        return Labelled(
            words,
            np.where(is_labelled, self.classes[list(sources)], UNKNOWN).astype(np.int8),
            np.where(is_labelled[:, None], self.rows[list(sources)], UNKNOWN).astype(np.int32),
            self.chances[list(sources)] * is_labelled[:, None],
        )


def label_text(tagger: Tagger, marked: Marked) -> Iterator[Labelled]:
    for passage in split_passages(marked.text):
        yield from label_passage(tagger, passage, marked.marks)


def label_passage(tagger: Tagger, passage: Passage, marks: Sequence[Mark] = ()) -> Iterator[Labelled]:
    """The English tagger's chances, but for the senses that a mark gives."""
    text = tagger.analyse(passage)
    gold = _gold(text, passage, marks)
    classes = np.array([_class_of(token.pos) for token in text.tokens], np.int8)
    rows = np.full((len(classes), SENSES), UNKNOWN, np.int32)
    chances = np.zeros(rows.shape, np.float16)
    for word, verdict in zip(text.words, tagger.prepare().score(text, text.words), strict=True):
        scores = list(verdict.scores.values()) if len(word.candidates) > 1 else [1.0]
        right = [float(sense.id in gold.get(word.tokens[0], ())) for sense in word.candidates]
        ranked = sorted(zip(right if any(right) else scores, map(row, word.candidates), strict=True))[::-1]
        kept, total = ranked[:SENSES], sum(chance for chance, _ in ranked[:SENSES]) or 1
        for token in word.tokens:
            if classes[token] != OTHER:
                rows[token, : len(kept)] = [each for _, each in kept]
                chances[token, : len(kept)] = [chance / total for chance, _ in kept]
    start = 0
    for _, tokens in groupby(text.tokens, lambda token: token.sentence):
        words = [token.text for token in tokens]
        own = slice(start, start := start + len(words))
        yield Labelled(words, classes[own], rows[own], chances[own])


def _gold(text: Text, passage: Passage, marks: Sequence[Mark]) -> dict[int, Sequence[str]]:
    return {
        token: mark.senses
        for mark in marks
        if mark.senses and passage.start <= mark.parts[0][0] < passage.end
        for token in tokens_under(text.tokens, *mark.parts[0])
    }


def _class_of(tag: str) -> int:
    return NAME if tag in NAMES else CLASSES.index(CLASS_OF_TAG.get(tag, "other"))


def read_dictionary(path: Path, rows: Mapping[str, int]) -> dict[int, list[str]]:
    """The words of a tab file of the Open Multilingual Wordnet, by their synset's row."""
    words = defaultdict(list)
    for synset, kind, word, *_ in (
        line.split("\t") + [""] * 2 for line in path.read_text("utf-8").splitlines()
    ):
        if kind == f"{path.stem[-3:]}:lemma" and word.strip() and synset in rows:
            words[rows[synset]].append(word)
    return dict(words)


def switched(sentence: Labelled, dictionary: Mapping[int, Sequence[str]], chance: random.Random) -> Labelled:
    """With most of the words whose sense is sure put into another language."""
    words, sources = [], []
    for sense, run in groupby(range(len(sentence.words)), lambda index: int(sentence.rows[index, 0])):
        indexes = list(run)
        if sense in dictionary and sentence.chances[indexes[0], 0] > 0.6 and chance.random() < 0.8:
            foreign = chance.choice(dictionary[sense]).split()
            words += foreign
            sources += [indexes[-1] if len(word) > 2 or len(foreign) == 1 else UNKNOWN for word in foreign]
        else:
            words += [sentence.words[index] for index in indexes]
            sources += indexes
    return sentence.onto(words, sources)


def word_list(entries: Sequence[tuple[str, int]], synsets: Sequence[Synset]) -> Labelled:
    """Words with their synsets' rows, as one sentence."""
    rows = np.full((len(entries), SENSES), UNKNOWN, np.int32)
    rows[:, 0] = [each for _, each in entries]
    is_name = [synsets[each].pos == "n" and synsets[each].words[0][0].isupper() for _, each in entries]
    classes = np.where(is_name, NAME, [CLASSES.index(synsets[each].pos) for _, each in entries])
    return Labelled(
        [word for word, _ in entries], classes.astype(np.int8), rows, (rows >= 0).astype(np.float16)
    )

"""Text as a stream of numbered content words, from which contexts are cut."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from lexdb.lang.generic.forms import lemmatise
from lexdb.lang.languages import language_of
from lexdb.text.tokens import normalise
from lexdb.types import ENGLISH, Lexicon
from lexdb.wsd.vocabulary import Numbers, possible_entries

WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u00ad\u200c\u200d]*(?:['’]t\b)?")
NOTHING = -1  # a place past the end of a passage, or a word that is not known


class Reading(NamedTuple):
    lemmas: tuple[str, ...]  # likeliest first
    is_content: bool
    is_topical: bool  # usually a noun, an adjective or a name


class Reader:
    """Reads a word by its spelling alone. English uses the wordnet; other languages, a lemmatiser."""

    def __init__(self, language: str, english: Lexicon) -> None:
        self._language, self._english = language, english
        self._stop_words = language_of(language).stop_words
        self.read = lru_cache(maxsize=200_000)(self._read)

    def content(self, words: Iterable[str]) -> list[str]:
        """The lemmas of the content words."""
        return [reading.lemmas[0] for reading in map(self.read, words) if reading.is_content]

    def _read(self, written: str) -> Reading:
        word = normalise(written).lower()
        is_content = len(word) > 1 and word not in self._stop_words and "'" not in word
        if self._language != ENGLISH:
            lemma = lemmatise(normalise(written), self._language).lower()
            return Reading((lemma, word), is_content and lemma not in self._stop_words, True)
        entries = possible_entries(word, self._english)
        lemmas = (*(entry.lemma for entry in entries), word)
        return Reading(lemmas, is_content, not entries or entries[0].pos in "na")


class Stream(NamedTuple):
    words: Numbers  # every passage's, end to end
    starts: Numbers  # of each passage, and then the end

    def around(self, places: Numbers, window: int) -> Numbers:
        """A row for each place, with the words on either side of it in its passage."""
        near = places[:, None] + np.r_[-window:0, 1 : window + 1]
        passage = self.starts.searchsorted(places, "right")[:, None]
        inside = (self.starts[passage - 1] <= near) & (near < self.starts[passage])
        return np.where(inside, self.words.take(near, mode="clip"), NOTHING)


def presence(contexts: Numbers, words: Numbers) -> Numbers:
    """A matrix with a 1 where a context has one of the sorted words."""
    matrix = np.zeros((len(contexts), len(words)), "f")
    rows, columns = np.nonzero(np.isin(contexts, words))
    matrix[rows, words.searchsorted(contexts[rows, columns])] = 1
    return matrix


def spread(contexts: Numbers) -> tuple[Numbers, Numbers]:
    """The words of the contexts, sorted, and how many contexts have each."""
    ordered = np.sort(contexts, axis=1)
    first = np.diff(ordered, axis=1, prepend=NOTHING) > 0
    words, counts = np.unique(ordered[first], return_counts=True)
    return words, counts

"""Numbering a corpus's words and finding their lemmas, with no tagger: it would take minutes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexdb.lang.en.morphology import uninflect
from lexdb.types import POS_NAMES, Entry, Lexicon

Numbers = NDArray[Any]


class Vocabulary(dict[str, int]):
    """Numbers each word when it is first looked up with `[]`."""

    def __missing__(self, word: str) -> int:
        self[word] = len(self)
        return self[word]


def pack_words(words: Iterable[str]) -> Numbers:
    """Words as bytes. An array of strings would give each the width of the longest."""
    return np.frombuffer("".join(f"{word}\0" for word in words).encode(), np.uint8)


def unpack_words(packed: Numbers) -> list[str]:
    return packed.tobytes().decode().split("\0")[:-1]


def number_words(packed: Numbers) -> dict[str, int]:
    return {word: number for number, word in enumerate(unpack_words(packed))}


def pair_keys(first: Numbers, second: Numbers) -> Numbers:
    """One sortable number for each pair of numbers."""
    keys: Numbers = first.astype("q") << 32 | second
    return keys


def possible_entries(word: str, lexicon: Lexicon) -> list[Entry]:
    """The entries that a lower-case English word may be a form of, commonest first."""
    counts = lexicon.entries()
    entries = (Entry(lemma, pos) for pos in POS_NAMES for lemma in (word, *uninflect(word, pos, lexicon)))
    return sorted((entry for entry in entries if entry in counts), key=lambda entry: -counts[entry])

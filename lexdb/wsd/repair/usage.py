"""How often people write each word in each case, by several sources. `training.repair` builds the table."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from lexdb.types import Vectors

MODELS = Path(__file__).with_name("models")
SOURCES = ("forums", "roberta", "bert", "t5", "xlm-r")  # only the last knows other languages than English
STEPS = 3  # stored to each unit of a natural logarithm


class Usage:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._spellings = stored["spellings"].tobytes().decode().split("\n")
            self._levels = np.pad(stored["levels"].T, ((0, 1), (0, 0), (0, 0)))
        self._rows = {spelling.lower(): row for row, spelling in enumerate(self._spellings)}

    def levels(self, words: Sequence[str]) -> Vectors:
        """By word in lower case, source and case: a log frequency, or 0 where the source lacks it."""
        levels: Vectors = self._levels[[self._rows.get(word, -1) for word in words]] / np.float32(STEPS)
        return levels

    def mixed(self, word: str) -> str | None:
        """Its commonest spelling such as iPhone or McDonald."""
        spelling = self._spellings[self._rows[word]] if word in self._rows else word
        return None if spelling == word else spelling


@cache
def shipped_usage() -> Usage:
    return Usage(MODELS / "usage.npz")

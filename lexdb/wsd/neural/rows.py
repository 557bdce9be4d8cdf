"""Which row of the sense vectors belongs to which synset."""

from collections import defaultdict
from functools import cache

from lexdb.lang.en.modern import SYNSET_PREFIX, modern_synsets
from lexdb.types import Pos

WORDNET_ROWS = 117_659


def row_of(synset: str, ili: str | None) -> int | None:
    """None for a synset that the vectors were not trained for, such as one that a user added."""
    if ili is None:
        number = synset.removeprefix(SYNSET_PREFIX)[:-2]
        is_modern = len(number) == 6 and number.isdigit() and 0 < int(number) <= len(modern_synsets())
        return modern_row(int(number)) if is_modern else None
    found = int(number) if (number := ili[1:]).isdigit() else 0
    return found - 1 if 0 < found <= WORDNET_ROWS else None


def modern_row(number: int) -> int:
    return WORDNET_ROWS + number - 1


@cache
def modern_rows() -> dict[tuple[str, Pos], list[int]]:
    """Those of the supplement's senses, by entry."""
    rows = defaultdict(list)
    for synset in modern_synsets():
        for word in synset.words:
            rows[word, synset.pos].append(modern_row(synset.number))
    return dict(rows)

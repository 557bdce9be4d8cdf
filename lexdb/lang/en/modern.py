"""The supplement of current senses that WordNet 3.0 lacks. It is model-written."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from lexdb.types import Pos

FILE = Path(__file__).with_name("modern.tsv")
SYNSET_PREFIX = "98"  # of a synset's id: far past any offset in a wordnet's files


class ModernSynset(NamedTuple):
    number: int  # from 1; stored tags and the trained vectors go by it, so it never changes
    pos: Pos
    words: tuple[str, ...]  # in lower case, with `_` between words
    hypernym: str  # a synset of WordNet 3.0; for an adjective or adverb, the most similar one
    gloss: str
    examples: tuple[str, ...]  # with the word in [brackets]

    @property
    def id(self) -> str:
        return f"{SYNSET_PREFIX}{self.number:06}-{self.pos}"

    def key(self, lemma: str) -> str:
        return f"{lemma}%modern:{self.number}"


@cache
def modern_synsets() -> tuple[ModernSynset, ...]:
    with FILE.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return tuple(
        ModernSynset(int(number), cast(Pos, pos), tuple(words.split()), hypernym, gloss, tuple(examples))
        for number, pos, words, hypernym, gloss, *examples in rows
    )

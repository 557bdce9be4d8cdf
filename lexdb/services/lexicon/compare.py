"""Comparing two senses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from lexdb.errors import NotFoundError
from lexdb.services.lexicon.queries import find_identifier, find_senses
from lexdb.services.lexicon.records import brief_json, synset_json
from lexdb.services.lexicon.similarity import similarities
from lexdb.services.lexicon.taxonomy import Taxonomy, get_taxonomy
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Synset


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Synset
    second: Synset
    path: tuple[Synset, ...]  # a shortest one, up from the first and down to the second; empty if none
    turn: int | None  # the index of the path's highest synset
    lowest_common_hypernyms: tuple[Synset, ...]
    similarities: dict[str, float | None]

    def as_json(self) -> dict[str, Any]:
        return {
            "first": synset_json(self.first),
            "second": synset_json(self.second),
            "distance": len(self.path) - 1 if self.path else None,
            "path": [brief_json(synset) for synset in self.path],
            "lowest_common_hypernyms": [brief_json(synset) for synset in self.lowest_common_hypernyms],
            "similarities": self.similarities,
        }


def compare(workspace: Workspace, first: str, second: str, lang: str = ENGLISH) -> Comparison:
    """Each side is an identifier, or a word, which stands for its sense that is nearest to the other side."""
    lexicon = get_lexicon(workspace, lang)
    sides = [_meanings(workspace, lexicon, query) for query in (first, second)]
    taxonomy = get_taxonomy(workspace, lexicon)
    start, end = _nearest(taxonomy, *sides)
    up, down = taxonomy.ancestors(start), taxonomy.ancestors(end)
    synsets = lexicon.synsets({*up, *down})
    common = {id_: synsets[id_] for id_ in up if id_ in down}
    path, turn = [], None
    if common:
        top = min(common, key=lambda id_: up[id_] + down[id_])
        path, turn = taxonomy.climb(start, top) + taxonomy.climb(end, top)[-2::-1], up[top]
    deepest = max(map(taxonomy.max_depth, common), default=0)
    return Comparison(
        first=synsets[start],
        second=synsets[end],
        path=tuple(synsets[id_] for id_ in path),
        turn=turn,
        lowest_common_hypernyms=tuple(common[id_] for id_ in common if taxonomy.max_depth(id_) == deepest),
        similarities=similarities(taxonomy, synsets[start], synsets[end], common),
    )


def _meanings(workspace: Workspace, lexicon: StoredLexicon, query: str) -> list[tuple[str, str]]:
    """The synsets that a query may mean, each with its part of speech."""
    if entries := find_senses(workspace, lexicon, query):
        return [(sense.synset, sense.pos) for senses in entries.values() for sense in senses]
    if found := find_identifier(lexicon, query):
        return [(found[0], lexicon.synsets([found[0]])[found[0]].pos)]
    raise NotFoundError(f"{lexicon.title} has no word or identifier {query!r}. Check the spelling.")


def _nearest(
    taxonomy: Taxonomy, firsts: Sequence[tuple[str, str]], seconds: Sequence[tuple[str, str]]
) -> tuple[str, str]:
    ancestors = {id_: taxonomy.ancestors(id_) for id_, _ in (*firsts, *seconds)}

    def remoteness(pair: tuple[tuple[str, str], tuple[str, str]]) -> tuple[float, bool]:
        (first, first_pos), (second, second_pos) = pair
        up, down = ancestors[first], ancestors[second]
        steps = min((up[id_] + down[id_] for id_ in up.keys() & down.keys()), default=math.inf)
        return steps, first_pos != second_pos

    (first, _), (second, _) = min(product(firsts, seconds), key=remoteness)
    return first, second

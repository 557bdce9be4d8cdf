"""The noun and verb hierarchies, held in memory: distances, depths and information content."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from lexdb.services.resources import synset_details as details
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.workspace import Workspace

_LEVELS_COUNTED_AHEAD = 7


class Taxonomy:
    """Instances count as hyponyms. Loops are harmless."""

    def __init__(self, hypernyms: Iterable[tuple[str, str]], counts: Iterable[tuple[str, str, int]]) -> None:
        self.parents: dict[str, list[str]] = {}
        self.children: dict[str, list[str]] = {}
        for pair in dict.fromkeys(hypernyms):
            child, parent = map(sys.intern, pair)
            self.parents.setdefault(child, []).append(parent)
            self.children.setdefault(parent, []).append(child)
        self._depths = self._longest_depths()
        self._counts: Counter[str] = Counter()
        self._totals: Counter[str] = Counter()
        self.heights: dict[str, int] = defaultdict(int)  # the greatest depth in each part of speech
        for synset, pos, count in counts:
            # Adding one gives a synset that was never seen a finite information content.
            smoothed = count + (synset not in self._counts)
            self._counts[sys.intern(synset)] += smoothed
            self._totals[pos] += smoothed
            self.heights[pos] = max(self.heights[pos], self.max_depth(synset))
        self._subtrees: dict[str, tuple[int, int]] = {}
        # The subtrees near the top are too large to count while a page waits.
        for synset in self.children:
            if self.max_depth(synset) < _LEVELS_COUNTED_AHEAD:
                self._subtree(synset)

    def ancestors(self, synset: str) -> dict[str, int]:
        """The synset and all above it, each with the fewest steps to it, nearest first."""
        return _reach(synset, self.parents)

    def max_depth(self, synset: str) -> int:
        return self._depths.get(synset, 0)

    def min_depth(self, synset: str) -> int:
        return next((steps for id_, steps in self.ancestors(synset).items() if id_ not in self.parents), 0)

    def climb(self, synset: str, ancestor: str) -> list[str]:
        """A shortest way up, with both its ends."""
        steps, way = self.ancestors(synset), [ancestor]
        while way[0] != synset:
            lower = (id_ for id_ in steps if steps[id_] == steps[way[0]] - 1)
            way.insert(0, next(id_ for id_ in lower if way[0] in self.parents.get(id_, ())))
        return way

    def descendants(self, synset: str) -> int:
        return self._subtree(synset)[0]

    def information_content(self, synset: str, pos: str) -> float:
        """-ln of the share of uses that fall on the synset or below it."""
        return math.log(self._totals[pos] / self._subtree(synset)[1])

    def _subtree(self, synset: str) -> tuple[int, int]:
        if synset not in self._subtrees:
            below = _reach(synset, self.children)
            # Added synsets have no counts, and leave those of the others as they are.
            self._subtrees[synset] = len(below) - 1, sum(self._counts[id_] for id_ in below) or 1
        return self._subtrees[synset]

    def _longest_depths(self) -> dict[str, int]:
        waiting = {child: len(parents) for child, parents in self.parents.items()}
        ready = [synset for synset in self.children if synset not in self.parents]
        depths = dict.fromkeys(ready, 0)
        for parent in ready:
            for child in self.children.get(parent, ()):
                depths[child] = max(depths.get(child, 0), depths[parent] + 1)
                waiting[child] -= 1
                if not waiting[child]:
                    ready.append(child)
        return depths


def get_taxonomy(workspace: Workspace, lexicon: StoredLexicon) -> Taxonomy:
    layers = details.layers(lexicon)
    return workspace.keep(
        ("taxonomy", lexicon.selector),
        layers,
        lambda: Taxonomy(
            (pair for layer in layers for pair in details.all_hypernyms(layer)),
            (row for layer in layers for row in details.synset_counts(layer)),
        ),
    )


def _reach(start: str, neighbours: Mapping[str, Sequence[str]]) -> dict[str, int]:
    steps, queue = {start: 0}, [start]
    for synset in queue:
        for neighbour in neighbours.get(synset, ()):
            if neighbour not in steps:
                steps[neighbour] = steps[synset] + 1
                queue.append(neighbour)
    return steps

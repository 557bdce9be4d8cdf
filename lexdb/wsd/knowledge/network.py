"""A wordnet's relations as matrices over its synsets, in the order of their ids."""

from collections.abc import Collection, Sequence

import numpy as np

from lexdb.wsd.knowledge.matrices import Matrix, Vector, find, from_pairs, present
from lexdb.wsd.method import Arrays, Models


class Network:
    def __init__(self, resources: Models) -> None:
        self._model = resources.model("network", [], lambda: _read_network(resources))
        self.synsets = self._model["synsets"]
        self.relations: list[str] = self._model["relations"].tolist()

    def rows(self, synsets: Sequence[str]) -> Vector:
        return find(self.synsets, synsets)

    def links(self, relations: Collection[str]) -> Matrix:
        """A one from each synset to each other that one of these relations leads to."""
        kinds = [kind for kind, name in enumerate(self.relations) if name in relations]
        sources, pointer_kinds, targets = self._model["pointers"]
        wanted = np.isin(pointer_kinds, kinds) & (sources != targets)
        return present(from_pairs(sources[wanted], targets[wanted], (len(self.synsets), len(self.synsets))))


def _read_network(resources: Models) -> Arrays:
    task = "Reading the wordnet's relations"
    resources.progress(task, 0, 1)
    synsets = sorted(synset.id for synset in resources.lexicon.all_synsets())
    rows = {synset: row for row, synset in enumerate(synsets)}
    kinds: dict[str, int] = {}
    pointers = [
        (rows[source], kinds.setdefault(relation, len(kinds)), rows[target])
        for source, relation, target in resources.lexicon.all_relations()
    ]
    resources.progress(task, 1, 1)
    return {
        "synsets": np.array(synsets, dtype=str),
        "relations": np.array(list(kinds), dtype=str),
        "pointers": np.array(pointers, dtype=np.int32).reshape(-1, 3).T.copy(),
    }

"""The stems of every synset's definition, examples and synonyms, which all gloss methods share."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np

from lexdb.lang.en.words import STOP_WORDS
from lexdb.types import Target
from lexdb.wsd.knowledge.matrices import (
    Matrix,
    Vector,
    find,
    from_bags,
    pack,
    present,
    scale_columns,
    unpack,
)
from lexdb.wsd.method import Arrays, Models
from lexdb.wsd.stems import stems, terms


class Glosses:
    """Each matrix has a row for each synset, as in `Network`, and a column for each term."""

    def __init__(self, resources: Models) -> None:
        self._model = resources.model("glosses", [], lambda: _read_glosses(resources))
        self.synsets = self._model["synsets"]
        self.terms = self._model["terms"]

    def rows(self, synsets: Sequence[str]) -> Vector:
        return find(self.synsets, synsets)

    def bags(
        self,
        *,
        definition: bool = True,
        examples: bool = False,
        synonyms: bool = False,
        function_words: bool = False,
    ) -> Matrix:
        """A one for each term that a synset has in any of the parts asked for."""
        parts = {"definitions": definition, "examples": examples, "synonyms": synonyms}
        bags = present(sum(unpack(self._model, name) for name, wanted in parts.items() if wanted))
        return bags if function_words else scale_columns(bags, self._model["is-stem"])


def _read_glosses(resources: Models) -> Arrays:
    task = "Reading the wordnet's glosses"
    resources.progress(task, 0, 2)
    synsets = sorted(resources.lexicon.all_synsets(), key=lambda synset: synset.id)
    resources.progress(task, 1, 2)
    parts = {
        "definitions": [terms(synset.gloss) for synset in synsets],
        "examples": [terms(" ".join(synset.examples)) for synset in synsets],
        "synonyms": [terms(" ".join(synset.words)) for synset in synsets],
    }
    vocabulary = np.array(sorted(set(chain.from_iterable(chain(*parts.values())))), dtype=str)
    matrices = {name: from_bags(bags, vocabulary) for name, bags in parts.items()}
    resources.progress(task, 2, 2)
    return {
        "synsets": np.array([synset.id for synset in synsets], dtype=str),
        "terms": vocabulary,
        "is-stem": ~np.isin(vocabulary, [word.upper() for word in STOP_WORDS]),
        **pack(**matrices),
    }


class GlossSets:
    """Glosses as sets of terms, for the methods that compare one gloss with another."""

    def __init__(self, resources: Models, examples: bool) -> None:
        self._glosses = Glosses(resources)
        self._bags = self._glosses.bags(examples=examples)

    def of(self, words: Iterable[Target]) -> dict[str, frozenset[str]]:
        """By sense id. A word's own stem is left out, since any of its senses may have it."""
        senses = list({sense.id: sense for word in words for sense in word.senses}.values())
        bags = self._bags[self._glosses.rows([sense.synset for sense in senses])]
        found, starts = self._glosses.terms[bags.indices].tolist(), bags.indptr.tolist()
        return {
            sense.id: frozenset(found[start:end]).difference(stems(sense.lemma))
            for sense, (start, end) in zip(senses, pairwise(starts), strict=True)
        }

"""Lesk (1986): the sense whose gloss shares most words with the glosses of the neighbours.

Each neighbour adds the overlap of its best sense. For two words this finds the best pair of senses; for more,
it avoids trying every combination, which is what annealing searches.
"""

from collections.abc import Mapping, Sequence

from lexdb.types import Target, Text
from lexdb.wsd.knowledge.context import as_in_gloss, is_ambiguous, neighbours, tally, written
from lexdb.wsd.knowledge.glosses import GlossSets
from lexdb.wsd.method import Resources, Verdict


class Lesk:
    def __init__(self, resources: Resources, window: int, examples: bool) -> None:
        self._glosses = GlossSets(resources, examples)
        self._window = window

    def score(self, text: Text, targets: Sequence[Target], *, explain: bool = False) -> list[Verdict]:
        glosses = self._glosses.of([*text.words, *targets])
        return [
            self._score(text, target, glosses, explain) if is_ambiguous(target) else Verdict()
            for target in targets
        ]

    def _score(
        self, text: Text, target: Target, glosses: Mapping[str, frozenset[str]], explain: bool
    ) -> Verdict:
        reasons: dict[str, dict[str, float]] = {sense.id: {} for sense in target.senses}
        for word in neighbours(text.words, target, self._window):
            theirs = [glosses[sense.id] for sense in word.senses]
            for sense in target.senses:
                if shared := max(map(glosses[sense.id].intersection, theirs), key=len):
                    named = (as_in_gloss(stem, sense.gloss) if explain else stem for stem in sorted(shared))
                    reasons[sense.id][f"{written(text, word)}: {', '.join(named)}"] = len(shared)
        return tally(reasons, explain)

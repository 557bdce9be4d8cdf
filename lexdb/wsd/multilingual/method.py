"""`neural` outside English: a word's meaning in context, matched against a vector for each synset."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from lexdb.text.document import Document
from lexdb.types import Clue, Target, Text, Vectors
from lexdb.wsd.method import Scores, Verdict
from lexdb.wsd.multilingual.evidence import Evidence, weighted
from lexdb.wsd.neural.flat import sense_chances

_REASONS = {
    "how the word reads here": ("context", "bias of the synset", "benefit of the doubt"),
    "the words around it": ("neighbours", "neighbours, by supersense"),
    "its other uses nearby": ("other uses",),
    "how well the wordnet attests it": ("is implied", "chance of being implied", "is proposed", "rank"),
}
_CAVEATS = {
    "listed": (),
    "implied": (Clue("not listed for this word, but a sense of its English translation"),),
    "proposed": (Clue("not listed for this word, but the concept that the model reads in it"),),
}


class Resources(Protocol):
    def multilingual_evidence(self) -> Evidence:
        """The same that the lexicon's analyser weighs."""


class Multilingual:
    def __init__(self, resources: Resources) -> None:
        self._evidence = resources.multilingual_evidence()
        model = self._evidence.head.model
        self._coefficients = model.coefficients("homonyms") | model.coefficients("senses")

    def score(self, text: Text, targets: Sequence[Target], *, explain: bool = False) -> list[Verdict]:
        if not targets:
            return []
        assert isinstance(text.tokens, Document) and text.meanings is not None
        offers = [self._evidence.offer(target.candidates) for target in targets]
        spans = [target.tokens for target in targets]
        groups, fitted, is_trained, more = self._evidence.weigh(text.tokens, text.meanings, spans, offers)
        columns = {**fitted, **more}
        logits = weighted(columns, self._coefficients)
        chances = sense_chances(targets, groups, logits, ~is_trained).tolist()
        shares = {
            reason: weighted({name: columns[name] for name in names}, self._coefficients)
            for reason, names in (_REASONS.items() if explain else ())
        }
        verdicts = []
        for target, offer, start in zip(targets, offers, groups.starts.tolist(), strict=True):
            rows = slice(start, start + len(offer.senses))
            clues = (
                self._clues(text, target, {name: each[rows] for name, each in shares.items()})
                if explain
                else {}
            )
            verdicts.append(Verdict(Scores(offer.senses, chances[rows]), clues, True))
        return verdicts

    def _clues(self, text: Text, target: Target, shares: dict[str, Vectors]) -> dict[str, list[Clue]]:
        """What each piece of evidence adds over the average sense."""
        gains = np.column_stack([each - each.mean() for each in shares.values()]).tolist()
        sources = map(self._evidence.source, target.candidates)
        parts = self._evidence.forms.compound_parts(text.tokens[target.tokens[0]].text)
        of_head = (
            [Clue(f"a sense of its last part, “{parts[-1]}”")] if parts and not target.tokens[1:] else []
        )
        return {
            sense.id: [
                *(
                    Clue(name, gain)
                    for gain, name in sorted(zip(own, shares, strict=True))[::-1]
                    if gain > 0.1
                ),
                *_CAVEATS[source],
                *(of_head if source != "proposed" else ()),
            ]
            for sense, source, own in zip(target.candidates, sources, gains, strict=True)
        }

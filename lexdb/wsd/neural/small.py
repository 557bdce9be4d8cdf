"""`neural`: a word's meaning in context, matched against a vector for each sense.

The score of a sense is a weighted sum of a few pieces of evidence, and a softmax makes it a probability.
"""

import math
from array import array
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from lexdb.text.document import Document
from lexdb.types import Clue, Lexicon, Sense, Target, Text, Vectors
from lexdb.wsd.method import Asked, Resources, Scores, Verdict
from lexdb.wsd.neural.encoder import Encoder
from lexdb.wsd.neural.flat import Groups, lengths, pooled, row_products, sense_chances, unit
from lexdb.wsd.neural.model import Model, shipped
from lexdb.wsd.neural.rows import WORDNET_ROWS
from lexdb.wsd.neural.sense_vectors import UNTRAINED, SenseVectors, row

_REASONS = (
    "the words around it",
    "its other uses nearby",
    "the topic of the passage",
    "how common the sense is",
)
_TOPIC_NOUNS = 5
_CLUE_WORDS = 4
# The supplement's senses have no counts, but were chosen for being in common use.
_MODERN_COUNT = 5
_MOST_CHOICES = 50_000
_NO_CLUES: Mapping[str, Sequence[Clue]] = MappingProxyType({})


class _Choice(NamedTuple):
    """A word's candidates, ready to be laid end to end with those of other words."""

    senses: tuple[Sense, ...]
    rows: bytes
    frequencies: bytes
    has_added: bool
    held: object  # the tuples whose ids are its key, so that no others get those ids


class Scorer:
    def __init__(
        self, lexicon: Lexicon, model: Model, coefficients: Mapping[str, float], second: Encoder | None = None
    ) -> None:
        """`second` is a further encoder that scores the model's sense vectors."""
        self._model = model
        self._second = second
        self._senses = SenseVectors(lexicon, model)
        self._threads = ThreadpoolController()
        self._weights = np.array(list(coefficients.values()), np.float32)
        self._choices: dict[tuple[int, int], _Choice] = {}

    def score(self, text: Text, targets: Sequence[Target], *, explain: bool = False) -> list[Verdict]:
        [verdicts] = self.score_all([(text, targets)])
        if explain and (
            contested := [each for each in zip(targets, verdicts, strict=True) if len(each[1].scores) > 1]
        ):
            found = self.evidence(text, [target for target, _ in contested])
            for (target, verdict), evidence in zip(contested, found, strict=True):
                verdict.clues = self._clues(text, target, evidence)
        return verdicts

    def score_all(self, asked: Sequence[Asked]) -> list[list[Verdict]]:
        contested = [
            (text, [each for each in targets if each.rivals or len(each.senses) > 1])
            for text, targets in asked
        ]
        chances: list[float] = []
        if words := [target for _, targets in contested for target in targets]:
            groups, evidence, is_added = self._weigh(contested)
            chances = sense_chances(words, groups, row_products(evidence, self._weights), is_added).tolist()
        start, found = 0, []
        for _, targets in asked:
            verdicts = []
            for target in targets:
                senses = target.senses + target.rivals
                if len(senses) > 1:
                    own = chances[start : (start := start + len(senses))]
                else:
                    own = [target.certainty * (self._choice(target).has_added or 1 - target.unlisted)]
                verdicts.append(Verdict(Scores(senses, own), _NO_CLUES, True))
            found.append(verdicts)
        return found

    def evidence(self, text: Text, targets: Sequence[Target]) -> list[Vectors]:
        """For each target, a row for each candidate. It does not depend on the other targets.

        The columns are each encoder's dot product and cosine, then other uses, topic and frequency.
        """
        groups, evidence, _ = self._weigh([(text, targets)])
        return np.split(evidence, groups.starts[1:])

    def _choice(self, target: Target) -> _Choice:
        # An analyser gives every use of a word the same tuples, which are slow to compare.
        key = id(target.senses), id(target.rivals)
        if (found := self._choices.get(key)) is None:
            if len(self._choices) > _MOST_CHOICES:
                self._choices = {}
            senses = target.candidates
            rows = [row(sense) for sense in senses]
            frequencies = [
                math.log((_MODERN_COUNT if each >= WORDNET_ROWS else sense.count) + 1 / sense.rank)
                for sense, each in zip(senses, rows, strict=True)
            ]
            packed = array("i", rows).tobytes(), array("f", frequencies).tobytes()
            found = self._choices[key] = _Choice(
                senses, *packed, UNTRAINED in rows, (target.senses, target.rivals)
            )
        return found

    def _weigh(self, asked: Sequence[Asked]) -> tuple[Groups, Vectors, NDArray[np.bool_]]:
        """The evidence for all the candidates, and which of those have no trained vector."""
        asked = [each for each in asked if each[1]]
        targets = [target for _, own in asked for target in own]
        choices = list(map(self._choice, targets))
        groups = Groups([len(choice.senses) for choice in choices])
        rows = np.frombuffer(b"".join([choice.rows for choice in choices]), np.intc)
        glossed = {}
        for index in np.flatnonzero(rows == UNTRAINED).tolist():
            owner = groups.owners[index]
            glossed[index] = self._senses.from_gloss(choices[owner].senses[index - groups.starts[owner]])
        readings = [self._read(text) for text, _ in asked]
        spans = [[target.tokens for target in own] for _, own in asked]
        evidence = np.zeros((len(rows), 2 * len(readings[0]) + 3), np.float32)
        for column, by_text in enumerate(zip(*readings, strict=True)):
            meanings = np.concatenate(list(map(pooled, by_text, spans)))
            products, cosines = self._senses.match(rows, meanings, groups.owners)
            if places := list(glossed):
                products[places], cosines[places] = Groups([1] * len(places)).match(
                    np.stack(list(glossed.values())), meanings[groups.owners[places]]
                )
            evidence[:, 2 * column], evidence[:, 2 * column + 1] = products, 10 * cosines
        # On held-out text, what lies beyond the window helped only with nouns.
        is_noun = np.array([target.pos == "n" for target in targets])
        if len(chosen := np.flatnonzero(is_noun[groups.owners])):
            vectors = self._senses.trained(rows[chosen])
            for index in np.flatnonzero(rows[chosen] == UNTRAINED).tolist():
                vectors[index] = glossed[chosen[index]]
            last = [each[-1] for each in readings]
            evidence[chosen, -3:-1] = self._from_passages(asked, last, Groups(groups.sizes[is_noun]), vectors)
        evidence[:, -1] = np.frombuffer(b"".join([choice.frequencies for choice in choices]), np.float32)
        return groups, evidence, rows == UNTRAINED

    def _from_passages(
        self, asked: Sequence[Asked], readings: Sequence[Vectors], groups: Groups, vectors: Vectors
    ) -> Vectors:
        """The passage evidence for the candidates of the nouns that are asked about."""
        typical, bounds = self._model.senses["typical_noun"], [*groups.starts.tolist(), len(vectors)]
        first, found = 0, []
        # The products are small, and BLAS's threads would spin on the other workers' cores.
        with self._threads.limit(limits=1, user_api="blas"):
            for (text, targets), reading in zip(asked, readings, strict=True):
                if nouns := [target for target in targets if target.pos == "n"]:
                    own = slice(bounds[first], bounds[first + len(nouns)])
                    owners = groups.owners[own] - first
                    found.append(_passage_evidence(text, reading, typical, nouns, owners, vectors[own]))
                    first += len(nouns)
        return np.concatenate(found)

    def _read(self, text: Text) -> list[Vectors]:
        """Each encoder's meanings for the tokens, the small one first."""
        assert text.meanings is not None
        if self._second is None:
            return [text.meanings]
        assert isinstance(text.tokens, Document)
        return [text.meanings, self._second.encode(text.tokens, [0] * len(text.tokens))]

    def _clues(self, text: Text, target: Target, evidence: Vectors) -> dict[str, list[Clue]]:
        """What each piece of evidence adds over the average sense, and nearby words that lean that way."""
        assert text.meanings is not None
        shares = (evidence - evidence.mean(axis=0)) * self._weights
        shares = np.column_stack([shares[:, :-3].sum(axis=1), shares[:, -3:]])
        vectors = self._senses.of(target.candidates)
        nearby = [
            word
            for word in text.words
            if word.lemma != target.lemma and abs(word.tokens[0] - target.tokens[0]) <= 25
        ]
        leanings = (vectors - vectors.mean(axis=0)) @ text.meanings[[word.tokens[0] for word in nearby]].T
        clues = {}
        for sense, own, leaning in zip(target.candidates, shares.tolist(), leanings, strict=True):
            reasons = sorted(zip(own, _REASONS, strict=True), reverse=True)
            clues[sense.id] = [Clue(reason, share) for share, reason in reasons if share > 0.1]
            close = [
                nearby[index].lemma for index in np.argsort(-leaning)[:_CLUE_WORDS] if leaning[index] > 1
            ]
            clues[sense.id] += [
                Clue(f"close to “{lemma.replace('_', ' ')}”") for lemma in dict.fromkeys(close)
            ]
        return clues


class Neural(Scorer):
    def __init__(self, resources: Resources) -> None:
        model = shipped("neural")
        super().__init__(resources.lexicon, model, model.coefficients("senses"))


def _passage_evidence(
    text: Text,
    reading: Vectors,
    typical: Vectors,
    targets: Sequence[Target],
    owners: NDArray[np.intp],
    vectors: Vectors,
) -> Vectors:
    """For each candidate of some nouns: its match with their other uses, and with the closest other nouns."""
    nouns = [word for word in text.words if word.pos == "n"]
    numbers: dict[str, int] = {}
    lemmas = [numbers.setdefault(word.lemma, len(numbers)) for word in (*nouns, *targets)]
    places, own_places = [word.tokens[0] for word in nouns], [word.tokens[0] for word in targets]
    own_lemmas = np.array(lemmas[len(nouns) :])
    totals, uses = np.zeros((len(numbers), reading.shape[1]), np.float32), [0] * len(numbers)
    for lemma, place in zip(lemmas, places, strict=False):
        totals[lemma] = totals[lemma] + reading[place] if uses[lemma] else reading[place]
        uses[lemma] += 1
    counts = np.array(uses, np.float32)[:, None]
    # The mean of the other uses, weaker the fewer they are.
    is_counted = np.array(list(map(set(places).__contains__, own_places)), np.float32)[:, None]
    others = totals.take(own_lemmas, axis=0) - reading[own_places] * is_counted
    others /= counts[own_lemmas] + 1 - is_counted
    cosines = vectors @ unit(totals - counts * typical).T
    cosines[np.arange(len(vectors)), own_lemmas[owners]] = 0
    cosines.sort()
    evidence = np.empty((len(vectors), 2), np.float32)
    evidence[:, 0] = row_products(vectors, others.take(owners, axis=0))
    evidence[:, 1] = 10 / _TOPIC_NOUNS * cosines[:, -_TOPIC_NOUNS:].sum(axis=1) / lengths(vectors)
    return evidence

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
from lexdb.wsd.method import Resources, Scores, Verdict
from lexdb.wsd.neural.encoder import Encoder
from lexdb.wsd.neural.flat import Groups, lengths, pooled, row_products, unit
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
        choices = list(map(self._choice, targets))
        contested = [pair for pair in zip(targets, choices, strict=True) if len(pair[1].senses) > 1]
        chances: list[float] = []
        if contested:
            # The products are small, and BLAS's threads would spin on the other workers' cores.
            with self._threads.limit(limits=1, user_api="blas"):
                groups, evidence, is_added = self._weigh(text, *zip(*contested, strict=True))
            logits = row_products(evidence, self._weights)
            chances = _chances([target for target, _ in contested], groups, logits, is_added).tolist()
        start, verdicts = 0, []
        for target, (senses, _, _, has_added, _) in zip(targets, choices, strict=True):
            if len(senses) == 1:
                own, clues = [target.certainty * (has_added or 1 - target.unlisted)], _NO_CLUES
            else:
                rows = slice(start, start := start + len(senses))
                own, clues = (
                    chances[rows],
                    self._clues(text, target, evidence[rows]) if explain else _NO_CLUES,
                )
            verdicts.append(Verdict(Scores(senses, own), clues, True))
        return verdicts

    def evidence(self, text: Text, targets: Sequence[Target]) -> list[Vectors]:
        """For each target, a row for each candidate. It does not depend on the other targets.

        The columns are each encoder's dot product and cosine, then other uses, topic and frequency.
        """
        groups, evidence, _ = self._weigh(text, targets, list(map(self._choice, targets)))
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

    def _weigh(
        self, text: Text, targets: Sequence[Target], choices: Sequence[_Choice]
    ) -> tuple[Groups, Vectors, NDArray[np.bool_]]:
        """The evidence for all the candidates, and which of those have no trained vector."""
        groups = Groups([len(choice.senses) for choice in choices])
        rows = np.frombuffer(b"".join([choice.rows for choice in choices]), np.intc)
        vectors = self._senses.trained(rows)
        for index in np.flatnonzero(rows == UNTRAINED):
            owner = groups.owners[index]
            vectors[index] = self._senses.from_gloss(choices[owner].senses[index - groups.starts[owner]])
        readings = self._read(text)
        evidence = np.zeros((len(rows), 2 * len(readings) + 3), np.float32)
        for column, reading in enumerate(readings):
            products, cosines = groups.match(vectors, pooled(reading, [target.tokens for target in targets]))
            evidence[:, 2 * column], evidence[:, 2 * column + 1] = products, 10 * cosines
        # On held-out text, what lies beyond the window helped only with nouns.
        if nouns := [target for target in targets if target.pos == "n"]:
            is_noun = np.array([target.pos == "n" for target in targets])
            chosen, owners = is_noun[groups.owners], Groups(groups.sizes[is_noun]).owners
            typical = self._model.senses["typical_noun"]
            evidence[chosen, -3:-1] = _passage_evidence(
                text, readings[-1], typical, nouns, owners, vectors[chosen]
            )
        evidence[:, -1] = np.frombuffer(b"".join([choice.frequencies for choice in choices]), np.float32)
        return groups, evidence, rows == UNTRAINED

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


def _chances(
    targets: Sequence[Target], groups: Groups, logits: Vectors, is_added: NDArray[np.bool_]
) -> Vectors:
    """Where a word has added senses, they get the chance that none of the trained ones fits."""
    unlisted = np.array([target.unlisted for target in targets], np.float32)[groups.owners]
    chances = groups.softmax(logits) * (1 - unlisted)
    if is_added.any():
        chances += groups.softmax(np.where(is_added, logits, -1e3)) * is_added * unlisted
    weighted: Vectors = (
        chances * np.array([target.certainty for target in targets], np.float32)[groups.owners]
    )
    return weighted.clip(max=1)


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
    lemmas, own_lemmas = (
        np.array([numbers.setdefault(word.lemma, len(numbers)) for word in words], np.intp)
        for words in (nouns, targets)
    )
    places, own_places = (np.array([word.tokens[0] for word in words], np.intp) for words in (nouns, targets))
    uses = np.bincount(lemmas, minlength=len(numbers))
    totals = np.zeros((len(numbers), reading.shape[1]), np.float32)
    for lemma, place in zip(lemmas.tolist(), places.tolist(), strict=True):
        totals[lemma] += reading[place]
    # The mean of the other uses, weaker the fewer they are.
    is_counted = np.array(list(map(set(places.tolist()).__contains__, own_places.tolist())))
    others = totals[own_lemmas] - reading[own_places] * is_counted[:, None]
    others /= (uses[own_lemmas] + ~is_counted)[:, None]
    cosines = vectors @ unit(totals - uses[:, None].astype(np.float32) * typical).T
    cosines[np.arange(len(vectors)), own_lemmas[owners]] = 0
    cosines.sort()
    topic = 10 * cosines[:, -_TOPIC_NOUNS:].sum(axis=1) / (_TOPIC_NOUNS * lengths(vectors))
    return np.column_stack([row_products(vectors, others[owners]), topic])

"""How well the senses on offer fit each word, against "none of them"."""

import math
from array import array
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from lexdb.types import Entry, Lexicon, Sense, Vectors
from lexdb.wsd.neural.flat import Groups, pooled
from lexdb.wsd.neural.outputs import MEANING
from lexdb.wsd.neural.rows import modern_rows
from lexdb.wsd.neural.sense_vectors import UNTRAINED, SenseVectors, row

Entries = tuple[Entry, ...]

# Beyond this, the encoder is no surer, and a linear model would take it to be.
_WIDEST_MARGIN = 9
_ROW_BYTES = array("i").itemsize


class Offer(NamedTuple):
    """The senses of the entries that a word may belong to."""

    senses: tuple[Sense, ...]  # of the likeliest entry
    rivals: tuple[Sense, ...]
    trained: tuple[Sense, ...]  # those of both that have a trained vector
    rows: bytes  # their rows, then those of the supplement's senses that the wordnet lacks
    frequency: float  # the log of how often SemCor has the entry
    has_instances: bool
    only_capitals: bool  # every sense is spelt with a capital
    has_added: bool


class Fits(NamedTuple):
    """A row for each word."""

    margins: Vectors  # the log odds of any of its senses against none
    cosines: Vectors  # with the best of them
    best: list[Sense]
    shares: Vectors  # the chance of the best among them


class Offers:
    def __init__(self, lexicon: Lexicon, vectors: SenseVectors) -> None:
        self._lexicon = lexicon
        self._vectors = vectors
        self._known: dict[Entries, Offer] = {}

    def of(self, readings: Collection[Entries]) -> list[Offer]:
        if missing := set(readings).difference(self._known):
            senses = self._lexicon.senses({entry for entries in missing for entry in entries})
            self._known.update({each: _offer(each, [senses[entry] for entry in each]) for each in missing})
        return list(map(self._known.__getitem__, readings))

    def fits(
        self, outputs: Vectors, spans: Sequence[Sequence[int]], offers: Sequence[Offer], none: int
    ) -> Fits:
        """Each offer needs a trained sense. `none` is the column of the outputs that scores none of them."""
        groups, words = Groups([len(offer.rows) // _ROW_BYTES for offer in offers]), pooled(outputs, spans)
        vectors = self._vectors.trained(np.frombuffer(b"".join([offer.rows for offer in offers]), np.intc))
        products, cosines = groups.match(vectors, words[:, MEANING])
        places = np.arange(len(products)) - groups.starts[groups.owners]
        is_listed = places < np.array([len(offer.trained) for offer in offers])[groups.owners]
        listed = np.where(is_listed, products, np.float32(-1e4))
        unlisted = np.logaddexp(
            words[:, none], groups.log_sums(np.where(is_listed, np.float32(-1e4), products))
        )
        tops, totals = groups.maxima(listed), groups.log_sums(listed)
        best = np.maximum.reduceat(places * (listed == tops[groups.owners]), groups.starts)
        return Fits(
            (totals - unlisted).clip(-_WIDEST_MARGIN, _WIDEST_MARGIN),
            cosines[groups.starts + best],
            [offer.trained[place] for offer, place in zip(offers, best.tolist(), strict=True)],
            np.exp(tops - totals),
        )


def _offer(entries: Entries, senses: Sequence[tuple[Sense, ...]]) -> Offer:
    own, rivals = senses[0], sum(senses[1:], ())
    trained = {sense.id: (sense, found) for sense in own + rivals if (found := row(sense)) != UNTRAINED}
    rows = [found for _, found in trained.values()]
    rows += [each for entry in entries for each in modern_rows().get(entry, ()) if each not in rows]
    capitals = [sense.form != sense.form.lower() for sense in own + rivals]
    frequency = math.log1p(sum(sense.count for sense in own))
    listed = tuple(sense for sense, _ in trained.values())
    return Offer(
        own,
        rivals,
        listed,
        array("i", rows).tobytes(),
        frequency,
        any(sense.instance for sense in own + rivals),
        all(capitals),
        len(listed) < len(capitals),
    )

"""How well the senses on offer fit each word, against "none of them"."""

import math
from array import array
from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from lexdb.types import Entry, Lexicon, Sense, Vectors
from lexdb.wsd.neural.flat import Groups
from lexdb.wsd.neural.outputs import MEANING
from lexdb.wsd.neural.rows import modern_rows
from lexdb.wsd.neural.sense_vectors import UNTRAINED, SenseVectors, row

Entries = tuple[Entry, ...]

# Beyond this, the encoder is no surer, and a linear model would take it to be.
_WIDEST_MARGIN = 9
_ROW_BYTES = array("i").itemsize


class Offer(NamedTuple):
    """The senses of the entries that a word may belong to."""

    entry: Entry  # the likeliest
    senses: tuple[Sense, ...]  # of that entry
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

    def fits(self, words: Vectors, offers: Sequence[Offer], none: int) -> Fits:
        """Each offer needs a trained sense. `none` is the column of the words' outputs that scores none."""
        packed = [offer.rows for offer in offers]
        groups = Groups(np.fromiter(map(len, packed), np.intp) // _ROW_BYTES)
        rows, meanings = np.frombuffer(b"".join(packed), np.intc), np.ascontiguousarray(words[:, MEANING])
        products, cosines = self._vectors.match(rows, meanings, groups.owners)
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
    every = own + rivals
    trained = {sense.id: (sense, found) for sense in every if (found := row(sense)) != UNTRAINED}
    rows = [found for _, found in trained.values()]
    rows += [each for entry in entries for each in modern_rows().get(entry, ()) if each not in rows]
    has_added = len(trained) < len(every)
    return Offer(
        entries[0],
        own,
        rivals,
        tuple(sense for sense, _ in trained.values()) if has_added else every,
        array("i", rows).tobytes(),
        math.log1p(sum(map(attrgetter("count"), own))),
        any(map(attrgetter("instance"), every)),
        all(sense.form != sense.form.lower() for sense in every),
        has_added,
    )

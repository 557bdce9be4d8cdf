"""The senses on offer for a word, and what speaks for each. The analyser and the method both weigh it."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdb.lang.generic.forms import WordForms
from lexdb.lang.generic.implied import ImpliedSenses
from lexdb.lang.generic.matching import Matcher
from lexdb.text.document import Document
from lexdb.types import Entry, Lexicon, Sense, Vectors
from lexdb.wsd.multilingual.features import CLASSES
from lexdb.wsd.multilingual.head import Head
from lexdb.wsd.multilingual.neighbours import of_all_uses, of_neighbours
from lexdb.wsd.multilingual.proposals import Proposer, Word
from lexdb.wsd.neural.flat import Groups, pooled, row_products
from lexdb.wsd.neural.rows import WORDNET_ROWS
from lexdb.wsd.neural.sense_vectors import UNTRAINED, row

Source = Literal["listed", "implied", "proposed"]
Columns = Mapping[str, Vectors]

_PRIORS = ("is implied", "chance of being implied", "rank", "is proposed", "all are proposed")
_LEAST_LOG_CHANCE = -7


class Offer(NamedTuple):
    """A word's candidates, with a row for each."""

    senses: tuple[Sense, ...]
    rows: NDArray[np.intp]
    classes: NDArray[np.intp]
    kinds: NDArray[np.intp]  # the place of the first with the same supersense
    priors: Vectors  # a column for each of `_PRIORS`


class Weighed(NamedTuple):
    """The candidates of many words, end to end."""

    groups: Groups
    columns: Columns
    is_trained: NDArray[np.bool_]
    for_homonyms: Columns  # too few turn up in the held-out text for these weights to be fitted


class Evidence:
    """Keeps what it has worked out of the wordnet. Safe to share between threads."""

    def __init__(self, lexicon: Lexicon, forms: WordForms, head: Head) -> None:
        self.forms = forms
        self.matcher = Matcher(forms)
        self.head = head
        self.proposer = Proposer(lexicon, forms, self.matcher, head)
        self._lexicon = lexicon
        self._implied = ImpliedSenses(lexicon)
        self._senses: dict[Entry, tuple[Sense, ...]] = {}
        self._priors: dict[str, tuple[float, ...]] = {}
        self.offer = lru_cache(maxsize=50_000)(self._offer)
        self._joined = lru_cache(maxsize=50_000)(self._join)

    def offers(self, words: Collection[Word]) -> list[Offer]:
        self._fetch({entry for word in words for entry in word.entries})
        return [self._joined(word.entries, word.proposed) for word in words]

    def source(self, sense: Sense) -> Source:
        priors = self._priors.get(sense.id)
        return "proposed" if priors is None else "implied" if priors[0] else "listed"

    def weigh(
        self, document: Document, meanings: Vectors, spans: Sequence[Sequence[int]], offers: Sequence[Offer]
    ) -> Weighed:
        """A word's columns do not depend on which others are asked about."""
        groups = Groups([len(offer.senses) for offer in offers])
        rows = np.concatenate([offer.rows for offer in offers])
        vectors, biases = self.head.vectors(rows)
        for index in np.flatnonzero(rows == UNTRAINED):
            owner = groups.owners[index]
            sense = offers[owner].senses[index - groups.starts[owner]]
            vectors[index], biases[index] = self.head.from_gloss(sense)
        spans = [self.matcher.content_tokens(document, tokens) for tokens in spans]
        own, shared = (
            row_products(vectors, pooled(each, spans)[groups.owners])
            for each in (meanings, of_all_uses(document, meanings))
        )
        content = [at for at, word in enumerate(document.texts) if not self.matcher.reason_to_skip(word)]
        around = of_neighbours(document, self.head.topics_of_meanings(meanings), content, spans)
        columns = {
            "context": own + biases,
            "neighbours": row_products(self.head.topics(rows), around[groups.owners]) * (rows != UNTRAINED),
            "other uses": shared - own,
            "bias of the synset": biases,
            **dict(zip(_PRIORS, np.concatenate([offer.priors for offer in offers]).T, strict=True)),
        }
        kinds = np.concatenate([offer.kinds for offer in offers]) + groups.starts[groups.owners]
        return Weighed(groups, columns, rows != UNTRAINED, _for_homonyms(columns, kinds))

    def _fetch(self, entries: set[Entry]) -> None:
        known = self._lexicon.entries()
        if missing := [entry for entry in entries if entry not in self._senses and entry in known]:
            listed, implied = self._lexicon.senses(missing), self._implied.of(missing)
            for entry in missing:
                self._priors |= {sense.id: (0, 0, math.log(sense.rank), 0, 0) for sense in listed[entry]}
                self._priors |= {sense.id: (1, math.log(chance), 0, 0, 0) for sense, chance in implied[entry]}
                self._senses[entry] = (*listed[entry], *(sense for sense, _ in implied[entry]))

    def _join(self, entries: tuple[Entry, ...], proposed: tuple[Sense, ...]) -> Offer:
        """One sense for each concept, a listed one if there is any."""
        senses = [sense for entry in entries for sense in self._senses[entry]]
        by_concept: dict[str, Sense] = {}
        for sense in (*sorted(senses, key=lambda sense: self.source(sense) != "listed"), *proposed):
            by_concept.setdefault(sense.synset, sense)
        return self._offer(tuple(by_concept.values()))

    def _offer(self, senses: tuple[Sense, ...]) -> Offer:
        self._fetch({Entry(sense.lemma, sense.pos) for sense in senses})
        is_unknown = not any(sense.id in self._priors for sense in senses)
        priors = [self._priors.get(sense.id, (0, 0, 0, 1, is_unknown)) for sense in senses]
        supersenses = [sense.supersense for sense in senses]
        return Offer(
            senses,
            np.array([found if (found := row(sense)) < WORDNET_ROWS else UNTRAINED for sense in senses]),
            np.array([CLASSES.index(sense.pos) for sense in senses]),
            np.array(list(map(supersenses.index, supersenses))),
            np.array(priors, np.float32),
        )


def weighted(columns: Columns, coefficients: Mapping[str, float]) -> Vectors:
    total: Vectors = np.sum(
        [column * np.float32(coefficients[name]) for name, column in columns.items()], axis=0
    )
    return total


def _for_homonyms(columns: Columns, kinds: NDArray[np.intp]) -> Columns:
    """The encoder may not know that "avocat" is a fruit too. The wordnet does, and neighbours show it."""
    is_listed = 1 - columns["is implied"] - columns["is proposed"]
    best = np.full(len(kinds), -np.inf, np.float32)
    np.maximum.at(best, kinds, columns["neighbours"])
    return {
        "benefit of the doubt": np.logaddexp(0, _LEAST_LOG_CHANCE - columns["context"]) * is_listed,
        "neighbours, by supersense": best[kinds],
    }

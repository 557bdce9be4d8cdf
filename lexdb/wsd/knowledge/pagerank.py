"""Personalised PageRank on the whole wordnet, word to word, as in UKB (Agirre and Soroa 2009).

A walker starts at a context word's senses, follows relations, and starts again with probability 1 - damping.
A sense scores the share of time spent at it, times its prior. The target is left out of its own context.
PageRank is linear in where it starts, so one walk for each word serves every target near that word.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse.csgraph import reverse_cuthill_mckee

from lexdb.types import ENGLISH, Target, Text
from lexdb.wsd.knowledge.context import is_ambiguous, neighbours, tally, written
from lexdb.wsd.knowledge.gloss_edges import gloss_edges
from lexdb.wsd.knowledge.matrices import Vector, from_pairs, inverse, pack, present, scale_columns, unpack
from lexdb.wsd.knowledge.network import Network
from lexdb.wsd.method import Arrays, Resources, Verdict

WALKS_AT_ONCE = 32
SPARSE_STEPS = 3  # until then, a walk has reached little of the graph
PER_MILLION = 1e6


class Pagerank:
    def __init__(
        self, resources: Resources, window: int, damping: float, iterations: int, prior: float, glosses: bool
    ) -> None:
        concepts = resources.of_concepts()
        self._network = network = Network(concepts)
        glosses = glosses and concepts.lexicon.language == ENGLISH
        model = concepts.model("pagerank", [glosses], lambda: _graph(concepts, network, glosses))
        self._steps, self._vertices = unpack(model, "steps"), model["vertices"]
        self._outward = self._steps.T.tocsr()
        self._window, self._damping, self._iterations, self._prior = window, damping, iterations, prior

    def score(self, text: Text, targets: Sequence[Target], *, explain: bool = False) -> list[Verdict]:
        contexts = [
            neighbours(text.words, each, self._window) if is_ambiguous(each) else [] for each in targets
        ]
        starts = {(word.lemma, word.pos): word for context in contexts for word in context}
        synsets = sorted({sense.synset for target in targets for sense in target.senses})
        visits = self._walk(list(starts.values()), self._find(synsets))
        row_of = {synset: row for row, synset in enumerate(synsets)}
        column_of = {entry: column for column, entry in enumerate(starts)}
        verdicts = []
        for target, context in zip(targets, contexts, strict=True):
            found = visits[[row_of[sense.synset] for sense in target.senses]]
            found = found[:, [column_of[word.lemma, word.pos] for word in context]]
            found = found * _priors(target, self._prior)[:, None] * PER_MILLION / max(len(context), 1)
            names = [written(text, word) for word in context]
            reasons = {
                sense.id: _by_name(names, weights)
                for sense, weights in zip(target.senses, found.tolist(), strict=True)
            }
            verdicts.append(tally(reasons, explain))
        return verdicts

    def _walk(self, words: Sequence[Target], wanted: Vector) -> Vector:
        """The rank of each wanted vertex, by power iteration, in a column for the walk from each word."""
        ranks = np.zeros((len(wanted), len(words)))
        for first in range(0, len(words), WALKS_AT_ONCE):
            batch = slice(first, first + WALKS_AT_ONCE)
            for step, visits in enumerate(self._visits(words[batch], wanted)):
                restart = 1 - self._damping if step < self._iterations else 1
                ranks[:, batch] += restart * self._damping**step * visits
        return ranks

    def _visits(self, words: Sequence[Target], wanted: Vector) -> Iterator[Vector]:
        """The chance that each word's walker is at each wanted vertex: at the start, and after each step."""
        walkers = from_pairs(
            [walk for walk, word in enumerate(words) for _ in word.senses],
            self._find([sense.synset for word in words for sense in word.senses]),
            (len(words), self._steps.shape[0]),
            np.concatenate([_priors(word, min(self._prior, 1)) for word in words]),
        )
        sparse_steps = min(SPARSE_STEPS, self._iterations - 1)
        for _ in range(sparse_steps):
            yield walkers[:, wanted].toarray().T
            walkers = walkers @ self._outward
        walkers = walkers.T.toarray(order="C")
        for _ in range(self._iterations - sparse_steps - 1):
            yield walkers[wanted]
            walkers = self._steps @ walkers
        yield walkers[wanted]
        yield self._steps[wanted] @ walkers  # the last step matters only where it ends on a wanted vertex

    def _find(self, synsets: Sequence[str]) -> Vector:
        return np.asarray(self._vertices[self._network.rows(synsets)])


def _priors(word: Target, power: float) -> Vector:
    weights = np.array([(sense.count + 1) ** power for sense in word.senses])
    return np.asarray(weights / weights.sum())


def _by_name(names: Sequence[str], weights: Sequence[float]) -> dict[str, float]:
    """Two entries, such as a noun and a verb, may be written alike."""
    totals = dict.fromkeys(names, 0.0)
    for name, weight in zip(names, weights, strict=True):
        totals[name] += weight
    return totals


def _graph(resources: Resources, network: Network, glosses: bool) -> Arrays:
    task = "Building the graph for pagerank"
    resources.progress(task, 0, 1)
    edges = network.links(network.relations)
    if glosses:
        edges = edges + gloss_edges(resources.lexicon, network)
    edges = present(edges + edges.T)
    # Neighbours get numbers near each other, which makes a step kinder to the processor's cache.
    order = reverse_cuthill_mckee(edges, symmetric_mode=True)
    edges = edges[order][:, order]
    resources.progress(task, 1, 1)
    return {"vertices": np.argsort(order), **pack(steps=scale_columns(edges, inverse(edges.sum(axis=0))))}

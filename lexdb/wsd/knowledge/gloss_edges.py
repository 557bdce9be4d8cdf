"""Edges from each synset to the concepts that its definition names, in place of tagged glosses.

A word with one dominant sense, whatever its part of speech, gets that sense. Those edges and the wordnet's
own then settle the other words: each gets the sense that shares most neighbours with the synset, or none.
"""

from collections import Counter

import numpy as np
import regex
from scipy.sparse import eye_array

from lexdb.lang.en.morphology import uninflect
from lexdb.lang.en.words import STOP_WORDS
from lexdb.types import POS_NAMES, Lexicon, Pos
from lexdb.wsd.knowledge.matrices import (
    Matrix,
    from_bags,
    from_pairs,
    inverse,
    present,
    row_products,
    scale_columns,
    scale_rows,
)
from lexdb.wsd.knowledge.network import Network

DOMINANT_SHARE = 0.75  # of a word's uses
MAX_CANDIDATES = 6
MAX_MENTIONS = 1500  # a concept in more definitions than this, such as "small", says nothing of any

_WORD = regex.compile(r"\p{L}{3,}")


def gloss_edges(lexicon: Lexicon, network: Network) -> Matrix:
    synsets = sorted(lexicon.all_synsets(), key=lambda synset: synset.id)
    bags = [set(_WORD.findall(synset.gloss.lower())) - STOP_WORDS for synset in synsets]
    vocabulary = sorted(set().union(*bags))
    words, shares = from_bags(bags, np.array(vocabulary, dtype=str)), _shares(lexicon, network, vocabulary)
    dominant = (shares >= DOMINANT_SHARE).astype(np.float32)
    sure = _informative(words @ dominant)
    doubtful = scale_columns(words, dominant.sum(axis=1) == 0)
    return _informative(sure + _nearest_senses(doubtful, shares, network.links(network.relations) + sure))


def _shares(lexicon: Lexicon, network: Network, vocabulary: list[str]) -> Matrix:
    """For each word, its commonest synsets, with their shares of its uses."""
    uses: dict[tuple[str, Pos], dict[str, float]] = {}
    for sense in lexicon.all_senses():
        uses.setdefault((sense.lemma, sense.pos), {})[sense.synset] = sense.count + 1 / sense.rank
    rows, synsets, shares = [], [], []
    for row, word in enumerate(vocabulary):
        candidates: Counter[str] = Counter()
        for pos in POS_NAMES:
            for lemma in dict.fromkeys((word, *uninflect(word, pos, lexicon))):
                if (lemma, pos) in uses:
                    candidates.update(uses[lemma, pos])
        for synset, count in candidates.most_common(MAX_CANDIDATES):
            rows.append(row)
            synsets.append(synset)
            shares.append(count / candidates.total())
    return from_pairs(rows, network.rows(synsets), (len(vocabulary), len(network.synsets)), shares)


def _nearest_senses(words: Matrix, shares: Matrix, edges: Matrix) -> Matrix:
    """An edge from each synset to the best sense of each of its words. A busy neighbour counts for less."""
    around = present(edges + edges.T + eye_array(edges.shape[0], format="csr"))
    weighted = scale_columns(around, inverse(np.sqrt(around.sum(axis=0))))
    sources, columns = words.nonzero()
    candidates = shares[columns].tocoo()  # a row for each word of each definition
    nearness = row_products(weighted, sources[candidates.row], around, candidates.col)
    nearness *= sources[candidates.row] != candidates.col
    order = np.lexsort((-nearness * np.sqrt(candidates.data), candidates.row))
    best = order[np.unique(candidates.row[order], return_index=True)[1]]
    best = best[nearness[best] > 0]
    return from_pairs(sources[candidates.row[best]], candidates.col[best], edges.shape)


def _informative(edges: Matrix) -> Matrix:
    edges = present(edges - scale_rows(eye_array(edges.shape[0], format="csr"), edges.diagonal()))
    return scale_columns(edges, edges.sum(axis=0) <= MAX_MENTIONS)

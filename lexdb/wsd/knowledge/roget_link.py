"""Linking a wordnet's synsets to Roget's heads.

A word under a head stands for one of its senses. The senses compete for it by how much their synonyms,
neighbours and definitions share with the words around it. A synset that Roget lacks inherits the best head of
its hypernym, its head adjective or the word that it pertains to.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

import numpy as np

from lexdb.lang.en.morphology import base_forms
from lexdb.text.thesaurus import RogetWord
from lexdb.types import Lexicon
from lexdb.wsd.knowledge.glosses import Glosses
from lexdb.wsd.knowledge.matrices import (
    Matrix,
    Vector,
    from_bags,
    from_pairs,
    inverse,
    present,
    row_products,
    scale_columns,
    scale_rows,
)
from lexdb.wsd.knowledge.network import Network
from lexdb.wsd.knowledge.relations import RELATIONS
from lexdb.wsd.method import Models
from lexdb.wsd.stems import stems

MIN_SCORE = 0.4
MAX_HEADS = 3
INHERITED_SHARE = 0.8  # of the parent's score
# Evidence that a word's only sense gets for nothing. Several senses divide it by their frequency.
PRESUMPTION = 0.6
_PARENTS = (*RELATIONS["hypernym"], "similar", "pertainym")
_NEIGHBOURS = (*_PARENTS, "hyponym", "derivation", "also", "attribute", "domain_topic")
_TASK = "Linking senses to Roget's heads"


def link_synsets(
    resources: Models, titles: Mapping[str, str], words: Sequence[RogetWord]
) -> Iterator[tuple[str, str, float]]:
    """Each link, as synset, head and score."""
    network, glosses = Network(resources), Glosses(resources)
    resources.progress(_TASK, 0, 1)
    entries, synsets, priors = _candidates(resources.lexicon, network, words)
    evidence = _evidence(network, glosses, titles, words, entries, synsets) + PRESUMPTION * priors
    claims = evidence**2 * priors**0.25
    rivalry = claims / np.bincount(entries, claims, len(words))[entries]
    scores = np.sqrt(rivalry) * evidence / (evidence + 1)

    # The doubts left by several words for one link multiply.
    numbers = list(titles)
    column_of = {number: column for column, number in enumerate(numbers)}
    heads = np.array([column_of[word.head] for word in words], dtype=int)
    links = from_pairs(synsets, heads[entries], (len(network.synsets), len(numbers)), -np.log1p(-scores))
    links.data = -np.expm1(-links.data)
    links = _inherit(_best(links, MAX_HEADS), network.links(_PARENTS)).tocoo()
    resources.progress(_TASK, 1, 1)
    for synset, head, score in zip(network.synsets[links.row].tolist(), links.col, links.data, strict=True):
        yield synset, numbers[head], round(float(score), 2)


def _candidates(lexicon: Lexicon, network: Network, words: Sequence[RogetWord]) -> tuple[Vector, ...]:
    """For each sense of each Roget word: the word's index, the synset's row and its share of uses."""
    places = defaultdict(list)
    known = lexicon.entries()
    for index, (*_, lemma, pos) in enumerate(words):
        # Roget has plurals, such as "stars", and hyphenates in its own way.
        for form in [lemma] if (lemma, pos) in known else base_forms(lemma, pos, lexicon)[:1]:
            places[form, pos].append(index)
    found = [
        (index, sense.synset, sense.count + 1 / sense.rank)
        for sense in lexicon.all_senses()
        for index in places.get((sense.lemma, sense.pos), ())
    ]
    entries = np.array([index for index, _, _ in found], dtype=int)
    uses = np.array([count for _, _, count in found])
    synsets = network.rows([synset for _, synset, _ in found])
    return entries, synsets, uses / np.bincount(entries, uses, len(words))[entries]


def _evidence(
    network: Network,
    glosses: Glosses,
    titles: Mapping[str, str],
    words: Sequence[RogetWord],
    entries: Vector,
    synsets: Vector,
) -> Vector:
    """For each candidate, the stems that its synset shares with the word's group, paragraph and head."""
    own = from_bags([stems(word.lemma) for word in words], glosses.terms)
    titled = own + from_bags([stems(titles[word.head]) for word in words], glosses.terms)
    heads = _places([word.head for word in words], titled)
    rarity = np.log((len(titles) + 1) / (heads[1].sum(axis=0) + 1)) / np.log(len(titles) + 1)
    profiles = scale_columns(_profiles(network, glosses), rarity * (heads[1].sum(axis=0) > 0))
    # Every sense has the word itself, so it tells nothing.
    anchor = row_products(profiles, synsets, own, entries)
    evidence = np.zeros(len(entries))
    for place_of, places in (
        _places([(word.head, word.group) for word in words], titled),
        _places([(word.head, word.paragraph) for word in words], titled),
        heads,
    ):
        shared = row_products(profiles, synsets, places, place_of[entries]) - anchor
        # A long paragraph shares more by chance.
        evidence += shared.clip(0) / (places.sum(axis=1)[place_of[entries]] + 1) ** 0.25
    return evidence


def _profiles(network: Network, glosses: Glosses) -> Matrix:
    """The stems that speak for each synset, weighted by how near to it they stand."""
    synonyms, definitions = glosses.bags(definition=False, synonyms=True), glosses.bags()
    neighbours, parents = network.links(_NEIGHBOURS), network.links(_PARENTS)
    neighbours = scale_rows(neighbours, inverse(neighbours.sum(axis=1) ** 0.3))
    parents = scale_rows(parents, inverse(parents.sum(axis=1)))
    near = neighbours @ synonyms + parents @ (parents @ synonyms + definitions) / 2
    near.data = near.data.clip(max=1)
    return 1.5 * synonyms + definitions + near


def _places(keys: Sequence[Hashable], word_stems: Matrix) -> tuple[Vector, Matrix]:
    """The place of each word, and the stems of each place."""
    numbers: dict[Hashable, int] = {}
    place_of = np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=int)
    places = present(from_pairs(place_of, np.arange(len(keys)), (len(numbers), len(keys))) @ word_stems)
    places.sort_indices()
    return place_of, places


def _best(links: Matrix, limit: int) -> Matrix:
    """The highest scores of each row, of those that are high enough."""
    links = links.tocoo()
    order = np.lexsort((links.col, -links.data, links.row))
    rows, columns, scores = links.row[order], links.col[order], links.data[order]
    kept = (np.arange(len(rows)) - rows.searchsorted(rows) < limit) & (scores >= MIN_SCORE)
    return from_pairs(rows[kept], columns[kept], links.shape, scores[kept])


def _inherit(links: Matrix, parents: Matrix) -> Matrix:
    """Hand each best head down to synsets that have none, until its score has worn out."""
    parents = scale_rows(parents, INHERITED_SHARE * inverse(parents.sum(axis=1)))
    while (inherited := _best(scale_rows(parents, links.sum(axis=1) == 0) @ _best(links, 1), 1)).nnz:
        links = links + inherited
    return links

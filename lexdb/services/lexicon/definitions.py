"""Finding synsets by the words of their definitions."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache, partial

import numpy as np
import regex
from numpy.typing import NDArray

from lexdb.lang.en.morphology import uninflect
from lexdb.services.lexicon.queries import tidy
from lexdb.services.paging import PAGE_SIZE, Page, page_of
from lexdb.services.resources.extended_wordnet import added_to
from lexdb.services.resources.models import ModelCache
from lexdb.services.resources.supplement import MARK
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import fold, normalise
from lexdb.types import ENGLISH, POS_NAMES, Synset, no_progress
from lexdb.wsd.method import Arrays

MAX_RESULTS = 1000

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]{1,24}")
_LEAST_SHARE = 0.45  # of the query's weight that a definition must have
_INDEX_FORMAT = 1


def search_definitions(
    workspace: Workspace,
    query: str,
    lang: str = ENGLISH,
    *,
    cursor: int | None = None,
    limit: int = PAGE_SIZE,
) -> Page[Synset]:
    """Those that hold most of the query first, rare words counting for more; then the shortest."""
    lexicon, words = get_lexicon(workspace, lang), dict.fromkeys(_words(tidy(query)))
    index = definition_index(workspace, lexicon)
    scores, whole = np.zeros(len(index["synsets"]), np.float32), 0.0
    for word in words:
        holds = np.zeros(len(scores), bool)
        for term in _terms(lexicon, word):
            holds[_postings(index, term)] = True
        weight = math.log((len(scores) + 2) / (np.count_nonzero(holds) + 1))
        scores[holds] += weight
        whole += weight
    # The index lists the shortest definitions first, and a stable sort keeps that order among equals.
    found = np.flatnonzero(scores > whole * _LEAST_SHARE)
    best = found[np.argsort(-scores[found], kind="stable")[:MAX_RESULTS]]
    added = _added_with(workspace, lexicon, words)
    page = page_of(added + index["synsets"][best].tolist(), cursor=cursor, limit=limit)
    synsets = lexicon.synsets(page.items)
    return Page([synsets[id_] for id_ in page.items], page.next)


def definition_index(workspace: Workspace, lexicon: StoredLexicon) -> Arrays:
    """Built at first use and kept in the home folder."""
    models = ModelCache(workspace, lexicon, no_progress)
    return workspace.keep(
        ("definitions", lexicon.selector),
        lexicon,
        lambda: models.model("definitions", [_INDEX_FORMAT], partial(_build_index, lexicon)),
    )


def _added_with(workspace: Workspace, lexicon: StoredLexicon, words: Collection[str]) -> list[str]:
    """The added synsets whose glosses have all the words. The index holds none of them."""
    wanted = [_terms(lexicon, word) for word in words]
    added = workspace.keep(("added definitions", lexicon.selector), lexicon, partial(_added_terms, lexicon))
    return [id_ for id_, terms in added.items() if wanted and all(forms & terms for forms in wanted)]


def _added_terms(lexicon: StoredLexicon) -> dict[str, set[str]]:
    terms_of = cache(partial(_terms, lexicon))
    return {
        each.sense.synset: {
            term for word in _words(each.sense.gloss.removesuffix(MARK)) for term in terms_of(word)
        }
        for each in added_to(lexicon)
    }


def _build_index(lexicon: StoredLexicon) -> Arrays:
    glosses = sorted((len(synset.gloss), synset.id, synset.gloss) for synset in lexicon.all_synsets())
    terms_of = cache(partial(_terms, lexicon))
    postings = defaultdict(list)
    for number, (_, _, gloss) in enumerate(glosses):
        for term in {term for word in _words(gloss) for term in terms_of(word)}:
            postings[term].append(number)
    terms = sorted(postings)
    return {
        "synsets": np.array([id_ for _, id_, _ in glosses], str),
        "terms": np.array(terms, "U24"),
        "starts": np.cumsum([0, *(len(postings[term]) for term in terms)]),
        "postings": np.array([number for term in terms for number in postings[term]], np.int32),
    }


def _postings(index: Mapping[str, NDArray[np.int32]], term: str) -> NDArray[np.int32]:
    first, stop = (index["terms"].searchsorted(term, side) for side in ("left", "right"))
    return index["postings"][index["starts"][first] : index["starts"][stop]]


def _words(text: str) -> list[str]:
    words: list[str] = _WORD.findall(text.lower() if text.isascii() else fold(normalise(text)))
    return words


def _terms(lexicon: StoredLexicon, word: str) -> set[str]:
    """The word, and the English lemmas that it may be a form of. A linked wordnet has English glosses."""
    english = lexicon.concepts
    if english.language != ENGLISH:
        return {word}
    entries = english.entries()
    return {
        word,
        *(stem for pos in POS_NAMES for stem in uninflect(word, pos, english) if (stem, pos) in entries),
    }

"""The two sides of a keyness comparison, each as a query that finds just what that side counts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sqlalchemy import func, select

from lexdb.db.packed_words import Array
from lexdb.db.tables.documents import collections
from lexdb.errors import InputError
from lexdb.services.resources.collection_names import IS_CORPUS
from lexdb.services.search.matches import Search
from lexdb.services.search.numbers import among, sums
from lexdb.services.search.query import Query
from lexdb.services.search.scope import find_lexicon

# A corpus may be tagged in part, so a few untagged uses say little of its rules.
_UNTAGGED_IN_A_CORPUS = 10


def find_sides(
    here: Search, collection: str | None, metadata: Sequence[str], by: str
) -> tuple[Search, Search]:
    """The sides share no document: one that holds the other is cut to the rest, as is an overlapping one."""
    query = replace(here.query, document=None, document_id=None, without=(), metadata=tuple(metadata))
    query = replace(query, collection=collection or query.collection)
    own = find_lexicon(here.workspace, replace(query, lang=None))
    if by == "sense" and own.language != here.lexicon.language:
        raise InputError(
            f"{collection!r} is in another language. Compare supersenses or Roget themes.", "reference"
        )
    if own.selector != here.lexicon.selector:
        query = replace(query, lang=here.lexicon.selector)
    there = here.beside(query)
    if set(here.scope.collection_ids).isdisjoint(there.scope.collection_ids):
        return here, there
    ours, theirs = (side.scope.read_ids(here.connection) for side in (here, there))
    shared = np.isin(theirs, ours)
    if shared.all() and len(ours) == len(theirs):
        raise InputError("A text cannot be compared with itself. Choose another reference.", "reference")
    if not shared.any():
        return here, there
    if shared.all():
        return here.beside(here.query.leaving_out(query)), there
    return here, here.beside(query.leaving_out(here.query))


def is_corpus(side: Search) -> bool:
    which = among(collections.c.id, side.scope.collection_ids)
    return bool(side.connection.scalar(select(func.count()).where(which, IS_CORPUS)))


def never_tagged(side: Search) -> Array:
    """For each label, whether its word occurs on this side but has no tag there, as with "not"."""
    lemmas, lower = side.labels.columns["lemma"], side.vocabulary().lower
    of_forms = lower.of_forms()
    untagged = sums(of_forms, side.untagged_uses(len(of_forms)), len(lower.names))
    spelt = np.array([lower.names.find(lemma) or 0 for lemma in lemmas.names.all()])
    is_there = untagged[spelt * (spelt < len(untagged))] >= (_UNTAGGED_IN_A_CORPUS if is_corpus(side) else 1)
    return np.asarray((is_there & (sums(lemmas.of_labels, side.all_uses, len(spelt)) == 0))[lemmas.of_labels])


def describe(query: Query) -> str:
    """Where a query looks, in a few words."""
    named = [
        *filter(None, [query.document or (query.document_id and f"document {query.document_id}")]),
        *query.metadata,
    ]
    place = (
        " in ".join(filter(None, [", ".join(map(str, named)), query.collection])) or "all your collections"
    )
    return f"the rest of {place}" if query.without else place

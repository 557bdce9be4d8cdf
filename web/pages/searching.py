"""What the search and profile pages share: their query string, and what there is to search in."""

from dataclasses import replace
from functools import partial
from typing import Any

from flask import request

from lexdb.errors import InputError
from lexdb.services.documents.collections import get_collection, list_collections, list_corpora
from lexdb.services.documents.stored import get_document
from lexdb.services.paging import every_item
from lexdb.services.search.query import Query
from lexdb.web.http.context import workspace

_TEXTS = (
    "word",
    "lemma",
    "pos",
    "sense_key",
    "synset",
    "supersense",
    "roget",
    "lang",
    "collection",
    "document",
)
_NUMBERS = {"document_id": int, "min_confidence": float, "max_confidence": float}


def argument(name: str) -> str | None:
    """A form sends its empty fields too."""
    return request.args.get(name, "").strip() or None


def page_context() -> tuple[Query, dict[str, Any]]:
    """The request's query, and what templates need around it. Until there are uploads, SemCor is used."""
    query = _read_query()
    own = [collection.name for collection in every_item(partial(list_collections, workspace()))]
    corpora = [corpus.name for corpus in list_corpora(workspace())]
    document = None if query.document_id is None else get_document(workspace(), query.document_id)
    if document:
        query = replace(query, collection=document.collection)
    elif query.collection:
        query = replace(query, collection=get_collection(workspace(), query.collection).name)
    elif corpora and not own:
        query = replace(query, collection=corpora[0])
    return query, {"own": own, "corpora": corpora, "document": document}


def _read_query() -> Query:
    values: dict[str, Any] = {name: argument(name) for name in _TEXTS}
    for name, number in _NUMBERS.items():
        if typed := argument(name):
            try:
                values[name] = number(typed)
            except ValueError:
                raise InputError(f"{name} must be a number, not {typed[:60]!r}.") from None
    metadata = [condition for condition in request.args.getlist("metadata") if condition.strip()]
    return Query(**values, hyponyms=argument("hyponyms") in ("true", "1"), metadata=metadata)

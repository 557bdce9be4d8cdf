"""What the search and profile pages share: their query string, and what there is to search in."""

from dataclasses import replace
from functools import partial
from typing import Any

from flask import request

from lexdb.errors import InputError
from lexdb.services.documents.collections import get_collection, list_collections, list_corpora
from lexdb.services.documents.stored import get_document
from lexdb.services.paging import every_item
from lexdb.services.search.query import CONDITIONS, Condition, Query
from lexdb.web.http.context import workspace

QUERY_KINDS = {name: list if condition.repeatable else str for name, condition in CONDITIONS.items()}


def argument(name: str) -> str | None:
    """A form sends its empty fields too."""
    return request.args.get(name, "").strip() or None


def page_context() -> tuple[Query, dict[str, Any]]:
    """The request's query, and what templates need around it. Until there are uploads, SemCor is used."""
    query = Query(**{name: _read(name, condition) for name, condition in CONDITIONS.items()})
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


def _read(name: str, condition: Condition) -> Any:
    if condition.repeatable:
        return [_parse(name, condition, typed) for typed in request.args.getlist(name) if typed.strip()]
    typed = argument(name)
    if condition.kind is bool:
        return typed in ("true", "1")
    return typed and _parse(name, condition, typed)


def _parse(name: str, condition: Condition, typed: str) -> Any:
    try:
        return condition.kind(typed)
    except ValueError:
        raise InputError(f"{name} must be a number, not {typed[:60]!r}.") from None

"""What the views of a search share: one state, which every form and link carries whole."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from lexdb.errors import InputError, LexdbError
from lexdb.services.documents.collections import get_collection, list_collections, list_corpora
from lexdb.services.documents.stored import get_document
from lexdb.services.paging import every_item
from lexdb.services.search.comparing import describe
from lexdb.services.search.doubts import find_doubts
from lexdb.services.search.meanings import as_typed, interpret
from lexdb.services.search.query import CONDITIONS, Condition, Query, as_arguments
from lexdb.web.http.context import workspace
from lexdb.web.http.errors import status_and_headers
from lexdb.web.http.parameters import takes

# What the search box can be told to take its words as.
READINGS = {
    "": "Anything",
    "word": "Tagged word",
    "phrase": "Phrase",
    "cql": "CQL",
    "roget": "Roget head",
    "frame": "FrameNet frame",
    "field": "Your field",
}

Context = dict[str, Any]


@dataclass(frozen=True)
class State:
    query: Query
    options: Mapping[str, Any]  # of this view, as far as they were given

    @property
    def arguments(self) -> dict[str, Any]:
        return self.query.as_arguments() | dict(self.options)

    def url(self, endpoint: str | None = None, **changes: Any) -> str:
        """This view, or its download, with some arguments changed. None drops one."""
        return url_for(endpoint or request.endpoint or "", **as_arguments(self.arguments | changes))

    def view(self, endpoint: str, query: Query | None = None, **changes: Any) -> str:
        """Another view of this search, or of a narrower one."""
        return State(query or self.query, {}).url(endpoint, **changes)

    def lines(self, query: Query) -> str:
        return self.view("search.index", query)

    def conditions(self, shown: str) -> list[tuple[str, str]]:
        """Those that the form has no field for, each with the address that drops it."""
        query, found = self.query, []
        for name, condition in CONDITIONS.items():
            value = getattr(query, name)
            if value and (name == "lang" or (condition.meaning and name != shown)):
                dropped: dict[str, Any] = {name: None, "hyponyms": query.hyponyms and name != "synset"}
                found.append((f"{name.replace('_', ' ')}: {value}", self.url(**dropped)))
        found += [
            (f"near {each}", self.url(near=[n for n in query.near if n != each])) for each in query.near
        ]
        for written, part in zip(query.without, query.left_out(), strict=True):
            found.append(
                (f"without {describe(part)}", self.url(without=[w for w in query.without if w != written]))
            )
        return found


def search_view(
    template: str,
    options: Mapping[str, Condition],
    around: Callable[[State], Context] | None = None,
    **more: type,
) -> Callable[..., Any]:
    """Makes a page of a function from the state to what its template needs. A mistake returns to the form.

    `around` gives what the form needs even then, which the function gets too.
    The form adds `q`, what was typed, and leads to an address with the API's parameters.
    """
    kinds = {name: list if each.repeatable else str for name, each in {**CONDITIONS, **options}.items()}

    def decorate(view: Callable[..., Context | str]) -> Callable[..., ResponseReturnValue]:
        @takes(**{"q": str, "as": str, "cursor": int, **kinds, **more})
        @wraps(view)
        def page() -> ResponseReturnValue:
            own = [collection.name for collection in every_item(partial(list_collections, workspace()))]
            corpora = [corpus.name for corpus in list_corpora(workspace())]
            # After a mistake, the form shows what was sent, even if that makes no query.
            sent = {name: values for name, values in request.args.lists() if name in kinds}
            context: Context = {"own": own, "corpora": corpora, "readings": READINGS, "sent": sent}
            context |= {"typed": request.args.get("q", ""), "reading": request.args.get("as", "")}
            try:
                query = _placed(Query(**_read(CONDITIONS)), context)
                state = State(
                    query,
                    {name: value for name, value in _read(options).items() if as_arguments({name: value})},
                )
                shown, typed = as_typed(workspace(), query)
                is_plain = shown == "cql" and "[" not in typed  # it could pass for a phrase
                reading = shown if shown in ("roget", "frame", "field") or is_plain else ""
                context |= {"state": state, "query": query, "conditions": state.conditions(shown)}
                sent["collection"] = [query.collection or ""]
                if "q" in request.args:
                    return redirect(_searched(state, typed, reading).url())
                context |= {"typed": typed, "reading": reading}
                context["doubts"] = find_doubts(workspace(), query, f"choose As: {READINGS['field']}")
                context |= (needed := around(state) if around else {})
                found = view(state, **needed)
                return (
                    redirect(found)
                    if isinstance(found, str)
                    else render_template(template, **context | found)
                )
            except LexdbError as error:
                return render_template(template, error=error, **context), *status_and_headers(error)

        return page

    return decorate


def cursor() -> int | None:
    return request.args.get("cursor", type=int)


def _read(conditions: Mapping[str, Condition]) -> dict[str, Any]:
    return {name: condition.read(name, request.args.getlist(name)) for name, condition in conditions.items()}


def _placed(query: Query, context: Context) -> Query:
    """With its collection's own name. Until there are uploads, that is SemCor."""
    if query.document_id is not None:
        context["document"] = get_document(workspace(), query.document_id)
        return replace(query, collection=context["document"].collection)
    if query.collection:
        return replace(query, collection=get_collection(workspace(), query.collection).name)
    return (
        replace(query, collection=context["corpora"][0])
        if context["corpora"] and not context["own"]
        else query
    )


def _searched(state: State, shown: str, shown_as: str) -> State:
    """While the box is as it was shown, so is the search. Other words replace what to find, not where."""
    typed = request.args["q"].strip()
    reading = request.args.get("as") or (request.args.get("by", "") if "by" not in state.options else "")
    if (typed, reading) == (shown, shown_as):
        return state
    if reading not in READINGS:
        raise InputError(f"The words cannot be taken as {reading[:60]!r}. Choose from the list.", "as")
    query = state.query.meaningless()
    if typed and reading:
        query = query.narrowed(reading, typed if reading == "cql" else typed.strip('"“”'))
    elif typed:
        query = interpret(workspace(), typed, query)
    return State(query, {name: value for name, value in state.options.items() if name != "versus"})

"""The counting views of a search. The pages, the API and the command line all follow `VIEWS`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from lexdb.services.search.collocates import COLLOCATE_OPTIONS, get_collocates
from lexdb.services.search.concordance import RANKING_OPTIONS, rank_documents
from lexdb.services.search.frequencies import FREQUENCY_OPTIONS, TREND_OPTIONS, get_frequencies, get_trends
from lexdb.services.search.profile import PROFILE_OPTIONS, get_profile
from lexdb.services.search.query import Condition
from lexdb.services.search.reports import Report


class View(NamedTuple):
    """`get` takes a workspace, a query, the options, `cursor` and `limit`, which is None for every row."""

    get: Callable[..., Report[Any]]
    options: Mapping[str, Condition]
    formats: tuple[str, ...] = ("csv", "jsonl", "svg")


VIEWS = {
    "documents": View(rank_documents, RANKING_OPTIONS, ("csv", "jsonl")),
    "profile": View(get_profile, PROFILE_OPTIONS),
    "frequencies": View(get_frequencies, FREQUENCY_OPTIONS),
    "trends": View(get_trends, TREND_OPTIONS),
    "collocates": View(get_collocates, COLLOCATE_OPTIONS),
}

"""Tags as pandas DataFrames. pandas is imported only here, and only when it is needed."""

from collections.abc import Hashable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from lexdb.errors import InputError, NotReadyError
from lexdb.library.arguments import wrong_type
from lexdb.types import TAG_FIELDS, Tag

if TYPE_CHECKING:
    import pandas as pd

_OF_STORED = ("document", *(field.name for field in TAG_FIELDS if field.omissible and field.name != "parts"))
_NUMBERS = {int: "int64", float: "float64"}


def column_of(frame: Any, column: Hashable) -> "pd.Series[Any]":
    pandas = _pandas()
    if not isinstance(frame, pandas.DataFrame):
        raise wrong_type("frame", frame, "a pandas DataFrame", "For a Series, use its to_frame().")
    if not isinstance(column, Hashable):
        raise wrong_type("column", column, "the name of one column")
    if column not in frame.columns or not isinstance(frame[column], pandas.Series):
        names = ", ".join(map(repr, frame.columns[:30]))
        raise InputError(f"The frame needs exactly one column named {column!r}. It has: {names}.")
    return frame[column]  # type: ignore[no-any-return]


def frame_of(tags: Sequence[Tag], *, stored: bool) -> "pd.DataFrame":
    """The fields of a tag's record. Stored tags also have a column for each field of their metadata."""
    pandas, left_out = _pandas(), ("metadata", "reason", *(() if stored else _OF_STORED))
    columns = {}
    for field in TAG_FIELDS:
        if field.name not in left_out:
            kind = _NUMBERS.get(field.kind) if isinstance(field.kind, type) else object
            columns[field.name] = pandas.Series(list(map(field.read, tags)), dtype=kind)
    for side in ("left", "right") if tags and hasattr(tags[0], "left") else ():
        columns[side] = list(map(attrgetter(side), tags))
    for name in dict.fromkeys(name for tag in tags for name in tag.metadata or ()):
        heading = name
        while heading in columns:
            heading = f"metadata.{heading}"
        columns[heading] = [(tag.metadata or {}).get(name) for tag in tags]
    return pandas.DataFrame(columns)  # type: ignore[no-any-return]


def _pandas() -> Any:
    try:
        import pandas
    except ImportError as error:
        raise NotReadyError("DataFrames need pandas. Run: pip install pandas") from error
    return pandas

"""Choosing the column of a table that holds the text."""

from collections.abc import Mapping, Sequence

from lexdb.errors import InputError

USUAL_NAMES = frozenset(
    "text content contents body sentence sentences document passage paragraph article review comment message "
    "tweet post utterance transcript abstract fulltext".split()
)
NO_TEXT = "The row has no text."
NO_ROWS = "The table has no rows."
_PROSE_WORDS = 3  # in an average cell
_NAMES_SHOWN = 12


def is_named(heading: str, wanted: str | None) -> bool:
    """Whether a heading is the wanted one or, if none is wanted, a usual name for the text."""
    return _key(heading) == _key(wanted) if wanted else _key(heading) in USUAL_NAMES


def text_column(columns: Mapping[str, Sequence[str]], wanted: str | None) -> str:
    """The wanted column, or the obvious one. `columns` holds some of each one's cells."""
    if wanted:
        if wanted in columns:
            return wanted
        for name in columns:
            if is_named(name, wanted):
                return name
        raise InputError(f"The table has no column {wanted!r}. Its columns are {_listed(list(columns))}.")
    words = {name: _mean_words(cells) for name, cells in columns.items()}
    filled = [name for name in columns if words[name]]
    prose = [name for name in filled if words[name] >= _PROSE_WORDS]
    usual = [name for name in prose or filled if is_named(name, None)]
    longest_usual = [name for name in usual if len(usual) == 1 and words[name] == max(words.values())]
    for candidates in ([name for name in filled if _key(name) == "text"], prose, longest_usual, filled):
        if len(candidates) == 1:
            return candidates[0]
    if not filled:
        raise InputError("The table holds no text.")
    raise InputError(
        f"The text could be in any of the columns {_listed(prose or filled)}. "
        "Name one as the text column (--text-column)."
    )


def _key(heading: str) -> str:
    return " ".join(heading.casefold().split())


def _mean_words(cells: Sequence[str]) -> float:
    counts = [
        count for cell in cells if (count := sum(any(map(str.isalpha, word)) for word in cell[:2000].split()))
    ]
    return sum(counts) / len(counts) if counts else 0


def _listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:60]) for name in names[:_NAMES_SHOWN])
    return f"{shown} and more" if names[_NAMES_SHOWN:] else shown

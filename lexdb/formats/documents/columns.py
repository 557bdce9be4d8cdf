"""Choosing the column of a table that holds the text, and reading its cells."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lexdb.errors import InputError

_ANSWERS = ("answer", "response", "feedback")
USUAL_NAMES = frozenset(
    "text content contents body sentence sentences document passage paragraph article review comment message "
    "tweet post utterance transcript abstract fulltext full_text".split()
).union(_ANSWERS)
NO_TEXT = "The row has no text."
NO_ROWS = "The table has no rows."
PROSE_WORDS = 3  # in an average cell
SAMPLE_ROWS = 200
_NAMES_SHOWN = 12
# As R, pandas, SQL, SPSS and Excel write a missing value. "None" and "Nan" can be real answers.
_MISSING = re.compile(
    r"(?i:#?n/?a|n\.a\.|null|[<(\[](?:na|null|blank|empty|missing|deleted|removed|no answer)[>)\]]|"
    r"undefined)|"
    r"-?(?:nan|NaN|NAN)|NaT|\\N|[-–—.]+|-(?:9+|77|88|66)|#(?:NULL!|VALUE!|REF!|DIV/0!|NAME\?|NUM!)|"
)


class NoTextError(InputError):
    """A table has no text, or none in the wanted column."""


@dataclass(frozen=True)
class Wanted:
    """What the user has said about one table."""

    text: Sequence[str] = ()  # the first of these columns that it has holds the text
    is_optional: bool = False  # they may be meant for other tables of the batch
    name: str | None = None  # the column that names its documents

    def names_text(self, heading: str) -> bool:
        return key(heading) in map(key, self.text)


def is_usual(heading: str) -> bool:
    return key(heading).rpartition(".")[2] in USUAL_NAMES


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell.strip()))


def find_column(names: Sequence[str], wanted: str) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if key(name) == key(wanted)), None)


def text_column(columns: Mapping[str, Sequence[str]], wanted: Wanted) -> str:
    """The wanted column, or the obvious one. `columns` holds some of each one's cells."""
    for name in wanted.text:
        if found := find_column(list(columns), name):
            return found
    words = {name: mean_words(cells) for name, cells in columns.items() if name != wanted.name}
    filled = [name for name in words if words[name]]
    prose = [name for name in filled if words[name] >= PROSE_WORDS]
    if wanted.text and not (wanted.is_optional and len(prose) == 1):
        raise NoTextError(no_column(wanted.text[0], list(columns)))
    # Beside other prose, such as its question, an answer is not plainly the text.
    usual = [name for name in prose or filled if is_usual(name) and not (prose and key(name) in _ANSWERS)]
    longest_usual = [name for name in usual if len(usual) == 1 and words[name] == max(words.values())]
    for candidates in ([name for name in filled if key(name) == "text"], prose, longest_usual, filled):
        if len(candidates) == 1:
            return candidates[0]
    if not filled:
        raise NoTextError("The table holds no text.")
    raise InputError(
        f"The text could be in any of the columns {_listed(prose or filled)}. Name one as the text column."
    )


def no_column(name: str, names: Sequence[str]) -> str:
    return f"The table has no column {name!r}. Its columns are {_listed(names)}."


def key(heading: str) -> str:
    return " ".join(heading.casefold().split())


def count_words(cell: str) -> int:
    return 0 if is_missing(cell) else sum(any(map(str.isalpha, word)) for word in cell[:2000].split())


def mean_words(cells: Sequence[str]) -> float:
    counts = [count for cell in cells if (count := count_words(cell))]
    return sum(counts) / len(counts) if counts else 0


def _listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:60]) for name in names[:_NAMES_SHOWN])
    return f"{shown} and more" if names[_NAMES_SHOWN:] else shown

"""Finding a table's header among its first rows. A row is left out only on evidence that it is no data."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lexdb.formats.documents.columns import USUAL_NAMES, Wanted, is_missing, is_usual, key

_TITLE_ROWS = 10
_FIGURE = re.compile(r"(?i)[-+$£€]?\d[\d.,/:%+TZ -]*(?: ?[ap]m)?(?: [a-z]{3}[-+\d:]*)?|true|false")
_HEADINGS = USUAL_NAMES | frozenset(
    "id name title author date year time timestamp speaker source label category type file filename story "
    "description note remark quote question reply line example summary opinion essay caption definition data "
    "verbatim reason suggestion headline lyric word phrase item entry input value respondent participant age "
    "gender rating score user person who "
    "texte texto satz antwort kommentar commentaire réponse respuesta".split()
)
_IDENTIFIER = re.compile(r"\w*[_\d]\w*|[a-z]+(?:[A-Z.][a-z]+)+")
_QUESTION = re.compile(
    r"(?i).*[?:] ?(?:\*|\(.*\)|\[.*\])?$|q\d|\d+[.)] |(?:please )?(?:describe|explain|tell us|specify|list)\b"
    r"|please (?:give|share|write|provide|add|enter|state|comment)\b|(?:any )?(?:other|further) comments"
    r"|your \w+$"
)
_SURVEY_ROW = re.compile(r"\{\s*[\"']ImportId[\"']")  # Qualtrics
_SURVEY_CELLS = frozenset(("open-ended response", "response", "other (please specify)"))  # SurveyMonkey


class Row(NamedTuple):
    line: int  # where it starts
    cells: list[str]


class Header(NamedTuple):
    names: list[str]  # a distinct one for each column
    first: int  # the index of the first row of data
    is_written: bool  # or else the columns are only numbered


def find_header(rows: Sequence[Row], wanted: Wanted) -> Header:
    """`rows` are the first that are not empty."""
    if not rows:
        return Header([], 0, False)
    sample = [[cell.strip() for cell in row.cells] for row in rows]
    top = range(min(len(sample), _TITLE_ROWS))
    usual = Counter(map(width, sample[1:] or sample)).most_common(1)[0][0]
    is_indexed = not sample[0][0]  # pandas and R leave the column of row numbers unnamed
    # A title is narrower than the table.
    index = next(
        (i for i in top if width(sample[i]) >= usual and 2 * _filled(sample[i]) + is_indexed > usual), 0
    )
    chosen = [i for i in top if any(map(wanted.names_text, sample[i]))]
    named = [i for i in top if any(map(is_usual, sample[i])) and _may_be_header(sample[i])]
    if chosen and (chosen[0] <= index or _is_under_title(rows, sample, chosen[0]) or usual > 1):
        is_second = chosen[0] > index and _is_second_header(sample, chosen[0] - 1)
        index = chosen[0] if index not in chosen and not is_second else index
    elif index not in named:
        if later := [i for i in named if i > index and _is_under_title(rows, sample, i)]:
            index = later[0] if not _is_second_header(sample, later[0] - 1) else index
        elif _is_data(sample, index):
            # Narrower rows above are data too, unless one is a header or stands apart as a title.
            if not (above := [i for i in range(index) if _is_heading_row(sample[i])]):
                titles = [i + 1 for i in range(index) if _filled(sample[i]) == 1 and _gap_after(rows, i)]
                return Header(_distinct([""] * max(map(width, sample))), max(titles, default=0), False)
            index = above[-1]
    first = index + 1 + _is_second_header(sample, index)
    first += any(_SURVEY_ROW.match(cell) for row in sample[first : first + 1] for cell in row)
    headings = sample[index] + [""] * (max(map(width, sample[index:first])) - len(sample[index]))
    for row in sample[index + 1 : first][:1]:  # a question's wording may name its column
        headings = [
            b if wanted.names_text(b) else a or b for a, b in zip(headings, row + headings, strict=False)
        ]
    return Header(_distinct(headings[: width(headings)]), first, True)


def width(cells: Sequence[str]) -> int:
    """How many cells there are up to the last that is filled."""
    return next((index + 1 for index in reversed(range(len(cells))) if cells[index].strip()), 0)


def _is_under_title(rows: Sequence[Row], sample: Sequence[list[str]], index: int) -> bool:
    is_wider = all(_filled(row) < _filled(sample[index]) for row in sample[:index])
    is_apart = _gap_after(rows, index - 1) and not _gap_after(rows, index)
    is_headed = any(map(_is_heading_row, sample[: index - 1]))
    is_short = (
        index == 1
        and len(" ".join(sample[0]).split()) < 4
        and all(map(_is_sentence, map(" ".join, sample[2:5])))
    )
    return not is_headed and (is_wider or is_apart or is_short or _contrasts(sample, index) > 0)


def _gap_after(rows: Sequence[Row], index: int) -> bool:
    lines = 1 + sum(cell.count("\n") for cell in rows[index].cells)
    return index + 1 < len(rows) and rows[index + 1].line > rows[index].line + lines


def _is_data(sample: Sequence[list[str]], index: int) -> bool:
    cells, below = sample[index], sample[index + 1 :]
    if _contrasts(sample, index):
        return False
    if any(_FIGURE.fullmatch(cells[column]) for column in _figure_columns(sample, index)):
        return not _is_heading_row(cells) and cells != [str(number) for number in range(len(cells))]
    if any(cell and row[column : column + 1] == [cell] for column, cell in enumerate(cells) for row in below):
        return not _is_heading_row(cells) or any(map(_is_sentence, cells))
    for column, cell in enumerate(cells):
        others = [row[column] for row in below if row[column:]]
        if (
            _QUESTION.match(cell[:500])
            and sum(bool(_QUESTION.match(each[:500])) for each in others) <= len(others) / 5
        ):
            return False
    if any(map(_is_sentence, cells)):
        return not any(key(cell) in _HEADINGS for cell in cells)
    if _is_heading_row(cells):
        return False
    if len(cells) == 1 and cells[0].islower() and cells[0].isalpha():
        return sum(row[0][:1].islower() for row in below) > len(below) / 4
    # In a narrow table, even two words in a sentence's case are more likely an answer than a heading.
    is_answer = len(cells) < 4 and any(
        " " in cell and not cell.istitle() and cell[0].isupper() for cell in cells
    )
    return len(cells) == 1 or is_answer or any(len(cell.split()) > 2 for cell in cells)


def _is_heading_row(cells: Sequence[str]) -> bool:
    """Whether it has a cell such as "Comments", "Customer review" or "free_text", and no sentence."""

    def is_heading(cell: str) -> bool:
        words = key(cell).split()
        if len(cells) == 1 and _IDENTIFIER.fullmatch(cell[:100]):
            return True
        return (
            0 < len(words) <= 3
            and words[0] not in ("no", "good", "great", "bad")
            and (words[-1] in _HEADINGS or words[-1].removesuffix("s") in _HEADINGS)
        )

    return _may_be_header(cells) and any(map(is_heading, cells))


def _may_be_header(cells: Sequence[str]) -> bool:
    return not any(_is_sentence(cell) for cell in cells) and not any(map(_FIGURE.fullmatch, cells[:1]))


def _is_sentence(cell: str) -> bool:
    is_ended = cell.rstrip("\"'”’").endswith((".", "!"))
    return is_ended and len(cell.split(maxsplit=3)) > 2 and not _QUESTION.match(cell[:500])


def _is_second_header(sample: Sequence[list[str]], index: int) -> bool:
    """Whether the row under the header words the questions, as in the exports of survey tools."""
    if not sample[index + 1 :] or any(_SURVEY_ROW.match(cell) for cell in sample[index + 1]):
        return False
    header, second, third = sample[index], sample[index + 1], sample[index + 2 : index + 3]
    if any(_SURVEY_ROW.match(cell) for row in third for cell in row):
        return True
    if any(_FIGURE.fullmatch(second[column]) for column in _figure_columns(sample, index + 1)):
        return False
    if not second[0] and _SURVEY_CELLS.intersection(map(key, second)):
        return True
    repeats = any(
        key(upper).replace(" ", "") == key(lower).replace(" ", "") and len(upper) > 4 and not is_usual(upper)
        for upper, lower in zip(header, second, strict=False)
    )
    asks = any(_QUESTION.match(cell[:500]) for cell in second) and any(map(_IDENTIFIER.fullmatch, header))
    return repeats or (asks and _contrasts(sample, index + 1) > 0)


def _contrasts(sample: Sequence[list[str]], index: int) -> int:
    """How many of a row's cells are words that stand over a column of numbers or dates."""
    cells = [sample[index][column] for column in _figure_columns(sample, index)]
    return sum(not is_missing(cell) and not _FIGURE.fullmatch(cell) for cell in cells)


def _figure_columns(sample: Sequence[list[str]], index: int) -> list[int]:
    found = []
    for column in range(len(sample[index])):
        cells = [row[column] for row in sample[index + 1 : index + 30] if row[column:]]
        figures = [bool(_FIGURE.fullmatch(cell)) for cell in cells if not is_missing(cell)]
        if figures and (all(figures) or (len(figures) > 2 and all(figures[2:]))):
            found.append(column)
    return found


def _distinct(headings: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = " ".join(heading.split()) or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))

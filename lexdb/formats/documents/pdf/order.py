"""Putting a page's lines in reading order. The file's own order stands, unless the layout shows it wrong."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import groupby, pairwise
from statistics import mean

import regex

from lexdb.formats.documents.pdf.lines import Line, on_one_row, rows_of

_INITIAL = regex.compile(r"[\"'‘“]?\p{Lu}")
_FIRST_WORD = regex.compile(r"\p{L}+")
_GUTTERS_TRIED = 8


def reading_order(lines: list[Line], vocabulary: Container[str]) -> list[Line]:
    lines = _with_drop_capitals(list(_closed_up(lines)), vocabulary)
    if lines and max(line.left for line in lines) < min(line.right for line in lines):  # one column
        return sorted(lines, key=lambda line: line.baseline)
    edges = Counter(int(line.left // 6) for line in lines)
    for edge in sorted(edge for edge, count in edges.most_common(_GUTTERS_TRIED) if count > 1):
        for gutter in (6 * edge - 1, 6 * edge - 7):
            lines = list(_by_column(lines, gutter))
    return lines


def _closed_up(lines: list[Line]) -> Iterator[Line]:
    """Join the pieces of one line: those that touch, and the words of a justified line with wide spaces."""
    rows: list[list[Line]] = []
    for line in lines:
        last = rows[-1][-1] if rows else None
        if not last or not on_one_row(last, line) or line.left <= last.left:
            rows.append([line])
        elif abs(line.left - last.right) < 0.1 * line.size:
            rows[-1][-1] = last._replace(text=last.text + line.text, right=line.right)
        else:
            rows[-1].append(line)
    for row, below in zip(rows, [*rows[1:], []], strict=False):
        gaps = [after.left - before.right for before, after in pairwise(row)]
        is_even = gaps and max(gaps) - min(gaps) < 0.3 * row[0].size
        is_words = all(len(each.text.split()) == 1 for each in row)
        runs_on = any(each.text[0].islower() for each in (*row, *below[:1]))
        if is_even and is_words and runs_on:
            yield row[0]._replace(text=" ".join(each.text for each in row), right=row[-1].right)
        else:
            yield from row


def _by_column(lines: list[Line], gutter: float) -> Iterator[Line]:
    """Put the left column first, where prose is stored row by row across the gutter, or right first."""
    for crosses, found in groupby(lines, lambda line: line.left < gutter < line.right):
        run = list(found)
        left = [line for line in run if line.left < gutter]
        right = [line for line in run if line.left >= gutter]
        turns = sum((one.left < gutter) != (other.left < gutter) for one, other in pairwise(run))
        is_mixed = turns >= max(3, min(len(left), len(right)) / 2) or (turns == 1 and run[0].left >= gutter)
        yield from left + right if not crosses and is_mixed and _are_columns(left, right) else run


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    sides = (left, right)
    top, bottom = (
        max(min(each.baseline for each in side) for side in sides),
        min(max(each.baseline for each in side) for side in sides),
    )
    runs_on = any(sum(line.text[0].islower() for line in side) >= len(side) / 4 for side in sides)
    words = min(mean(sum(len(line.text.split()) for line in row) for row in rows_of(side)) for side in sides)
    return top < bottom and runs_on and words >= 2.5


def _with_drop_capitals(lines: list[Line], vocabulary: Container[str]) -> list[Line]:
    joined: dict[Line, Line | None] = {}
    for capital in [line for line in lines if _INITIAL.fullmatch(line.text)][:50]:
        beside = [
            line
            for line in lines
            if line.size < capital.size / 1.4
            and -0.3 * capital.size < line.left - capital.right < 0.7 * capital.size
            and -line.size < capital.baseline - line.baseline < 0.85 * capital.size
        ]
        if beside:
            first = min(beside, key=lambda line: line.baseline)
            rest = found[0] if (found := _FIRST_WORD.match(first.text)) else ""
            letter = capital.text[-1]
            is_word = letter in "AIO" and rest in vocabulary and (letter + rest).lower() not in vocabulary
            text = capital.text + " " * bool(is_word and rest) + first.text
            joined |= {capital: None, first: first._replace(text=text, left=capital.left)}
            joined |= {line: line._replace(left=capital.left) for line in beside if line is not first}
    return [kept for line in lines if (kept := joined.get(line, line))]

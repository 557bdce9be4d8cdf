"""From printed lines back to running text: no page headers, no line breaks, no words cut in two."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import regex

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*")
_CUT_WORD = regex.compile(r"(?<![\p{L}\p{M}])([\p{L}\p{M}]++)([-‐\u00ad])\n([\p{L}\p{M}]+)")
_NUMBER = regex.compile(r"\d{1,5}")
_PAGE_NUMBER = regex.compile(r"(?i)[-–— ]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_SENTENCE_END = regex.compile(r"[.!?]['\"’”)]*$")
_LONGEST_HEADER = 100
_PARAGRAPH_GAP = 1.25  # times the usual step from line to line


class Line(NamedTuple):
    text: str
    baseline: float  # from the foot of the page
    height: float


def reflow(pages: Sequence[Sequence[Line]], vocabulary: Container[str]) -> str:
    steps = [
        step
        for page in pages
        for upper, lower in pairwise(page)
        if (step := upper.baseline - lower.baseline) > 1
    ]
    gap = _PARAGRAPH_GAP * (median_low(steps) if steps else 0)
    pieces: list[str] = []
    previous = None
    for page in _without_headers(pages, gap):
        for index, line in enumerate(page):
            if previous:
                is_apart = index > 0 and previous.baseline - line.baseline > gap
                is_resized = max(line.height, previous.height) > 1.25 * min(line.height, previous.height)
                goes_on = line.text[0].islower() or previous.text.endswith("-")
                pieces.append("\n\n" if (is_apart or is_resized) and not goes_on else "\n")
            pieces.append(line.text)
            previous = line
    text = _mend_words("".join(pieces).translate(_LIGATURES), vocabulary)
    return regex.sub(r"(?<!\n)\n(?!\n)", " ", regex.sub(r"(?<=\w-)\n(?=\w)", "", text))


def _without_headers(pages: Sequence[Sequence[Line]], gap: float) -> Iterator[list[Line]]:
    """Drop a page's top and bottom line if it is a page number, or recurs apart from the body."""
    margins = [
        {line: _patterns(line.text, number) for line in _margin_lines(page, gap)}
        for number, page in enumerate(pages)
    ]
    seen = Counter(pattern for page in margins for pattern in set().union(*page.values()))
    for page, margin in zip(pages, margins, strict=True):
        dropped = {
            line
            for line, patterns in margin.items()
            if _PAGE_NUMBER.fullmatch(line.text) or any(seen[pattern] > 1 for pattern in patterns)
        }
        yield [line for line in page if line not in dropped]


def _margin_lines(page: Sequence[Line], gap: float) -> Iterator[Line]:
    ordered = sorted(page, key=lambda line: line.baseline)
    if len(ordered) > 1:
        for line, neighbour in ((ordered[0], ordered[1]), (ordered[-1], ordered[-2])):
            is_apart = abs(line.baseline - neighbour.baseline) > min(gap, 3 * neighbour.height)
            if is_apart and len(line.text) <= _LONGEST_HEADER and not _SENTENCE_END.search(line.text):
                yield line


def _patterns(text: str, page: int) -> set[str]:
    """The line itself, and the line with each number in turn taken for the page's."""
    return {text} | {
        f"{text[: number.start()]}\0{int(number[0]) - page}\0{text[number.end() :]}"
        for number in _NUMBER.finditer(text)
    }


def _mend_words(text: str, vocabulary: Container[str]) -> str:
    """Close up each word that was cut at a line's end, unless the hyphen is its own."""
    written = {word[0].lower() for word in _WORD.finditer(text)}

    def mend(cut: regex.Match[str]) -> str:
        first, hyphen, second = cut.groups()
        closed, hyphenated = first + second, f"{first}-{second}"
        if hyphen == "\u00ad" or closed.lower() in written:
            return closed
        if hyphenated.lower() in written or (second[0].isupper() and not first.isupper()):
            return hyphenated
        if closed in vocabulary:
            return closed
        is_compound = len(first) > 2 and len(second) > 2 and first in vocabulary and second in vocabulary
        return hyphenated if is_compound or hyphenated in vocabulary else closed

    return _CUT_WORD.sub(mend, text)

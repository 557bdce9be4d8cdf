"""Leaving out what is printed on a page but is no part of the text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

import regex

from lexdb.formats.documents.pdf.lines import MARGIN, SENTENCE_END, Line, Page, is_at_edge
from lexdb.formats.documents.pdf.running import RunningLines

_LEADING_NUMBER = regex.compile(r"^\d{1,4} +(?=\S)")
_STAMP = regex.compile(
    r"(?i)this content downloaded from|downloaded (?:from|by|on) \S+.*\d|all use subject to http"
)
_WATERMARK = regex.compile(
    r"(?i)draft|confidential|sample|copy|specimen|preprint|proof|do not \w+|for (?:peer )?review"
)


def text_lines(pages: Sequence[Page], size: float, step: float) -> Iterator[list[Line]]:
    """Each page's own lines. `size` and `step` are the running text's size and its distance between lines."""
    large = Counter(
        text for page in pages for text in {line.text for line in page.lines if line.size > 1.8 * size}
    )
    pages = [
        Page(
            _unnumbered([line for line in page.lines if not _is_watermark(line, page, size, large)]),
            page.height,
        )
        for page in pages
    ]
    running = RunningLines(pages, size, step)
    for number, page in enumerate(pages):
        dropped = set(running.on_page(number))
        yield [line for line in page.lines if line not in dropped]


def _is_watermark(line: Line, page: Page, size: float, large: Counter[str]) -> bool:
    if _STAMP.match(line.text) and is_at_edge(line, page, MARGIN):
        return True
    if line.size <= 1.8 * size or (len(line.text) < 3 and not line.is_pale):
        return False
    covers = any(
        other.size < line.size / 1.8
        and line.baseline - 0.7 * line.size < other.baseline - other.size / 2 < line.baseline
        and min(line.right, other.right) - max(line.left, other.left) > line.size
        for other in page.lines
    )
    is_usual = bool(_WATERMARK.fullmatch(line.text)) or bool(_WATERMARK.fullmatch(line.text.replace(" ", "")))
    recurs = large[line.text] > 1
    is_central = not is_at_edge(line, page, 0.25)
    return covers + line.is_pale + is_usual + (recurs and is_central) >= 2


def _unnumbered(lines: list[Line]) -> list[Line]:
    """Without numbers that count its lines, in a strip of their own."""
    lines = list(_without_leading_numbers(lines))
    figures = [line for line in lines if line.text.isdecimal() and len(line.text) < 6]
    dropped: set[Line] = set()
    for seed in figures[:200]:
        if seed in dropped:
            continue
        strip = sorted(
            (each for each in figures if each.left < seed.right and seed.left < each.right),
            key=lambda line: line.baseline,
        )
        steps = {int(lower.text) - int(upper.text) for upper, lower in pairwise(strip)}
        left, right = min(line.left for line in strip), max(line.right for line in strip)
        beside = [
            line
            for line in lines
            if strip[0].baseline - 1 <= line.baseline <= strip[-1].baseline + 1 and line not in strip
        ]
        if not beside or any(line.left < right and left < line.right for line in beside):
            continue
        # A table has figures too, but no lines of prose beside them.
        is_prose = median(len(line.text.split()) for line in beside) >= 4 or any(
            line.text.endswith("-") for line in beside
        )
        is_every_line = steps == {1} and len(strip) > 2 and not 1000 < int(seed.text) < 2100
        is_every_fifth = steps <= {5, 10} and int(seed.text) % 5 == 0 and len(beside) > 3 * (len(strip) - 1)
        is_small_margin = len(strip) > 1 or (
            len(lines) > 4
            and all(line.left > right or line.right < left for line in lines if line is not seed)
        )
        if is_prose and (is_every_line or (is_every_fifth and is_small_margin)):
            dropped.update(strip)
    return [line for line in lines if line not in dropped]


def _without_leading_numbers(lines: list[Line]) -> Iterator[Line]:
    """Numbers that are set close to their lines. Unlike a list's, they stand in the middle of sentences."""

    def count(numbered: tuple[int, Line]) -> int | None:
        found = _LEADING_NUMBER.match(numbered[1].text)
        return int(found[0]) - numbered[0] if found else None

    for start, group in groupby(enumerate(lines), count):
        run = [line for _, line in group]
        bare = [line._replace(text=_LEADING_NUMBER.sub("", line.text)) for line in run]
        runs_on = any(
            not SENTENCE_END.search(above.text) and line.text[0].islower() for above, line in pairwise(bare)
        )
        is_prose = median(len(line.text.split()) for line in bare) >= 4
        yield from bare if start is not None and len(run) > 2 and runs_on and is_prose else run

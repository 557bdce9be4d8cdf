"""Charts as SVG, for a page or a paper. They use attributes alone, as pages allow no inline style."""

import math
from collections.abc import Sequence
from itertools import count, groupby
from typing import NamedTuple

from lxml import etree

from lexdb.formats.exports.table import printable

MOST_BARS = 30

_NAMESPACE = "http://www.w3.org/2000/svg"
_WIDTH, _RIGHT, _TOP = 760, 730, 44
# Okabe and Ito's colours, which colour-blind readers can tell apart; and dashes, for print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "12 4")
_INK, _GRID = "#222", "#ddd"
_MOST_MARKED = 80  # points on a line


class Point(NamedTuple):
    x: float
    y: float
    low: float | None = None
    high: float | None = None


class Series(NamedTuple):
    name: str
    points: Sequence[Point]


class Bar(NamedTuple):
    name: str
    value: float
    low: float | None = None
    high: float | None = None
    heading: str = ""  # of the bars that stand with it


class _Scale:
    """Round ticks that cover some values, laid between two places on the page."""

    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        low, high = min(values, default=0), max(values, default=0)
        rough = (high - low or 1) / 6
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * n for n in (1, 2, 5, 10) if unit * n >= rough)
        first = math.floor(low / step)
        self.ticks: list[float] = [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
        self._start, self._length = start, end - start

    def __call__(self, value: float) -> float:
        return self._start + self._length * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class _Drawing:
    def __init__(self, title: str, height: float) -> None:
        size = {
            "viewBox": f"0 0 {_WIDTH} {height}",
            "width": str(_WIDTH),
            "height": str(height),
            "role": "img",
        }
        look = {"font-family": "Helvetica, Arial, sans-serif", "font-size": "12", "fill": _INK}
        self._root = etree.Element(f"{{{_NAMESPACE}}}svg", size | look, nsmap={None: _NAMESPACE})
        self.add("title").text = _clipped(title, 300)
        self.add("rect", width=_WIDTH, height=height, fill="#fff")
        self.text(title, _WIDTH / 2, 24, longest=90, font_size=14, font_weight="bold")

    def add(self, tag: str, **attributes: object) -> etree._Element:
        written = {
            name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        return etree.SubElement(self._root, f"{{{_NAMESPACE}}}{tag}", written)

    def text(
        self, text: str, x: float, y: float, anchor: str = "middle", longest: int = 100, **more: object
    ) -> None:
        self.add("text", x=x, y=y, text_anchor=anchor, **more).text = _clipped(text, longest)

    def line(self, x1: float, y1: float, x2: float, y2: float, stroke: str = _INK, **more: object) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **more)

    def axes(self, left: float, bottom: float, across: _Scale, x_label: str, y_label: str) -> None:
        for tick in across.ticks:
            self.line(across(tick), bottom, across(tick), bottom + 5)
            self.text(_figure(tick), across(tick), bottom + 18)
        self.line(left, bottom, _RIGHT, bottom)
        self.line(left, _TOP, left, bottom)
        self.text(x_label, (left + _RIGHT) / 2, bottom + 40)
        self.text(y_label, -(_TOP + bottom) / 2, 18, longest=55, transform="rotate(-90)")

    def written(self) -> str:
        return etree.tostring(self._root, encoding="unicode") + "\n"


def line_chart(title: str, x_label: str, y_label: str, lines: Sequence[Series]) -> str:
    left, bottom = 80, 360
    drawing = _Drawing(title, bottom + 56 + 20 * sum(bool(line.name) for line in lines))
    points = [point for line in lines for point in line.points]
    across = _Scale([point.x for point in points], left, _RIGHT)
    up = _Scale([0, *(point.high or point.y for point in points)], bottom, _TOP)
    for tick in up.ticks:
        drawing.line(left, up(tick), _RIGHT, up(tick), _GRID)
        drawing.text(_figure(tick), left - 8, up(tick) + 4, "end")
    drawing.axes(left, bottom, across, x_label, y_label)
    for number, ((name, its_points), colour, dashes) in enumerate(
        zip(lines, _COLOURS, _DASHES, strict=False)
    ):
        pen = {"stroke_width": 2, "stroke_dasharray": dashes}
        for x, y, low, high in its_points:
            if low is not None and high is not None:
                drawing.line(across(x), up(low), across(x), up(high), colour, stroke_opacity="0.45")
            if len(its_points) <= _MOST_MARKED:
                drawing.add("circle", cx=across(x), cy=up(y), r=3, fill=colour)
        path = " ".join(f"{across(point.x):.1f},{up(point.y):.1f}" for point in its_points)
        drawing.add("polyline", points=path, fill="none", stroke=colour, **pen)
        if name:
            y = bottom + 62 + 20 * number
            drawing.line(left, y - 4, left + 36, y - 4, colour, **pen)
            drawing.text(name, left + 44, y, "start")
    return drawing.written()


def bar_chart(title: str, value_label: str, name_label: str, bars: Sequence[Bar]) -> str:
    if len(bars) > MOST_BARS:
        name_label, bars = f"{name_label} (the first {MOST_BARS})", bars[:MOST_BARS]
    left = 50 + 6.4 * min(max((len(bar.name) for bar in bars), default=0), 44)
    headings = list(dict.fromkeys(bar.heading for bar in bars if bar.heading))
    rows = max(len(bars) + len(headings), 1)
    pitch = max(22, 120 // rows)
    bottom = _TOP + pitch * rows + 6
    drawing = _Drawing(title, bottom + 52)
    across = _Scale([0, *(bar.high or bar.value for bar in bars)], left, _RIGHT)
    for tick in across.ticks:
        drawing.line(across(tick), _TOP, across(tick), bottom, _GRID)
    heights = count(_TOP + pitch / 2 + 3, pitch)
    for heading, its_bars in groupby(bars, lambda bar: bar.heading):
        colour = _COLOURS[-1 - headings.index(heading)] if heading else _COLOURS[-1]
        if heading:
            drawing.text(
                heading, left + 6, next(heights) + 4, "start", int(_WIDTH - left) // 7, font_weight="bold"
            )
        for name, value, low, high, _ in its_bars:
            y, (start, end) = next(heights), sorted((across(0), across(value)))
            drawing.add("rect", x=start, y=y - 7, width=end - start, height=14, fill=colour)
            drawing.text(name, left - 8, y + 4, "end", 44)
            if low is not None and high is not None:
                drawing.line(across(low), y, across(high), y)
    drawing.axes(left, bottom, across, value_label, name_label)
    return drawing.written()


def _figure(number: float) -> str:
    """Years have no comma."""
    return f"{number:,.10g}" if abs(number) >= 10_000 else f"{number:.10g}"


def _clipped(text: str, longest: int) -> str:
    text = printable(text).replace("\ufffe", "").replace("\uffff", "")
    return text if len(text) <= longest else text[: longest - 1] + "…"

"""A page's text layer as lines: only what shows, with accents on their letters and without note marks."""

import ctypes
import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from lexdb.formats.documents.marks import Run, is_mark
from lexdb.formats.documents.pdf.lines import Line, Page
from lexdb.formats.documents.pdf.words import unknown_glyph

_ACCENTS = dict(
    zip(
        "´`¨ˆ^˜~¯˘˙˚˝ˇ¸˛",
        "\u0301\u0300\u0308\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_DOTTED = {"ı": "i", "ȷ": "j"}
_WIDE_GAP = 0.9  # in ems; it may part columns or cells
_SMALLEST = 1.5  # points
_MOST_GLYPHS = 2_000_000  # on a page

Box = tuple[float, float, float, float]  # left, bottom, right, top, as PDF has them


class _Style(NamedTuple):
    size: float
    turns: int  # quarter turns from upright
    is_pale: bool
    is_invisible: bool


@dataclass(slots=True)
class _Glyph:
    text: str
    left: float
    right: float
    baseline: float
    style: _Style
    is_spaced: bool
    is_unmapped: bool


class Layer:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._box: Box = page.get_bbox()
        with closing(page.get_textpage()) as layer:
            glyphs = list(self._glyphs(layer.raw))
        # Recognised text lies unseen over its scan.
        self.was_recognised = any(glyph.style.is_invisible for glyph in glyphs) and self.picture_share > 0.3
        glyphs = [glyph for glyph in glyphs if self.was_recognised or not glyph.style.is_invisible]
        # Some fonts map no glyph, yet use ASCII's codes.
        self.is_unmapped = sum(glyph.is_unmapped for glyph in glyphs) > len(glyphs) / 4
        for glyph in () if self.is_unmapped else glyphs:
            if glyph.is_unmapped and ord(glyph.text) < 0xE000:
                glyph.text = unknown_glyph(ord(glyph.text), (glyph.right - glyph.left) / glyph.style.size)
        counts = Counter(glyph.style.turns for glyph in glyphs)
        turns = (
            counts.most_common(1)[0][0] if glyphs and self.picture_share < 0.6 else page.get_rotation() // 90
        )
        if self.was_recognised or counts[turns] < len(glyphs) - 500:
            turns = counts.most_common(1)[0][0]
        left, bottom, right, top = self._box
        lines = [line for run in _runs([g for g in glyphs if g.style.turns == turns]) if (line := _line(run))]
        self.page = Page(lines, right - left if turns % 2 else top - bottom)
        # Other sideways text is a table's heading or a figure's label, unless it is a stamp along the edge.
        self.sideways = [
            line.text
            for run in _runs([glyph for glyph in glyphs if glyph.style.turns != turns])
            if (line := _line(run))
            and not line.is_pale
            and 0.1 < line.baseline / (right - left if run[0].style.turns % 2 else top - bottom) < 0.9
        ]

    @cached_property
    def picture_share(self) -> float:
        left, bottom, right, top = self._box
        areas = ((box[2] - box[0]) * (box[3] - box[1]) for box in self._boxes(raw.FPDF_PAGEOBJ_IMAGE))
        return sum(areas) / max((right - left) * (top - bottom), 1)

    @cached_property
    def drawings(self) -> list[Box]:
        return self._boxes(raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_SHADING)

    @cached_property
    def _grounds(self) -> list[Box]:
        """Where white text may show."""
        return self._boxes(
            raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING, raw.FPDF_PAGEOBJ_PATH, inked=True
        )

    def _boxes(self, *kinds: int, inked: bool = False) -> list[Box]:
        boxes = []
        for each in self._page.get_objects(kinds):
            if inked and each.type == raw.FPDF_PAGEOBJ_PATH and _colour(each.raw)[0] > 0.97:
                continue
            box, holder = each.get_bounds(), each.container
            while holder is not None:
                box, holder = holder.get_matrix().on_rect(*box), holder.container
            boxes.append(box)
        return boxes

    def _glyphs(self, layer: Any) -> Iterator[_Glyph]:
        styles: dict[int, _Style | None] = {}
        x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        left, bottom, right, top = self._box
        is_spaced = False
        for index in range(min(raw.FPDFText_CountChars(layer), _MOST_GLYPHS)):
            code = raw.FPDFText_GetUnicode(layer, index)
            if code in (32, 160) or (code in (9, 10, 13) and not _is_unmapped(layer, index)):
                is_spaced |= code not in (10, 13)  # PDFium also ends a line at a raised mark
                continue
            raw.FPDFText_GetCharOrigin(layer, index, x, y)
            holder = raw.FPDFText_GetTextObject(layer, index)
            if not holder or not (left - 20 <= x.value <= right and bottom - 5 <= y.value <= top + 5):
                continue
            if (address := ctypes.addressof(holder.contents)) not in styles:
                styles[address] = self._style(layer, index, holder, x.value, y.value)
            if (style := styles[address]) is None:
                continue
            raw.FPDFText_GetLooseCharBox(layer, index, box)
            place = (
                (x.value - left, box.right - left, top - y.value),
                (y.value - bottom, box.top - bottom, x.value - left),
                (right - x.value, right - box.left, y.value - bottom),
                (top - y.value, top - box.bottom, right - x.value),
            )[style.turns]
            if code < 32 or code > 126:
                if raw.FPDFText_IsHyphen(layer, index) == 1:
                    code = ord("-")
                elif (
                    code > 0x10FFFF or code == 0xFFFD or unicodedata.category(chr(code)) in ("Cc", "Co", "Cn")
                ):
                    code = ord(unknown_glyph(code, (place[1] - place[0]) / style.size))
            yield _Glyph(chr(code), *place, style, is_spaced, _is_unmapped(layer, index))
            is_spaced = False

    def _style(self, layer: Any, index: int, holder: Any, x: float, y: float) -> _Style | None:
        """None for text that is no part of the page's own: aslant, tiny, white on white or marked as such."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(layer, index, matrix)
        stated = raw.FPDFText_GetFontSize(layer, index)
        size = abs(stated * (matrix.a * matrix.d - matrix.b * matrix.c)) / (
            math.hypot(matrix.a, matrix.b) or 1
        )
        angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2) + 2 * (stated < 0)
        if not math.isfinite(size + angle) or abs(angle - round(angle)) > 0.12 or _is_pagination(holder):
            return None
        if size < _SMALLEST:  # or the font has a scale of its own, as Type 3 fonts do
            box = raw.FS_RECTF()
            raw.FPDFText_GetLooseCharBox(layer, index, box)
            if (size := max(box.top - box.bottom, box.right - box.left)) < _SMALLEST:
                return None
        mode = raw.FPDFTextObj_GetTextRenderMode(holder)
        lightness, opacity = _colour(holder)
        is_invisible = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or opacity == 0
        is_white = lightness > 0.97 and mode == raw.FPDF_TEXTRENDERMODE_FILL
        if is_white and not any(a <= x + 1 <= c and b <= y + 1 <= d for a, b, c, d in self._grounds[:2000]):
            return None
        return _Style(size, round(angle) % 4, lightness > 0.55 or opacity < 0.6, is_invisible)


def _is_unmapped(layer: Any, index: int) -> bool:
    return bool(raw.FPDFText_HasUnicodeMapError(layer, index) == 1)


def _colour(holder: Any) -> tuple[float, float]:
    """The lightness and opacity of an object's fill."""
    red, green, blue, alpha = parts = [ctypes.c_uint() for _ in range(4)]
    if not raw.FPDFPageObj_GetFillColor(holder, *parts):
        return 0, 1
    return (0.3 * red.value + 0.59 * green.value + 0.11 * blue.value) / 255, alpha.value / 255


def _is_pagination(holder: Any) -> bool:
    """Whether a tagged PDF says that this is a header, a footer or a watermark."""
    for index in range(raw.FPDFPageObj_CountMarks(holder)):
        name, length = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
        mark = raw.FPDFPageObj_GetMark(holder, index)
        raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
        # Only such artifacts have a subtype, whose value PDFium does not give.
        has_subtype = raw.FPDFPageObjMark_GetParamValueType(mark, b"Subtype") != raw.FPDF_OBJECT_UNKNOWN
        if has_subtype and bytes(name).startswith("Artifact".encode("utf-16-le")):
            return True
    return False


def _runs(glyphs: list[_Glyph]) -> Iterator[list[_Glyph]]:
    """Glyphs that follow one another along a baseline, with no wide gap."""
    run: list[_Glyph] = []
    last = main = None
    for glyph in glyphs:
        if last and main:
            small, large = sorted((glyph.style.size, main.style.size))
            is_level = abs(glyph.baseline - main.baseline) < 0.65 * large and large < 1.9 * small
            is_near = -1.2 * large < glyph.left - last.right < _WIDE_GAP * large
            is_backwards = (
                unicodedata.bidirectional(glyph.text) in ("R", "AL")
                or (unicodedata.bidirectional(last.text) in ("R", "AL"))
                if not is_near
                else False
            )
            if is_level and glyph.text in _ACCENTS and run[0].left <= glyph.left < last.right - 0.1 * large:
                run.append(glyph)  # it is set afterwards, back over its letter
                continue
            if not (is_level and (is_near or is_backwards)):
                yield run
                run, main = [], None
        run.append(glyph)
        last = glyph
        if not main or glyph.style.size >= 0.95 * main.style.size:
            main = glyph
    if run:
        yield run


def _line(run: list[_Glyph]) -> Line | None:
    run = _with_accents(run)
    sizes = Counter(glyph.style.size for glyph in run)
    size = max(each for each, count in sizes.items() if count >= len(run) / 5 or count == max(sizes.values()))
    main = next(glyph for glyph in run if glyph.style.size == size)
    text, is_labelled, right = Run(), False, None

    def is_raised(glyph: _Glyph) -> bool:
        rise = (main.baseline - glyph.baseline) / size
        return rise > 0.15 if glyph.style.size < 0.9 * size else rise > 0.25 and not glyph.text.isalpha()

    for is_above, glyphs in groupby(run, is_raised):
        piece, is_first = "", right is None
        for glyph in glyphs:
            is_apart = right is not None and (
                glyph.is_spaced or (not piece and glyph.left - right > 0.15 * size)
            )
            piece += f" {glyph.text}" if is_apart else glyph.text
            right = glyph.right
        is_labelled |= is_first and is_above and is_mark(piece)
        text.add(piece, is_raised=is_above)
    # PDFium gives a character beyond 16 bits as two.
    written = text.take().strip().encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    left, right = min(glyph.left for glyph in run), max(glyph.right for glyph in run)
    return (
        Line(written, left, right, main.baseline, size, is_labelled, main.style.is_pale) if written else None
    )


def _with_accents(run: list[_Glyph]) -> list[_Glyph]:
    """TeX and others print an accent as a glyph of its own, over or under the letter."""
    placed = set()
    for index, accent in enumerate(run):
        if accent.text in _ACCENTS:
            middle = (accent.left + accent.right) / 2
            near = [*run[index + 1 : index + 2], *reversed(run[max(index - 100, 0) : index])]
            letters = (each for each in near if each.text not in _ACCENTS and each.text[0].isalpha())
            if letter := next((each for each in letters if each.left < middle < each.right), None):
                bare = _DOTTED.get(letter.text, letter.text)
                letter.text = unicodedata.normalize("NFC", bare + _ACCENTS[accent.text])
                placed.add(index)
    kept: list[_Glyph] = []
    for index, glyph in enumerate(run):
        if index not in placed:
            if kept and index - 1 in placed:  # PDFium takes the step back and forth for a space
                glyph.is_spaced = glyph.left - kept[-1].right > 0.15 * glyph.style.size
            kept.append(glyph)
    return kept

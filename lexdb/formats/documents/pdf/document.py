"""A PDF's text, from its text layer and from the pages that are only pictures."""

from collections.abc import Container, Sequence
from contextlib import closing
from itertools import pairwise
from statistics import median_low

import regex

from lexdb.errors import InputError
from lexdb.formats.documents.limits import check_length
from lexdb.formats.documents.pdf.glyphs import Layer
from lexdb.formats.documents.pdf.lines import EDGE, Line, Page, body_size, is_at_edge
from lexdb.formats.documents.pdf.margins import text_lines
from lexdb.formats.documents.pdf.order import reading_order
from lexdb.formats.documents.pdf.paragraphs import running_text
from lexdb.formats.documents.pdf.scans import Scans, opened
from lexdb.formats.documents.pdf.words import mended
from lexdb.formats.documents.records import Source

_STAMP_LETTERS = 300  # a scanned page may have this many, from a scanner's or library's stamp
_STAMP_MARGIN = 0.12
_OUTLINES = 100  # drawings on a page without text, which may be its letters


def read(source: Source, vocabulary: Container[str], scans: Scans) -> str:
    pages: list[Page] = []
    pictures, sideways, characters = [], [], 0
    with opened(source.content) as document:
        for index, page in enumerate(document):
            with closing(page):
                layer = Layer(page)
                is_garbled = _is_garbled(layer, vocabulary)
                if is_garbled or _is_picture(layer):
                    pictures.append(index)
                else:
                    sideways += layer.sideways
            pages.append(Page([], layer.page.height) if is_garbled else layer.page)
            characters += sum(len(line.text) for line in layer.page.lines)
            check_length(characters)
    recognised = scans(source.content, pictures) if pictures else {}
    size = _body_size(
        [page for index, page in enumerate(pages) if index not in recognised] or list(recognised.values())
    )
    for index, scan in recognised.items():
        pages[index] = _merged(pages[index], scan, size)
    size = _body_size(pages)
    step = _usual_step(pages, size)
    ordered = (reading_order(lines, vocabulary) for lines in text_lines(pages, size, step))
    text = mended("\n\n".join([running_text(ordered, size, step), *sideways]), vocabulary).strip()
    if pictures and not text:
        raise InputError("The PDF is scanned, and no text was recognised in it. Scan it again, more sharply.")
    return text


def _is_picture(layer: Layer) -> bool:
    if layer.was_recognised:
        return False
    letters = sum(
        len(line.text) for line in layer.page.lines if not is_at_edge(line, layer.page, _STAMP_MARGIN)
    )
    if letters or (layer.picture_share < 0.25 and layer.page.lines[4:]):
        return letters < _STAMP_LETTERS and layer.picture_share > 0.5
    return layer.picture_share > 0.02 or len(layer.drawings) > _OUTLINES


def _is_garbled(layer: Layer, vocabulary: Container[str]) -> bool:
    """Whether its fonts do not say which characters their glyphs are."""
    text = " ".join(line.text for line in layer.page.lines)
    if len(text) > 20 and len(regex.findall(r"\p{Co}", text)) > len(text) / 3:
        return True
    words = [word.strip(".,;:") for word in text.split()[:200] if len(word) > 3] if layer.is_unmapped else []
    return bool(words) and sum(word.isalpha() and word in vocabulary for word in words) < len(words) / 5


def _merged(layer: Page, scan: Page, size: float) -> Page:
    """A scan's lines in the document's own size. Text over the picture is a stamp, if it is in the margin."""
    scale = size / body_size(scan.lines)

    def is_typed(line: Line) -> bool:
        return any(
            abs(line.baseline - other.baseline) < 0.7 * other.size
            and line.left < other.right
            and other.left < line.right
            for other in layer.lines
        )

    seen = [line._replace(size=line.size * scale) for line in scan.lines if not is_typed(line)]
    if not seen:
        return layer
    typed = [line for line in layer.lines if not is_at_edge(line, layer, _STAMP_MARGIN)]
    return Page(seen + typed, scan.height)


def _body_size(pages: Sequence[Page]) -> float:
    """As it is between the headers and the footnotes."""
    inside = [line for page in pages for line in page.lines if EDGE < line.baseline / page.height < 0.7]
    return body_size(inside or [line for page in pages for line in page.lines])


def _usual_step(pages: Sequence[Page], size: float) -> float:
    steps = [
        step
        for page in pages
        for upper, lower in pairwise(line for line in page.lines if abs(line.size - size) < 0.08 * size)
        if 0.8 * size < (step := lower.baseline - upper.baseline) < 3 * size
    ]
    return median_low(steps) if steps else 1.2 * size

"""PDF: the text layer, put back into paragraphs."""

import ctypes
import re
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from lexdb.errors import InputError
from lexdb.formats.documents.language import Vocabulary
from lexdb.formats.documents.limits import check_length
from lexdb.formats.documents.printed import Line, reflow
from lexdb.formats.documents.records import Source

# PDFium joins two lines at a hyphen, and leaves U+FFFE in its place.
_LINE = re.compile(r"[^\r\n\ufffe]+\ufffe?")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\uffff]")
_STAMP_LETTERS = 50  # a scanned page may have this many, from a scanner's or library's stamp


def read(source: Source, vocabulary: Vocabulary) -> str:
    pages: list[list[Line]] = []
    characters = pictures = 0
    try:
        with closing(pypdfium2.PdfDocument(source.content)) as document:
            for page in document:
                with closing(page):
                    pages.append(_lines(page))
                    size = sum(len(line.text) for line in pages[-1])
                    pictures += size <= _STAMP_LETTERS and _is_picture(page, size)
                characters += size
                check_length(characters)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("The PDF is encrypted. Save a copy without the password.") from error
        raise InputError("The PDF is damaged or incomplete. Fetch or save it again.") from error
    if pictures > len(pages) / 2:
        raise InputError(
            f"The PDF is scanned: {pictures:,} of {len(pages):,} pages are pictures with no text. "
            "Run text recognition (OCR) on it first."
        )
    return reflow(pages, vocabulary)


def _lines(page: pypdfium2.PdfPage) -> list[Line]:
    lines = []
    x, y = ctypes.c_double(), ctypes.c_double()
    with closing(page.get_textpage()) as layer:
        for found in _LINE.finditer(layer.get_text_range()):
            if text := _CONTROL.sub("", found[0]).replace("\ufffe", "-").strip():
                first = raw.FPDFText_GetCharIndexFromTextIndex(layer, found.start())
                raw.FPDFText_GetCharOrigin(layer, first, x, y)
                _, bottom, _, top = layer.get_charbox(first, loose=True)
                lines.append(Line(text, y.value, top - bottom))
    return lines


def _is_picture(page: pypdfium2.PdfPage, characters: int) -> bool:
    """Whether a page shows nothing but images or, with a few words on it, one image that fills it."""
    images = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    page_area = page.get_width() * page.get_height()
    return any(
        not characters or (right - left) * (top - bottom) > 0.8 * page_area
        for left, bottom, right, top in images
    )

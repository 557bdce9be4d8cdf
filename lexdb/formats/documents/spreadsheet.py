"""XLSX, XLS and ODS workbooks: a table for each visible sheet."""

import io
import re
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial

from lxml import etree
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from lexdb.errors import InputError
from lexdb.formats.documents import limits
from lexdb.formats.documents.columns import NO_ROWS, Wanted
from lexdb.formats.documents.headers import Row
from lexdb.formats.documents.odt import open_package
from lexdb.formats.documents.records import Source, storable
from lexdb.formats.documents.tables import Table, grid
from lexdb.formats.documents.zips import ZIP_SIGNATURES

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")
_TITLE_ROWS = 20
_DAMAGED = "The workbook is damaged. Open it in a spreadsheet program and save it again."


def tables(source: Source, wanted: Wanted) -> list[Table]:
    if source.content.startswith(ZIP_SIGNATURES):
        _measure(source.content)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(source.content)) as book:
            visible = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            found = (book.get_sheet_by_name(name, load_merged_cells=False) for name in visible)
            sheets = [sheet for sheet in found if sheet.height]
    except PasswordError as error:
        raise InputError("The file is encrypted. Save a copy without the password.") from error
    except BaseException as error:
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise InputError(_DAMAGED) from error
        raise
    if not sheets:
        raise InputError(NO_ROWS)
    limits.check_cells(sum(sheet.height * sheet.width for sheet in sheets))
    return [grid(partial(_rows, sheet), wanted, sheet=sheet.name if sheets[1:] else None) for sheet in sheets]


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for line, values in enumerate(sheet.iter_rows(), 1):
        cells = [_written(value) for value in values]
        if any(map(str.strip, cells)):
            yield Row(line, cells)


def _written(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return storable(str(value)).replace("\r\n", "\n")


def _measure(content: bytes) -> None:
    """Calamine lays each sheet out in full, so one far cell in a small file could take all memory."""
    package = open_package(content)
    cells = 0
    for name in package.names:
        if name == "content.xml":
            cells += _open_document_cells(package.read(name))
        elif re.match(r"(?i)xl/(?:worksheets/[^/]*|sharedStrings)\.xml", name):
            cells += _excel_cells(package.read(name))
        limits.check_cells(cells)


def _excel_cells(sheet: bytes) -> int:
    rows, columns = 0, set()
    for cell in _FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        rows = max(rows, int(cell[2]))
    if rows > limits.MAX_PARTS + _TITLE_ROWS:
        raise limits.too_many_parts()
    return rows * max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _open_document_cells(content: bytes) -> int:
    cells = row = last_row = widest = 0
    try:
        for _, element in etree.iterparse(
            io.BytesIO(content), tag=("{*}table-row", "{*}table"), resolve_entities=False
        ):
            if str(element.tag).endswith("}table"):
                cells += last_row * widest
                row = last_row = widest = 0
                continue
            row, column = row + _repeats(element), 0
            for cell in element:
                column += _repeats(cell)
                if len(cell) or any(name.endswith("value") for name in cell.attrib):
                    last_row, widest = row, max(widest, column)
            if last_row > limits.MAX_PARTS + _TITLE_ROWS:
                raise limits.too_many_parts()
            element.clear()
    except (etree.XMLSyntaxError, ValueError) as error:
        raise InputError(_DAMAGED) from error
    return cells


def _repeats(element: etree._Element) -> int:
    return next((abs(int(value)) for name, value in element.items() if name.endswith("-repeated")), 1)

"""From a user's files to English sentences and their translations."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, TypeVar

from lexdb.errors import InputError, LimitError
from lexdb.formats.documents import limits, tables
from lexdb.formats.documents.columns import Wanted, is_missing
from lexdb.formats.documents.delimited import side_by_side
from lexdb.formats.documents.headers import Row, width
from lexdb.formats.documents.kinds import kind_of
from lexdb.formats.documents.records import Source, storable, suffix_of
from lexdb.formats.translations import tmx
from lexdb.formats.translations.drift import drift_fault, out_of_step
from lexdb.formats.translations.lines import SAME_LINE, paired_lines, split_lines
from lexdb.formats.translations.naming import (
    Named,
    asked_languages,
    file_language,
    heading_language,
    named,
    names_a_side,
)
from lexdb.formats.translations.sides import Column, choose_sides, sampled
from lexdb.text.decode import decode
from lexdb.types import ENGLISH

MAX_PAIRS = 500_000
MAX_CHARACTERS = 10_000  # of one side of a pair, as aligning takes the product of their lengths
UNTRANSLATED = "left out as untranslated"

_MOST_OUT_OF_STEP = 0.1  # of the pairs
_TITLE_ROWS = 10
LAYOUTS = "Give two files whose lines match, a table with a column for each language, or TMX."
_ALSO_HEADINGS = ("id", "no")  # more often a row's number than Indonesian or Norwegian

T = TypeVar("T")


class Pair(NamedTuple):
    line: int
    english: str
    other: str


@dataclass
class Bitext:
    language: str  # of the side that is not English
    pairs: list[Pair]
    left_out: Counter[str] = field(default_factory=Counter)


def read_bitext(files: Sequence[Source], lang: str | None) -> Bitext:
    """`lang` is both languages in the files' order, the one that is not English, or None to find them."""
    asked = asked_languages(lang)
    if len(files) not in (1, 2):
        raise InputError(LAYOUTS, "file")
    for file in files:
        limits.check_size(len(file.content))
    found = _of_two(files, asked) if files[1:] else _of_one(files[0], asked)
    if not found.pairs:
        raise InputError(f"No line has both a text and its translation. {LAYOUTS}")
    _limited(found.pairs)
    for pair in found.pairs:
        if max(len(pair.english), len(pair.other)) > MAX_CHARACTERS:
            raise LimitError(
                f"Line {pair.line:,} has over {MAX_CHARACTERS:,} characters a side. Split it into sentences."
            )
    return _in_step(found)


def _limited(rows: Iterable[T], spare: int = 0) -> list[T]:
    """It reads no further than the limit."""
    if len(found := list(islice(rows, MAX_PAIRS + spare + 1))) > MAX_PAIRS + spare:
        raise LimitError(f"A corpus may have {MAX_PAIRS:,} pairs. Split it into smaller ones.")
    return found


def _in_step(found: Bitext) -> Bitext:
    slipped = out_of_step([(len(pair.english), len(pair.other)) for pair in found.pairs])
    if sum(slipped) > _MOST_OUT_OF_STEP * len(slipped):
        raise InputError(f"{drift_fault(slipped, [pair.line for pair in found.pairs])}{SAME_LINE}")
    kept = [pair for pair, is_out in zip(found.pairs, slipped, strict=True) if not is_out]
    return Bitext(found.language, kept, found.left_out + Counter({"left out as out of step": sum(slipped)}))


def _of_two(files: Sequence[Source], asked: Sequence[Named]) -> Bitext:
    texts = [_plain_text(file) for file in files]
    for text in texts:
        _limited(True for _ in re.finditer(r"\S[^\r\n]*", text))
    rows = paired_lines([file.name for file in files], texts)
    stated = [file_language(file.name) for file in files]
    # Names count only if they fit each other and what was asked for.
    fits = all(stated) and all(any(x and x.is_in(each.language) for x in stated) for each in asked)
    if not fits or sum(bool(each and each.is_in(ENGLISH)) for each in stated) != 1:
        stated = [None, None]
    columns = [Column(index, _sample(rows, index), language) for index, language in enumerate(stated)]
    return _chosen(rows, columns, asked)


def _plain_text(file: Source) -> str:
    try:
        kind = kind_of(file.name, file.content)
        if kind in ("plain", "delimited", "markdown") and not tmx.is_tmx(text := decode(file.content)):
            return text
        raise InputError(
            "Each of two files must be plain text, a sentence a line. Give a table or TMX alone."
        )
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error


def _of_one(file: Source, asked: Sequence[Named]) -> Bitext:
    kind = kind_of(file.name, file.content)
    if kind in ("plain", "xml", "delimited"):
        text = decode(file.content)
        if tmx.is_tmx(text) or suffix_of(file.name) == ".tmx":
            return _of_memory(text, asked)
        if kind == "xml":
            raise InputError(f"The file is XML, but not TMX. {LAYOUTS}")
        first = [line for line in split_lines(text[:100_000]) if line.strip()]
        if 2 * sum("|||" in line for line in first) >= len(first) > 0:
            lines = enumerate(split_lines(text), 1)
            return _of_table((Row(n, line.split("|||")) for n, line in lines if line.strip()), "|||", asked)
        return _of_table(*side_by_side(text), asked)
    if kind not in tables.KINDS:
        raise InputError(f"The file has no columns. {LAYOUTS}")
    return _of_sheets(tables.open_tables(file, Wanted()), asked)


def _of_sheets(sheets: Sequence[tables.Table], asked: Sequence[Named]) -> Bitext:
    found, faults = [], []
    for sheet in sheets:
        try:
            found.append(_of_table(sheet.rows() if sheet.rows else _json_rows(sheet), "", asked))
        except LimitError:
            raise
        except InputError as error:
            faults.append(error)
    if not found:
        raise faults[0]
    if any(each.language != found[0].language for each in found):
        raise InputError("The sheets are in several languages. Choose one (--lang en-fr).", "lang")
    left_out = sum((each.left_out for each in found), Counter({"sheets left out": len(faults)}))
    return Bitext(found[0].language, [pair for each in found for pair in each.pairs], left_out)


def _json_rows(table: tables.Table) -> Iterator[Row]:
    names = list(table.sample())
    yield Row(0, names)
    for number, record in enumerate(table.records(), 1):
        if isinstance(record, str):
            raise InputError(record)
        yield Row(number, [cell if isinstance(cell := record.get(name), str) else "" for name in names])


def _of_table(table: Iterable[Row], separator: str, asked: Sequence[Named]) -> Bitext:
    rows = _limited(table, _TITLE_ROWS)
    at = next((index for index, row in enumerate(islice(rows, _TITLE_ROWS)) if _is_header(row.cells)), None)
    headings = [] if at is None else rows[at].cells
    rows = [row for row in rows[0 if at is None else at + 1 :] if row.cells != headings]
    widths = Counter(width(row.cells) for row in rows)
    size = max(len(headings), max(widths, key=lambda each: (widths[each], each), default=0))
    if (
        separator in (",", ";", "|||")
        and size > 1
        and (wide := [row for row in rows if width(row.cells) > size])
    ):
        remedy = "Remove the extra one" if separator == "|||" else "Put quotes around a text that holds it"
        raise InputError(f"Line {wide[0].line:,} has one {separator!r} too many. {remedy}.")
    columns = []
    for index in range(max(widths, default=0)):
        heading = headings[index] if index < len(headings) else ""
        stated = None if heading.strip().lower() in _ALSO_HEADINGS else heading_language(heading)
        columns.append(Column(index, _sample(rows, index), stated, names_a_side(heading)))
    columns = [each for each in columns if each.holds_text or (each.text and (each.stated or each.is_side))]
    if len(columns) < 2:
        raise InputError(f"The file does not have two columns of text. {LAYOUTS}")
    return _chosen(rows, columns, asked)


def _is_header(cells: Sequence[str]) -> bool:
    """A row of a glossary may be short too, so only names of languages or sides make a header."""
    languages = {found.language for cell in cells if (found := heading_language(cell))}
    sides = sum(map(names_a_side, cells))
    return sides > 1 or (ENGLISH in languages and len(languages) + sides > 1)


def _of_memory(text: str, asked: Sequence[Named]) -> Bitext:
    units = _limited(tmx.read_units(text))
    if not units:
        raise InputError("The TMX has no translation units.")
    used = Counter(tag for _, segments in units for tag in segments)
    tags = {tag: language for tag, _ in used.most_common() if (language := named(tag))}
    if not tags:
        raise InputError("The TMX names no languages. Export it again.")
    # No sample is needed, as each column is labelled. Of a language's variants, the commonest comes first.
    sides = choose_sides([Column(0, (), language) for language in tags.values()], asked)

    def variants(side: Column) -> list[str]:
        assert side.stated
        if side.stated in asked and "-" in side.stated.tag:
            return [side.stated.tag]
        return [tag for tag, each in tags.items() if each.is_in(side.stated.language)]

    both = variants(sides.english), variants(sides.other)
    cells = ((line, [next(filter(None, map(found.get, side)), "") for side in both]) for line, found in units)
    return _bitext(sides.language, [Pair(line, *pair) for line, pair in cells])


def _chosen(rows: Sequence[Row], columns: Sequence[Column], asked: Sequence[Named]) -> Bitext:
    english, other, language = choose_sides(columns, asked)
    return _bitext(
        language, [Pair(row.line, _cell(row, english.index), _cell(row, other.index)) for row in rows]
    )


def _bitext(language: str, pairs: Sequence[Pair]) -> Bitext:
    whole = [pair for pair in pairs if pair.english and pair.other]
    return Bitext(language, whole, +Counter({UNTRANSLATED: len(pairs) - len(whole)}))


def _sample(rows: Sequence[Row], index: int) -> list[str]:
    return [_cell(rows[number], index) for number in sampled(len(rows))]


def _cell(row: Row, index: int) -> str:
    cell = row.cells[index].strip() if index < len(row.cells) else ""
    return "" if is_missing(cell) else storable(cell)

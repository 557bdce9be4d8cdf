"""Telling which column is English and which is its translation: by their labels, or else by their text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from statistics import StatisticsError, correlation
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.formats.documents.language import language_chances
from lexdb.formats.translations.naming import Named
from lexdb.lang.offered import usual_name, wordnet_language
from lexdb.types import ENGLISH

_SAMPLE_ROWS = 100
_MOST_UNNAMED = 12
_LIKELY, _SURE, _RULED_OUT = 0.5, 0.9, 0.005  # the detector's probabilities
_TELLING_CHARACTERS = 100
_IDENTIFIER = re.compile(r"(?a)[\w./:#-]*(?:[\d_/]|\w\.\w)[\w./:#?=&-]*")
_ENGLISH_ONLY = "One side must be English, as senses are found there."


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    sample: Sequence[str]  # from the same rows as every other column's
    stated: Named | None = None
    is_side: bool = False  # it is headed as a source or a translation

    @cached_property
    def text(self) -> str:
        return " ".join(cell[:300] for cell in self.sample if cell)

    @cached_property
    def detected(self) -> tuple[str, float]:
        return next(iter(self._chances.items()))

    def chance(self, language: str) -> float:
        if self.stated:
            return float(self.stated.is_in(language))
        wanted = wordnet_language(language)
        return sum(chance for code, chance in self._chances.items() if wordnet_language(code) == wanted)

    @property
    def holds_text(self) -> bool:
        cells = [cell[:100] for cell in self.sample if cell]
        words = sum(any(map(str.isalpha, cell)) and not _IDENTIFIER.fullmatch(cell) for cell in cells)
        return 2 * words >= len(cells) > 0

    @cached_property
    def _chances(self) -> dict[str, float]:
        return language_chances(self.text)


class Sides(NamedTuple):
    english: Column
    other: Column
    language: str  # the other's


def sampled(size: int) -> range:
    """The rows to judge by, from all over the file."""
    return range(0, size, size // _SAMPLE_ROWS + 1)


def choose_sides(columns: Sequence[Column], asked: Sequence[Named]) -> Sides:
    in_english = next((each for each in asked if each.is_in(ENGLISH)), None)
    wanted = next((each for each in asked if not each.is_in(ENGLISH)), None)
    if len(asked) == 2 and not (in_english and wanted):
        raise InputError(f"{_ENGLISH_ONLY} The other must be another language.", "lang")
    unnamed = [each for each in columns if not each.stated][:_MOST_UNNAMED]
    english = _stating(columns, in_english or Named(ENGLISH, ""))
    others = (
        _stating(columns, wanted) if wanted else [x for x in columns if x.stated and not x.chance(ENGLISH)]
    )
    if sum(each.is_side for each in unnamed) >= (not english) + (not others):
        unnamed = [each for each in unnamed if each.is_side]
    pairs = [(a, b) for a, b in product(english or unnamed, others or unnamed) if a is not b]
    stated = list(dict.fromkeys(usual_name(each.stated.language) for each in columns if each.stated))
    if not pairs or (wanted and not others and len(stated) > 1):
        lack = f"It has no {usual_name(wanted.language)}." if english and wanted else _ENGLISH_ONLY
        raise InputError(f"The file is in {_listed(stated)}. {lack}", "lang")

    def fit(pair: tuple[Column, Column]) -> float:
        first, second = pair
        in_order = (first.index < second.index) == (len(asked) < 2 or asked[0] is in_english)
        by_text = (
            first.chance(ENGLISH) - second.chance(ENGLISH) + (second.chance(wanted.language) if wanted else 0)
        )
        return (
            by_text + _agreement(first, second) + in_order * (1 if len(asked) == len(columns) == 2 else 0.01)
        )

    first, second = max(pairs, key=fit)
    _check_english(first, second)
    if wanted:
        return Sides(first, second, wanted.language)
    rivals = others or [x for x in unnamed if x is second or (x is not first and _may_translate(x, first))]
    languages = list(
        dict.fromkeys(each.stated.language if each.stated else each.detected[0] for each in rivals)
    )
    if languages[1:]:
        names = _listed(list(map(usual_name, languages)))
        raise InputError(
            f"The file has translations in {names}. Choose one (--lang en-{languages[0]}).", "lang"
        )
    if not second.stated and second.detected[1] < _LIKELY:
        raise InputError("The text is too short to tell its language. Choose it (--lang en-fr).", "lang")
    return Sides(first, second, languages[0])


def _stating(columns: Sequence[Column], wanted: Named) -> list[Column]:
    """Those of the language or, if any has it, of the very region."""
    found = [each for each in columns if each.stated and each.stated.is_in(wanted.language)]
    return [each for each in found if each.stated == wanted and "-" in wanted.tag] or found


def _agreement(first: Column, second: Column) -> float:
    """A long sentence has a long translation, which a column of notes or speakers does not follow."""
    try:
        return correlation(list(map(len, first.sample)), list(map(len, second.sample)))
    except StatisticsError:
        return 0


def _may_translate(column: Column, english: Column) -> bool:
    language, chance = column.detected
    return language != ENGLISH and chance > _SURE and _agreement(english, column) > _LIKELY


def _check_english(first: Column, second: Column) -> None:
    if min(len(first.text), len(second.text)) < _TELLING_CHARACTERS:
        return
    if not first.stated and first.chance(ENGLISH) < _RULED_OUT and first.detected[1] > _SURE:
        names = _listed([usual_name(each.detected[0]) for each in (first, second)])
        raise InputError(f"The sides read as {names}. {_ENGLISH_ONLY}")
    if not second.stated and second.chance(ENGLISH) > _SURE:
        raise InputError("Both sides read as English. Give a text and its translation.")


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1][:30]), *names[-1:]]))

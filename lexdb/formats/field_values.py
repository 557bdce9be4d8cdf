"""Reading a metadata value as a number or a date, in each way that it can be meant."""

import datetime
import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

_LONGEST_KEY = 200  # PostgreSQL limits the size of an index entry
_EXACT_DIGITS = 15  # a longer number is an identifier, which a float would round
_CENTURY_TURNS = 30  # as in spreadsheets, /29 is 2029 and /30 is 1930

_MONTH_NAMES = (
    "january januar janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mars marzo março maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"
}
_SIGNED = re.compile(r"([-+]?)[$€£¥]? ?([0-9.,' ]*[0-9])(e[-+]?[0-9]{1,2})? ?[%$€£¥]?")
_POINTED = re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[,' ][0-9]{2,3})*[,' ][0-9]{3})(?:\.[0-9]+)?")
_SWAP_MARKS = str.maketrans(",.", ".,")
_TIME = re.compile(
    r"(?:t|,? (?:at )?)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:z|utc|gmt|[a-z]{1,3}t)\b)?(?: ?[-+][0-9]{2}:?(?:[0-9]{2})?)?"
)
_WEEKDAY = re.compile(r"\A(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b")
_FILLER = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|er)\b|\b(?:of|the|de)\b|[-/.,年月日]")


class Readings(NamedTuple):
    """A date is the number YYYYMMDD, with 00 for a month or day that it does not give."""

    number: float | None = None  # with a decimal point
    comma_number: float | None = None  # with a decimal comma
    day_first: int | None = None
    month_first: int | None = None


def as_text(value: Any) -> str:
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def value_key(text: str) -> str:
    """The same for values that differ only in letter case or spacing."""
    key = " ".join(unicodedata.normalize("NFC", text.casefold()).split())
    if len(key) <= _LONGEST_KEY:
        return key
    return f"{key[: _LONGEST_KEY - 20]}…{hashlib.sha256(key.encode()).hexdigest()[:12]}"


def field_key(name: str) -> str:
    """Without `=`, which ends a field's name in a filter."""
    return value_key(name.replace("=", " "))


def indexed_values(metadata: Mapping[str, Any]) -> Iterator[tuple[Any, ...]]:
    """For each field, once: its key, its value's key, the value as it is shown, and its readings."""
    texts = {field_key(name): as_text(value) for name, value in metadata.items()}
    for field, text in texts.items():
        key = value_key(text)
        yield field, key, text if len(text) <= _LONGEST_KEY else key, *read_value(key)


@lru_cache(maxsize=10_000)
def read_value(text: str) -> Readings:
    if len(text) > 60 or not any(map(str.isdigit, text)):
        return Readings()
    text = unicodedata.normalize("NFKC", text.casefold()).replace("−", "-").replace("’", "'").strip()
    return Readings(*_numbers(text), *_dates(text))


def date_text(date: int) -> str:
    """ISO 8601, as far as the date is known."""
    return f"{date // 10_000:04}-{date // 100 % 100:02}-{date % 100:02}".removesuffix("-00").removesuffix(
        "-00"
    )


def _numbers(text: str) -> tuple[float | None, float | None]:
    match = _SIGNED.fullmatch(text)
    if not match or (match[2].isdigit() and len(match[2]) > _EXACT_DIGITS):
        return None, None
    sign, digits, exponent = match.groups("")

    def read(digits: str) -> float | None:
        return float(sign + re.sub("[,' ]", "", digits) + exponent) if _POINTED.fullmatch(digits) else None

    return read(digits), read(digits.translate(_SWAP_MARKS))


def _dates(text: str) -> tuple[int | None, int | None]:
    if re.fullmatch(r"[-+].*|[0-9]+[.,][0-9]+", text):
        return None, None
    parts = _FILLER.sub(" ", _WEEKDAY.sub("", _TIME.sub(" ", text))).split()
    digits = [part for part in parts if part.isascii() and part.isdigit()]
    names = [part for part in parts if part not in digits]
    if len(names) > 1 or (names and names[0] not in _MONTHS):
        return None, None
    if digits and len(digits[0]) == 4:
        year, rest, year_leads = int(digits[0]), digits[1:], True
    elif digits and len(digits[-1]) == 4:
        year, rest, year_leads = int(digits[-1]), digits[:-1], False
    elif len(parts) == 3 and len(digits[-1]) == 2:
        year, rest, year_leads = int(digits[-1]), digits[:-1], False
        year += 2000 if year < _CENTURY_TURNS else 1900
    else:
        return None, None
    if len(parts) > 3 or any(len(part) > 2 for part in rest):
        return None, None
    numbers = [*(_MONTHS[name] for name in names), *map(int, rest)]
    month_first = _date(year, *numbers)
    return month_first if names or year_leads else _date(year, *numbers[::-1]), month_first


def _date(year: int, month: int = 0, day: int = 0) -> int | None:
    try:
        datetime.date(year, month or (0 if day else 1), day or 1)
    except ValueError:
        return None
    return year * 10_000 + month * 100 + day

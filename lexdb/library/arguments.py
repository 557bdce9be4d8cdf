"""Plain `TypeError`s for arguments of the wrong type, before they fail somewhere deep."""

from collections.abc import Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any

from lexdb.errors import InputError


def wrong_type(name: str, value: object, wanted: str, hint: str = "") -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}. {hint}".strip())


def strings(**values: object) -> None:
    for name, value in values.items():
        if not isinstance(value, str):
            raise wrong_type(name, value, "a str")


def optional_strings(**values: object) -> None:
    strings(**{name: value for name, value in values.items() if value is not None})


def count(name: str, value: Any, least: int = 1) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise wrong_type(name, value, "an int")
    if int(value) < least:
        raise InputError(f"{name} must be at least {least}.")
    return int(value)


def share(name: str, value: Any) -> float | None:
    if value is None:
        return None
    if not isinstance(value, Real):
        raise wrong_type(name, value, "a number")
    if not 0 <= float(value) <= 1:
        raise InputError(f"{name} runs from 0 to 1.")
    return float(value)


def in_order(name: str, value: Any, wanted: str, hint: str = "") -> Iterable[Any]:
    """A str, a dict or a DataFrame can be looped over too, but never as the caller means."""
    is_table = hasattr(value, "columns")
    if is_table or isinstance(value, str | bytes | Mapping | Set) or not _is_iterable(value):
        raise wrong_type(name, value, wanted, hint)
    return value  # type: ignore[no-any-return]


def is_missing(value: object) -> bool:
    """None, or what pandas and NumPy put in an empty cell."""
    is_nan = isinstance(value, Real) and value != value
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _is_iterable(value: object) -> bool:
    return hasattr(value, "__iter__") or hasattr(value, "__getitem__")

"""Compact column values for spans, word classes, bases and scores."""

import struct
from collections.abc import Iterable

from lexdb.types import Basis, GivenClass, Reason, Span

# Stored by position: append only.
BASES: tuple[Basis, ...] = ("evidence", "only-sense", "fallback", "corrected")
REASONS: tuple[Reason, ...] = ("unlisted", "name", "unknown")
_CLASSES: tuple[GivenClass | None, ...] = (None, "n", "v", "a", "r", "name", "number", "other")

_PAIR = struct.Struct("<ii")


def pack_spans(spans: Iterable[Span]) -> bytes:
    return b"".join(_PAIR.pack(*span) for span in spans)


def unpack_spans(packed: bytes) -> tuple[Span, ...]:
    return tuple(_PAIR.iter_unpack(packed))


def pack_classes(classes: Iterable[GivenClass | None]) -> bytes:
    return bytes(map(_CLASSES.index, classes))


def unpack_classes(packed: bytes) -> tuple[GivenClass | None, ...]:
    return tuple(_CLASSES[each] for each in packed)


def pack_scores(scores: Iterable[tuple[int, float]]) -> bytes:
    """Pack (label, score) pairs, keeping three decimals."""
    return b"".join([_PAIR.pack(label, round(score * 1000)) for label, score in scores])


def unpack_scores(packed: bytes) -> list[tuple[int, float]]:
    return [(label, score / 1000) for label, score in _PAIR.iter_unpack(packed)]

"""How a stored row becomes a tag."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from lexdb.db.packing import BASES, unpack_spans
from lexdb.db.tables.documents import tags
from lexdb.types import Sense, Tag

T = TypeVar("T", bound=Tag)

TAG_COLUMNS = tags.c["run_id", "start", "length", "sentence", "label_id", "basis", "confidence", "parts"]


def tag_of_row(
    kind: type[T],
    row: Sequence[Any],
    senses: Mapping[int, Sense],
    document: str,
    method: str,
    text: str,
    **more: Any,
) -> T:
    """The row begins with `TAG_COLUMNS`. `more` gives the further fields of this kind of tag."""
    _, start, length, sentence, label, basis, confidence, parts, *_ = row
    return kind(
        document,
        sentence,
        start,
        start + length,
        text,
        senses[label],
        method,
        BASES[basis],
        confidence=None if confidence is None else confidence / 1000,
        parts=unpack_spans(parts) if parts else None,
        **more,
    )

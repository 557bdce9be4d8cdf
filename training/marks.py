"""A text, and what its labels say about some of its words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from lexdb.types import Entry, Span


class Mark(NamedTuple):
    parts: tuple[Span, ...]
    tags: tuple[str, ...] = ()  # the parts of speech that it may have; empty if unknown
    senses: tuple[str, ...] | None = None  # the right keys: empty if none fits, None if unknown
    entry: Entry | None = None  # whose senses were on offer
    held_out: bool = False  # kept from the encoders, to fit the small linear models on


@dataclass(frozen=True)
class Marked:
    name: str
    text: str
    marks: Sequence[Mark] = ()
    joins_all: bool = False  # every multiword and name is one mark, so that other runs of words are none
    natural: bool = True  # senses turn up as often as they really do, and not one example for each
    own_counts: Mapping[str, int] = field(default_factory=dict)  # its share of WordNet's sense counts


def one_in(count: int, name: object) -> bool:
    """A choice that is the same in every run."""
    return crc32(str(name).encode()) % count == 0

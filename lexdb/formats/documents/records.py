"""What goes into the readers, and what comes out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

# No database takes these, yet JSON can spell them and a PDF can hold them.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
# Controls, which a terminal would obey, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_LONGEST_NAME = 500


@dataclass(frozen=True)
class Upload:
    name: str
    content: IO[bytes] | Path  # a path may be a folder


@dataclass(frozen=True)
class Source:
    """One document as a file of its own. For a row, `metadata` holds every column but the text."""

    name: str
    content: bytes
    metadata: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Rejected:
    name: str
    reason: str
    duplicate_of: int | None = None  # the document that has the same content


def part_name(name: str, part: str) -> str:
    """Such as `reviews (row 3).csv`. It keeps the suffix, which says how to read the part."""
    stem, dot, suffix = name.rpartition(".")
    return f"{stem} ({part.replace('/', '-')}){dot}{suffix}"


def safe_name(name: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", name[-_LONGEST_NAME:]).strip() or "untitled"


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)

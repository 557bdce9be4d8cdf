"""What goes into the readers, and what comes out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any

# No database takes these, yet JSON can spell them and a PDF can hold them.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
# Controls, which a terminal would obey, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SUFFIX = re.compile(r"\.\w{1,8}$")
_LONGEST_NAME = 500


@dataclass(frozen=True)
class Upload:
    name: str
    content: IO[bytes] | Path  # a path may be a folder

    def read(self, most: int) -> bytes:
        if not isinstance(self.content, Path):
            return self.content.read(most)
        with self.content.open("rb") as stream:
            return stream.read(most)


@dataclass(frozen=True)
class Source:
    """One document as a file of its own. For a row, `metadata` holds every column but the text."""

    name: str
    content: bytes
    metadata: Mapping[str, Any] = field(default_factory=dict)
    text_column: str | None = None  # of a row


@dataclass(frozen=True)
class Rejected:
    name: str
    reason: str
    duplicate_of: int | None = None  # the document that has the same content

    @property
    def is_fault(self) -> bool:
        return self.duplicate_of is None


class Blank(Rejected):
    """A row or a sheet with nothing to tag, as surveys have many."""

    @property
    def is_fault(self) -> bool:
        return False


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def part_name(name: str, part: str, suffix: str | None = None) -> str:
    """Such as `reviews (row 3).csv`. It keeps the suffix, which says how to read the part."""
    own = found[0] if (found := _SUFFIX.search(name)) else ""
    return f"{name.removesuffix(own)} ({part.replace('/', '-')}){suffix or own}"


def safe_name(name: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", name[-_LONGEST_NAME:]).strip() or "untitled"


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)

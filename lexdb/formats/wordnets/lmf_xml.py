"""The XML of a WN-LMF file, plain or packed, as a stream of small trees. No entity or DTD is ever read."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import Path
from typing import IO, Any, NoReturn
from xml.parsers import expat

from lexdb.errors import InputError, LimitError
from lexdb.formats.wordnets.records import line_error
from lexdb.types import Progress

MAX_XML_BYTES = 2 << 30
MAX_ELEMENT_BYTES = 8 << 20

_Stream = IO[bytes] | BufferedIOBase
_UNPACKERS: dict[bytes, Callable[[IO[bytes]], _Stream]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile, RuntimeError)
_LEXICON_DEPTH = 2


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    source: str
    line: int
    children: list["Element"] = field(default_factory=list)
    text: str = ""

    def get(self, name: str) -> str:
        return self.attributes.get(name, "").strip()

    def require(self, name: str) -> str:
        if not (value := self.get(name)):
            raise self.error(f"{self.tag} has no {name}")
        return value

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def error(self, cause: str) -> InputError:
        return line_error(self.source, self.line, cause)


def read_elements(path: Path, progress: Progress) -> Iterator[Element]:
    """Each lexicon as it opens, with no children, then each of its children whole."""
    if not path.is_file():
        raise InputError(f"{path} is not a file. Give the XML file, or the archive that it came in.")
    total, size = 0, path.stat().st_size
    with path.open("rb") as raw:
        try:
            for source, stream in _streams(path, raw):
                parser = _Parser(source)
                while block := stream.read(1 << 18):
                    if (total := total + len(block)) > MAX_XML_BYTES:
                        raise LimitError(f"{path} holds over {MAX_XML_BYTES >> 30} GB of XML. Split it.")
                    yield from parser.feed(block)
                    progress(f"Reading {path.name}", raw.tell(), size)
                yield from parser.feed(b"")
        except _DAMAGE as error:
            raise InputError(f"{path} cannot be unpacked: {error}. Get a fresh copy.") from error


def _streams(path: Path, raw: IO[bytes]) -> Iterator[tuple[str, _Stream]]:
    start = raw.read(6)
    raw.seek(0)
    if start.startswith(b"PK"):
        with zipfile.ZipFile(raw) as archive:
            for name in filter(_is_xml, archive.namelist()):
                yield f"{path}: {name!r}", archive.open(name)
        return
    stream = next((unpack(raw) for magic, unpack in _UNPACKERS.items() if start.startswith(magic)), raw)
    is_tar = stream.read(262)[257:] == b"ustar"
    stream.seek(0)
    if not is_tar:
        yield str(path), stream
        return
    with tarfile.open(fileobj=stream, mode="r|") as tar:
        for member in tar:
            if member.isfile() and _is_xml(member.name) and (content := tar.extractfile(member)):
                yield f"{path}: {member.name!r}", content


def _is_xml(name: str) -> bool:
    return name.lower().endswith(".xml") and not Path(name).name.startswith(".")


class _Parser:
    def __init__(self, source: str) -> None:
        self._source = source
        self._open: list[Element] = []
        self._ready: list[Element] = []
        self._unyielded_bytes = 0
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._text
        self._expat.EntityDeclHandler = self._expat.SkippedEntityHandler = self._refuse_entity

    def feed(self, block: bytes) -> list[Element]:
        """An empty block ends the file."""
        try:
            self._expat.Parse(block, not block)
        except expat.ExpatError as error:
            cause = f"the XML is not well formed ({expat.ErrorString(error.code)})"
            raise line_error(self._source, error.lineno, cause) from error
        except (LookupError, ValueError) as error:
            raise line_error(self._source, 1, "its encoding is not supported; UTF-8 is") from error
        ready, self._ready = self._ready, []
        self._unyielded_bytes = 0 if ready else self._unyielded_bytes + len(block)
        if self._unyielded_bytes > MAX_ELEMENT_BYTES:
            raise self._error(f"an element is longer than {MAX_ELEMENT_BYTES >> 20} MB")
        return ready

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, self._source, self._expat.CurrentLineNumber)
        if not self._open and tag != "LexicalResource":
            raise self._error(f"WN-LMF begins with LexicalResource, not {tag[:40]}")
        self._open.append(element)
        if len(self._open) == _LEXICON_DEPTH:
            self._ready.append(element)

    def _end(self, _tag: str) -> None:
        element = self._open.pop()
        if len(self._open) >= _LEXICON_DEPTH:
            (self._ready if len(self._open) == _LEXICON_DEPTH else self._open[-1].children).append(element)

    def _text(self, text: str) -> None:
        if len(self._open) > _LEXICON_DEPTH + 1:
            self._open[-1].text += text

    def _refuse_entity(self, name: str, *_details: Any) -> NoReturn:
        raise self._error(f"it uses the XML entity {name[:40]!r}, and entities are not read")

    def _error(self, cause: str) -> InputError:
        return line_error(self._source, self._expat.CurrentLineNumber, cause)

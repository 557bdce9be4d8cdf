"""From files, folders and archives to single documents. This reads no document's text."""

import io
import re
import stat
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from lexdb.errors import InputError, LimitError
from lexdb.formats.documents import limits
from lexdb.formats.documents.kinds import ZIP_SIGNATURES, kind_of, kind_of_zip
from lexdb.formats.documents.records import Rejected, Source, Upload, safe_name
from lexdb.formats.documents.zips import member_path, open_zip, read_member, too_many_members

Found = Iterator[Source | Rejected]

_TABLES = ("delimited", "json_lines")
_CORPORA = ("conllu", "unified")
_CLUTTER = re.compile(r"\.[^.].*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)


def unpack(uploads: Iterable[Upload], text_column: str | None = None) -> Found:
    """Each document, or the reason why a file gives none. One file is in memory at a time."""
    unpacker = _Unpacker(text_column)
    for upload in uploads:
        for found in unpacker.upload(upload):
            yield replace(found, name=safe_name(found.name))


def is_clutter(path: Iterable[str]) -> bool:
    """Whether a path inside a folder is hidden, or was left there by a file manager or by Word."""
    return any(_CLUTTER.fullmatch(part) for part in path)


class _Unpacker:
    def __init__(self, text_column: str | None) -> None:
        self._text_column = text_column
        self._members = self._unpacked_bytes = self._parts = 0

    def upload(self, upload: Upload) -> Found:
        name, content = upload.name, upload.content
        try:
            if not isinstance(content, Path):
                yield from self._file(name, content, 0)
            elif content.is_dir():
                found = self._folder(name, content)
                yield next(found, Rejected(name, "The folder holds no files."))
                yield from found
            else:
                with content.open("rb") as stream:
                    yield from self._file(name, stream, 0)
        except OSError as error:
            yield Rejected(name, f"{error.strerror}.")
        except InputError as error:
            yield Rejected(name, str(error))

    def _folder(self, name: str, folder: Path) -> Found:
        for path in sorted(folder.iterdir()):
            inner = f"{name.rstrip('/')}/{path.name}"
            if is_clutter([path.name]):
                continue
            if path.is_file():
                yield from self.upload(Upload(inner, path))
            elif path.is_symlink() or not path.is_dir():
                yield Rejected(inner, "It is a link or a device, not a file. Name what it leads to instead.")
            else:
                try:
                    yield from self._folder(inner, path)
                except OSError as error:
                    yield Rejected(inner, f"{error.strerror}.")

    def _file(self, name: str, stream: IO[bytes], depth: int) -> Found:
        if not stream.seekable():
            stream = io.BytesIO(_whole(stream))
        start = stream.tell()
        if stream.read(4) in ZIP_SIGNATURES:
            archive = open_zip(stream)
            if kind_of_zip(name, archive.namelist()) == "archive":
                yield from self._archive(name, archive, depth + 1)
                return
        limits.check_size(stream.seek(0, io.SEEK_END) - start)
        stream.seek(start)
        source = Source(name, _whole(stream))
        kind = kind_of(name, source.content)
        if kind in _TABLES:
            yield from self._counted(import_module(f"{__package__}.{kind}").split(source, self._text_column))
        elif kind in _CORPORA:
            yield from self._counted(import_module(f"{__package__}.{kind}").split(source))
        else:
            yield source

    def _archive(self, name: str, archive: ZipFile, depth: int) -> Found:
        members = [
            (f"{name}/{'/'.join(path)}", member)
            for member in archive.infolist()
            if (path := member_path(member)) and not is_clutter(path) and not _is_folder(member)
        ]
        if not members:
            raise InputError("The archive holds no files.")
        self._admit(len(archive.infolist()), sum(member.file_size for _, member in members), depth)
        for inner, member in members:
            try:
                if stat.S_ISLNK(member.external_attr >> 16):
                    raise InputError("It is a link, not a file. Put the file itself in the archive.")
                yield from self._file(inner, io.BytesIO(read_member(archive, member)), depth)
            except InputError as error:
                yield Rejected(inner, str(error))

    def _admit(self, members: int, size: int, depth: int) -> None:
        if depth > limits.MAX_NESTING:
            raise LimitError(f"Archives may be nested {limits.MAX_NESTING} deep. Unpack this one first.")
        if self._members + members > limits.MAX_MEMBERS:
            raise too_many_members()
        if self._unpacked_bytes + size > limits.MAX_UNPACKED_BYTES:
            most = limits.MAX_UNPACKED_BYTES // limits.MB
            raise LimitError(f"Archives may unpack to {most:,} MB in all. Send them in smaller parts.")
        self._members += members
        self._unpacked_bytes += size

    def _counted(self, parts: Found) -> list[Source | Rejected]:
        """All parts of a file or, if it is damaged or past the limit, none."""
        taken = list(islice(parts, limits.MAX_PARTS - self._parts + 1))
        if self._parts + len(taken) > limits.MAX_PARTS:
            raise LimitError(f"Tables may hold {limits.MAX_PARTS:,} rows in all. Send them in smaller parts.")
        self._parts += len(taken)
        return taken


def _is_folder(member: ZipInfo) -> bool:
    return member.filename.endswith(("/", "\\"))


def _whole(stream: IO[bytes]) -> bytes:
    content = stream.read(limits.MAX_FILE_BYTES + 1)
    limits.check_size(len(content))
    return content

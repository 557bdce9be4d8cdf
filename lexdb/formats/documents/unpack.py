"""From files, folders and archives to single documents. This reads no document's text."""

import io
import re
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from lexdb.errors import InputError, LimitError
from lexdb.formats.documents import limits, tables
from lexdb.formats.documents.columns import PROSE_WORDS, NoTextError, Wanted, is_usual, key, mean_words
from lexdb.formats.documents.kinds import kind_of, kind_of_zip
from lexdb.formats.documents.records import Blank, Rejected, Source, Upload, part_name, safe_name
from lexdb.formats.documents.zips import ZIP_SIGNATURES, member_path, open_zip, read_member, too_many_members

Found = Iterator[Source | Rejected]
# Headings, each for any table that has it or, as FILE=HEADING, for one file.
Columns = str | Sequence[str] | None

_CORPORA = ("conllu", "unified")
_FOR_FILE = re.compile(r"(.+?\.[a-zA-Z]{3,6})=(.+)", re.DOTALL)
_CLUTTER = re.compile(r"\.[^.].*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    name: str  # distinct within one upload
    documents: Callable[[], Found]  # read anew each time
    rows: int = 0  # if it is a table


Files = Iterator[File | Rejected]


def unpack(uploads: Iterable[Upload], text_column: Columns = None) -> Found:
    """Each document, or the reason why a file gives none. Rows with no text are passed over."""
    for file in unpack_files(uploads, text_column):
        found = file.documents() if isinstance(file, File) else [file]
        yield from (each for each in found if not isinstance(each, Blank))


def unpack_files(
    uploads: Iterable[Upload], text_column: Columns = None, name_column: Columns = None
) -> Files:
    """Each file, or the reason why it gives no document. One is in memory at a time."""
    unpacker = _Unpacker(
        text_column, name_column, is_batch=not isinstance(uploads, Sequence) or len(uploads) > 1
    )
    for upload in uploads:
        for found in unpacker.upload(upload):
            if isinstance(found, File):
                yield replace(found, name=safe_name(found.name), documents=partial(_safely, found.documents))
            else:
                yield replace(found, name=safe_name(found.name))


def is_clutter(path: Iterable[str]) -> bool:
    """Whether a path inside a folder is hidden, or was left there by a file manager or by Word."""
    return any(_CLUTTER.fullmatch(part) for part in path)


def _safely(documents: Callable[[], Found]) -> Found:
    for found in documents():
        name = safe_name(found.name)
        yield found if name == found.name else replace(found, name=name)


class _Unpacker:
    def __init__(self, text_column: Columns, name_column: Columns, *, is_batch: bool) -> None:
        self._text_column, self._name_column = text_column, name_column
        self._is_batch = is_batch
        self._names: Counter[str] = Counter()
        self._members = self._unpacked_bytes = self._parts = 0

    def upload(self, upload: Upload) -> Files:
        name, content = upload.name, upload.content
        try:
            if not isinstance(content, Path):
                yield from self._file(name, content, 0)
            elif content.is_dir():
                self._is_batch = True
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

    def _folder(self, name: str, folder: Path) -> Files:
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

    def _file(self, name: str, stream: IO[bytes], depth: int) -> Files:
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
        self._names[name] += 1
        own = name if self._names[name] == 1 else part_name(name, str(self._names[name]))
        source = Source(own, _whole(stream))
        kind = kind_of(name, source.content)
        if kind in tables.KINDS:
            yield from self._tables(source, self._wanted(name))
        elif kind in _CORPORA:
            parts = self._counted(import_module(f"{__package__}.{kind}").split(source))
            yield File(own, partial(iter, parts))
        elif kind == "mail":
            yield from self._mail(source, depth)
        else:
            yield File(own, partial(iter, [source]))

    def _wanted(self, name: str) -> Wanted:
        (own, general), names = _meant_for(name, self._text_column), _meant_for(name, self._name_column)
        named = next(iter(names[0] + names[1]), None)
        return Wanted(own or general, self._is_batch and not own, named)

    def _tables(self, source: Source, wanted: Wanted) -> Files:
        """All rows of a file or, if it is damaged or past the limit, none. They are counted, and not kept."""
        found = tables.open_tables(source, wanted)
        sizes = [table.size(limits.MAX_PARTS - self._parts) for table in found]
        self._count(sum(sizes))
        chosen, refused = [], []
        for table in found:
            try:
                sample = table.sample()
                column, names = tables.chosen_columns(sample, wanted)
                if not sample[column]:
                    raise NoTextError(f"The column {column!r} holds no text.")
                chosen.append((table, column, names, mean_words(sample[column]) >= PROSE_WORDS))
            except InputError as error:
                if not table.sheet:
                    raise
                refused.append((part_name(source.name, table.sheet), error))
        # Beside a sheet of prose, the others hold codes and totals.
        has_prose = any(is_prose for *_, is_prose in chosen)
        for name, reason in refused:
            is_blank = chosen and isinstance(reason, NoTextError)
            yield (Blank if is_blank else Rejected)(name, str(reason))

        def documents() -> Found:
            for table, column, names, is_prose in chosen:
                if is_prose or wanted.names_text(column) or is_usual(column) or not has_prose:
                    yield from tables.documents(source.name, table, column, names)
                else:
                    yield Blank(part_name(source.name, table.sheet or ""), "The sheet holds no prose.")

        if chosen:
            yield File(source.name, documents, sum(sizes))

    def _mail(self, source: Source, depth: int) -> Files:
        from lexdb.formats.documents import mail

        for each in self._counted(mail.messages(source)):
            try:
                message, attachments = mail.opened(each)
                if attachments:
                    self._admit(len(attachments), sum(len(content) for _, content in attachments), depth + 1)
            except InputError as error:
                yield Rejected(each.name, str(error))
                continue
            yield File(message.name, partial(iter, [message]))
            for name, content in attachments:
                inner = f"{message.name}/{name}"
                try:
                    yield from self._file(inner, io.BytesIO(content), depth + 1)
                except InputError as error:
                    yield Rejected(inner, str(error))

    def _archive(self, name: str, archive: ZipFile, depth: int) -> Files:
        members = [
            (f"{name}/{'/'.join(path)}", member)
            for member in archive.infolist()
            if (path := member_path(member)) and not is_clutter(path) and not _is_folder(member)
        ]
        if not members:
            raise InputError("The archive holds no files.")
        self._is_batch |= len(members) > 1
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

    def _counted(self, parts: Iterator[Source]) -> list[Source]:
        taken = list(islice(parts, limits.MAX_PARTS - self._parts + 1))
        self._count(len(taken))
        return taken

    def _count(self, parts: int) -> None:
        if self._parts + parts > limits.MAX_PARTS:
            raise limits.too_many_parts()
        self._parts += parts


def _meant_for(name: str, columns: Columns) -> tuple[list[str], list[str]]:
    """The headings that are given for this file, and those that are given for any."""
    own, general = [], []
    for each in [columns] if isinstance(columns, str) else columns or ():
        if not (given := _FOR_FILE.fullmatch(each)):
            general.append(each)
        elif f"/{key(name)}".endswith(f"/{key(given[1])}"):
            own.append((key(name) != key(given[1]), given[2]))
    return [heading for _, heading in sorted(own, key=lambda choice: choice[0])], general


def _is_folder(member: ZipInfo) -> bool:
    return member.filename.endswith(("/", "\\"))


def _whole(stream: IO[bytes]) -> bytes:
    content = stream.read(limits.MAX_FILE_BYTES + 1)
    limits.check_size(len(content))
    return content

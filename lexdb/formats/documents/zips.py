"""Reading zip files in bounded memory. Members are never written to disk, so no path can escape."""

import io
import zipfile
import zlib
from typing import IO

from lexdb.errors import InputError, LimitError
from lexdb.formats.documents import limits

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")

_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError, OverflowError)
_DAMAGED = "The file is damaged or incomplete. Fetch or save it again."
_DIRECTORY_BYTES_PER_MEMBER = 300
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class _Guarded(io.IOBase):
    """Refuses an outsize read. `ZipFile` takes in its whole directory with one, before we can count it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.largest: int | None = limits.MAX_MEMBERS * _DIRECTORY_BYTES_PER_MEMBER

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        if self.largest is not None and size > self.largest:
            raise too_many_members()
        return self._stream.read(size)


def too_many_members() -> LimitError:
    return LimitError(f"Archives may hold {limits.MAX_MEMBERS:,} files in all. Send them in smaller parts.")


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    guarded = _Guarded(stream)
    try:
        archive = zipfile.ZipFile(guarded)
    except _FAULTS as error:
        raise InputError(_DAMAGED) from error
    guarded.largest = None
    return archive


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise InputError("The file is encrypted. Unpack it with its password, and send it again.")
    # `zipfile` puts no bound on what the other methods inflate at a time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("The file is compressed in an unusual way. Zip it again with the usual Deflate.")
    limits.check_size(member.file_size)
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _FAULTS as error:
        raise InputError(_DAMAGED) from error


def member_path(member: zipfile.ZipInfo) -> list[str]:
    """The folders and name of a member, less any step out of the archive."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        try:  # macOS and Linux write UTF-8 without saying so
            name = name.encode("cp437").decode()
        except UnicodeError:
            name = member.filename
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]


class Package:
    """The parts of an office file or a book, of which only so much may be read in all."""

    def __init__(self, content: bytes) -> None:
        self._archive = open_zip(io.BytesIO(content))
        self._members = {"/".join(member_path(member)): member for member in self._archive.infolist()}
        self._taken = 0
        self.names = self._members.keys()

    def read(self, name: str) -> bytes:
        if name not in self._members:
            raise InputError("The file is damaged: one of its parts is missing. Fetch or save it again.")
        self._taken += self._members[name].file_size
        if self._taken > limits.MAX_FILE_BYTES:
            raise LimitError(
                f"The file unpacks to over {limits.MAX_FILE_BYTES // limits.MB} MB. Split it up."
            )
        return read_member(self._archive, self._members[name])

"""Telling a file's format: by its content where that has a signature, else by its name."""

import io
import re
from pathlib import PurePosixPath

from lexdb.errors import InputError
from lexdb.formats.documents.zips import open_zip

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")

_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json_lines"),
    ".conllu": "conllu",
    ".xml": "unified",
    ".txt": "plain",
}
_SIGNED_SUFFIXES = (".pdf", ".docx", ".epub", ".zip")
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)\b", re.IGNORECASE)
_OFFICE_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")
_SAVE_AS = "Save it as DOCX, PDF, CSV or plain text."


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def kind_of(name: str, content: bytes) -> str:
    """The name of the module that reads the file, or `archive`."""
    suffix = suffix_of(name)
    if not content:
        raise InputError("The file is empty.")
    if content.startswith(ZIP_SIGNATURES):
        with open_zip(io.BytesIO(content)) as package:
            return kind_of_zip(name, package.namelist())
    if content.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in content[:1024]):
        return "pdf"
    if content.startswith(_OFFICE_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError("The file is encrypted. Save a copy without the password.")
        raise InputError(f"The file is in an old binary Office format. {_SAVE_AS}")
    if content.startswith(b"{\\rtf"):
        raise InputError(f"The file is RTF, which lexdb does not read. {_SAVE_AS}")
    if suffix in _SIGNED_SUFFIXES:
        raise InputError(
            f"The file is damaged, or is not {suffix[1:].upper()} at all. Fetch or save it again."
        )
    return _BY_SUFFIX.get(suffix) or ("html" if _WEB_PAGE.match(content) else "plain")


def kind_of_zip(name: str, members: list[str]) -> str:
    if "META-INF/container.xml" in members:
        return "epub"
    if "[Content_Types].xml" in members and any(member.startswith("word/") for member in members):
        return "docx"
    if "[Content_Types].xml" in members or "META-INF/manifest.xml" in members:
        raise InputError(f"The file is in an office format that lexdb does not read. {_SAVE_AS}")
    if suffix_of(name) in (".docx", ".epub"):
        raise InputError("The file is damaged: its main part is missing. Fetch or save it again.")
    return "archive"

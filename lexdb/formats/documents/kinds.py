"""Telling a file's format: by its content where that has a signature, else by its name."""

import io
import re
from contextlib import suppress
from itertools import islice

from lxml import etree

from lexdb.errors import InputError
from lexdb.formats.documents.records import suffix_of
from lexdb.formats.documents.trees import local_name
from lexdb.formats.documents.zips import ZIP_SIGNATURES, Package, open_zip

_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".rmd", ".qmd"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "delimited"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json_lines"),
    **dict.fromkeys((".xml", ".tei", ".nxml", ".fb2", ".dbk", ".rss", ".atom", ".fodt"), "xml"),
    **dict.fromkeys((".srt", ".vtt", ".ass", ".ssa"), "subtitles"),
    **dict.fromkeys((".eml", ".mbox", ".mht", ".mhtml"), "mail"),
    ".conllu": "conllu",
}
_SIGNED_SUFFIXES = (".pdf", ".docx", ".epub", ".zip", ".odt", ".rtf", ".xlsx", ".xlsm", ".ods")
# For a file whose name says nothing, or says plain text.
_BY_OPENING = {
    "html": rb"(?i:(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b)",
    "xml": rb"<\?xml\b|<TEI\b",
    "subtitles": rb"WEBVTT\b|\d+\r?\n\d+:\d\d:\d\d[,.]\d+ --> ",
    "conllu": rb"(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\n(?:[12]\t|[12][-.]\d|\r?\n)",
    "mail": rb"(?:From \S+ .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)+?(?i:MIME-Version|Message-ID):",
}
_UNREAD_OPENINGS = {
    "LaTeX": rb"(?:%.*\n\s*)*\\(?:documentclass|documentstyle|begin\{document\})",
    "PostScript": rb"%!PS",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*",
    "a compressed file other than zip": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
}
_UNREAD_SUFFIXES = {
    suffix: name
    for name, suffixes in {
        "LaTeX": "tex latex ltx sty cls rnw",
        "BibTeX": "bib",
        "LyX": "lyx",
        "Typst": "typ",
        "reStructuredText": "rst",
        "AsciiDoc": "adoc asciidoc",
        "Org": "org",
        "wiki markup": "wiki mediawiki",
        "troff": "roff troff",
        "Texinfo": "texi texinfo",
        "SGML": "sgml sgm",
        "YAML": "yaml yml",
        "a Jupyter notebook": "ipynb",
        "a Praat TextGrid": "textgrid",
        "a CHAT transcript": "cha",
        "an ELAN file": "eaf",
        "a vertical corpus file": "vrt vert",
        "a calendar": "ics",
        "a PowerPoint presentation": "ppt pptx",
        "an OpenDocument presentation": "odp",
        "an Apple iWork file": "pages numbers key",
        "a Kindle book": "mobi azw azw3",
        "DjVu": "djvu",
        "WordPerfect": "wpd",
        "an Outlook file": "msg pst",
        "an Excel binary workbook": "xlsb",
        "a flat OpenDocument spreadsheet": "fods",
        "a statistics file": "sav dta rds rdata sas7bdat parquet",
        "a tar archive": "tar tgz",
        "an image": "png jpg jpeg gif tif tiff bmp webp heic svg",
        "a recording": "mp3 wav m4a flac ogg mp4 mov",
    }.items()
    for suffix in suffixes.split()
}
_OFFICE_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")


def kind_of(name: str, content: bytes) -> str:
    """The name of the module that reads the file, or `archive` or `plain`."""
    suffix = suffix_of(name)
    if not content:
        raise InputError("The file is empty.")
    if content.startswith(ZIP_SIGNATURES):
        with open_zip(io.BytesIO(content)) as package:
            kind = kind_of_zip(name, package.namelist())
        return _open_document_kind(content) if kind == "odt" else kind
    if content.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in content[:1024]):
        return "pdf"
    opening = content[:8192].removeprefix(b"\xef\xbb\xbf").lstrip()
    if opening.startswith(b"{\\rtf"):
        return "rtf"
    _refuse_by_name(suffix)
    if content.startswith(_OFFICE_CONTAINER):
        return _old_office_kind(content)
    for format_name, pattern in _UNREAD_OPENINGS.items():
        if re.match(pattern, opening):
            raise _unread(format_name)
    if suffix in _SIGNED_SUFFIXES:
        raise InputError(
            f"The file is damaged, or is not {suffix[1:].upper()} at all. Fetch or save it again."
        )
    opened = (kind for kind, pattern in _BY_OPENING.items() if re.match(pattern, opening))
    kind = _BY_SUFFIX.get(suffix) or next(opened, "plain")
    if kind == "mail" and (suffix == ".txt" or name == "-"):
        return "plain"  # corpora keep mail as text, and their offsets count its headers
    if suffix == ".xls":  # web applications export text under this name
        if kind != "plain":
            raise _unread("a web page or XML under the name of a workbook")
        return "delimited"
    return _xml_kind(content) if kind == "xml" else kind


def kind_of_zip(name: str, members: list[str]) -> str:
    """As `kind_of`, but every OpenDocument file is `odt`."""
    _refuse_by_name(suffix_of(name))
    if "META-INF/container.xml" in members:
        return "epub"
    if "[Content_Types].xml" in members:
        if any(member.startswith("word/") for member in members):
            return "docx"
        if "xl/workbook.xml" in members:
            return "spreadsheet"
        raise _unread("an Office file other than a Word document or an Excel workbook")
    if "META-INF/manifest.xml" in members or {"mimetype", "content.xml"} <= set(members):
        return "odt"
    if suffix_of(name) in (".docx", ".epub", ".odt", *_SPREADSHEETS):
        raise InputError("The file is damaged: its main part is missing. Fetch or save it again.")
    return "archive"


def _open_document_kind(content: bytes) -> str:
    package = Package(content)
    media_type = package.read("mimetype") if "mimetype" in package.names else b"text"
    if b"spreadsheet" in media_type:
        return "spreadsheet"
    if b"text" in media_type:
        return "odt"
    raise _unread("an OpenDocument presentation or drawing")


def _old_office_kind(content: bytes) -> str:
    def has(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in content

    if "EncryptedPackage".encode("utf-16-le") in content:
        raise InputError("The file is encrypted. Save a copy without the password.")
    if has("WordDocument"):
        raise _unread("in Word's old binary format (DOC)")
    if has("Workbook") or has("Book"):
        return "spreadsheet"
    raise _unread("in an old binary Office format")


def _xml_kind(content: bytes) -> str:
    names: list[str] = []
    with suppress(etree.XMLSyntaxError):  # the reader reports it
        events = etree.iterparse(io.BytesIO(content), events=("start",), resolve_entities=False)
        for _, element in islice(events, 50):
            if not names and "opendocument:xmlns:office" in str(element.tag):
                return "odt"
            names.append(local_name(element))
    if names[:1] in (["wordDocument"], ["Workbook"]) or names[:2] == ["package", "part"]:
        raise _unread("Microsoft Office XML")
    if {"text", "sentence"} <= set(names) and {"wf", "instance"} & set(names):
        return "unified"
    return "html" if names[:1] == ["html"] else "xml"


def _refuse_by_name(suffix: str) -> None:
    if format_name := _UNREAD_SUFFIXES.get(suffix[1:]):
        raise _unread(format_name)


def _unread(format_name: str) -> InputError:
    remedy = "Save it as PDF, DOCX, XLSX, CSV or plain text."
    if format_name == "an image":
        remedy = "If it is a scan, save it as a PDF."
    elif "archive" in format_name or "compressed" in format_name:
        remedy = "Unpack it, or make it a zip archive."
    return InputError(f"The file is {format_name}, which lexdb does not read. {remedy}")

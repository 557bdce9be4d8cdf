"""DOCX: the body with its tables and text boxes, then the notes, as if all tracked changes were accepted."""

import re
from collections.abc import Iterator

from docx.oxml.ns import nsmap, qn
from docx.oxml.parser import parse_xml
from lxml import etree

from lexdb.errors import InputError
from lexdb.formats.documents.records import Source
from lexdb.formats.documents.zips import Package

_BODY = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
_DAMAGED = "The document is damaged: its text cannot be read. Open it in Word and save it again."


def read(source: Source) -> str:
    # python-docx's `Document` would unpack every part, without a bound, and it leaves out inserted text.
    package = Package(source.content)
    bodies = [name for name in package.names if _BODY.fullmatch(name)]
    if not bodies:
        raise InputError(_DAMAGED)
    parts = [bodies[0], *(name for name in _NOTES if name in package.names)]
    return "\n\n".join(text for name in parts for text in _paragraphs(package.read(name)) if text)


def _paragraphs(xml: bytes) -> Iterator[str]:
    try:
        root = parse_xml(xml.replace(_STRICT_NAMESPACE, nsmap["w"].encode()))
    except etree.XMLSyntaxError as error:
        raise InputError(_DAMAGED) from error
    # A Fallback repeats a text box for older programs, and rt is a reading aid printed above a word.
    etree.strip_elements(root, "{*}Fallback", qn("w:del"), qn("w:moveFrom"), qn("w:rt"))
    for paragraph in root.iter(_PARAGRAPH):
        runs = (run for run in paragraph.iter(_RUN) if next(run.iterancestors(_PARAGRAPH)) is paragraph)
        yield "".join(run.text or "" for run in runs).strip()

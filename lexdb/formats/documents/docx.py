"""DOCX: the body with its tables and text boxes, then the notes, as if all tracked changes were accepted."""

import re
from collections.abc import Iterator

from lxml import etree

from lexdb.errors import InputError
from lexdb.formats.documents.html import page_text
from lexdb.formats.documents.marks import Run
from lexdb.formats.documents.records import Source
from lexdb.formats.documents.trees import Element, local_name, parse
from lexdb.formats.documents.zips import Package

_BODY = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_NAMESPACE = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_W = f"{{{_NAMESPACE.decode()}}}"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
_DAMAGED = "The document is damaged: its text cannot be read. Open it in Word and save it again."

Format = dict[str, bool]  # whether a run is "hidden" and "raised", where that is said


def read(source: Source) -> str:
    # python-docx would unpack every part, without a bound, and it leaves out inserted text.
    package = Package(source.content)
    bodies = [name for name in package.names if _BODY.fullmatch(name)]
    if not bodies:
        raise InputError(_DAMAGED)
    styles = _styles(_parse(package, "word/styles.xml")) if "word/styles.xml" in package.names else {}
    parts = [bodies[0], *(name for name in _NOTES if name in package.names)]
    found = (text.strip() for name in parts for text in _paragraphs(package, name, styles))
    return "\n\n".join(filter(None, found))


def _parse(package: Package, name: str) -> Element:
    content = package.read(name).replace(_STRICT_NAMESPACE, _NAMESPACE)
    try:
        return parse(content)
    except InputError as error:
        raise InputError(_DAMAGED) from error


def _paragraphs(package: Package, part: str, styles: dict[str, Format]) -> Iterator[str]:
    root = _parse(package, part)
    # A Fallback repeats a text box for older programs, and rt is a reading aid printed above a word.
    etree.strip_elements(root, "{*}Fallback", f"{_W}moveFrom", f"{_W}rt")
    for prompt in root.findall(f".//{_W}sdt/{_W}sdtPr/{_W}showingPlcHdr/../.."):
        if _is_on(prompt.find(f"{_W}sdtPr/{_W}showingPlcHdr")):
            prompt.clear()
    text = Run()
    for paragraph in root.iter(f"{_W}p", f"{_W}altChunk"):
        if local_name(paragraph) == "altChunk":
            yield _inserted_page(package, part, paragraph)
            continue
        inherited = styles.get(_value(paragraph.find(f"{_W}pPr/{_W}pStyle")), {})
        for run in paragraph.iter(f"{_W}r"):
            if next(run.iterancestors(f"{_W}p", f"{_W}del")) is paragraph:
                style = styles.get(_value(run.find(f"{_W}rPr/{_W}rStyle")), {})
                shape = inherited | style | _format(run)
                if not shape.get("hidden"):
                    text.add(_run_text(run), is_raised=shape.get("raised", False))
        if not _runs_on(paragraph):
            yield text.take()
    yield text.take()


def _run_text(run: Element) -> str:
    if run.find(f"{_W}footnoteReference") is not None:  # any text in it is a mark of the author's choice
        return ""
    return "".join(
        (child.text or "") if child.tag == f"{_W}t" else _CHARACTERS.get(local_name(child), "")
        for child in run
    )


def _runs_on(paragraph: Element) -> bool:
    """Whether it is a drop capital, which Word keeps as a paragraph of its own."""
    frame = paragraph.find(f"{_W}pPr/{_W}framePr")
    return frame is not None and frame.get(f"{_W}dropCap", "none") != "none"


def _inserted_page(package: Package, part: str, chunk: Element) -> str:
    """A web page that a report generator has put into the file, for Word to convert on opening."""
    links = _parse(package, f"word/_rels/{part.removeprefix('word/')}.rels")
    target = next((link.get("Target", "") for link in links if link.get("Id") in chunk.attrib.values()), "")
    if not target.lower().endswith((".html", ".htm", ".xhtml")):
        raise InputError("Another file is embedded in the document. Open it in Word and save it again.")
    return page_text(package.read(target[1:] if target.startswith("/") else f"word/{target}"))


def _styles(root: Element) -> dict[str, Format]:
    declared = {style.get(f"{_W}styleId", ""): style for style in root.iter(f"{_W}style")}
    formats: dict[str, Format] = {}
    for key in declared:
        line: dict[str, None] = {}
        while key in declared and key not in formats and key not in line:
            line[key] = None
            key = _value(declared[key].find(f"{_W}basedOn"))
        for heir in reversed(line):
            formats[heir], key = formats.get(key, {}) | _format(declared[heir]), heir
    return formats


def _format(holder: Element) -> Format:
    shape = {}
    if (vanish := holder.find(f"{_W}rPr/{_W}vanish")) is not None:
        shape["hidden"] = _is_on(vanish)
    if (align := holder.find(f"{_W}rPr/{_W}vertAlign")) is not None:
        shape["raised"] = _value(align) == "superscript"
    return shape


def _is_on(switch: Element | None) -> bool:
    return _value(switch) not in ("0", "false", "off")


def _value(element: Element | None) -> str:
    return "" if element is None else element.get(f"{_W}val", "")

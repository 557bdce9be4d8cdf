"""OpenDocument text: the body with its tables and frames, then the notes, with tracked changes accepted."""

import re

from lexdb.errors import InputError
from lexdb.formats.documents.marks import Run
from lexdb.formats.documents.records import Source
from lexdb.formats.documents.trees import Element, local_name, parse
from lexdb.formats.documents.zips import ZIP_SIGNATURES, Package

_LEFT_OUT = frozenset(
    "annotation tracked-changes note-citation note-ref placeholder hidden-text ruby-text page-number number "
    "forms script desc title binary-data object".split()
)
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SPACE = re.compile(r"[ \t\r\n]+")
_RAISED = re.compile(r"super|[1-9]")


def read(source: Source) -> str:
    if source.content.startswith(ZIP_SIGNATURES):
        package = open_package(source.content)
        parts = [parse(package.read(name)) for name in ("styles.xml",) if name in package.names]
        parts.append(parse(package.read("content.xml")))
    else:
        parts = [parse(source.content)]
    reader = _Reader(parts)
    for body in parts[-1].iterfind("{*}body"):
        reader.walk(body, Run(), reader.body, is_raised=False)
    return "\n\n".join(filter(None, reader.body + reader.notes))


def open_package(content: bytes) -> Package:
    package, manifest = Package(content), "META-INF/manifest.xml"
    if manifest in package.names and b"encryption-data" in package.read(manifest):
        raise InputError("The file is encrypted. Save a copy without the password.")
    return package


class _Reader:
    def __init__(self, parts: list[Element]) -> None:
        self.body: list[str] = []
        self.notes: list[str] = []
        self._styles: dict[str, dict[str, str]] = {}
        for style in (style for part in parts for style in part.iter("{*}style")):
            own, shape = _attributes(style), style.find("{*}text-properties")
            inherited = self._styles.get(own.get("parent-style-name", ""), {})
            self._styles[own.get("name", "")] = inherited | ({} if shape is None else _attributes(shape))

    def walk(self, element: Element, run: Run, into: list[str], *, is_raised: bool) -> None:
        name, own = local_name(element), _attributes(element)
        shape = self._styles.get(own.get("style-name", ""), {})
        if name in _LEFT_OUT or "none" in (own.get("display"), shape.get("display")):
            return
        if "true" in (own.get("showing-place-holder"), own.get("is-hidden")):
            return
        if "text-position" in shape:
            is_raised = bool(_RAISED.match(shape["text-position"]))
        if name == "note":
            into, is_raised = self.notes, False
        if is_paragraph := name in ("p", "h"):
            run, place = Run(), len(into)
            into.append("")  # its place, before any frame that is anchored in it
        run.add(_CHARACTERS.get(name) or _SPACE.sub(" ", element.text or ""), is_raised=is_raised)
        for child in element:
            is_apart = local_name(child) in ("note", "frame")
            self.walk(child, Run() if is_apart else run, into, is_raised=is_raised)
            run.add(_SPACE.sub(" ", child.tail or ""), is_raised=is_raised)
        if is_paragraph:
            into[place] = run.take().replace("\u00ad", "").strip()


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}

"""From the XML of a release to its frames and their relations."""

import hashlib
import html
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.formats.documents import trees
from lexdb.formats.framenet.abridging import EXAMPLES, abridged
from lexdb.formats.framenet.files import Files, release_files
from lexdb.text.framenet import Element, Example, Frame, Label, Relation, Unit
from lexdb.types import Progress

_RELATIONS = "frRelation.xml"
_REMEDY = "Fetch or unpack FrameNet again."
# A definition's own markup is escaped, and often not well-formed.
_EXAMPLE = re.compile(r"<ex>(.*?)</ex>", re.DOTALL)
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
_REMARK = re.compile(r"\[.*?\]|\(.*?\)")


class Release(NamedTuple):
    version: str | None  # if its README says
    checksum: str  # of what was read, so the same whether it is whole or abridged
    frames: list[Frame]
    relations: list[Relation]


def read_release(path: Path, progress: Progress) -> Release:
    with release_files(path) as files:
        reader = _Reader(files)
        names = sorted(name for name in files if re.fullmatch(r"frame/[^./][^/]*\.xml", name))
        relations, frames = reader.relations(), {}
        for done, name in enumerate(names):
            progress("Reading FrameNet", done, len(names))
            frame = reader.frame(name)
            frames[frame.name] = frame
        readme = files["README.txt"]() if "README.txt" in files else b""
    if not frames:
        raise InputError(f"FrameNet's folder named frame has no frames. {_REMEDY}")
    numbers = [unit.number for frame in frames.values() for unit in frame.units]
    if len(set(numbers)) < len(numbers):
        raise InputError(f"Two of FrameNet's lexical units have the same ID. {_REMEDY}")
    version = re.search(rb"(?i)release\s+(\d\.\d+)", readme)
    return Release(
        version[1].decode() if version else None,
        reader.digest.hexdigest(),
        list(frames.values()),
        [each for each in dict.fromkeys(relations) if each.parent in frames and each.child in frames],
    )


class _Reader:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.digest = hashlib.sha256()

    def relations(self) -> list[Relation]:
        return [
            Relation(kind.get("name", ""), each.get("superFrameName", ""), each.get("subFrameName", ""))
            for kind in self._parse(_RELATIONS).iterfind("{*}frameRelationType")
            for each in kind.iterfind("{*}frameRelation")
        ]

    def frame(self, file: str) -> Frame:
        root = self._parse(file)
        try:
            elements = {
                name: Element(name, each.get("coreType", ""), _definition(each))
                for each in root.iterfind("{*}FE")
                if (name := each.get("name"))
            }
            # FrameNet's own index leaves out the units that are marked so.
            listed = (each for each in root.iterfind("{*}lexUnit") if each.get("status") != "Problem")
            units = [self._unit(each, elements) for each in listed]
            number, name = _number(root, "ID"), str(root.attrib["name"])
            return Frame(number, name, _definition(root), list(elements.values()), units)
        except (KeyError, ValueError) as error:
            raise InputError(f"FrameNet's {file} has a missing or bad name or number. {_REMEDY}") from error

    def _unit(self, unit: trees.Element, elements: Collection[str]) -> Unit:
        number, name = _number(unit, "ID"), str(unit.attrib["name"])
        word, _, pos = name.lower().rpartition(".")
        lemma = "_".join(_REMARK.sub(" ", word).replace("_", " ").split())
        file = f"lu/lu{number}.xml"
        sentences = self._parse(file).iter("{*}sentence") if file in self._files else ()
        examples = [example for each in sentences if (example := _example(each, elements))]
        return Unit(number, name, lemma, "r" if pos == "adv" else pos, _definition(unit), examples[:EXAMPLES])

    def _parse(self, name: str) -> trees.Element:
        if name not in self._files:
            raise InputError(f"FrameNet's {name} is missing. {_REMEDY}")
        try:
            content = abridged(name, self._files[name]())
            self.digest.update(content)
            return trees.parse(content)
        except InputError as error:
            raise InputError(f"FrameNet's {name} is damaged. {_REMEDY}") from error


def _number(element: trees.Element, attribute: str) -> int:
    if not 0 <= (number := int(element.attrib[attribute])) < 2**31:
        raise ValueError(number)
    return number


def _definition(owner: trees.Element) -> str:
    marked = _EXAMPLE.sub(lambda found: _quoted(_plain(found[1])), owner.findtext("{*}definition") or "")
    return "\n".join(filter(None, map(_plain, marked.splitlines())))


def _plain(marked: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", marked)).split())


def _quoted(example: str) -> str:
    return f"\n“{example}”\n" if example else "\n"


def _example(sentence: trees.Element, elements: Collection[str]) -> Example | None:
    """By its first annotation that marks the unit's words. The others are of parts of speech, or repeats."""
    text = (sentence.findtext("{*}text") or "").rstrip()
    for annotation in sentence.iterfind("{*}annotationSet"):
        labels = {
            Label(start, min(end, len(text)), element)
            for start, end, element in _labels(annotation)
            if start < min(end, len(text)) and (element is None or element in elements)
        }
        if any(label.element is None for label in labels):
            return Example(text, sorted(labels, key=lambda each: (each.start, -each.end, each.element or "")))
    return None


def _labels(annotation: trees.Element) -> Iterator[Label]:
    """An element that is understood but not said has no offsets, and is left out."""
    for layer in annotation.iterfind("{*}layer"):
        if (kind := layer.get("name")) in ("Target", "FE"):
            for label in layer.iterfind("{*}label[@start][@end]"):
                element = label.get("name", "") if kind == "FE" else None
                yield Label(_number(label, "start"), _number(label, "end") + 1, element)

"""Roget's Thesaurus of 1911, as in Project Gutenberg's ebooks 22 and 10681: the outline and the heads."""

import re
from dataclasses import dataclass, field

from lexdb.errors import InputError
from lexdb.formats.thesaurus.words import Word, read_words

_START = re.compile(r"^[ \t]*CLASS I[ \t]*$", re.MULTILINE)
_END = re.compile(r"^[ \t]*(\*\*\* ?END OF|End of (of E-Thesaurus|(the )?Project Gutenberg))", re.MULTILINE)
_COMMENT = re.compile(r"<--(?:(?!<--).)*?-->", re.DOTALL)
_FOOTNOTE = re.compile(r"\s*(\[[Nn]ote|\d[A-Z][a-z])")
# Ebook 10681 often has no empty line between the stop that ends a head and the next heading.
_ATTACHED_HEADING = re.compile(
    r"(?<=[.!?])\n(?=(?:[ \t]*(?:(?:\(\w+\)|\d\.) [A-Z][A-Za-z ,]+|[A-Z]\w+(?: \w+){0,3})\n)+\n)"
)
_HEAD = re.compile(r"\s*#?(\d+[a-z]?)\.?\s(.{1,300}?)--(.*)", re.DOTALL)
_MAJOR = re.compile(r"(class|division|section) \(?([IVX]+)\b[).]* ?(.*)", re.IGNORECASE)
_MINOR = re.compile(r"(?:(?P<plain>\d+)\.? |\((?P<digit>\d+)\) |\((?P<roman>[ivx]+)\) |- )?(?P<title>.*)")
_LEVELS = ("class", "division", "section", "subsection")
_SUBSECTION, _GROUP = 3, 4


@dataclass(eq=False)
class Category:
    parent: "Category | None"
    depth: int
    number: str | None
    title: str

    @property
    def level(self) -> str:
        return _LEVELS[self.depth] if self.depth < _GROUP else "group"


@dataclass(frozen=True)
class Head:
    category: Category
    number: str
    title: str
    note: str | None
    words: list[Word]


@dataclass
class Thesaurus:
    categories: list[Category] = field(default_factory=list)
    heads: list[Head] = field(default_factory=list)


def read_thesaurus(name: str, text: str) -> Thesaurus:
    text = re.sub(r"\r\n?", "\n", text)
    start = _START.search(text)
    end = start and _END.search(text, start.end())
    if not start:
        raise InputError(f"{name} is not Roget's Thesaurus. Give Gutenberg ebook 22 or 10681 as plain text.")
    if not end:
        raise InputError(f"{name} stops before the end of the thesaurus. Download it again.")
    thesaurus = Thesaurus()
    for block in _blocks(text[start.start() : end.start()]):
        if head := _HEAD.fullmatch(block):
            thesaurus.heads.append(_head(thesaurus.categories[-1], *head.groups()))
        else:
            for line in filter(None, (" ".join(line.split()) for line in block.split("\n"))):
                _add_heading(thesaurus.categories, line)
    if not thesaurus.heads or len({head.number for head in thesaurus.heads}) < len(thesaurus.heads):
        raise InputError(f"{name} lacks heads or repeats one. Give Gutenberg ebook 22 or 10681 unchanged.")
    return thesaurus


def _blocks(body: str) -> list[str]:
    """Each head with its words, and each run of headings."""
    body = re.sub(r"(?m)^[ \t]*%?[ \t]*$", "", _COMMENT.sub("", body))
    blocks: list[str] = []
    for block in re.split(r"\n{2,}", _ATTACHED_HEADING.sub("\n\n", body).strip("\n")):
        if _FOOTNOTE.match(block):
            continue
        if blocks and ";" in block and not _HEAD.fullmatch(block):  # a page break within a head
            blocks[-1] += "\n" + block
        else:
            blocks.append(block)
    return blocks


def _head(category: Category, number: str, heading: str, body: str) -> Head:
    heading = " ".join(heading.split())
    notes = [note.strip(" .") for note in re.findall(r"\[(?!obs)([^]]*)]", heading)]
    # What is left names one or two things. A lone digit is the mark of a footnote.
    names = re.split(r"\[[^]]*]|\{[^}]*}|, &c|[.|^\d]", heading)
    title = ", ".join(
        name.capitalize() if name.isupper() or name.islower() else name
        for part in names
        if (name := part.strip(" ,"))
    )
    return Head(category, number, title, "; ".join(notes) or None, list(read_words(body)))


def _add_heading(categories: list[Category], line: str) -> None:
    last = categories[-1] if categories else None
    number: str | None
    if major := _MAJOR.fullmatch(line):
        depth, number, title = _LEVELS.index(major[1].lower()), major[2], major[3]
    elif last and not last.title:
        last.title = _title(line)
        return
    elif last and (minor := _MINOR.fullmatch(line)):
        depth, title = _minor_depth(last, minor), minor["title"]
        number = minor["plain"] or minor["digit"] or minor["roman"]
    while last and last.depth >= depth:
        last = last.parent
    categories.append(Category(last, depth, number, _title(title)))


def _minor_depth(last: Category, heading: re.Match[str]) -> int:
    """Below a section, only the style and order of the numbers show the nesting."""
    if heading["digit"]:
        return _GROUP + 1
    if heading["roman"]:
        return _GROUP + 2
    if not heading["plain"]:
        return _GROUP + 3 if last.depth >= _GROUP + 2 else _GROUP
    number, subsection, group = (
        int(heading["plain"]),
        _open_number(last, _SUBSECTION),
        _open_number(last, _GROUP),
    )
    undotted = not heading[0].startswith(f"{heading['plain']}.")
    continues_groups = group > 0 and number == group + 1 and not heading["title"].isupper()
    return _GROUP if undotted or number <= subsection or continues_groups else _SUBSECTION


def _open_number(category: Category | None, depth: int) -> int:
    while category and category.depth > depth:
        category = category.parent
    return int(category.number or 0) if category and category.depth == depth else 0


def _title(text: str) -> str:
    return text.rstrip(".").capitalize()

"""The words under one head of Roget's Thesaurus."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_POS = {"N": "n", "V": "v", "Adj": "a", "Adv": "r", "Pron": "pron", "Int": "int", "Phr": "phr"}
# A part of speech opens a line or a sentence and has words after it; `&c. Adj.` only refers to one.
_MARKS = "|".join(_POS)
_POS_MARK = re.compile(
    r"(?:^|(?<=¶)|(?<=\n)(?=\s*[A-Z])|(?<=[.!][ \n])(?<!&c\.[ \n]))"
    rf" *((?i:{_MARKS}))(?:\[[^][]*])* ?\.+(?! ?[A-Z]\.)(?=\s*[^\s;,.¶])"
)
# Ebook 10681 spells accents out. Ebook 22 has DOS characters that lost their top bit.
_ACCENTS = {"_e": "é", "=e": "ê", "=a": "â", "\x02": "é", "\x03": "â", "\x05": "à", "\x08": "ê"}
_ACCENT = re.compile("|".join(_ACCENTS))
_ASIDE = r"\[[^][]*]|\([^()]*\)|<gr/.{1,80}?/gr>"
_ABBREVIATION = r"(?:&c|\b(?:[A-Za-z]|St|Mrs?|Dr|No|adj|adv))\."
# A stop or a colon between words stands where a semicolon or a new paragraph was meant.
_GROUP = re.compile(rf'(?:{_ASIDE}|"[^"]*"|{_ABBREVIATION}|[.:](?! [A-Za-z\[])|[^;.:])+')
_ITEM = re.compile(rf'(?:{_ASIDE}|"[^"]*"|(?<=\d),(?=\d{{3}}\b)|[^,])+')
_CRY = re.compile(rf'(?:{_ASIDE}|"[^"]*"|[^,!])+(?:!(?:\s*(?:{_ASIDE}))*)?')
_ASIDES = re.compile(rf"{_ASIDE}|\([^()]*$")
_NOTE = re.compile(r"\[([^][]*)]")
_OBSOLETE = re.compile(r"\|!?|\^|\[obs\w*\.?]", re.IGNORECASE)
_REFERENCE = re.compile(r"[&7]c\b\.?|\([^()]*\)\s*(?=\d)|(?<=[a-z]) +(?=\d{2,3}[ab]?\.?\s*$)")
_REFERRED = re.compile(r"(?:\s*(?:@?(\d+[a-z]?)\b(?:\.\d)?|(?:n|v|adj|adv)\b)\.?)*", re.IGNORECASE)


class Word(NamedTuple):
    pos: str
    paragraph: int
    group: int
    text: str
    obsolete: bool
    note: str | None
    see_head: str | None


class _Item(NamedTuple):
    text: str
    obsolete: bool
    note: str | None
    see_head: str | None


def read_words(body: str) -> Iterator[Word]:
    """Paragraphs hold groups, divided by semicolons, and groups hold words, divided by commas."""
    group = 0
    paragraphs = ((pos, groups) for pos, text in _paragraphs(body) if (groups := _groups(pos, text)))
    for paragraph, (pos, groups) in enumerate(paragraphs):
        for items in groups:
            yield from (Word(pos, paragraph, group, *item) for item in items)
            group += 1


def _paragraphs(body: str) -> Iterator[tuple[str, str]]:
    # A paragraph is indented by five or more. The last heads of ebook 10681 have a margin of four.
    body = re.sub(r"\{[^{}]*}\s*", "", _ACCENT.sub(lambda match: _ACCENTS[match[0]], body))
    body = re.sub(r"\n {5,}", "¶", body.expandtabs().strip())
    body = re.sub(_ASIDE, lambda aside: re.sub("[\n¶]", " ", aside[0]), body)
    body = re.sub(r"(?<=\w-)\n *", "", body)
    parts = ["N", *_POS_MARK.split(body)]
    for mark, text in zip(parts[::2], parts[1::2], strict=True):
        for paragraph in text.split("¶"):
            yield _POS[mark.capitalize()], " ".join(paragraph.split())


def _groups(pos: str, paragraph: str) -> list[list[_Item]]:
    groups = []
    for group in _GROUP.findall(paragraph):
        items: list[_Item] = []
        for raw in [group] if pos == "phr" else (_CRY if pos == "int" else _ITEM).findall(group):
            _add_item(items, raw)
        if items:
            groups.append(items)
    return groups


def _add_item(items: list[_Item], raw: str) -> None:
    raw, obsolete = _OBSOLETE.subn("", raw)
    note = "; ".join(_NOTE.findall(raw)) or None
    for part, (text, see_head) in enumerate(_references(raw)):
        if text := _tidy(text):
            items.append(_Item(text, bool(obsolete), None if part else note, see_head))
        elif items and see_head and not items[-1].see_head:
            items[-1] = items[-1]._replace(see_head=see_head)


def _references(item: str) -> Iterator[tuple[str, str | None]]:
    """Each text with the head it refers to. After `&c. 29`, a separator is sometimes missing."""
    first, *rest = (_ASIDES.sub(" ", part) for part in _REFERENCE.split(_NOTE.sub(" ", item)))
    for part in rest:
        referred = _REFERRED.match(part)
        yield first, referred[1] if referred else None
        first = part[referred.end() :] if referred else part
    yield first, None


def _tidy(text: str) -> str:
    text = " ".join(text.replace('"', " ").replace("*", " ").split())
    text = text.replace(" ,", ",").replace(" !", "!").lstrip(" ,:.").rstrip(" ,:")
    if not re.search(r"\b\w\.\w\.$", text):  # a.m. keeps its stop
        text = text.rstrip(" .")
    return text if any(map(str.isalpha, text)) and text not in ("n", "v", "adj", "adv") else ""

"""TEI, JATS, DocBook and any other XML with prose in it: the reading text, then the notes."""

import re
from html.entities import html5

from lexdb.errors import InputError
from lexdb.formats.documents.html import without_markup
from lexdb.formats.documents.marks import Run, is_mark
from lexdb.formats.documents.records import Source
from lexdb.formats.documents.trees import Element, local_name, parse

# Names are in lower case.
_LEFT_OUT = frozenset(
    "teiheader facsimile standoff fw del surplus figdesc gap vocal incident kinesic interpgrp rdg rt "
    "journal-meta article-id article-categories contrib-group aff author-notes pub-date history permissions "
    "kwd-group counts custom-meta-group volume issue fpage lpage elocation-id math tex-math indexterm "
    "metadata meta script style binary guid pubdate".split()
)
_BLOCKS = frozenset(
    "p para simpara div head title l lg item listitem list cell entry td th row sp speaker u ab stage opener "
    "closer salute signed dateline byline addrline trailer sec section chapter paragraph line".split()
)
_INLINE = frozenset(
    "hi emph emphasis italic bold i b em strong sc sup sub span seg choice corr sic reg orig "
    "expan abbr ex am add subst supplied unclear app lem name persname placename orgname rs foreign g".split()
)
_TOKENS = frozenset(("w", "c", "pc", "mw", "s"))
_NOTES = frozenset(("note", "fn", "footnote"))
_BREAKS = frozenset(("lb", "pb", "cb", "br", "break", "milestone"))
_UNEDITED = frozenset(("sic", "orig", "abbr", "am"))
_JOIN, _BREAK = "\ufdd1", "\ufdd2"  # non-characters, for a break inside a word and for any other
_CUT_WORD = re.compile(rf"[-¬\u00ad]? ?{_JOIN}[ {_JOIN}{_BREAK}]*|(?<=\w)[¬\u00ad] ?{_BREAK}[ {_BREAK}]*")
_NAMED_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)")
_CLITIC = re.compile(r"n['’]t|['’]|\W")


def read(source: Source) -> str:
    reader = _Reader()
    reader.block(parse(_NAMED_ENTITY.sub(_numbered, source.content.lstrip(b" \t\r\n"))), reader.body)
    if not reader.body and not reader.notes:
        raise InputError("The XML holds no text between its tags.")
    return "\n\n".join(reader.body + reader.notes)


def _numbered(entity: re.Match[bytes]) -> bytes:
    """Older editions take `&eacute;` and the like from a DTD, which is not fetched."""
    return b"".join(b"&#%d;" % ord(each) for each in html5.get(entity[1].decode(), "")) or entity[0]


class _Reader:
    def __init__(self) -> None:
        self.body: list[str] = []
        self.notes: list[str] = []

    def block(self, element: Element, into: list[str]) -> None:
        run = Run()
        self._content(element, run, into, is_raised=False, in_text=False)
        _end(run, into)

    def _content(
        self, element: Element, run: Run, into: list[str], *, is_raised: bool, in_text: bool
    ) -> None:
        in_text |= any(
            text and not text.isspace() for text in (element.text, *(each.tail for each in element))
        )
        is_choice = _name(element) in ("choice", "app", "subst")  # in which spaces are only layout
        run.add("" if is_choice else element.text or "", is_raised=is_raised)
        holds_text, previous = _name(element) in _BLOCKS, ""
        for child in _reading(element):
            name = _name(child)
            if name == "w" and previous in ("w", "pc") and not _CLITIC.match(child.text or ""):
                run.add(" ")
            if name in _BREAKS:
                run.add(_JOIN if child.get("break") == "no" else _BREAK)
            elif name in _NOTES:
                self.block(child, self.notes)
            elif _is_apparatus(child, name, element) and not (is_choice and name == "rdg"):
                run.add(" " if name in ("gap", "vocal", "incident") else "")
            elif name in _BLOCKS or not (
                in_text or is_choice or name in _TOKENS or (name in _INLINE and holds_text)
            ):
                _end(run, into)
                self.block(child, into)
            else:
                is_above = name in ("sup", "superscript") or child.get("rend", "").startswith("sup")
                self._content(child, run, into, is_raised=is_raised or is_above, in_text=True)
                run.add(" " if name == "s" else "")
            run.add("" if is_choice else child.tail or "", is_raised=is_raised)
            previous = "" if child.tail else name


def _reading(element: Element) -> list[Element]:
    """Its children or, where it offers several readings of one word, the edited one."""
    children = list(element)
    if _name(element) == "choice":
        return [child for child in children if _name(child) not in _UNEDITED][:1] or children[:1]
    if _name(element) == "app":
        return [child for child in children if _name(child) == "lem"] or children[:1]
    return children


def _is_apparatus(element: Element, name: str, parent: Element) -> bool:
    if name == "label" and _name(parent) in _NOTES:
        return True
    if name in ("xref", "ref") and is_mark("".join(element.itertext()).strip()):
        return element.get("ref-type", "fn") in ("fn", "bibr", "aff", "table-fn")
    return name in _LEFT_OUT


def _end(run: Run, into: list[str]) -> None:
    text = _CUT_WORD.sub("", " ".join(run.take().split()))
    text = re.sub(rf"(?<=\w-) ?{_BREAK} ?(?=\w)", "\n", text).replace(_BREAK, " ")
    if text := without_markup(re.sub(" {2,}", " ", text)):  # feeds hold escaped HTML
        into.append(text)


def _name(element: Element) -> str:
    return local_name(element).lower()

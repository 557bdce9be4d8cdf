"""HTML: the text that a browser would show, less navigation, with a blank line between blocks."""

import re
from collections.abc import Mapping
from typing import Any

from lxml import etree

from lexdb.formats.documents.records import Source
from lexdb.text.decode import decode

_UNSHOWN = frozenset("title script style template noscript iframe svg math nav select textarea rt rp".split())
_BLOCKS = frozenset(
    "address article aside blockquote button caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr "
    "ul".split()
)
# XHTML may close these at once, which would make an HTML parser swallow the rest of the page.
_EMPTY_RAW_TEXT = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>", re.IGNORECASE)
_INVISIBLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n\f]+")
_LINE_BREAK = re.compile(r" ?\n ?")


def read(source: Source) -> str:
    return text_of(decode(source.content))


def text_of(markup: str) -> str:
    target: Any = _Collector()
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    parser.feed(_EMPTY_RAW_TEXT.sub("", markup).encode() or b" ")
    return str(parser.close())


class _Collector:
    """A parser target, so that no tree is built."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._pieces: list[str] = []
        self._unshown = self._preformatted = 0  # how many such elements are open
        self._raised = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        is_hidden = "hidden" in attributes or (
            "style" in attributes and _INVISIBLE.search(attributes["style"])
        )
        if self._unshown or tag in _UNSHOWN or is_hidden:
            self._unshown += 1
        elif tag in _BLOCKS:
            self._end_block()
            self._preformatted += tag == "pre"
        elif tag == "br":
            self._pieces.append("\n")
        elif tag == "sup":
            self._raised = True

    def end(self, tag: str) -> None:
        if self._unshown:
            self._unshown -= 1
        elif tag in _BLOCKS:
            self._end_block()
            self._preformatted -= tag == "pre"
        elif tag == "sup":
            self._raised = False

    def data(self, text: str) -> None:
        if self._unshown:
            return
        if self._raised and text[:1].isdigit():  # a footnote's number is no part of the word before it
            self._pieces.append(" ")
        self._raised = False
        self._pieces.append(text if self._preformatted else _SPACE.sub(" ", text))

    def close(self) -> str:
        self._end_block()
        return "\n\n".join(self._blocks)

    def _end_block(self) -> None:
        block = "".join(self._pieces)
        self._pieces.clear()
        if not self._preformatted:
            block = _LINE_BREAK.sub("\n", re.sub(" {2,}", " ", block))
        if block := block.strip():
            self._blocks.append(block)

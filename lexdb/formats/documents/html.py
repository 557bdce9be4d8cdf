"""HTML: the text that a browser would show, less navigation, with a blank line between blocks."""

import re
from collections.abc import Mapping
from html import unescape
from typing import Any

from lxml import etree
from w3lib.encoding import html_body_declared_encoding

from lexdb.formats.documents.marks import Run, is_mark
from lexdb.formats.documents.records import Source
from lexdb.text.decode import COLOUR_CODE, decode

_UNSHOWN = frozenset(
    "title script style template noscript iframe svg math nav select textarea rt rp datalist del noembed "
    "audio video".split()
)
_BLOCKS = frozenset(
    "address article aside blockquote button caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr "
    "ul".split()
)
_INLINE = frozenset(
    "a abbr b big body br cite code em font head html i img ins kbd link mark meta q s small source span "
    "strike strong sub sup tbody tfoot thead tt u wbr".split()
)
# Roles, EPUB types and the classes that publishers, Project Gutenberg, Wikipedia and Pandoc use.
_APPARATUS = frozenset(
    "navigation banner contentinfo doc-noteref doc-backlink doc-pagebreak doc-pageheader doc-pagefooter "
    "noteref backlink pagebreak".split()
)
_APPARATUS_CLASSES = frozenset(
    "pagenum pageno pagenumber page-number page-num linenum lineno linenumber line-number lnum fnanchor "
    "footnote-ref footnote-back footnote-backref msofootnotereference msoendnotereference sdfootnoteanc "
    "sdfootnotesym mw-editsection mw-cite-backlink mw-jump-link headerlink sr-only visually-hidden "
    "screen-reader-text skip-link watermark".split()
)
# XHTML may close these at once, which would make an HTML parser swallow the rest of the page.
_EMPTY_RAW_TEXT = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>", re.IGNORECASE)
_INVISIBLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|mso-list\s*:\s*ignore)", re.I
)
_RAISED = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_CSS_PIECE = re.compile(r"([^{}]*)([{}]|\Z)")
_CSS_CLASS = re.compile(r"\s*(?:span|div|p)?\.([\w-]+)\s*")
_LINK_MARK = re.compile(r"\[\w{1,4}\]|[*†‡¶#^↑]+|↩\ufe0e?")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_LINE_BREAK = re.compile(r" ?\n ?")

_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)((?:\s[^<>]*)?/?)>|<!--")
_ENTITY = re.compile(r"&(?:#\d+|#[xX][\da-fA-F]+|[a-zA-Z]\w{1,8});")
_ESCAPED_BREAK = re.compile(r"&lt;br ?/?&gt;|(?<=[.!?,:])(?:\\r|\\n)+(?=[A-Z ])|_x000D_")
_BB_CODE = re.compile(r"\[/?(?:b|i|u|url|quote|color|size|spoiler)(?:=[^\[\]]*)?\]", re.IGNORECASE)
_BB_END = re.compile(r"\[/[a-zA-Z]+\]")
LITERAL = "\ufdd0"  # a non-character, which stands for a "<" that opens no tag


def read(source: Source) -> str:
    return page_text(source.content)


def page_text(content: bytes) -> str:
    return text_of(decode(content, html_body_declared_encoding(content)))


def text_of(markup: str) -> str:
    target: Any = _Collector()
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    parser.feed(_EMPTY_RAW_TEXT.sub("", markup).encode() or b" ")
    return str(parser.close()).replace(LITERAL, "<")


def without_markup(text: str) -> str:
    """Plain text, such as a cell's, less the tags and entities that a web form has left in it."""
    text = _ESCAPED_BREAK.sub("\n", COLOUR_CODE.sub("", text))
    if _BB_END.search(text):
        text = _BB_CODE.sub("", text)
    if "<" in text and _TAG.search(guarded := guard_bare_tags(text)):
        guarded = re.sub(r"<(?![a-zA-Z/][^<>]*>|!--)", LITERAL, guarded)
        text = text_of(re.sub(r"(?<!>)\n", "<br>", guarded))
    for _ in range(2):  # exports often escape twice
        text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
    return text.strip()


def guard_bare_tags(text: str) -> str:
    """Mark as literal what only looks like markup, as in "a <title> element" and "<your name here>"."""
    last_end = {tag[2].lower(): tag.start() for tag in _TAG.finditer(text) if tag[1]}
    last_end["--"] = text.rfind("-->")

    def guarded(tag: re.Match[str]) -> str:
        name, rest = (tag[2] or "--").lower(), tag[3] or ""
        is_usual = (name in _BLOCKS or name in _INLINE) and ("=" in rest or not rest.strip(" /"))
        is_markup = tag[1] or is_usual or rest.endswith("/") or last_end.get(name, -1) > tag.start()
        return tag[0] if is_markup else LITERAL + tag[0][1:]

    return _TAG.sub(guarded, text)


class _Collector:
    """A parser target, so that no tree is built."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._run = Run()
        self._open: list[tuple[bool, bool]] = [
            (False, False)
        ]  # whether each is raised, and a link in the page
        self._unshown = self._preformatted = 0  # how many such elements are open
        self._style: list[str] | None = None
        self._hidden_classes = set(_APPARATUS_CLASSES)
        self._raised_classes: set[str] = set()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "style" and "print" not in attributes.get("media", ""):
            self._style = []
        classes = attributes["class"].lower().split() if "class" in attributes else ()
        if self._unshown or tag in _UNSHOWN or (attributes and self._is_hidden(tag, attributes, classes)):
            self._unshown += 1
            return
        is_raised, is_link = self._open[-1]
        if tag in _BLOCKS:
            self._end_block()
            self._preformatted += tag == "pre"
        elif tag == "br":
            self._run.add("\n")
        elif tag == "img" and re.fullmatch(r"[“\"]?[A-Z]", attributes.get("alt", "")):  # a drop capital
            self._run.add(attributes["alt"])
        elif tag == "a":
            is_link = "#" in attributes.get("href", "")
        is_raised |= tag == "sup" or not self._raised_classes.isdisjoint(classes)
        is_raised |= "style" in attributes and bool(_RAISED.search(attributes["style"]))
        self._open.append((is_raised, is_link))

    def end(self, tag: str) -> None:
        if tag == "style" and self._style is not None:
            self._apply("".join(self._style))
            self._style = None
        if self._unshown:
            self._unshown -= 1
            return
        if self._open[1:]:
            self._open.pop()
        if tag in _BLOCKS:
            self._end_block()
            self._preformatted -= tag == "pre"

    def data(self, text: str) -> None:
        if self._style is not None:
            self._style.append(text)
        is_raised, is_link = self._open[-1]
        is_attached = is_raised or self._run.ends_in_word  # as a link to a note is
        if self._unshown or (is_link and (_LINK_MARK.fullmatch(text) or (is_attached and is_mark(text)))):
            return
        self._run.add(text if self._preformatted else _SPACE.sub(" ", text), is_raised=is_raised)

    def close(self) -> str:
        self._end_block()
        return "\n\n".join(self._blocks)

    def _is_hidden(self, tag: str, attributes: Mapping[str, str], classes: Any) -> bool:
        if tag in ("html", "body"):  # hidden only until a script has run
            return False
        roles = f"{attributes.get('role', '')} {attributes.get('epub:type', '')}".split()
        return (
            attributes.get("hidden", "until-found") != "until-found"
            or bool(_INVISIBLE.search(attributes.get("style", "")))
            or not _APPARATUS.isdisjoint(roles)
            or not self._hidden_classes.isdisjoint(classes)
        )

    def _apply(self, sheet: str) -> None:
        """Take the rules for a single class that hold on every screen."""
        selectors: list[str] = []
        for text, brace in _CSS_PIECE.findall(re.sub(r"/\*[^*]*\*/|<!--|-->", "", sheet)):
            if brace == "{":
                selectors.append(text.rpartition(";")[2])
            elif selectors and (selector := selectors.pop()) and not selectors:
                names = {
                    one[1].lower() for part in selector.split(",") if (one := _CSS_CLASS.fullmatch(part))
                }
                if _INVISIBLE.search(text):
                    self._hidden_classes |= names
                elif _RAISED.search(text):
                    self._raised_classes |= names

    def _end_block(self) -> None:
        block = self._run.take()
        if not self._preformatted:
            block = _LINE_BREAK.sub("\n", re.sub(" {2,}", " ", block))
        if block := block.strip():
            self._blocks.append(block)

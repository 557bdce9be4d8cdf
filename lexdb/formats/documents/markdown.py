"""Markdown: its prose, less front matter, fenced code and the addresses of links."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lexdb.errors import LimitError
from lexdb.formats.documents.html import guard_bare_tags, text_of
from lexdb.formats.documents.records import Source
from lexdb.text.decode import decode

_FRONT_MATTER = re.compile(
    r"\A(?:---[ \t]*\n[\w-]+:.*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\n.*?\n\+\+\+)[ \t]*(?:\n|\Z)", re.DOTALL
)
_NOTE_LABEL = re.compile(r"^\[\^[^\]\s]{1,40}\]:", re.MULTILINE)
_NOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\]")
_DEEPEST = 200  # the parser skips what lies deeper; a list takes two levels
# Indented text stays: people indent prose without meaning code.
_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"]).disable("code")
)


def read(source: Source) -> str:
    text = _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", decode(source.content)))
    tokens = _PARSER.parse(guard_bare_tags(_NOTE_MARK.sub("", _NOTE_LABEL.sub("\n", text))))
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise LimitError(f"Lists and quotations may be nested {_DEEPEST // 2 - 1} deep. Flatten them.")
    return text_of("".join(_markup(tokens)))


def _markup(tokens: Sequence[Token]) -> Iterator[str]:
    renderer: Any = _PARSER.renderer
    for token in tokens:
        if token.type == "inline":  # guarded again, so that a tag reaches no further than its paragraph
            yield f"<p>{guard_bare_tags(renderer.renderInline(token.children, _PARSER.options, {}))}</p>"
        elif token.type == "html_block":
            yield token.content
        elif token.type == "fence" and not _is_closed(token):
            yield f"<pre>{escape(token.content)}</pre>"


def _is_closed(fence: Token) -> bool:
    assert fence.map
    return fence.map[1] - fence.map[0] > len(fence.content.splitlines()) + 1

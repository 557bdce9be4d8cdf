"""Markdown: its prose, less front matter, fenced code and the addresses of links."""

import re

from markdown_it import MarkdownIt

from lexdb.formats.documents.html import text_of
from lexdb.formats.documents.records import Source
from lexdb.text.decode import decode

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# Indented text stays: people indent prose without meaning code.
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
_PARSER.add_render_rule("fence", lambda *_: "")


def read(source: Source) -> str:
    text = re.sub(r"\r\n?", "\n", decode(source.content))
    return text_of(_PARSER.render(_FRONT_MATTER.sub("", text)))

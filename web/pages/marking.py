"""Cut a passage into the pieces that the reader shows. The browser never counts characters itself."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import regex

from lexdb.services.documents.correction_log import Change
from lexdb.types import Passage, Span, Tag

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad\u200c\u200d]*(?:(?<=\d)[.,]\d+)*")
# The end of a line of hard-wrapped prose. Verse and lists have shorter lines, and whole paragraphs longer.
_WRAP = regex.compile(r"(?:\r\n|[\r\n])(?=\S)(?<=(?:^|[\r\n])[^\r\n]{55,100}(?:\r\n|[\r\n]))")
_BLOCK = regex.compile(r"(?:(?<![^\r\n])[^\S\r\n]*+\S[^\r\n]*+(?:\r\n|[\r\n]|$))+")
# A bullet, a number, a time or a speaker's name.
_ITEM = regex.compile(
    r"[-–—*+•‣◦▪·>#|]+\s|\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+)[.)]\s|[\[(<]?\d+:\d\d"
    r"|[\[<*]?\p{Lu}[\w.'’-]*(?: [\p{Lu}\d][\w.'’-]*){0,3}(?:[\]>]|(?: \([^)\r\n]{1,20}\))?:)\s"
)
_FILLER = "\0"  # keeps the offsets while a line end of two characters becomes one space


class Piece(NamedTuple):
    text: str
    at: int | None = None  # the offset that selects it; None between words
    tag: Tag | None = None
    corrected: bool = False
    unlisted: bool = False


def mark(passage: Passage, tags: Iterable[Tag], corrections: Iterable[Change] = ()) -> Iterator[Piece]:
    """Cover the passage, unwrapped. The parts of a split multiword share one `at`, and select together.

    Among the tags may be the records of unlisted words.
    """
    unwrapped = _BLOCK.sub(lambda block: _unwrapped(block[0]), passage.text)
    for piece in _cut(replace(passage, text=unwrapped), tags, corrections):
        yield piece._replace(text=piece.text.replace(_FILLER, "")) if _FILLER in piece.text else piece


def _unwrapped(block: str) -> str:
    """Lines that all open with a capital are a list or a transcript, if many or each a sentence."""
    lines = block.splitlines()
    if all(line.lstrip("\"'“‘([")[:1].isupper() for line in lines) and (
        len(lines) > 3 or all(line.rstrip("\"'”’)] ").endswith((*".?!…",)) for line in lines)
    ):
        return block
    return _WRAP.sub(
        lambda end: end[0] if _ITEM.match(block, end.end()) else " ".ljust(len(end[0]), _FILLER), block
    )


def _cut(passage: Passage, tags: Iterable[Tag], corrections: Iterable[Change]) -> Iterator[Piece]:
    parts: list[tuple[Span, int, Tag | None]] = [
        (span, tag.start, tag) for tag in tags for span in tag.parts or [(tag.start, tag.end)]
    ]
    parts += [
        (span, each.start, None) for each in corrections if each.label_id is None for span in each.parts
    ]
    position = passage.start
    for (start, end), at, tag in sorted(parts, key=lambda part: part[0]):
        if start >= position:
            yield from _untagged(passage, position, start)
            if tag and tag.reason:
                yield Piece(passage.slice(start, end), at, unlisted=True)
            else:
                yield Piece(passage.slice(start, end), at, tag, tag is None or tag.basis == "corrected")
            position = end
    yield from _untagged(passage, position, passage.end)


def _untagged(passage: Passage, start: int, end: int) -> Iterator[Piece]:
    text = passage.slice(start, end)
    position = 0
    for word in _WORD.finditer(text):
        yield Piece(text[position : word.start()])
        yield Piece(word.group(), start + word.start())
        position = word.end()
    yield Piece(text[position:])

"""Tags as aligned columns, for reading in a terminal."""

import shutil
from collections.abc import Iterable, Iterator

import regex
from rich.cells import set_cell_size

from lexdb.types import Tag

_WIDTHS = (20, 3, 28, 5)
# Control characters in a user's text would otherwise reach the terminal as commands.
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Bidi_Control}\s]+")


def write(tags: Iterable[Tag]) -> Iterator[str]:
    gloss_width = max(shutil.get_terminal_size().columns - sum(_WIDTHS) - 2 * len(_WIDTHS), 20)
    yield _row(("Text", "POS", "Sense", "Conf."), "Gloss")
    document: str | None = "-"  # standard input needs no heading
    for tag in tags:
        if tag.document != document:
            document = tag.document
            yield f"\n{printable(document or '')}\n"
        sense = tag.sense
        gloss = sense.gloss if len(sense.gloss) <= gloss_width else sense.gloss[: gloss_width - 1] + "…"
        confidence = "" if tag.confidence is None else f"{tag.confidence:.2f}"
        yield _row((tag.text, sense.pos, sense.key or sense.synset or f"({tag.reason})", confidence), gloss)


def _row(cells: tuple[str, ...], gloss: str) -> str:
    padded = (
        cell if len(cell) > width else set_cell_size(cell, width)
        for cell, width in zip(map(printable, cells), _WIDTHS, strict=True)
    )
    return "  ".join((*padded, printable(gloss))) + "\n"


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)

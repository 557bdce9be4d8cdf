"""From lines in reading order to paragraphs. A footnote or caption follows the paragraph that it cuts."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import regex

from lexdb.formats.documents.pdf.lines import SENTENCE_END, Line, on_one_row

_LABEL = regex.compile(r"(?:\[\d{1,3}\]|\d{1,3}[.)]?|[*∗†‡§]{1,3}|[a-z][.)]?(?= ))(?: ?(?=[\p{Lu}“‘\"])|$)")
_BULLET = regex.compile(r"[•◦▪■●‣]|\p{Co}(?: |$)")
_LONGEST_NOTES = 8  # lines
_PARAGRAPH_GAP = 1.25  # times the usual step from line to line


def running_text(pages: Iterable[list[Line]], size: float, step: float) -> str:
    """Paragraphs are parted by an empty line, and keep their line breaks."""
    body, aside = _Flow(step), _Flow(step)
    stretches = [stretch for page in pages for stretch in _stretches(page, size, step)]
    following: list[Line | None] = []
    upcoming = None
    for is_small, _, lines in reversed(stretches):
        following.append(upcoming)
        upcoming = upcoming if is_small else lines[0]
    for (is_small, is_note, lines), after in zip(stretches, reversed(following), strict=True):
        if is_note or (is_small and after and body.is_cut_before(after)):
            for line in lines:
                label = _LABEL.match(line.text) if is_note and aside.may_end() else None
                if label or line.is_labelled:
                    aside.end()
                if text := line.text[label.end() :] if label else line.text:
                    aside.add(line._replace(text=text))
            continue
        for line in lines:
            if aside.pieces and body.parts_before(line):
                body.pieces += ["\n\n", *aside.take()]
            body.add(line)
    return "".join([*body.pieces, "\n\n", *aside.pieces]).strip()


def _stretches(page: list[Line], size: float, step: float) -> Iterator[tuple[bool, bool, list[Line]]]:
    """Runs of small or of other lines, each with whether it is small and whether it holds footnotes."""
    page = [  # a label may be printed apart from its note, and smaller
        line for line in page if line.size > 0.6 * size or not _LABEL.fullmatch(line.text)
    ]
    for is_small, found in groupby(page, lambda line: line.size < 0.93 * size):
        lines = list(found)
        first = lines[0]
        if not is_small and lines[-1] is page[-1] and (start := _start_of_notes(lines, step)):
            yield from ((False, False, lines[:start]), (True, True, lines[start:]))
            continue
        is_at_foot = is_small and not any(
            line.size >= 0.93 * size
            and line.baseline > first.baseline + size
            and line.left < first.right
            and first.left < line.right
            for line in page
        )
        is_labelled = any(line.is_labelled or _LABEL.match(line.text) for line in lines)
        is_prose = sum(len(line.text.split()) > 1 for line in lines) >= len(lines) / 2
        yield is_small, is_at_foot and is_labelled and is_prose and len(lines) < len(page), lines


def _start_of_notes(lines: list[Line], step: float) -> int:
    """Footnotes as large as the text are known only where they stand apart, under a broken sentence."""
    for index in range(max(len(lines) - _LONGEST_NOTES, 1), len(lines)):
        above, line = lines[index - 1], lines[index]
        is_broken = above.text[-1] in "-," or (above.text[-1].islower() and len(above.text.split()) > 3)
        is_labelled = line.is_labelled or _LABEL.match(line.text)
        if (
            is_broken
            and is_labelled
            and line.text.count(" ") > 2
            and line.baseline - above.baseline > 1.8 * step
        ):
            return index
    return 0


class _Flow:
    def __init__(self, step: float) -> None:
        self._step = step
        self._last: Line | None = None
        self.pieces: list[str] = []

    def add(self, line: Line) -> None:
        last = self._last
        if self.pieces and self.parts_before(line):
            self.pieces.append("\n\n")
        elif last and on_one_row(last, line) and line.left > last.left:
            self.pieces.append(" ")
            line = line._replace(left=last.left)
        elif self.pieces:
            self.pieces.append("\n")
        self.pieces.append(line.text)
        self._last = line

    def end(self) -> None:
        self._last = None

    def take(self) -> list[str]:
        pieces, self.pieces, self._last = self.pieces, [], None
        return pieces

    def may_end(self) -> bool:
        return not self._last or not regex.search(r"(?:[\p{L},-]|\bp?p\.)$", self._last.text[-5:])

    def is_cut_before(self, line: Line) -> bool:
        return bool(self._last) and not self.parts_before(line) and not SENTENCE_END.search(self.pieces[-1])

    def parts_before(self, line: Line) -> bool:
        last = self._last
        if not last:
            return True
        is_resized = max(line.size, last.size) > 1.12 * min(line.size, last.size)
        if on_one_row(last, line) and line.left > last.left:  # cells of a table, or words of a loose line
            return (
                line.left - last.right > 2.5 * line.size and len(last.text) > 3 and not line.text[0].islower()
            )
        drop = line.baseline - last.baseline
        is_ended = bool(SENTENCE_END.search(last.text))
        is_under_heading = last.size > 1.12 * line.size and drop > 1.5 * line.size
        goes_on = line.text[0].islower() and not (is_under_heading or (is_resized and is_ended))
        if goes_on or last.text.endswith(("-", "\u00ad")):
            return False
        is_indented = drop > 0 and is_ended and 0.8 * line.size < line.left - last.left < 5 * line.size
        is_title = (
            not is_ended
            and last.text[-1] not in ",;"
            and last.right - last.left < 0.5 * (line.right - line.left)
        )
        is_apart = drop > _PARAGRAPH_GAP * max(self._step, 1.15 * line.size)
        return is_resized or is_apart or is_indented or is_title or bool(_BULLET.match(line.text))

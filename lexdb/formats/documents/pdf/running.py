"""Running headers and footers: rows apart at the top or foot, that recur or hold the page's number."""

from collections import Counter
from collections.abc import Iterator, Sequence

import regex

from lexdb.formats.documents.pdf.lines import MARGIN, SENTENCE_END, Line, Page, is_at_edge, rows_of

_NUMBER = regex.compile(r"\d{1,6}")
_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_PAGE_MARK = regex.compile(
    rf"(?i)[-–—~\[] ?(?:\d{{1,4}}|{_ROMAN}) ?[-–—~\]]|\d{{1,4}} ?\| ?p ?a ?g ?e|\d{{1,4}} of \d{{1,4}}"
    r"|(?:page|pg?\.|seite|página) ?\|? ?\d{1,4}(?: ?(?:of|/|von|de|sur) ?\d{1,4})?"
)
_BARE_NUMBER = regex.compile(rf"\d{{1,3}}(?: ?/ ?\d{{1,4}})?|{_ROMAN}")
_HEADING = regex.compile(
    r"(?i)(?:chapter|part|book|section|act|scene|canto|sonnet|psalm|poem|letter|lesson|unit|lecture|exercise|"
    r"question|task|step|day|week|article|appendix|table|figure|interview|participant|case|story|text) ?\d"
)
_NUMBERED_WORD = regex.compile(r"\p{L}+ \d{1,3}")  # a heading, unless it is at the right as in "Smith 2"
_NOTE = regex.compile(r"(?:\d{1,3}\.?|[*†‡]+) ?\p{Lu}")
_MOST_ROWS = 5

Block = list[Line]
Pattern = tuple[str, bool, bool]  # with whether it is large, and at the top


class RunningLines:
    def __init__(self, pages: Sequence[Page], size: float, step: float) -> None:
        """`size` and `step` are the running text's size and its distance between lines."""
        self._pages, self._size = pages, size
        self._gap = min(1.3 * step, 2.6 * size)
        self._ends = [[list(self._blocks(page, rows)) for rows in _from_each_end(page)] for page in pages]
        self._seen: Counter[Pattern] = Counter()
        self._text_area: Counter[int] = Counter()  # for each height, the pages with running text there
        for number, ends in enumerate(self._ends):
            apart = {line for blocks in ends for block in blocks for line in block}
            self._seen.update({pattern for line in apart for pattern in self._patterns(line, number)})
            self._text_area.update({_place(line)[0] for line in pages[number].lines if line not in apart})
        self._places: Counter[tuple[int, int]] = (
            Counter()
        )  # for each place, the pages with a running line there
        for number, ends in enumerate(self._ends):
            outermost = (line for blocks in ends for block in blocks[:1] for line in block)
            self._places.update({_place(line) for line in outermost if self._recurs(line, number)})

    def on_page(self, number: int) -> Iterator[Line]:
        for is_foot, blocks in enumerate(self._ends[number]):
            yield from self._at_one_end(blocks, number, bool(is_foot))

    def _at_one_end(self, blocks: Sequence[Block], number: int, is_foot: bool) -> Iterator[Line]:
        """From the edge inwards, up to the first row that is the text's own."""
        for block in blocks:
            running = {line for line in block if self._recurs(line, number)}
            is_note = is_foot and any(map(_may_be_note, block))
            if block is blocks[0] and not is_note:
                running.update(
                    self._by_place(block, self._pages[number], is_sure=bool(running) or not is_foot)
                )
            for row in rows_of(block)[:: -1 if is_foot else 1]:
                if running.isdisjoint(row):
                    return
                yield from (line for line in row if line in running or not self._is_large(line))

    def _by_place(self, block: Block, page: Page, *, is_sure: bool) -> Block:
        """Lines that do not recur, such as a section's title, but stand where only running lines do."""
        is_fine_print = all(self._is_small(line) and is_at_edge(line, page) for line in block)
        if is_fine_print and (is_sure or not (block[1:] or SENTENCE_END.search(block[0].text))):
            return block
        most = max(2, 0.4 * len(self._pages))
        return [line for line in block if self._places[_place(line)] >= most and not self._is_heading(line)]

    def _blocks(self, page: Page, rows: Sequence[list[Line]]) -> Iterator[Block]:
        block: Block = []
        for index, row in enumerate(rows[:_MOST_ROWS]):
            line = row[0]
            is_page_mark = not index and not row[1:] and _PAGE_MARK.fullmatch(line.text)
            if not is_page_mark and not is_at_edge(line, page, MARGIN):
                return
            block += row
            if inner := rows[index + 1 : index + 2]:
                is_smaller = is_at_edge(line, page) and line.size < 0.92 * inner[0][0].size
                is_apart = is_smaller or abs(line.baseline - inner[0][0].baseline) > self._gap
            else:
                is_apart = block == row and bool(index or is_page_mark or is_at_edge(line, page))
            if is_apart:
                yield block
                block = []

    def _recurs(self, line: Line, number: int) -> bool:
        if _PAGE_MARK.fullmatch(line.text):
            return True
        page, pages = self._pages[number], len(self._pages)
        same, *numbered = (self._seen[pattern] for pattern in self._patterns(line, number))
        follows_pages = max(numbered, default=0) > 1
        if self._is_large(line):  # a heading, unless nearly every page has it
            return same > max(1, 0.7 * pages)
        if _BARE_NUMBER.fullmatch(line.text):
            is_only_sign = (pages == 1 and line.baseline > page.height / 2) or not line.text.isdecimal()
            return follows_pages or line.text == str(number + 1) or (is_only_sign and is_at_edge(line, page))
        if self._is_heading(line):
            follows_pages = False
        if is_at_edge(line, page) or (self._is_small(line) and not _may_be_note(line)):
            return same > 1 or follows_pages
        if SENTENCE_END.search(line.text):  # a refrain, or "Ibid."
            return same > max(2, 0.7 * pages)
        uses = max(same, *numbered) if follows_pages else same
        return uses > 1 and self._text_area[_place(line)[0]] < uses / 4

    def _patterns(self, line: Line, number: int) -> Iterator[Pattern]:
        """The line itself, then the line with each number in turn taken for the page's."""
        page, text = self._pages[number], line.text[:300]
        kind = (self._is_large(line), line.baseline < page.height / 2)
        yield line.text, *kind
        is_outside = is_at_edge(line, page)
        if text.isdecimal() and 1000 < int(text[:6]) < 2100 and not is_outside:  # a year
            return
        for found in _NUMBER.finditer(text):
            offset = int(found[0]) - number
            yield f"{text[: found.start()]}\0{offset}\0{text[found.end() :]}", *kind
            is_at_end = found.start() == 0 or found.end() == len(text)
            if is_at_end and is_outside and not self._is_heading(line) and not _may_be_note(line):
                yield f"\0{offset}\0", *kind  # left and right pages differ in all else
        if is_outside and self._is_small(line) and not _may_be_note(line) and _NUMBER.search(text):
            yield _NUMBER.sub("\0", text), *kind  # times and serial numbers

    def _is_heading(self, line: Line) -> bool:
        is_labelled = _HEADING.match(line.text) and len(_NUMBER.findall(line.text)) == 1
        is_numbered = _NUMBERED_WORD.fullmatch(line.text) and line.left < 350
        return bool(is_labelled or is_numbered) and not self._is_small(line)

    def _is_large(self, line: Line) -> bool:
        return line.size > 1.15 * self._size

    def _is_small(self, line: Line) -> bool:
        return line.size < 0.92 * self._size


def _from_each_end(page: Page) -> tuple[list[list[Line]], list[list[Line]]]:
    rows = rows_of(page.lines)
    return rows, rows[::-1]


def _may_be_note(line: Line) -> bool:
    return line.is_labelled or bool(_NOTE.match(line.text))


def _place(line: Line) -> tuple[int, int]:
    return round(line.baseline / 3), round(line.size)

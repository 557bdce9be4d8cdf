"""Carrying a document's corrections over to a new version of it, wherever the text is unchanged."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein
from sqlalchemy import Connection, insert

from lexdb.db.tables.corrections import corrections
from lexdb.services.documents.correction_log import (
    lay_over,
    overlap,
    packed_parts,
    read_changes,
    standing,
)
from lexdb.services.documents.counts import recounting
from lexdb.services.documents.reader import read_passages
from lexdb.services.documents.stored import Document
from lexdb.types import Span

_TOKEN = re.compile(r"\w+|\S")
_CARRIED = ("text", "label_id", "original_label_id", "author", "created_at")
_FEWEST_UNCHANGED = 4  # tokens in a row, in a sentence that was edited
_LONGEST_EDIT = 2000  # sentences in a row


class _Sentence(NamedTuple):
    start: int
    text: str


class _Token(NamedTuple):
    text: str
    start: int
    end: int
    sentence: int
    place: int  # in its sentence


def carry_corrections(connection: Connection, old: Document, new: Document | None) -> tuple[int, int]:
    """How many were carried, and how many were not. The new document's own corrections stand."""
    wanted = standing(read_changes(connection, corrections.c.document_id == old.id))
    if not wanted or not new or not new.run_id:
        return 0, len(wanted)
    before, after = _sentences(connection, old), _sentences(connection, new)
    twins = dict(_unchanged_tokens(before, after, {change.sentence for change in wanted}))
    starts = sorted(twins)
    own = [
        part
        for change in standing(read_changes(connection, corrections.c.document_id == new.id))
        for part in change.parts
    ]
    rows = []
    for change in reversed(wanted):
        moved = [_moved(part, starts, twins) for part in change.parts]
        parts = [span for span, _ in filter(None, moved)]
        sentences = {number for _, numbers in filter(None, moved) for number in numbers}
        if all(moved) and len(sentences) == 1 and not overlap(parts, own):
            place = {"start": parts[0][0], "length": parts[-1][1] - parts[0][0], "sentence": sentences.pop()}
            said = {name: getattr(change, name) for name in _CARRIED}
            rows.append({"document_id": new.id, "parts": packed_parts(parts), **place, **said})
    if rows:
        with recounting(connection, [new.id]):
            connection.execute(insert(corrections), rows)
            lay_over(connection, new.id, new.run_id)
    return len(rows), len(wanted) - len(rows)


def _sentences(connection: Connection, document: Document) -> list[_Sentence]:
    passages = read_passages(connection, document.id, 0, document.passages or 0)
    return [_Sentence(span[0], passage.slice(*span)) for passage in passages for span in passage.sentences]


def _unchanged_tokens(
    before: Sequence[_Sentence], after: Sequence[_Sentence], corrected: set[int]
) -> Iterator[tuple[int, tuple[_Token, _Token]]]:
    """For the tokens of corrected sentences, by where they start: each with its twin in the new text."""
    old, new = ([" ".join(sentence.text.split()) for sentence in text] for text in (before, after))
    uses = Counter(old) + Counter(new)
    places = {text: number for number, text in enumerate(new)}
    for kind, first, stop, new_first, new_stop in Levenshtein.opcodes(old, new, score_hint=64).as_list():
        pairs: list[tuple[_Token, _Token]] = []
        numbers = [number for number in range(first, stop) if number in corrected]
        if kind != "equal" and numbers and max(stop - first, new_stop - new_first) <= _LONGEST_EDIT:
            # Sentences may have been joined or parted, so one more is taken on each side.
            these = _tokens(before, range(max(first - 1, 0), min(stop + 1, len(old))))
            those = _tokens(after, range(max(new_first - 1, 0), min(new_stop + 1, len(new))))
            for block in Levenshtein.opcodes(
                [t.text for t in these], [t.text for t in those]
            ).as_matching_blocks():
                if block.size >= _FEWEST_UNCHANGED:
                    found = zip(
                        these[block.a : block.a + block.size],
                        those[block.b : block.b + block.size],
                        strict=True,
                    )
                    pairs += (pair for pair in found if first <= pair[0].sentence < stop)
        for number in numbers:
            is_moved = uses[old[number]] == 2 and old[number] in places
            if kind == "equal" or is_moved:
                twin = new_first + number - first if kind == "equal" else places[old[number]]
                pairs += zip(_tokens(before, [number]), _tokens(after, [twin]), strict=True)
        yield from ((pair[0].start, pair) for pair in pairs)


def _tokens(sentences: Sequence[_Sentence], numbers: Sequence[int]) -> list[_Token]:
    return [
        _Token(
            found[0],
            sentences[number].start + found.start(),
            sentences[number].start + found.end(),
            number,
            place,
        )
        for number in numbers
        for place, found in enumerate(_TOKEN.finditer(sentences[number].text))
    ]


def _moved(
    span: Span, starts: Sequence[int], twins: dict[int, tuple[_Token, _Token]]
) -> tuple[Span, set[int]] | None:
    """The span in the new text with its sentences, if all of it is there and still in one piece."""
    first, last = bisect_right(starts, span[0]) - 1, bisect_right(starts, span[1] - 1) - 1
    pairs = [twins[start] for start in starts[first : last + 1]] if first >= 0 else []
    if not pairs or pairs[0][0].end <= span[0] or pairs[-1][0].end < span[1]:
        return None
    if any(
        one.place + 1 != next_.place for side in zip(*pairs, strict=True) for one, next_ in pairwise(side)
    ):
        return None
    (old_first, new_first), (old_last, new_last) = pairs[0], pairs[-1]
    moved = new_first.start + span[0] - old_first.start, new_last.end - (old_last.end - span[1])
    return moved, {new.sentence for _, new in pairs}

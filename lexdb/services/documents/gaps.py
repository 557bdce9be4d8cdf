"""The words that a run left with no sense, as rows and back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from lexdb.db.packing import REASONS
from lexdb.db.tables.gaps import gaps
from lexdb.services.documents.correction_log import overlap
from lexdb.services.documents.reader import ReaderPage, cut_sentence
from lexdb.services.workspace import Workspace
from lexdb.types import NO_SENSE, Tag

MAX_WORD = 100  # characters; anything longer is no word to review


def gap_rows(run_id: int | None, untagged: Sequence[Tag], tags: Sequence[Tag]) -> Iterator[tuple[Any, ...]]:
    """A split multiword with a tag between its parts is left out, as a row has only one span."""
    starts = {tag.start for tag in tags}
    for gap in untagged:
        is_short = max(len(gap.text), len(gap.sense.lemma)) <= MAX_WORD
        if gap.reason and is_short and starts.isdisjoint(range(gap.start, gap.end)):
            yield run_id, gap.start, len(gap.text), REASONS.index(gap.reason), gap.sense.pos, gap.sense.lemma


def page_gaps(workspace: Workspace, page: ReaderPage) -> list[Tag]:
    """Those that no correction covers, each with its `reason`."""
    document, passage = page.document, page.passage
    query = select(*gaps.c["start", "length", "reason", "pos", "lemma"]).where(
        gaps.c.run_id == document.run_id, gaps.c.start.between(passage.start, passage.end - 1)
    )
    with workspace.database.read() as connection:
        rows = connection.execute(query.order_by(gaps.c.start)).all()
    corrected = [part for change in page.corrections for part in change.parts]
    return [
        Tag(
            document.name,
            cut_sentence(passage, start).first_sentence,
            start,
            start + length,
            passage.slice(start, start + length),
            replace(NO_SENSE, lemma=lemma, pos=pos),
            document.method or "",
            "fallback",
            reason=REASONS[reason],
        )
        for start, length, reason, pos, lemma in rows
        if not overlap([(start, start + length)], corrected)
    ]

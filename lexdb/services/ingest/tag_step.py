"""The step that tags a range of passages and stores the tags under the document's unfinished run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, update

from lexdb.db.bulk import insert_rows
from lexdb.db.packing import BASES, pack_scores, pack_spans
from lexdb.db.tables.documents import runs, tags
from lexdb.db.tables.gaps import gaps
from lexdb.db.tables.jobs import jobs
from lexdb.services.documents.gaps import gap_rows
from lexdb.services.documents.ignored_words import ignored_in
from lexdb.services.documents.labels import LabelKey, label_ids, label_key
from lexdb.services.documents.reader import read_passages
from lexdb.services.jobs.items import Step
from lexdb.services.jobs.queue import Claim, Unit
from lexdb.services.learning.lessons import job_lessons
from lexdb.services.tagging.tagger import Tagger, get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import Sense, Tag

PASSAGES_PER_STEP = 2


class Tagged(NamedTuple):
    tags: list[Tag]
    untagged: list[Tag]
    words: int


def plan_steps(item_id: int, lengths: Sequence[int]) -> list[Step]:
    """The steps that tag a document whose passages have these lengths."""
    steps = []
    for first in range(0, len(lengths), PASSAGES_PER_STEP):
        chosen = lengths[first : first + PASSAGES_PER_STEP]
        steps.append(Step(item_id, "tag", sum(chosen), {"first": first, "stop": first + len(chosen)}))
    return steps


def job_tagger(workspace: Workspace, claim: Claim) -> Tagger:
    job = claim.job_parameters
    return get_tagger(workspace, job["method"], lang=job["language"], options=job["options"])


class Tagging:
    def __init__(self, workspace: Workspace, claim: Claim) -> None:
        self._workspace = workspace
        self._job_id = claim.job_id
        self._tagger = job_tagger(workspace, claim)
        collection = claim.job_parameters["collection"]
        self._lessons = job_lessons(workspace, self._tagger.lexicon, collection, claim.job_id)
        self._ignored = ignored_in(workspace, collection)

    def compute(self, unit: Unit) -> Tagged:
        assert unit.document_id is not None
        with self._workspace.database.read() as connection:
            passages = list(read_passages(connection, unit.document_id, **unit.parameters))
        teacher = self._lessons.teacher(unit.document_id)
        read = self._tagger.read_passages(passages, teachers=[teacher] * len(passages))
        return Tagged(
            [tag for each in read for tag in each.tags if not self._ignored.covers(tag)],
            # An ignored word keeps its gaps, so that an undo brings it back to the queue.
            [gap for each in read for gap in each.untagged],
            sum(len(passage.text.split()) for passage in passages),
        )

    def store(self, connection: Connection, results: Sequence[tuple[Unit, Tagged]]) -> None:
        labels = label_ids(connection, (sense for _, found in results for sense in _senses(found.tags)))
        rows = (_row(unit, tag, labels) for unit, found in results for tag in found.tags)
        insert_rows(connection, tags, rows)
        rows = (row for unit, found in results for row in gap_rows(unit.run_id, found.untagged, found.tags))
        insert_rows(connection, gaps, rows)
        connection.execute(
            update(runs).where(runs.c.id == bindparam("run")).values(tags=runs.c.tags + bindparam("more")),
            [{"run": unit.run_id, "more": len(found.tags)} for unit, found in results],
        )
        words = sum(found.words for _, found in results)
        connection.execute(update(jobs).where(jobs.c.id == self._job_id).values(words=jobs.c.words + words))


def _senses(found: Sequence[Tag]) -> Iterator[Sense]:
    for tag in found:
        yield tag.sense
        for other in tag.alternatives:
            yield other.sense


def _row(unit: Unit, tag: Tag, labels: Mapping[LabelKey, int]) -> tuple[Any, ...]:
    return (
        unit.run_id,
        tag.start,
        tag.end - tag.start,
        tag.sentence,
        labels[label_key(tag.sense)],
        BASES.index(tag.basis),
        None if tag.confidence is None else round(tag.confidence * 1000),
        pack_scores((labels[label_key(other.sense)], other.score) for other in tag.alternatives) or None,
        pack_spans(tag.parts) if tag.parts else None,
    )

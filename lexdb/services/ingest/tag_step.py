"""The step that tags a range of passages and stores the tags under the document's unfinished run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from lexdb.db.bulk import insert_rows
from lexdb.db.packing import BASES, pack_scores, pack_spans
from lexdb.db.tables.documents import passages, runs, tags
from lexdb.db.tables.gaps import gaps
from lexdb.db.tables.jobs import jobs
from lexdb.services.documents.gaps import gap_rows
from lexdb.services.documents.ignored_words import ignored_in
from lexdb.services.documents.labels import label_ids, label_key
from lexdb.services.documents.reader import passage_of_row
from lexdb.services.jobs.items import Step
from lexdb.services.jobs.queue import Claim, Unit
from lexdb.services.learning.lessons import job_lessons
from lexdb.services.tagging.tagger import Tagger, get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import Passage, Tag

PASSAGES_PER_STEP = 2


@dataclass
class Tagged:
    tags: list[Tag] = field(default_factory=list)
    untagged: list[Tag] = field(default_factory=list)
    words: int = 0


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
        self._units = claim.units
        self._tagger = job_tagger(workspace, claim)
        collection = claim.job_parameters["collection"]
        self._lessons = job_lessons(workspace, self._tagger.lexicon, collection, claim.job_id)
        self._ignored = ignored_in(workspace, collection)

    def compute(self, unit: Unit) -> Tagged:
        return self._tagged[unit.id]

    def store(self, connection: Connection, results: Sequence[tuple[Unit, Tagged]]) -> None:
        labels = _labels(connection, [tag for _, found in results for tag in found.tags])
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

    @cached_property
    def _tagged(self) -> dict[int, Tagged]:
        """The whole claim at once, which is far quicker for short documents."""
        with self._workspace.database.read() as connection:
            found = _passages(connection, self._units)
        teachers = [self._lessons.teacher(document_id) for _, document_id, _ in found]
        read = self._tagger.read_passages([passage for *_, passage in found], teachers=teachers)
        results = {unit.id: Tagged() for unit in self._units}
        for (unit_id, _, passage), (its_tags, untagged) in zip(found, read, strict=True):
            result = results[unit_id]
            result.tags += filterfalse(self._ignored.covers, its_tags)
            # An ignored word keeps its gaps, so that an undo brings it back to the queue.
            result.untagged += untagged
            result.words += len(passage.text.split())
        return results


def _passages(connection: Connection, units: Sequence[Unit]) -> list[tuple[int, int, Passage]]:
    """In order, each after the ids of its unit and its document."""
    unit_of = {
        (unit.document_id, number): unit.id
        for unit in units
        for number in range(unit.parameters["first"], unit.parameters["stop"])
    }
    document_ids, numbers = map(set, zip(*unit_of, strict=True))
    query = select(passages).where(passages.c.document_id.in_(document_ids), passages.c.number.in_(numbers))
    return [
        (unit_id, row.document_id, passage_of_row(row))
        for row in connection.execute(query.order_by(passages.c.document_id, passages.c.number))
        if (unit_id := unit_of.get((row.document_id, row.number)))
    ]


def _labels(connection: Connection, found: Sequence[Tag]) -> dict[int, int]:
    """By the id of the sense's object, which all its uses share and which is quick to look up."""
    senses = {id(tag.sense): tag.sense for tag in found}
    senses |= {id(other.sense): other.sense for tag in found for other in tag.alternatives}
    labels = label_ids(connection, senses.values())
    return {id_: labels[label_key(sense)] for id_, sense in senses.items()}


def _row(unit: Unit, tag: Tag, labels: Mapping[int, int]) -> tuple[Any, ...]:
    return (
        unit.run_id,
        tag.start,
        tag.end - tag.start,
        tag.sentence,
        labels[id(tag.sense)],
        BASES.index(tag.basis),
        None if tag.confidence is None else round(tag.confidence * 1000),
        pack_scores([(labels[id(other.sense)], other.score) for other in tag.alternatives]) or None,
        pack_spans(tag.parts) if tag.parts else None,
    )

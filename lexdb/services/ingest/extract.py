"""The first step for a document: get its text, unless it has one, and plan a run over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update

from lexdb.db.bulk import insert_rows
from lexdb.db.packing import pack_classes, pack_spans
from lexdb.db.portable import now
from lexdb.db.tables.documents import documents, originals, origins, passages, runs
from lexdb.db.tables.jobs import job_items
from lexdb.formats.documents.read import read_passages
from lexdb.formats.documents.records import Source
from lexdb.services.ingest.recognise import StoredScans, UnrecognisedError, plan_pages, record_pages
from lexdb.services.ingest.tag_step import job_tagger, plan_steps
from lexdb.services.jobs.items import add_steps
from lexdb.services.jobs.queue import Claim, Unit
from lexdb.services.workspace import Workspace
from lexdb.types import Passage

_ORIGINALS = (
    select(documents.c.id, documents.c.name, originals.c.content, documents.c.metadata, origins.c.text_column)
    .join_from(originals, documents)
    .outerjoin(origins)
    .where(documents.c.passages.is_(None))
)
_LENGTHS = (
    select(func.length(passages.c.text))
    .where(passages.c.document_id == bindparam("document"))
    .order_by(passages.c.number)
)


@dataclass(frozen=True)
class Extracted:
    new_passages: Sequence[Passage]  # none for a document that has its text already
    lengths: Sequence[int]  # of all its passages
    recognised: Sequence[int] = ()  # the pages that were read from their pictures
    unrecognised: Sequence[int] = ()  # pages that must be, before this step is taken again


class Extraction:
    def __init__(self, workspace: Workspace, claim: Claim) -> None:
        self._workspace = workspace
        self._job_id = claim.job_id
        self._documents = [unit.document_id for unit in claim.units]
        tagger = job_tagger(workspace, claim)
        self._lexicon = tagger.lexicon
        self._run = {
            "method": tagger.method,
            "options": tagger.options,
            "versions": tagger.versions,
            "tags": 0,
        }

    def compute(self, unit: Unit) -> Extracted:
        assert unit.document_id is not None
        if (source := self._sources.get(unit.document_id)) is None:
            with self._workspace.database.read() as connection:
                return Extracted((), connection.scalars(_LENGTHS, {"document": unit.document_id}).all())
        scans = StoredScans(self._workspace, unit.document_id)
        try:
            found = list(read_passages(source, self._lexicon, scans))
        except UnrecognisedError as error:
            return Extracted((), (), unrecognised=error.pages)
        return Extracted(found, [len(passage.text) for passage in found], scans.used)

    def store(self, connection: Connection, results: Sequence[tuple[Unit, Extracted]]) -> None:
        for unit, result in results:
            if result.unrecognised:
                plan_pages(connection, self._job_id, unit, result.unrecognised)
            elif result.recognised:
                record_pages(connection, self._job_id, unit, result.recognised)
        if results := [(unit, result) for unit, result in results if not result.unrecognised]:
            self._store_texts(connection, results)

    @cached_property
    def _sources(self) -> dict[int, Source]:
        """Those of the claim's documents that have no text yet. It has one file, or many small ones."""
        with self._workspace.database.read() as connection:
            rows = connection.execute(_ORIGINALS.where(documents.c.id.in_(self._documents)))
            return {id_: Source(*original) for id_, *original in rows}

    def _store_texts(self, connection: Connection, results: Sequence[tuple[Unit, Extracted]]) -> None:
        rows = (
            _passage_row(unit, number, passage)
            for unit, result in results
            for number, passage in enumerate(result.new_passages)
        )
        insert_rows(connection, passages, rows)
        connection.execute(
            update(documents).where(documents.c.id == bindparam("document")).values(state="running"),
            [
                {
                    "document": unit.document_id,
                    "characters": sum(found.lengths),
                    "passages": len(found.lengths),
                }
                for unit, found in results
            ],
        )
        self._start_runs(connection, [unit for unit, _ in results])
        steps = [step for unit, found in results for step in plan_steps(unit.item_id, found.lengths)]
        add_steps(connection, self._job_id, steps)

    def _start_runs(self, connection: Connection, units: Sequence[Unit]) -> None:
        statement = insert(runs).values(created_at=now(connection)).returning(runs.c.document_id, runs.c.id)
        rows = [{"document_id": unit.document_id, **self._run} for unit in units]
        run_of: dict[int | None, int] = dict(connection.execute(statement, rows).all())
        connection.execute(
            update(job_items).where(job_items.c.id == bindparam("item")),
            [{"item": unit.item_id, "run_id": run_of[unit.document_id]} for unit in units],
        )


def _passage_row(unit: Unit, number: int, passage: Passage) -> tuple[Any, ...]:
    sentences = pack_spans(passage.sentences)
    tokens = None if passage.tokens is None else pack_spans(passage.tokens)
    classes = pack_classes(passage.classes) if passage.classes else None
    place = unit.document_id, number, passage.start, passage.first_sentence
    return *place, sentences, tokens, passage.text, classes

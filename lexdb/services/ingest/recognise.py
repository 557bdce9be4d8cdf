"""The step that recognises one scanned page. After a document's last, its text is extracted again."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, exists, insert, select, update

from lexdb.db.tables.documents import documents, originals, scanned_pages
from lexdb.db.tables.jobs import jobs, work
from lexdb.formats.documents.pdf.lines import Line, Page
from lexdb.formats.documents.pdf.scans import recognise
from lexdb.services.jobs.items import Step, add_steps
from lexdb.services.jobs.queue import BATCH_WEIGHT, Claim, Unit
from lexdb.services.workspace import Workspace


class UnrecognisedError(Exception):
    def __init__(self, pages: Sequence[int]) -> None:
        self.pages = pages


class StoredScans:
    """Gives the PDF reader the pages that workers have recognised, or stops it if some are still to do."""

    def __init__(self, workspace: Workspace, document_id: int) -> None:
        self._workspace, self._document_id = workspace, document_id
        self.used: Sequence[int] = ()

    def __call__(self, content: bytes, indexes: Sequence[int]) -> dict[int, Page]:
        query = select(*scanned_pages.c["number", "content"]).where(
            scanned_pages.c.document_id == self._document_id
        )
        with self._workspace.database.read() as connection:
            stored: dict[int, Any] = dict(connection.execute(query).all())
        if missing := [index for index in indexes if index not in stored]:
            raise UnrecognisedError(missing)
        pages = {
            index: Page([Line(*line) for line in stored[index][0]], stored[index][1]) for index in indexes
        }
        self.used = indexes
        return pages


def plan_pages(connection: Connection, job_id: int, unit: Unit, pages: Sequence[int]) -> None:
    connection.execute(update(documents).where(documents.c.id == unit.document_id).values(state="running"))
    # A page fills a claim, so that workers share a book and an urgent job is soon noticed.
    add_steps(
        connection, job_id, [Step(unit.item_id, "recognise", BATCH_WEIGHT, {"page": page}) for page in pages]
    )
    _report(connection, job_id, "Recognising scanned pages")


def record_pages(connection: Connection, job_id: int, unit: Unit, pages: Sequence[int]) -> None:
    numbers = [index + 1 for index in pages]
    connection.execute(
        update(documents).where(documents.c.id == unit.document_id).values(recognised_pages=numbers)
    )
    connection.execute(delete(scanned_pages).where(scanned_pages.c.document_id == unit.document_id))
    _report(connection, job_id, None)


class Recognition:
    def __init__(self, workspace: Workspace, claim: Claim) -> None:
        self._workspace = workspace
        self._job_id = claim.job_id

    def compute(self, unit: Unit) -> Page:
        with self._workspace.database.read() as connection:
            content = connection.scalar(
                select(originals.c.content).where(originals.c.document_id == unit.document_id)
            )
        # If the document has been deleted meanwhile, the result is dropped.
        return recognise(content, unit.parameters["page"]) if content else Page([], 0)

    def store(self, connection: Connection, results: Sequence[tuple[Unit, Page]]) -> None:
        for unit, page in results:
            number = unit.parameters["page"]
            connection.execute(
                insert(scanned_pages).values(document_id=unit.document_id, number=number, content=page)
            )
            _report(connection, self._job_id, f"Recognised scanned page {number + 1:,}")
        # The fence has locked the item and retired these steps, so just one worker finds none left.
        for item_id, document_id in {(unit.item_id, unit.document_id) for unit, _ in results}:
            if not connection.scalar(select(exists().where(work.c.item_id == item_id))):
                size = connection.execute(
                    select(documents.c.size).where(documents.c.id == document_id)
                ).scalar_one()
                add_steps(connection, self._job_id, [Step(item_id, "extract", size)])


def _report(connection: Connection, job_id: int, activity: str | None) -> None:
    connection.execute(update(jobs).where(jobs.c.id == job_id).values(activity=activity))

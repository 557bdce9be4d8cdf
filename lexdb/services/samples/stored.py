"""Finding, closing and deleting samples. Wherever an account is None, the caller runs the installation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from lexdb.db.portable import equals, now, snapshot
from lexdb.db.tables.accounts import accounts
from lexdb.db.tables.documents import collections
from lexdb.db.tables.samples import sample_annotators, sample_answers, sample_items, samples
from lexdb.errors import ConflictError, NotFoundError
from lexdb.services.accounts.roles import Account
from lexdb.services.documents.collections import get_collection
from lexdb.services.paging import PAGE_SIZE, Page, newest_first
from lexdb.services.workspace import Workspace


class Annotator(NamedTuple):
    id: int
    account_id: int | None  # None once the account is removed
    name: str
    answered: int


@dataclass(frozen=True)
class Sample:
    id: int
    name: str
    collection: str | None
    search: str
    seed: int
    strata: str | None
    equal: bool
    population: int | None
    drawn: int
    size: int  # less than `drawn` once documents are deleted
    hide_suggestion: bool
    lead_id: int | None
    lead: str | None
    created_at: float
    closed_at: float | None
    annotators: Sequence[Annotator]

    @property
    def is_blind(self) -> bool:
        """Whether its annotators are still at work."""
        return bool(self.annotators) and self.closed_at is None

    @property
    def hides_suggestion(self) -> bool:
        return self.hide_suggestion and self.is_blind

    @property
    def source(self) -> str:
        """A search by sense would give the suggestion away."""
        place = f"“{self.collection}”" if self.collection else "all collections"
        return f"{place} ({self.search})" if self.search and not self.hides_suggestion else place

    def as_json(self) -> dict[str, Any]:
        record = {name: value for name, value in vars(self).items() if name != "lead_id"}
        progress = [{"name": each.name, "answered": each.answered} for each in self.annotators]
        return record | {"search": "" if self.hides_suggestion else self.search, "annotators": progress}

    def annotator(self, account: Account | None) -> Annotator | None:
        return next((each for each in self.annotators if account and each.account_id == account.id), None)

    def is_led_by(self, account: Account | None) -> bool:
        """No mere annotator leads, or they could close the sample to read the others' answers."""
        if account is None or account.has_role("admin"):
            return True
        is_leaderless = self.lead_id is None and not self.annotator(account)
        return account.has_role("editor") and (account.id == self.lead_id or is_leaderless)


_QUERY = select(
    *(column for column in samples.c if column.name != "collection_id"),
    collections.c.name.label("collection"),
    accounts.c.name.label("lead"),
    select(func.count()).where(sample_items.c.sample_id == samples.c.id).scalar_subquery().label("size"),
).select_from(samples.outerjoin(collections).outerjoin(accounts))
_ANNOTATORS = select(
    *sample_annotators.c["id", "account_id", "name"],
    select(func.count()).where(sample_answers.c.annotator_id == sample_annotators.c.id).scalar_subquery(),
).order_by(sample_annotators.c.id)


def list_samples(
    workspace: Workspace, *, collection: str | None = None, cursor: int | None = None, limit: int = PAGE_SIZE
) -> Page[Sample]:
    query = _QUERY
    if collection:
        query = query.where(samples.c.collection_id == get_collection(workspace, collection).id)
    with snapshot(workspace.database) as connection:
        return newest_first(
            connection, query, samples.c.id, lambda row: _sample(connection, row), cursor, limit
        )


def is_annotating(workspace: Workspace, account: Account) -> bool:
    query = select(samples.c.id).join_from(samples, sample_annotators).where(samples.c.closed_at.is_(None))
    with workspace.database.read() as connection:
        return bool(connection.scalar(query.where(sample_annotators.c.account_id == account.id).limit(1)))


def read_sample(connection: Connection, sample_id: int) -> Sample:
    row = connection.execute(_QUERY.where(equals(samples.c.id, sample_id))).first()
    if row is None:
        raise NotFoundError(f"There is no sample {sample_id}. It may have been deleted.")
    return _sample(connection, row)


def lock_sample(connection: Connection, sample_id: int) -> Sample:
    """Make changes take turns, so that each answer is wholly before or after the closing."""
    connection.execute(select(samples.c.id).where(equals(samples.c.id, sample_id)).with_for_update())
    return read_sample(connection, sample_id)


def close_sample(workspace: Workspace, sample_id: int, account: Account | None) -> Sample:
    """End the annotation for good, and show everyone the answers."""
    with workspace.database.write() as connection:
        sample = _led(connection, sample_id, account, "close")
        if not sample.annotators:
            raise ConflictError(f"{sample.name} has no annotators, so it needs no closing. Check its items.")
        still_open = (samples.c.id == sample.id) & samples.c.closed_at.is_(None)
        connection.execute(update(samples).where(still_open).values(closed_at=now(connection)))
        return read_sample(connection, sample.id)


def delete_sample(workspace: Workspace, sample_id: int, account: Account | None) -> Sample:
    """Its answers go with it. The corrections that it led to stay."""
    with workspace.database.write() as connection:
        sample = _led(connection, sample_id, account, "delete")
        connection.execute(delete(samples).where(samples.c.id == sample.id))
        return sample


def _led(connection: Connection, sample_id: int, account: Account | None, action: str) -> Sample:
    sample = lock_sample(connection, sample_id)
    if not sample.is_led_by(account):
        who = f"{sample.lead} or an admin" if sample.lead else "an admin"
        raise ConflictError(f"Only its lead can {action} {sample.name}. Ask {who}.")
    return sample


def _sample(connection: Connection, row: Any) -> Sample:
    found = connection.execute(_ANNOTATORS.where(sample_annotators.c.sample_id == row.id))
    more = {"name": row.name or f"Sample {row.id}", "annotators": list(map(Annotator._make, found))}
    return Sample(**{**row._mapping, **more})

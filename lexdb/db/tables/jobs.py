"""The queue. A job has items, such as documents; an item is done when all its work rows are."""

from sqlalchemy import JSON, BigInteger, Column, Float, ForeignKey, Index, Integer, LargeBinary, Table, Text

from lexdb.db.tables.base import metadata, owner

jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("state", Text, nullable=False),  # queued, running, done, failed or cancelled
    Column("priority", Integer, nullable=False),  # the lowest goes first
    Column("parameters", JSON, nullable=False),
    Column("result", JSON, nullable=False),
    Column("total", Integer, nullable=False),  # counted in items, like `done` and `failed`
    Column("done", Integer, nullable=False),
    Column("failed", Integer, nullable=False),
    Column("created_at", Float, nullable=False),
    Column("started_at", Float),
    Column("finished_at", Float),
    Column("words", BigInteger, nullable=False, server_default="0"),  # tagged so far
    Column("activity", Text),  # what a task last said it was doing, and how far it was with that
    Column("share", Float),
    sqlite_autoincrement=True,
)

job_items = Table(
    "job_items",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("job_id", "jobs"),
    Column("name", Text, nullable=False),
    Column("size", Integer, nullable=False),  # its share of the job's progress
    Column("document_id", Integer, ForeignKey("documents.id", ondelete="SET NULL"), index=True),
    Column("run_id", Integer),  # the run being built, which becomes current when the item is done
    Column("state", Text, nullable=False),  # open, done, failed or cancelled
    Column("failure", Text),
    Column("steps", Integer, nullable=False),  # work rows made so far
    Column("steps_done", Integer, nullable=False),
    Index(None, "job_id", "state", "id"),
    sqlite_autoincrement=True,
)

# What a task was given to read. The rows go when it succeeds, and pass to the new job when it is retried.
job_files = Table(
    "job_files",
    metadata,
    owner("job_id", "jobs", primary_key=True),
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# Only unfinished work: a row is deleted in the transaction that stores its result.
work = Table(
    "work",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("item_id", "job_items", index=True),
    Column("job_id", Integer, nullable=False),  # copied from the item and its job, like `priority`
    Column("priority", Integer, nullable=False),
    Column("kind", Text, nullable=False),  # a key of lexdb.workers.work.KINDS
    Column("parameters", JSON, nullable=False),
    Column("weight", Integer, nullable=False),  # about the characters to process
    Column("state", Text, nullable=False),  # queued or running
    Column("attempt", Integer, nullable=False),  # raised by each claim: the fence
    Column("failures", Integer, nullable=False),  # attempts that ended badly
    Column("worker", Text),
    Column("leased_until", Float),
    Index(None, "state", "priority", "item_id", "id"),
    sqlite_autoincrement=True,
)

workers = Table(
    "workers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("started_at", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
)

"""What a collection's name stands for. Loaded corpora and users' collections share one set of names."""

from typing import Any

from sqlalchemy import Connection, Select, select

from lexdb.db.tables.documents import collections
from lexdb.errors import InputError, NotFoundError

CORPUS_PREFIX = "corpus:"
MAX_NAME_LENGTH = 200

IS_CORPUS = collections.c.resource_id.is_not(None)


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.replace("\u200c", "").isprintable():
        raise InputError(f"A collection's name must be 1 to {MAX_NAME_LENGTH} printable characters.")
    return name


def find_named(connection: Connection, query: Select[*tuple[Any, ...]], name: str) -> Any:
    """The row of a query over collections that has this very name, or None."""
    return connection.execute(query.where(collections.c.name == checked_name(name))).first()


def get_named(connection: Connection, query: Select[*tuple[Any, ...]], name: str) -> Any:
    """A corpus also answers to its name without the prefix, unless a user's collection has that name."""
    if row := find_named(connection, query, name):
        return row
    for corpus in connection.execute(query.where(IS_CORPUS).order_by(collections.c.id)).all():
        if corpus.name.lower() == CORPUS_PREFIX + name.strip().lower().removeprefix(CORPUS_PREFIX):
            return corpus
    if name.strip().lower().removeprefix(CORPUS_PREFIX) == "semcor":
        raise NotFoundError("SemCor is not loaded yet. Run `lexdb setup`, or wait for it to finish.")
    newest = select(collections.c.name).where(~IS_CORPUS).order_by(collections.c.id.desc()).limit(10)
    known = ", ".join(map(repr, connection.scalars(newest)))
    remedy = f"The newest are {known}." if known else "Submit a file to make one."
    raise NotFoundError(f"No collection is named {name!r}. {remedy}")

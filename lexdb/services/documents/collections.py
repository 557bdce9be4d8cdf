"""Named collections of documents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from sqlalchemy import Connection, func, select

from lexdb.db.portable import insert_new, now
from lexdb.db.tables.documents import collections, documents, runs
from lexdb.errors import ConflictError, InputError
from lexdb.services.paging import PAGE_SIZE, Page, newest_first
from lexdb.services.resources.catalogue import want
from lexdb.services.resources.collection_names import CORPUS_PREFIX, IS_CORPUS, find_named, get_named
from lexdb.services.workspace import Workspace

DEFAULT_COLLECTION = "default"
GOLD_METHOD = "gold"  # what the runs of a loaded corpus give as their method


@dataclass(frozen=True)
class Collection:
    id: int
    name: str
    language: str
    created_at: float
    documents: int
    read_only: bool  # a loaded corpus


class _MaybeReadOnly(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def read_only(self) -> bool: ...


@dataclass(frozen=True)
class Contents:
    states: Mapping[str, int]  # how many documents are in each state
    methods: Mapping[str, int]  # how many have their tags from each method
    tags: int


_QUERY = select(
    *collections.c["id", "name", "language", "created_at"],
    IS_CORPUS.label("read_only"),
    select(func.count())
    .where(documents.c.collection_id == collections.c.id)
    .scalar_subquery()
    .label("documents"),
)


def list_collections(
    workspace: Workspace, *, cursor: int | None = None, limit: int = PAGE_SIZE
) -> Page[Collection]:
    """Users' own collections."""
    with workspace.database.read() as connection:
        own = _QUERY.where(~IS_CORPUS)
        return newest_first(connection, own, collections.c.id, _collection, cursor, limit)


def list_corpora(workspace: Workspace) -> list[Collection]:
    """The read-only collections that hold the loaded tagged corpora."""
    with workspace.database.read() as connection:
        return list(map(_collection, connection.execute(_QUERY.where(IS_CORPUS).order_by(collections.c.id))))


def find_collection(workspace: Workspace, name: str) -> Collection | None:
    with workspace.database.read() as connection:
        row = find_named(connection, _QUERY, name)
    return _collection(row) if row else None


def get_collection(workspace: Workspace, name: str) -> Collection:
    if name.strip().lower().removeprefix(CORPUS_PREFIX) == "semcor":
        want(workspace, "semcor")
    with workspace.database.read() as connection:
        return _collection(get_named(connection, _QUERY, name))


def get_contents(workspace: Workspace, collection: Collection) -> Contents:
    query = (
        select(documents.c.state, runs.c.method, func.count(), func.coalesce(func.sum(runs.c.tags), 0))
        .outerjoin_from(documents, runs, runs.c.id == documents.c.run_id)
        .where(documents.c.collection_id == collection.id)
        .group_by(documents.c.state, runs.c.method)
    )
    states: Counter[str] = Counter()
    methods: Counter[str] = Counter()
    with workspace.database.read() as connection:
        groups = connection.execute(query).all()
    for state, method, count, _ in groups:
        states[state] += count
        if method:
            methods[method] += count
    return Contents(dict(states.most_common()), dict(methods.most_common()), sum(row[-1] for row in groups))


def check_writable(item: _MaybeReadOnly) -> None:
    """Refuse to change a loaded corpus, or one of its documents."""
    if item.read_only:
        raise ConflictError(f"{item.name} is read-only, as loaded corpora are. Work on an uploaded copy.")


def ensure_collection(connection: Connection, name: str, language: str) -> int:
    if name.lower().startswith(CORPUS_PREFIX):
        raise InputError(
            f"Names that begin with {CORPUS_PREFIX!r} are for loaded corpora. Choose another.", "collection"
        )
    *folders, last = parts = name.split("/")
    is_unreachable = {"", ".", ".."} & set(parts) or (folders and last in ("export", "retag"))
    if is_unreachable and not find_named(connection, select(collections.c.id), name):
        raise InputError(
            f"{name!r} cannot be told apart in a web address. Choose another name.", "collection"
        )
    values = {"name": name, "language": language, "created_at": now(connection)}
    connection.execute(insert_new(connection, collections).values(values))
    return int(connection.execute(select(collections.c.id).where(collections.c.name == name)).scalar_one())


def lock_collection(connection: Connection, collection_id: int) -> None:
    """Make users' changes to one collection take turns. Workers do not wait for this lock."""
    query = select(collections.c.id).where(collections.c.id == collection_id)
    connection.execute(query.with_for_update(key_share=True))


def _collection(row: Any) -> Collection:
    return Collection(**row._mapping)

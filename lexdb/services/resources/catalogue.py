"""What is loaded, and the one way to load more."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select, update

from lexdb.db.tables.resources import resources
from lexdb.errors import ConflictError, NotFoundError, NotReadyError
from lexdb.services.workspace import Workspace

# The name and version of each default resource, in the order of loading.
DEFAULTS = {
    "wordnet": "3.0",
    "roget": "1911",
    "semcor": "3.0",
    "comtrans-en-fr": "sample",
    "comtrans-de-en": "sample",
}
LANGUAGE_PART = "omw-"  # before a language's code, this names it to `Workspace.supply`


@dataclass(frozen=True, kw_only=True)
class ResourceInfo:
    kind: str
    name: str
    version: str
    title: str
    language: str
    licence: str
    credit: str
    checksum: str


@dataclass(frozen=True, kw_only=True)
class Resource(ResourceInfo):
    id: int  # new at every load, so it also tells when something read earlier is stale
    counts: dict[str, int]
    loaded_at: float

    @property
    def selector(self) -> str:
        return f"{self.name}:{self.version}"

    @property
    def is_default(self) -> bool:
        """Whether it is part of every installation."""
        return DEFAULTS.get(self.name) == self.version


@dataclass(frozen=True)
class Load:
    """A load in progress: insert rows that hang from `resource_id`, and fill in `counts`."""

    connection: Connection
    resource_id: int
    counts: dict[str, int] = field(default_factory=dict)


def list_resources(workspace: Workspace, kind: str | None = None) -> list[Resource]:
    """In the order of loading."""
    query = select(resources).order_by(resources.c.id)
    if kind:
        query = query.where(resources.c.kind == kind)
    with workspace.database.read() as connection:
        return [Resource(**row) for row in connection.execute(query).mappings()]


def missing_parts(workspace: Workspace) -> list[str]:
    with workspace.database.read() as connection:
        loaded = {
            (name, version)
            for name, version in connection.execute(select(resources.c.name, resources.c.version))
        }
    return [name for name, version in DEFAULTS.items() if (name, version) not in loaded]


def require(workspace: Workspace, name: str) -> None:
    """If this names a default resource that is not loaded yet, have it loaded now. WordNet comes first."""
    if name in DEFAULTS and name != "wordnet" and name in missing_parts(workspace):
        workspace.supply(name)


def want(workspace: Workspace, *names: str) -> None:
    """As `require`, for a caller that can do without them."""
    for name in names:
        with suppress(NotReadyError):
            require(workspace, name)


def get_resource(workspace: Workspace, kind: str, name: str) -> Resource:
    """The version that was loaded last."""
    require(workspace, name)
    for resource in reversed(list_resources(workspace, kind)):
        if resource.name == name:
            return resource
    raise NotFoundError(f"No {kind} resource is named {name!r}. Run `lexdb setup` or `lexdb load {kind}`.")


@contextmanager
def replace_resource(workspace: Workspace, info: ResourceInfo) -> Iterator[Load]:
    """Replace the resource of this name and version in one transaction. A failure keeps the old one."""
    same = (resources.c.name == info.name) & (resources.c.version == info.version)
    with workspace.database.write() as connection:
        if not workspace.database.is_sqlite:
            # Loaders number their own rows, so one runs at a time. Readers are not held up.
            connection.exec_driver_sql("LOCK TABLE resources IN SHARE ROW EXCLUSIVE MODE")
            # Foreign key checks keep their first plan: a scan of a table that was empty turns quadratic.
            connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
            connection.exec_driver_sql("DISCARD PLANS")
        other = connection.scalar(select(resources.c.title).where(same, resources.c.kind != info.kind))
        if other:
            raise ConflictError(f"The name {info.name!r} belongs to {other}. Choose another with --name.")
        replaced = connection.scalar(delete(resources).where(same).returning(resources.c.checksum))
        row = insert(resources).values(**asdict(info), counts={}, loaded_at=time.time())
        load = Load(connection, connection.execute(row.returning(resources.c.id)).scalar_one())
        yield load
        connection.execute(update(resources).where(same).values(counts=load.counts))
    _forget_models(workspace, replaced)
    if not workspace.database.is_sqlite:
        # Until autovacuum comes round, the planner would take the new tables for empty.
        with workspace.database.write() as connection:
            connection.exec_driver_sql("ANALYZE (SKIP_LOCKED)")


def removable_resource(workspace: Workspace, selector: str) -> Resource:
    """The resource that NAME or NAME:VERSION stands for, if it may be removed."""
    wanted = selector.strip().lower()
    found = [
        each for each in list_resources(workspace) if wanted in (each.name.lower(), each.selector.lower())
    ]
    if not found:
        raise NotFoundError(f"No resource is named {selector[:60]!r}. See `lexdb resources`.")
    if len(found) > 1:
        choices = ", ".join(each.selector for each in found)
        raise ConflictError(f"Several versions have that name. Give one of {choices}.")
    if found[0].is_default:
        raise ConflictError(f"lexdb needs {found[0].title}, so it can be loaded again but not removed.")
    return found[0]


def remove_resource(workspace: Workspace, selector: str) -> Resource:
    """Documents, tags and corrections stay, as none of them refers to a resource's rows."""
    resource = removable_resource(workspace, selector)
    with workspace.database.write() as connection:
        connection.execute(delete(resources).where(resources.c.id == resource.id))
    _forget_models(workspace, resource.checksum)
    return resource


def _forget_models(workspace: Workspace, checksum: str | None) -> None:
    """Unless the same content is still loaded."""
    if checksum and all(each.checksum != checksum for each in list_resources(workspace)):
        from lexdb.services.resources.models import forget_models  # slow to import

        forget_models(workspace, checksum)


def own_resource(kind: str, name: str, language: str, files: Iterable[Path]) -> ResourceInfo:
    """Describes a user's own files, which say nothing about themselves."""
    return ResourceInfo(
        kind=kind,
        name=name,
        version="1",
        title=name,
        language=language,
        licence="Not stated",
        credit="",
        checksum=checksum(files),
    )


def checksum(paths: Iterable[Path]) -> str:
    """SHA-256 of the files' contents, one after another."""
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()

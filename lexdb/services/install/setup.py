"""Setting up: first what tagging needs, and the rest when needed. Checking for it imports no loader."""

import pkgutil
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from sqlalchemy import column, inspect, select, table

from lexdb.errors import LexdbError, NotReadyError
from lexdb.migrations import versions
from lexdb.services.install.progress_bars import terminal_progress
from lexdb.services.install.setup_record import SetupStatus, read_status, recording
from lexdb.services.resources.catalogue import LANGUAGE_PART, list_resources, missing_parts
from lexdb.services.workspace import Workspace
from lexdb.types import Progress, no_progress

_SECONDS_BETWEEN_TRIES = 60


def open_workspace() -> Workspace:
    """The installation that the environment names, ready to tag. Loads show on standard error."""
    workspace = Workspace()
    if not is_ready(workspace):
        print("Setting up lexdb. This happens once, and resumes if it is interrupted.", file=sys.stderr)
        with terminal_progress() as progress:
            set_up_tagging(workspace, progress)
    load_when_needed(workspace, terminal_progress)
    return workspace


def set_up_tagging(workspace: Workspace, progress: Progress = no_progress) -> None:
    """Migrate, and load WordNet. Like all set-up, it is safe to repeat, interrupt or run twice at once."""
    if not is_ready(workspace):
        _load(workspace, "wordnet", progress)


def set_up(workspace: Workspace, progress: Progress = no_progress) -> None:
    """Load every default resource that can be had, and then raise for any that could not."""
    set_up_tagging(workspace, progress)
    if not (parts := missing_parts(workspace)):
        return
    from lexdb.services.install.defaults import build_indexes

    causes = []
    for part in parts:
        try:
            _load(workspace, part, progress)
        except LexdbError as error:
            causes.append(str(error))
    build_indexes(workspace, progress)
    if causes:
        raise NotReadyError(" ".join(dict.fromkeys(causes)))


def load_when_needed(workspace: Workspace, showing: Callable[[], AbstractContextManager[Progress]]) -> None:
    def supply(part: str) -> None:
        failed_at, cause = failed_loads(workspace).get(part, (0.0, ""))
        if time.time() - failed_at < _SECONDS_BETWEEN_TRIES:
            raise NotReadyError(cause)
        with showing() as progress:
            _load(workspace, part, progress)

    workspace.supply = supply


def failed_loads(workspace: Workspace) -> dict[str, tuple[float, str]]:
    """When and why this process last failed to load each default resource."""
    return workspace.keep("failed loads", None, dict)


def migrate(workspace: Workspace, progress: Progress = no_progress) -> None:
    if not _is_migrated(workspace):
        from lexdb.db.migrate import upgrade

        progress("Preparing the database", 0, None)
        upgrade(workspace.database)


def is_ready(workspace: Workspace) -> bool:
    """Whether it can tag. False too while the database cannot be reached."""
    try:
        return _is_migrated(workspace) and "wordnet" not in missing_parts(workspace)
    except NotReadyError:
        return False


def setup_status(workspace: Workspace) -> SetupStatus:
    """How far set-up has come, in whichever process that shares this home it runs."""
    return SetupStatus("ready") if is_ready(workspace) else read_status(workspace.settings.home)


def _load(workspace: Workspace, part: str, progress: Progress) -> None:
    try:
        with recording(workspace.settings.home, progress) as report:
            migrate(workspace, report)
            if _is_missing(workspace, part):
                from lexdb.services.install.defaults import load_default

                load_default(workspace, part, report)
    except LexdbError as error:
        failed_loads(workspace)[part] = time.time(), str(error)
        raise


def _is_missing(workspace: Workspace, part: str) -> bool:
    if not part.startswith(LANGUAGE_PART):
        return part in missing_parts(workspace)
    return all(LANGUAGE_PART + each.language != part for each in list_resources(workspace, "wordnet"))


def _is_migrated(workspace: Workspace) -> bool:
    # Importing Alembic would slow every command down, and a revision's file begins with its number.
    head = max(module.name for module in pkgutil.iter_modules(versions.__path__)).partition("_")[0]
    version = table("alembic_version", column("version_num"))
    with workspace.database.read() as connection:
        return inspect(connection).has_table(version.name) and connection.scalar(select(version)) == head

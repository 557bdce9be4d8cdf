"""One installation: its settings, its database and what has been read from it."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from lexdb.db.database import Database
from lexdb.errors import NotReadyError
from lexdb.settings import Settings

T = TypeVar("T")


class Workspace:
    """Every service takes one. Making it opens no connection; make a new one after a fork."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.from_environment()
        try:
            self.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise NotReadyError(
                f"Cannot create {self.settings.home}: {error.strerror}. Set LEXDB_HOME to a writable folder."
            ) from error
        self.database = Database(self.settings.database_url)
        # Called with the name of a default resource or a language that is needed and missing, to load it.
        self.supply: Callable[[str], None] = lambda _name: None
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def keep(self, name: Hashable, version: object, build: Callable[[], T]) -> T:
        """Build something costly once for this process, and again only when its version changes."""
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._kept or self._kept[name][0] != version:
                self._kept[name] = (version, build())
            return cast(T, self._kept[name][1])

    def close(self) -> None:
        self.database.engine.dispose()

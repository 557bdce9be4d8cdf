"""What all processes of one test run share: the default resources, loaded once on each database."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from lexdb.services.workspace import Workspace
from lexdb.settings import Settings
from tests.support.processes import run_lexdb
from tests.support.services import Postgres
from tests.support.tiny import load_tiny

LOADED_DATABASE = "loaded"
TINY_DATABASE = "tiny"


def settings_for(home, database_url=""):
    return Settings.from_environment(
        os.environ | {"LEXDB_HOME": str(home), "LEXDB_DATABASE_URL": database_url}
    )


@contextmanager
def copy_of_home(home):
    """Another test process may be using the original, and building a model in it."""
    with tempfile.TemporaryDirectory(prefix="copy-", dir=home.parent) as folder:
        unsettled = shutil.ignore_patterns("*.sqlite3*", "*.part", "*.lock")
        copy = shutil.copytree(home, Path(folder) / "home", ignore=unsettled)
        for path in home.glob("*.sqlite3"):
            with (
                closing(sqlite3.connect(path)) as source,
                closing(sqlite3.connect(copy / path.name)) as target,
            ):
                target.execute("PRAGMA synchronous=OFF")
                source.backup(target)
        yield copy


class Run:
    def __init__(self, folder):
        self.folder = folder
        self._postgres = Postgres(folder / "postgres")

    @classmethod
    def create(cls):
        # Not under pytest's own folder, which PostgreSQL's account may not enter.
        folder = Path(tempfile.mkdtemp(prefix="lexdb-tests-"))
        folder.chmod(0o711)
        return cls(folder)

    def remove(self):
        self._postgres.stop()
        shutil.rmtree(self.folder)

    def postgres(self):
        self._once("postgres", self._postgres.start)
        return self._postgres

    def loaded_on_sqlite(self):
        settings = settings_for(self.folder / "sqlite-home")
        if prepared := os.environ.get("LEXDB_TEST_HOME"):
            self._once("sqlite-load", lambda: shutil.copytree(prepared, settings.home))
        else:
            self._once("sqlite-load", lambda: _set_up(settings))
        return settings

    def loaded_on_postgres(self):
        """Only for copying: PostgreSQL cannot copy a database that anyone is connected to."""
        postgres = self.postgres()
        settings = settings_for(self.folder / "postgres-home", postgres.url(LOADED_DATABASE))
        self._once("postgres-create", lambda: postgres.execute(f"CREATE DATABASE {LOADED_DATABASE}"))
        self._once("postgres-load", lambda: _set_up(settings))
        return settings

    def tiny_on_sqlite(self):
        settings = settings_for(self.folder / "tiny-home")
        self._once("tiny-load", lambda: _set_up_tiny(settings))
        return settings

    def tiny_on_postgres(self):
        postgres = self.postgres()
        settings = settings_for(self.folder / "tiny-postgres-home", postgres.url(TINY_DATABASE))
        self._once("tiny-postgres-create", lambda: postgres.execute(f"CREATE DATABASE {TINY_DATABASE}"))
        self._once("tiny-postgres-load", lambda: _set_up_tiny(settings))
        return settings

    def _once(self, name, step):
        done = self.folder / f"{name}.done"
        with FileLock(self.folder / f"{name}.lock"):
            if not done.exists():
                step()
                done.touch()


def _set_up(settings):
    result = run_lexdb("setup", settings=settings, timeout=3600)
    assert result.returncode == 0, result.stderr


def _set_up_tiny(settings):
    with closing(Workspace(settings)) as workspace:
        load_tiny(workspace)

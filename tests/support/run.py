"""What all processes of one test run share: the default resources, loaded once on each database."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from lexdb.db.migrate import full_metadata, upgrade
from lexdb.db.transfer import replace_tables
from lexdb.services.install.setup import set_up
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings
from tests.support.processes import run_lexdb
from tests.support.services import Postgres
from tests.support.tiny import load_tiny

EMPTY_DATABASE = "empty"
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
        copy = _copy_files(home, Path(folder) / "home")
        for path in home.glob("*.sqlite3"):
            with (
                closing(sqlite3.connect(path)) as source,
                closing(sqlite3.connect(copy / path.name)) as target,
            ):
                target.execute("PRAGMA synchronous=OFF")
                source.backup(target)
        yield copy


def _copy_files(home, copy):
    """All but the database. A model's arrays never change, so a link to them will do."""

    def copy_file(source, target):
        (os.link if source.endswith(".npy") else shutil.copy2)(source, target)

    unsettled = shutil.ignore_patterns("*.sqlite3*", "*.part", "*.lock")
    return shutil.copytree(home, copy, ignore=unsettled, copy_function=copy_file, dirs_exist_ok=True)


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
            self._once("sqlite-load", lambda: _adopt(prepared, settings))
        else:
            self._once("sqlite-load", lambda: _set_up(settings))
        return settings

    def loaded_on_postgres(self):
        return self._on_postgres(
            LOADED_DATABASE, lambda settings: _transfer(self.loaded_on_sqlite(), settings)
        )

    def tiny_on_sqlite(self):
        return self._on_sqlite("tiny", _set_up_tiny)

    def tiny_on_postgres(self):
        return self._on_postgres(TINY_DATABASE, _set_up_tiny)

    def empty_on_sqlite(self):
        return self._on_sqlite("empty", _migrate)

    def empty_on_postgres(self):
        return self._on_postgres(EMPTY_DATABASE, _migrate)

    def _on_sqlite(self, name, fill):
        settings = settings_for(self.folder / f"{name}-home")
        self._once(f"{name}-load", lambda: fill(settings))
        return settings

    def _on_postgres(self, name, fill):
        """Only for copying: PostgreSQL cannot copy a database that anyone is connected to."""
        postgres = self.postgres()
        settings = settings_for(self.folder / f"{name}-postgres-home", postgres.url(name))
        self._once(f"{name}-postgres-create", lambda: postgres.execute(f"CREATE DATABASE {name}"))
        self._once(f"{name}-postgres-load", lambda: fill(settings))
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


def _adopt(prepared, settings):
    shutil.copytree(prepared, settings.home)
    with closing(Workspace(settings)) as workspace:
        set_up(workspace)


def _transfer(loaded, settings):
    """Quicker than loading again. The tiny installation runs the loaders on PostgreSQL."""
    _copy_files(loaded.home, settings.home)
    with closing(Workspace(loaded)) as old, closing(Workspace(settings)) as new:
        upgrade(new.database)
        with old.database.read() as source, new.database.write() as target:
            target.exec_driver_sql("SET LOCAL session_replication_role = replica")  # skips key checks
            replace_tables(source, target, full_metadata().sorted_tables)


def _set_up_tiny(settings):
    with closing(Workspace(settings)) as workspace:
        load_tiny(workspace)


def _migrate(settings):
    with closing(Workspace(settings)) as workspace:
        upgrade(workspace.database)

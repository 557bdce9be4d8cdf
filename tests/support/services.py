"""Private PostgreSQL and Redis servers on loopback."""

import os
import secrets
import shutil
import subprocess
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from tests.support.system import free_port, require_program, wait_for


class Postgres:
    """A server that keeps everything in `folder`, so any test process can use it or stop it."""

    def __init__(self, folder):
        self.folder = folder
        self._data = folder / "data"
        # PostgreSQL refuses to run as root.
        self._account = "nobody" if os.name == "posix" and os.geteuid() == 0 else None

    @property
    def is_running(self):
        return (self._data / "postmaster.pid").exists()

    @property
    def port(self):
        return int((self.folder / "port").read_text())

    def url(self, database):
        password = (self.folder / "password").read_text()
        return f"postgresql://lexdb:{password}@127.0.0.1:{self.port}/{database}"

    def start(self):
        if not self._data.exists():
            self._create()
        options = ["listen_addresses=127.0.0.1", "unix_socket_directories=", f"port={self.port}"]
        options += ["fsync=off", "full_page_writes=off", "wal_level=minimal", "max_wal_senders=0"]
        with (self.folder / "log").open("a") as log:
            process = self._spawn("postgres", *(f"--{option}" for option in options), stdout=log, stderr=log)
        wait_for(lambda: process.poll() is not None or self._answers(), "PostgreSQL")
        assert process.poll() is None, (self.folder / "log").read_text()

    def stop(self):
        if self.is_running:
            self._run("pg_ctl", "stop", "--mode=immediate")

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def database(self, template="template0"):
        """The URL of a new database, which is dropped afterwards."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            # From version 15 the default is to copy page by page, through the log.
            strategy = "STRATEGY FILE_COPY" if connection.info.server_version >= 150_000 else ""
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template} {strategy}")
        try:
            yield self.url(name)
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _create(self):
        self.folder.mkdir(mode=0o700, exist_ok=True)
        (self.folder / "port").write_text(str(free_port()))
        (self.folder / "password").write_text(secrets.token_hex())
        if self._account:
            shutil.chown(self.folder, self._account)
            shutil.chown(self.folder / "password", self._account)
        login = ["--username=lexdb", "--pwfile=password", "--auth=scram-sha-256"]
        self._run("initdb", *login, "--encoding=UTF8", "--locale=C", "--no-sync")

    def _answers(self):
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def _run(self, program, *arguments):
        process = self._spawn(program, *arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output, _ = process.communicate(timeout=120)
        assert process.returncode == 0, output.decode()

    def _spawn(self, program, *arguments, **streams):
        debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        return subprocess.Popen(
            [require_program(program, folders=debian_folders), "-D", self._data, *arguments],
            cwd=self.folder,
            user=self._account,
            stdin=subprocess.DEVNULL,
            **streams,
        )


class Redis:
    """A server that stores nothing on disk. It keeps its port when stopped and started again."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        program = require_program("redis-server", "valkey-server")
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--logfile", "log"]
        self._process = subprocess.Popen([program, *options], cwd=self.folder, stdin=subprocess.DEVNULL)
        wait_for(lambda: self._process.poll() is not None or self._answers(), "Redis")
        assert self._process.poll() is None, (self.folder / "log").read_text()

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

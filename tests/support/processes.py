"""The `lexdb` command in real processes."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from tests.support.system import free_port, wait_for

LEXDB = (sys.executable, "-m", "lexdb")


def environment(settings):
    """The variables that give a child process these settings."""
    return os.environ | {
        "LEXDB_HOME": str(settings.home),
        "LEXDB_CACHE": str(settings.cache),
        "LEXDB_DATABASE_URL": settings.database_url,
        "LEXDB_BROKER_URL": settings.broker_url or "",
        "LEXDB_TRUSTED_HOSTS": ",".join(settings.trusted_hosts),
        "NLTK_DATA": os.pathsep.join(map(str, settings.nltk_data)),
    }


def run_lexdb(*arguments, settings, input="", cwd=None, timeout=300):
    """Run one command to its end. The output is decoded with its line ends untouched."""
    result = subprocess.run(
        [*LEXDB, *map(str, arguments)],
        env=environment(settings),
        input=input.encode() if isinstance(input, str) else input,
        capture_output=True,
        cwd=cwd,
        timeout=timeout,
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    return result


class Background:
    """A command in its own process group, as a terminal would run it. Leaving `with` kills the group."""

    def __init__(self, command, env):
        descriptor, name = tempfile.mkstemp(prefix="lexdb-", suffix=".log")
        self._log = Path(name)
        self.process = subprocess.Popen(
            list(map(str, command)),
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=descriptor,
            start_new_session=True,
        )
        os.close(descriptor)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with suppress(ProcessLookupError, PermissionError):
            self.signal_group(signal.SIGKILL)
        self.process.wait()
        print(self.output)  # pytest shows this when the test fails
        self._log.unlink()

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def signal_group(self, number):
        os.killpg(self.process.pid, number)

    def interrupt(self):
        """Press Ctrl-C, and return the exit status."""
        self.signal_group(signal.SIGINT)
        return self.process.wait(timeout=60)


class Server(Background):
    """`lexdb serve` on a free port."""

    def __init__(self, settings, *arguments):
        self.settings = settings
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([*LEXDB, "serve", "--port", self.port, *arguments], environment(settings))

    def health(self):
        """The status of the health check; None while nothing listens."""
        assert self.process.poll() is None, f"The server ended:\n{self.output}"
        try:
            return requests.get(f"{self.url}/healthz", timeout=60).status_code
        except requests.ConnectionError:
            return None

    def wait_until_ready(self, timeout=120):
        wait_for(lambda: self.health() == 200, "the server to be ready", timeout)


@contextmanager
def served_here(app):
    """The URL of lexdb's own web server, in a thread of this process and with no worker.

    Leaving waits for the requests that have begun, which would write into a home while it is removed.
    """
    from lexdb.web.http.server import serving

    listener = socket.create_server(("127.0.0.1", 0))
    with serving(app, listener):
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"

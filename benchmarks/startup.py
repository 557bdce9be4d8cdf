"""How long lexdb takes to set up, start and tag one sentence, on one core. Linux only.

Exits with status 1 if a limit is missed. It uses a temporary home and the usual download cache.
The peer needs NLTK's own `wordnet` and `averaged_perceptron_tagger_eng` packages.
"""

import argparse
import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import requests

from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.sources.roget_wheel import roget_file
from lexdb.settings import Settings

LEXDB = [sys.executable, "-m", "lexdb"]
SENTENCE = b"She paid the money into the bank."
NLTK_PEER = """
import sys
from nltk import pos_tag, wordpunct_tokenize
from nltk.wsd import lesk
words = wordpunct_tokenize(sys.stdin.read())
for word, tag in pos_tag(words):
    if pos := {"N": "n", "V": "v", "J": "a", "R": "r"}.get(tag[0]):
        print(word, lesk(words, word, pos))
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


class Row(NamedTuple):
    name: str
    costs: list[Cost]
    limit_seconds: float | None = None
    limit_megabytes: float | None = None


def run(command: list[str], environment: dict[str, str], text: bytes = b"") -> Cost:
    began = time.monotonic()
    process = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    assert process.stdin
    with process.stdin:
        process.stdin.write(text)
    cpu_seconds, megabytes = finish(process)
    return Cost(time.monotonic() - began, cpu_seconds, megabytes)


def finish(process: subprocess.Popen[bytes]) -> tuple[float, float]:
    """The CPU time of the process and its children, and the peak memory of the largest."""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{process.args!r} ended with status {os.waitstatus_to_exitcode(status)}.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def start_server(environment: dict[str, str], request: Callable[[str], requests.Response]) -> Cost:
    """The time is until the request succeeds; the CPU time includes the workers and stopping."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    began = time.monotonic()
    process = subprocess.Popen(
        [*LEXDB, "serve", "--port", str(port)], env=environment, stderr=subprocess.DEVNULL
    )
    try:
        while not succeeds(request, f"http://127.0.0.1:{port}"):
            if time.monotonic() - began > 60:
                sys.exit("lexdb serve was not ready in 60 s.")
            time.sleep(0.05)
        seconds = time.monotonic() - began
    finally:
        process.send_signal(signal.SIGINT)
    return Cost(seconds, *finish(process))


def succeeds(request: Callable[[str], requests.Response], url: str) -> bool:
    with suppress(requests.ConnectionError):
        return request(url).ok
    return False


def check_health(url: str) -> requests.Response:
    return requests.get(f"{url}/healthz", timeout=60)


def tag_sentence(url: str) -> requests.Response:
    return requests.post(f"{url}/api/v1/tag", json={"text": SENTENCE.decode()}, timeout=60)


def measure(home: Path, repeats: int) -> Iterator[Row]:
    environment = os.environ | {"LEXDB_HOME": str(home), "LEXDB_DATABASE_URL": "", "LEXDB_BROKER_URL": ""}
    # This also fills an empty cache, which must not count as loading.
    settings = Settings.from_environment()
    roget_file(settings)
    for name in ("wordnet", "semcor", "comtrans"):
        nltk_folder(settings, name)

    yield Row("lexdb setup, from the cache", [run([*LEXDB, "setup"], environment)], 180, 1500)
    yield Row(
        "lexdb serve, until ready", [start_server(environment, check_health) for _ in range(repeats)], 5
    )
    yield Row(
        "lexdb serve, to the first tags", [start_server(environment, tag_sentence) for _ in range(repeats)]
    )
    yield Row(
        "lexdb tag, one sentence", [run([*LEXDB, "tag"], environment, SENTENCE) for _ in range(repeats)], 3
    )
    peer = [sys.executable, "-c", NLTK_PEER]
    yield Row("NLTK's lesk, the same sentence", [run(peer, environment, SENTENCE) for _ in range(repeats)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each short command")
    repeats = parser.parse_args().repeats
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    missed = False
    print(f"{'':32}{'median s':>9}{'slowest s':>10}{'CPU s':>7}{'peak MB':>9}  limit")
    with tempfile.TemporaryDirectory() as home:
        for row in measure(Path(home), repeats):
            seconds, cpu_seconds, megabytes = zip(*row.costs, strict=True)
            verdicts = []
            for worst, limit, unit in (
                (max(seconds), row.limit_seconds, "s"),
                (max(megabytes), row.limit_megabytes, "MB"),
            ):
                if limit:
                    missed |= worst >= limit
                    verdicts.append(f"{limit} {unit} {'MISSED' if worst >= limit else 'met'}")
            print(
                f"{row.name:32}{statistics.median(seconds):9.1f}{max(seconds):10.1f}"
                f"{statistics.median(cpu_seconds):7.1f}{max(megabytes):9.0f}  {', '.join(verdicts)}",
                flush=True,
            )
    sys.exit(missed)


if __name__ == "__main__":
    main()

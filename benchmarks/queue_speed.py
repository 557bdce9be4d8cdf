"""The queue's speed, scaling, memory, storage and response times, on SQLite. Linux only.

Run it on two idle cores. It works in temporary homes, and exits with status 1 if a floor is missed.
Rates leave out start-up: workers are warm, and `lexdb tag` is excused the time that one sentence takes.
"""

import argparse
import os
import random
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import psutil
import requests

from lexdb.formats.documents.records import Upload
from lexdb.services.ingest.submit import submit
from lexdb.services.jobs.presence import live_workers
from lexdb.services.jobs.status import get_job
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings

LEXDB = [sys.executable, "-m", "lexdb"]
WORDS_PER_SHORT_DOCUMENT = 100
MAX_SAMPLES = 200


class Figure(NamedTuple):
    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None


class Run(NamedTuple):
    seconds: float
    megabytes: float
    bytes_per_tag: float


@dataclass
class Bench:
    folder: Path
    words: int
    method: str | None

    @cached_property
    def sentences(self) -> list[str]:
        with closing(Workspace(Settings.from_environment(environment(self.folder / "home")))) as workspace:
            return [
                re.sub(r" (?=[,.;:?!]|'s|n't)", "", " ".join(token.text for token in each).replace("_", " "))
                for document in get_tagged_corpus(workspace, "semcor").documents()
                for each in document.sentences
            ]

    def text(self, words: int, seed: int = 0) -> str:
        """Paragraphs of SemCor's sentences, drawn by chance."""
        chance, paragraphs = random.Random(seed), []
        while words > 0:
            paragraphs.append(" ".join(chance.choices(self.sentences, k=min(5, words // 20 + 1))))
            words -= len(paragraphs[-1].split())
        return "\n\n".join(paragraphs)

    @cached_property
    def book(self) -> list[str]:
        return [self.text(self.words)]

    @cached_property
    def short_documents(self) -> list[str]:
        count = self.words // WORDS_PER_SHORT_DOCUMENT
        return [f"Note {seed}. {self.text(WORDS_PER_SHORT_DOCUMENT, seed)}" for seed in range(count)]

    @cached_property
    def book_on_one_worker(self) -> Run:
        return self.through_queue(self.book, 1)

    def direct_seconds(self, texts: list[str]) -> float:
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            for number, text in enumerate(texts):
                (Path(folder) / f"{number}.txt").write_text(text, encoding="utf-8")
            command = [*LEXDB, "tag", folder, *(["--method", self.method] if self.method else [])]
            began = time.monotonic()
            subprocess.run(
                command, env=environment(self.folder / "home"), stdout=subprocess.DEVNULL, check=True
            )
            return time.monotonic() - began

    def through_queue(self, texts: list[str], workers: int) -> Run:
        with self.running(workers, "worker", "--concurrency", str(workers)) as (workspace, process):
            began = time.monotonic()
            finish(workspace, self.queue(workspace, texts))
            seconds = time.monotonic() - began
            megabytes = max(map(peak_megabytes, process.children()))
            return Run(seconds, megabytes, bytes_per_tag(workspace))

    def queue(self, workspace: Workspace, texts: list[str]) -> int:
        uploads = [Upload(f"{number}.txt", BytesIO(text.encode())) for number, text in enumerate(texts)]
        return submit(workspace, uploads, method=self.method).job.id

    @contextmanager
    def running(self, workers: int, *arguments: str) -> Iterator[tuple[Workspace, psutil.Process]]:
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            settings = environment(shutil.copytree(self.folder / "home", Path(folder) / "home"))
            process = subprocess.Popen([*LEXDB, *arguments], env=settings)
            try:
                with closing(Workspace(Settings.from_environment(settings))) as workspace:
                    wait(lambda: process.poll() is not None or len(live_workers(workspace)) == workers)
                    if process.poll() is not None:
                        sys.exit(f"lexdb {arguments[0]} ended with status {process.returncode}.")
                    finish(workspace, self.queue(workspace, [self.text(3000 * workers, seed=10**9)]))
                    yield workspace, psutil.Process(process.pid)
            finally:
                process.terminate()
                process.wait()


def environment(home: Path) -> dict[str, str]:
    # A worker has one thread, so its peer gets one too.
    own = {"LEXDB_HOME": str(home), "LEXDB_DATABASE_URL": "", "LEXDB_BROKER_URL": "", "OMP_NUM_THREADS": "1"}
    return os.environ | own


def wait(condition: Callable[[], bool]) -> None:
    while not condition():
        time.sleep(0.2)


def finish(workspace: Workspace, job_id: int) -> None:
    wait(lambda: not get_job(workspace, job_id).active)
    job = get_job(workspace, job_id)
    if job.failed or job.result["rejected"]:
        sys.exit(f"Job {job_id} did not tag all of its documents.")


def peak_megabytes(process: psutil.Process) -> float:
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def bytes_per_tag(workspace: Workspace) -> float:
    """The pages that dropping the table would free, which include those of its indexes."""
    with workspace.database.write() as connection:

        def ask(statement: str) -> int:
            return int(connection.exec_driver_sql(statement).scalar_one())

        tags, before = ask("SELECT count(*) FROM tags"), ask("PRAGMA freelist_count")
        connection.exec_driver_sql("DROP TABLE tags")
        freed = (ask("PRAGMA freelist_count") - before) * ask("PRAGMA page_size")
        connection.rollback()
    return freed / tags


def count_words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def overhead(bench: Bench) -> Iterator[Figure]:
    start_up = min(bench.direct_seconds(["She paid the money into the bank."]) for _ in range(2))
    for name, texts, run in (
        ("one book", bench.book, bench.book_on_one_worker),
        (
            f"{len(bench.short_documents):,} documents",
            bench.short_documents,
            bench.through_queue(bench.short_documents, 1),
        ),
    ):
        direct = bench.direct_seconds(texts) - start_up
        yield Figure(f"lexdb tag, {name}: words a second", count_words(texts) / direct)
        yield Figure(f"One worker, {name}: words a second", count_words(texts) / run.seconds)
        yield Figure(f"One worker against lexdb tag, {name}", direct / run.seconds, at_least=0.7)


def workers(bench: Bench) -> Iterator[Figure]:
    gain = bench.book_on_one_worker.seconds / bench.through_queue(bench.book, 2).seconds
    yield Figure("Two workers against one", gain, at_least=1.6)


def growth(bench: Bench) -> Iterator[Figure]:
    large = bench.through_queue([bench.text(10 * bench.words)], 1)
    ratio = large.seconds / bench.book_on_one_worker.seconds
    yield Figure(f"Time for {10 * bench.words:,} words against {bench.words:,}", ratio, at_most=11)
    yield Figure("The worker's peak memory meanwhile: MB", large.megabytes, at_most=1000)


def storage(bench: Bench) -> Iterator[Figure]:
    yield Figure("A stored tag, with indexes: bytes", bench.book_on_one_worker.bytes_per_tag, at_most=120)


def latency(bench: Bench) -> Iterator[Figure]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site, chance = f"http://127.0.0.1:{port}", random.Random(0)
    times: dict[str, list[float]] = defaultdict(list)

    def paste() -> None:
        body = {"text": chance.choice(bench.sentences), "method": bench.method}
        requests.post(f"{site}/api/v1/tag", json=body, timeout=600).raise_for_status()

    def visit(page: str) -> None:
        requests.get(site + page, timeout=600).raise_for_status()

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        began = time.monotonic()
        yield
        times[name].append(time.monotonic() - began)

    # Document 1 is SemCor's first.
    pages = ["/", "/documents", "/documents?collection=default", "/documents/1", "/jobs", "/words/bank"]
    with bench.running(2, "serve", "--port", str(port), "--workers", "2") as (workspace, _):
        paste()
        for page in pages:
            visit(page)
        job = bench.queue(workspace, bench.short_documents)
        for sample in range(MAX_SAMPLES):
            if not get_job(workspace, job).active:
                break
            with timed("A pasted sentence"):
                paste()
            for page in (*pages, f"/jobs/{job}"):
                with timed(f"The page {page}"):
                    visit(page)
            if sample % 10 == 0:
                with timed("An upload of 300 words"):
                    finish(workspace, bench.queue(workspace, [bench.text(300, seed=10**8 + sample)]))
    for name, seconds in times.items():
        limit = 0.5 if "pasted" in name else 0.3 if "page" in name else None
        slow = statistics.quantiles(seconds, n=20, method="inclusive")[-1] if seconds[1:] else seconds[0]
        yield Figure(f"{name}: s, 95th percentile of {len(seconds)}", slow, at_most=limit)


PARTS = {part.__name__: part for part in (overhead, workers, storage, latency, growth)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--words", type=int, default=1_000_000, help="of each job; growth tags ten times as many"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--method", help="instead of the default")
    parser.add_argument(
        "--home", type=Path, help="a set-up home with no documents, to copy instead of setting up"
    )
    options = parser.parse_args()
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.words, options.method)
        if options.home:
            shutil.copytree(options.home, bench.folder / "home")
        subprocess.run(
            [*LEXDB, "setup"], env=environment(bench.folder / "home"), stdout=subprocess.DEVNULL, check=True
        )
        for part in options.only:
            for name, value, at_least, at_most in PARTS[part](bench):
                bad = (at_least is not None and value < at_least) or (at_most is not None and value > at_most)
                missed |= bad
                floor = f"at least {at_least}" if at_least else f"at most {at_most}" if at_most else None
                verdict = f"{floor}: {'MISSED' if bad else 'met'}" if floor else ""
                print(f"{name:70}{value:12,.2f}  {verdict}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()

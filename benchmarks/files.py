"""How long a large upload keeps other writers waiting, and what reading or refusing a file costs.

Run it as `python -m benchmarks.files`, with LEXDB_HOME set to a scratch home that has been set up:
it stores documents there.
"""

import argparse
import io
import resource
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from unittest.mock import patch

from lexdb.formats.documents.limits import MAX_PARTS
from lexdb.formats.documents.read import read_passages
from lexdb.formats.documents.records import Source, Upload
from lexdb.services.documents.stored import delete_collection
from lexdb.services.ingest import submit as submitting
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings
from tests.support.samples import at, pdf, scanned

SENTENCE = b"The crane lifted a heavy log onto the bank of the river. "


def upload(workspace: Workspace, label: str, files: int) -> None:
    waits = []
    over = threading.Event()

    def keep_writing() -> None:
        while not over.wait(0.01):
            asked = time.monotonic()
            with workspace.database.write():
                waits.append(time.monotonic() - asked)

    other_writer = threading.Thread(target=keep_writing)
    other_writer.start()
    uploads = [Upload(f"{n}.txt", io.BytesIO(b"%d. " % n + SENTENCE * 180)) for n in range(files)]
    started, used = time.monotonic(), time.thread_time()
    submitting.submit(workspace, uploads, collection="benchmark of files", method="first-sense")
    took, used = time.monotonic() - started, time.thread_time() - used
    over.set()
    other_writer.join()
    print(
        f"{files:,} files of 10 kB, {label}: {took:.1f} s, {used:.2f} CPU-s, longest wait {max(waits):.2f} s"
    )
    delete_collection(workspace, "benchmark of files")


def extract(workspace: Workspace, megabytes: int) -> None:
    source = Source("book.txt", SENTENCE * (megabytes * 2**20 // len(SENTENCE)))
    used = time.process_time()
    passages = list(read_passages(source, get_lexicon(workspace)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    used = time.process_time() - used
    print(f"{megabytes} MB of text: {len(passages):,} passages, {used:.1f} CPU-s, peak {peak} MB")


def refuse() -> None:
    """The whole of `lexdb submit`, in a process of its own."""
    with tempfile.NamedTemporaryFile(suffix=".csv") as table:
        table.writelines(b"%d,%s\r\n" % (n, SENTENCE) for n in range(MAX_PARTS + 1))
        table.flush()
        command = [sys.executable, "-m", "lexdb", "submit", table.name, "--method", "first-sense"]
        assert "rows in all" in subprocess.run(command, capture_output=True, text=True).stderr
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds, peak = used.ru_utime + used.ru_stime, used.ru_maxrss // 1024
    print(f"Refusing {MAX_PARTS + 1:,} rows: {seconds:.1f} CPU-s, peak {peak} MB")


def read_pdfs(workspace: Workspace) -> None:
    lexicon = get_lexicon(workspace)
    page = at(72, 720, *[SENTENCE.decode() + "It was a long day."] * 45)
    for label, pages in (("typed", [page] * 100), ("typed", [page] * 400), ("scanned", [scanned(page)])):
        source = Source("book.pdf", pdf(pages))
        used = time.process_time()
        words = sum(len(passage.text.split()) for passage in read_passages(source, lexicon))
        used = time.process_time() - used
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{len(pages)} {label} PDF pages: {words:,} words, {used:.1f} CPU-s, peak {peak} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=5000)
    parser.add_argument("--megabytes", type=int, default=20)
    sizes = parser.parse_args()
    refuse()
    with closing(Workspace(Settings.from_environment())) as workspace:
        extract(workspace, sizes.megabytes)
        upload(workspace, "in batches", sizes.files)
        with patch.multiple(submitting, BATCH_DOCUMENTS=sizes.files, BATCH_BYTES=2**40):
            upload(workspace, "in one transaction", sizes.files)
        read_pdfs(workspace)


if __name__ == "__main__":
    main()

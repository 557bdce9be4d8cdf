"""Many short texts against the same words as long texts, in the library and in the queue.

Each figure is words for each CPU-second of this process, on a copy of the home that LEXDB_HOME names.
The two kinds take turns, so that a busy machine slows both alike. In the queue, the short ones are one job.
"""

import argparse
import io
import json
import os
import shutil
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import lexdb
from lexdb.db.bulk import batched
from lexdb.formats.documents.records import Upload
from lexdb.library.installation import workspace
from lexdb.services.ingest.submit import submit
from lexdb.services.jobs.queue import claim
from lexdb.services.jobs.status import get_job
from lexdb.settings import Settings
from lexdb.workers.work import perform

TEXTS_PER_TURN = 2000


def seconds(run, *arguments):
    start = time.process_time()
    run(*arguments)
    return time.process_time() - start


def as_one(name, texts):
    """A job of one document, which workers take before any other."""
    upload = Upload(f"{name}.txt", io.BytesIO("\n\n".join(texts).encode()))
    return submit(workspace(), [upload], collection=name).job.id


def as_rows(name, texts):
    rows = "".join(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))
    upload = Upload(f"{name}.jsonl", io.BytesIO(rows.encode()))
    return submit(workspace(), [upload], collection=name, text_column="text").job.id


def work(job_id, documents=None):
    """The seconds that it takes to finish the job, or so many of its documents."""
    total = 0
    while (job := get_job(workspace(), job_id)).active and job.done < (documents or job.total):
        total += seconds(lambda: perform(workspace(), claim(workspace(), "benchmark")))
    return total


def in_library(turns):
    for texts in turns:
        yield seconds(list, lexdb.tag_many(texts)), seconds(lexdb.tag, "\n\n".join(texts))


def in_queue(turns):
    job_id, done = as_rows("short", [text for texts in turns for text in texts]), 0
    for texts in turns:
        done += len(texts)
        yield work(job_id, done), work(as_one(f"long-{done}", texts))


def report(place, words, timings):
    short, long = map(sum, zip(*timings, strict=True))
    speeds = f"{words / short:,.0f} words/s short, {words / long:,.0f} long"
    print(f"{place}: {speeds}; ratio {long / short:.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="a CoNLL-U file, whose sentences make the texts")
    parser.add_argument("--sentences", type=int, default=1, help="in each text")
    parser.add_argument("--texts", type=int, default=20_000, help="the sentences come round again if need be")
    given = parser.parse_args()
    lines = given.treebank.read_text(encoding="utf-8").splitlines()
    distinct = list(dict.fromkeys(line[9:] for line in lines if line.startswith("# text = ")))
    sentences = cycle(distinct)
    texts = [" ".join(islice(sentences, given.sentences)) for _ in range(given.texts)]
    words, turns = sum(len(text.split()) for text in texts), list(batched(texts, TEXTS_PER_TURN))
    print(f"{len(texts):,} texts of {words / len(texts):.0f} words")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEXDB_HOME"] = shutil.copytree(Settings.from_environment().home, f"{folder}/home")
        # What happens only once: fetching each sense, storing its label, and loading the language detector.
        work(as_one("first", distinct[: given.texts * given.sentences]))
        work(as_rows("second", texts[:300]))
        report("library", words, in_library(turns))
        report("queue", words, in_queue(turns))


if __name__ == "__main__":
    main()

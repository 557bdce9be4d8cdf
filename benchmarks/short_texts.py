"""Many short texts against the same words as one long text, in the library and in the queue.

Each figure is words for each CPU-second of this process, on a copy of the home that LEXDB_HOME names.
"""

import argparse
import io
import json
import os
import shutil
import tempfile
import time
from itertools import islice
from pathlib import Path

import lexdb
from lexdb.formats.documents.records import Upload
from lexdb.library.installation import workspace
from lexdb.services.ingest.submit import submit
from lexdb.settings import Settings
from lexdb.workers.work import drain


def seconds(run):
    start = time.process_time()
    run()
    return time.process_time() - start


def queued(name, content, **columns):
    submit(workspace(), [Upload(name, io.BytesIO(content.encode()))], collection=name, **columns)
    return seconds(lambda: drain(workspace(), "benchmark"))


def report(place, words, short, long):
    print(f"{place}: {words / short:,.0f} words/s short, {words / long:,.0f} long; ratio {long / short:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="a CoNLL-U file, whose sentences make the texts")
    parser.add_argument("--sentences", type=int, default=1, help="in each text")
    parser.add_argument("--texts", type=int, default=20_000, help="at most")
    given = parser.parse_args()
    lines = given.treebank.read_text(encoding="utf-8").splitlines()
    sentences = iter(dict.fromkeys(line[9:] for line in lines if line.startswith("# text = ")))
    texts = list(islice(iter(lambda: " ".join(islice(sentences, given.sentences)), ""), given.texts))
    whole = "\n\n".join(texts)
    words = len(whole.split())
    print(f"{len(texts):,} texts of {words / len(texts):.0f} words")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEXDB_HOME"] = shutil.copytree(Settings.from_environment().home, f"{folder}/home")
        lexdb.tag(whole)  # so that both find the senses in memory
        long = seconds(lambda: lexdb.tag(whole))
        report("library", words, seconds(lambda: list(lexdb.tag_many(texts))), long)
        rows = [json.dumps({"text": text}) + "\n" for text in texts]
        # What happens only once: storing each sense's label, and loading the language detector.
        queued("first.txt", whole)
        queued("first.jsonl", "".join(rows[:300]), text_column="text")
        short = queued("short.jsonl", "".join(rows), text_column="text")
        report("queue", words, short, queued("long.txt", whole))


if __name__ == "__main__":
    main()

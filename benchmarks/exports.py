"""The CPU time of `lexdb export` on a table of many short rows, beside pandas writing the same tags.

Run it with LEXDB_HOME set to a scratch SQLite home that has been set up: it stores documents there.
A thousand rows are tagged, and then copied in the database.
"""

import argparse
import csv
import io
import resource
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sqlalchemy import insert, select

from lexdb.db.bulk import next_id
from lexdb.db.tables.documents import documents, passages, runs, tags
from lexdb.formats.documents.records import Upload
from lexdb.services.documents.collections import find_collection, get_collection
from lexdb.services.ingest.submit import submit
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings
from lexdb.workers.work import drain

TAGGED_ROWS = 1000


def store(workspace: Workspace, name: str, rows: int, method: str) -> None:
    """The rows are the wordnet's example sentences."""
    examples = (example for synset in get_lexicon(workspace).all_synsets() for example in synset.examples)
    table = io.StringIO()
    texts = islice((example for example in examples if example.count(" ") >= 5), TAGGED_ROWS)
    csv.writer(table).writerows([("year", "text"), *((1900 + n % 100, text) for n, text in enumerate(texts))])
    submit(
        workspace, [Upload("rows.csv", io.BytesIO(table.getvalue().encode()))], collection=name, method=method
    )
    drain(workspace, "benchmark")
    mine = select(documents.c.id).where(documents.c.collection_id == get_collection(workspace, name).id)
    with workspace.database.write() as connection:
        step = max(next_id(connection, table) for table in (documents, runs))
        ids, run_ids = connection.scalars(mine).all(), select(runs.c.id).where(runs.c.document_id.in_(mine))
        for table, which in (
            (documents, documents.c.id.in_(ids)),
            (passages, passages.c.document_id.in_(ids)),
            (runs, runs.c.document_id.in_(ids)),
            (tags, tags.c.run_id.in_(connection.scalars(run_ids).all())),
        ):
            for copy in range(1, rows // TAGGED_ROWS):
                shifted = {
                    name: table.c[name] + copy * step
                    for name in ("id", "document_id", "run_id")
                    if name in table.c
                }
                if table is documents:
                    shifted["checksum"] = table.c.checksum + str(copy)
                columns = [shifted.get(column.name, column) for column in table.c]
                connection.execute(insert(table).from_select(table.c.keys(), select(*columns).where(which)))


def cpu_seconds(*arguments: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "lexdb", *arguments], check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=20_000)
    parser.add_argument("--method", default="neural")
    parser.add_argument("--collection", default="benchmark of exports", help="made if it does not exist")
    arguments = parser.parse_args()
    with closing(Workspace(Settings.from_environment())) as workspace:
        if not find_collection(workspace, arguments.collection):
            store(workspace, arguments.collection, arguments.rows, arguments.method)
    with TemporaryDirectory() as folder:
        for format in ("jsonl", "csv"):
            used = cpu_seconds("export", arguments.collection, "-f", format, "-o", f"{folder}/{format}")
            print(f"lexdb export -f {format}: {used:.1f} CPU-s, start-up included")
        frame = pd.read_json(Path(folder, "jsonl"), lines=True)
        started = time.process_time()
        frame.to_csv(Path(folder, "pandas"))
        print(f"pandas, CSV from memory: {time.process_time() - started:.1f} CPU-s")
        print(f"{frame['document_id'].nunique():,} rows, {len(frame):,} tags")


if __name__ == "__main__":
    main()

"""How quickly searches and profiles answer on a large collection, and how much memory exports need.

It repeats SemCor's fully tagged documents, by SQL, in the installation that the environment names: run it
once for each database, on a scratch installation. Linux only. Exits with status 1 if a limit is missed.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence

from sqlalchemy import Connection, exists, insert, literal, select, update

from lexdb.db.tables.documents import documents, labels, passages, runs, tags
from lexdb.services.documents.collections import (
    ensure_collection,
    find_collection,
    get_collection,
    get_contents,
)
from lexdb.services.documents.counts import recounting
from lexdb.services.install.setup import set_up
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH
from lexdb.web.app import create_app

# A path, and its limit in milliseconds if it has one.
REQUESTS = {
    "Sense, court": ("/api/v1/search?sense_key=court%251:14:00::", 200),
    "Sense, be (the commonest)": ("/api/v1/search?sense_key=be%252:42:03::", 200),
    "The same as a page": ("/search?sense_key=be%252:42:03::", 200),
    "Hyponyms of artifact": ("/api/v1/search?synset=artifact.n.01&hyponyms=true", 1000),
    "Those as a page": ("/search?synset=artifact.n.01&hyponyms=true", 1000),
    "Those with a least confidence": (
        "/api/v1/search?synset=artifact.n.01&hyponyms=true&min_confidence=0.5",
        None,
    ),
    "A word sorted by left context": ("/api/v1/search?word=house&sort=left", None),
    "Profile page, three charts": ("/profile?", 2000),
    "The same with keyness": ("/profile?reference=semcor", 2000),
    "Review queue": ("/review?", None),
}
REPEATS = 3
MEMORY_GROWTH = 1.25
# The peak that wait4 reports would include this process's own memory.
REPORTING_LEXDB = """
import sys
from lexdb.cli import main
main(standalone_mode=False)
sys.stderr.write(open("/proc/self/status").read())
"""


def make_collection(workspace: Workspace, words: int) -> str:
    """It is kept, and used again by a later run."""
    name = f"benchmark-{words}"
    if find_collection(workspace, name):
        return name
    has_nouns = exists().where(
        tags.c.run_id == documents.c.run_id, tags.c.label_id == labels.c.id, labels.c.pos == "n"
    )
    originals = select(documents.c.id).where(
        documents.c.collection_id == get_collection(workspace, "corpus:semcor").id
    )
    with workspace.database.write() as connection:
        if workspace.database.is_sqlite:
            connection.exec_driver_sql("PRAGMA cache_size=-400000")
        sizes = dict.fromkeys(connection.scalars(originals.where(has_nouns)), 0)
        texts = select(passages.c.document_id, passages.c.text).where(passages.c.document_id.in_(sizes))
        for document_id, text in connection.execute(texts):
            sizes[document_id] += len(text.split())
        collection_id = ensure_collection(connection, name, ENGLISH)
        copy = 0
        while words > 0:
            chosen = []
            for document_id, size in sizes.items():
                if words > 0:
                    chosen.append(document_id)
                    words -= size
            _copy(connection, chosen, collection_id, copy := copy + 1)
    if not workspace.database.is_sqlite:
        with workspace.database.engine.connect() as connection:  # as autovacuum would, in time
            connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM ANALYZE")
    workspace.close()  # requests must not inherit the large cache
    return name


def _copy(connection: Connection, document_ids: Sequence[int], collection_id: int, copy: int) -> None:
    made = {}
    for row in connection.execute(select(documents).where(documents.c.id.in_(document_ids))).mappings().all():
        values = {**row, "collection_id": collection_id, "checksum": f"{copy}/{row['id']}", "run_id": None}
        del values["id"]
        made[connection.execute(insert(documents).returning(documents.c.id), values).scalar_one()] = row
    with recounting(connection, list(made)):
        for new, old in made.items():
            run_row = select(literal(new), *runs.c[2:]).where(runs.c.id == old["run_id"])
            run_id = connection.scalar(insert(runs).from_select(runs.c[1:], run_row).returning(runs.c.id))
            for table, owner, source in ((passages, new, old["id"]), (tags, run_id, old["run_id"])):
                rows = select(literal(owner), *table.c[1:]).where(table.c[0] == source)
                connection.execute(insert(table).from_select(table.c.keys(), rows))
            connection.execute(update(documents).where(documents.c.id == new).values(run_id=run_id))


def time_requests(workspace: Workspace, collection: str) -> bool:
    client, passed = create_app(workspace).test_client(), True
    print("| Request | Hits | First, ms | Median, ms | CPU here, ms | Limit |")
    for name, (path, limit) in REQUESTS.items():
        clock, cpu = [], []
        for _ in range(REPEATS + 1):
            began = time.perf_counter(), time.process_time()
            reply = client.get(f"{path}&collection={collection}")
            clock.append(1000 * (time.perf_counter() - began[0]))
            cpu.append(1000 * (time.process_time() - began[1]))
            if reply.status_code != 200:
                sys.exit(f"{path} gave status {reply.status_code}.")
        median, hits = statistics.median(clock[1:]), reply.json["total"] if reply.json else ""
        passed &= limit is None or median <= limit
        figures = (round(each) for each in (clock[0], median, statistics.median(cpu[1:])))
        print("", name, hits, *figures, limit or "", "", sep=" | ", flush=True)
    return passed


def measure_memory(collections: Sequence[str]) -> bool:
    passed = True
    for command in (["export"], ["search", "artifact.n.01", "--hyponyms", "--collection"]):
        peaks = [_peak_megabytes(*command, name) for name in collections]
        print(
            f"Peak MB of lexdb {command[0]}:",
            *(f"{peak:.0f} ({name})" for peak, name in zip(peaks, collections, strict=True)),
        )
        passed &= peaks[-1] <= peaks[0] * MEMORY_GROWTH
    return passed


def _peak_megabytes(*arguments: str) -> float:
    command = [sys.executable, "-c", REPORTING_LEXDB, *arguments]
    ended = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(ended.stderr.partition(b"VmHWM:")[2].split()[0]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=10_000_000)
    parser.add_argument(
        "--export-words",
        type=int,
        nargs=2,
        default=[1_000_000, 10_000_000],
        metavar="N",
        help="two sizes to compare",
    )
    parser.add_argument("--only", choices=["speed", "memory"])
    arguments = parser.parse_args()
    workspace, passed = Workspace(), True
    set_up(workspace)
    if arguments.only != "speed":
        passed &= measure_memory([make_collection(workspace, words) for words in arguments.export_words])
    if arguments.only != "memory":
        name = make_collection(workspace, arguments.words)
        collection = get_collection(workspace, name)
        print(
            f"{name}: {collection.documents:,} documents, {get_contents(workspace, collection).tags:,} tags"
        )
        passed &= time_requests(workspace, name)
    sys.exit(not passed)


if __name__ == "__main__":
    main()

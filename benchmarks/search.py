"""How quickly the views of a search answer on large collections, and how much memory exports need.

It copies stored rows by SQL, in the installation that the environment names: run it once for each database,
on a scratch installation, as a superuser on PostgreSQL. Linux only. Exits with status 1 if a limit is missed.

python benchmarks/search.py --only speed                    # 10 million words, and 200,000 rows of a table
python benchmarks/search.py --only speed --words 100000000
"""

import argparse
import io
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext

from sqlalchemy import Connection, Text, cast, exists, func, insert, literal, select
from sqlalchemy.schema import AddConstraint, CreateIndex, DropConstraint, DropIndex

from lexdb.db.tables.counts import label_counts
from lexdb.db.tables.documents import documents, labels, passages, runs, tags
from lexdb.db.tables.words import passage_words
from lexdb.services.documents.collections import ensure_collection, find_collection, get_collection
from lexdb.services.documents.metadata import store_metadata
from lexdb.services.documents.words import complete_index
from lexdb.services.ingest.submit import Upload, submit
from lexdb.services.install.setup import set_up
from lexdb.services.search.frequencies import get_frequencies
from lexdb.services.search.query import Query
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH
from lexdb.web.app import create_app
from lexdb.workers.work import drain

# A path, and its limit in milliseconds if it has one.
BE, POWER = "sense_key=be%252:42:03::", "sense_key=power%251:07:00::"
REQUESTS = {
    "Sense, be (the commonest)": (f"/api/v1/search?{BE}", 300),
    "Hyponyms of artifact": ("/api/v1/search?synset=artifact.n.01&hyponyms=true", 1000),
    "Phrase, of the people": ("/api/v1/search?phrase=of the people", 1000),
    "Wildcard, free*": ("/api/v1/search?phrase=free*", 1000),
    "CQL, with a gap": ('/api/v1/search?cql="the" []{0,2} [hypernym="vehicle.n.01"]', 1000),
    "A word in a range of years": ("/api/v1/search?word=power&metadata=year=1900..1950", 300),
    "The same as a page": ("/search?word=power&metadata=year=1900..1950", 300),
    "A word's senses by decade": ("/api/v1/frequencies?word=power&by=year&bin=10&split=sense", 300),
    "Rising senses, of all": ("/api/v1/trends?by=year&bin=10", None),
    "Collocates of a sense": (f"/api/v1/collocates?{POWER}", 1000),
    "Collocates of be": (f"/api/v1/collocates?{BE}", 1000),
    "Keyness of two parts": ("/api/v1/profile?metadata=party=a&reference_metadata=party=b", 1000),
    "Keyness against SemCor": ("/api/v1/profile?reference=semcor", 1000),
    "Every the, sorted": ("/api/v1/search?phrase=the&sort=right", None),
}
ROW_REQUESTS = {
    "A word, by one value": ("/api/v1/search?word=say&metadata=party=a", 300),
    "A word, by a range": ("/api/v1/search?word=say&metadata=year=1900..1950", 300),
    "A word by decade": ("/api/v1/frequencies?word=say&by=year&bin=10", None),
}
SEED_ROWS = 200
WORDS_IN_SEMCOR_DOCUMENT = 2040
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
    """Of SemCor's fully tagged documents. It is kept, and used again by a later run."""
    name = f"benchmark-{words}"
    if not find_collection(workspace, name):
        has_nouns = exists().where(
            tags.c.run_id == documents.c.run_id, tags.c.label_id == labels.c.id, labels.c.pos == "n"
        )
        semcor = documents.c.collection_id == get_collection(workspace, "corpus:semcor").id
        complete_index(workspace, semcor)
        with workspace.database.read() as connection:
            ids = connection.scalars(select(documents.c.id).where(semcor, has_nouns)).all()
        _multiply(workspace, name, ids, -(-words // (WORDS_IN_SEMCOR_DOCUMENT * len(ids))))
    return name


def make_table(workspace: Workspace, rows: int) -> str:
    """Of sentences, as the rows of a table would be stored."""
    name = f"benchmark-{rows}-rows"
    if not find_collection(workspace, name):
        with workspace.database.read() as connection:
            texts = connection.scalars(
                select(passages.c.text).order_by(*passages.primary_key).limit(20)
            ).all()
        sentences = list(dict.fromkeys(each for text in texts for each in text.split(". ") if len(each) > 30))
        table = "".join(json.dumps({"text": each[:100]}) + "\n" for each in sentences[:SEED_ROWS])
        upload = Upload("rows.jsonl", io.BytesIO(table.encode()))
        ids = [
            each.id
            for each in submit(workspace, [upload], collection=f"{name}-seed", method="first-sense").documents
        ]
        drain(workspace, "benchmark")
        _multiply(workspace, name, ids, -(-rows // len(ids)))
    return name


def _multiply(workspace: Workspace, name: str, ids: Sequence[int], copies: int) -> None:
    is_sqlite = workspace.database.is_sqlite
    with workspace.database.write() as connection:
        connection.exec_driver_sql(
            "PRAGMA cache_size=-900000"
            if is_sqlite
            else "SET LOCAL session_replication_role = replica; SET LOCAL maintenance_work_mem = '2GB'"
        )
        collection_id = ensure_collection(connection, name, ENGLISH)
        _copy(connection, collection_id, ids, copies)
        made = connection.scalars(
            select(documents.c.id).where(documents.c.collection_id == collection_id)
        ).all()
        store_metadata(
            connection,
            {id_: {"year": 1800 + id_ * 7919 % 221, "party": "abc"[id_ % 101 % 3]} for id_ in made},
        )
        for table in () if is_sqlite else (documents, runs):
            connection.execute(
                select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id)))
            )
    if not is_sqlite:
        with workspace.database.engine.connect() as connection:  # as autovacuum would, in time
            connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM ANALYZE")
    workspace.close()  # requests must not inherit the large cache


def _copy(connection: Connection, collection_id: int, ids: Sequence[int], copies: int) -> None:
    """Each copy's documents and runs have the first's ids, moved up by a step."""
    run_ids = connection.scalars(select(documents.c.run_id).where(documents.c.id.in_(ids))).all()
    top = max(connection.scalar(select(func.max(table.c.id))) for table in (documents, runs))
    step = max(*ids, *run_ids) - min(*ids, *run_ids) + 1
    moved = {"collection_id": literal(collection_id)}
    for table in (documents, runs, passages, tags, passage_words):
        kept = [column for column in table.c if column is not passage_words.c.id]
        owner = table.c.run_id.in_(run_ids) if "run_id" in table.c else table.c.document_id.in_(ids)
        seed = select(*kept).where(owner).order_by(*table.primary_key).into("seed", temporary=True)
        connection.execute(seed)
        with _indexed_afterwards(connection) if table is tags else nullcontext():
            for shift in range(top, top + copies * step, step):
                if table is documents:
                    moved["checksum"] = cast(seed.table.c.id + shift, Text)
                values = [
                    c + shift if c.name in ("id", "document_id", "run_id") else moved.get(c.name, c)
                    for c in seed.table.c
                ]
                connection.execute(insert(table).from_select(kept, select(*values)))
        seed.table.drop(connection)
    uses = select(literal(collection_id), tags.c.label_id, func.count() * copies).where(
        tags.c.run_id.in_(run_ids)
    )
    connection.execute(
        insert(label_counts).from_select(label_counts.c.keys(), uses.group_by(tags.c.label_id))
    )


@contextmanager
def _indexed_afterwards(connection: Connection) -> Iterator[None]:
    """SQLite's table of tags is its primary key."""
    keys = [tags.primary_key] if connection.dialect.name == "postgresql" else []
    for statement in [*map(DropIndex, tags.indexes), *map(DropConstraint, keys)]:
        connection.execute(statement)
    yield
    for statement in [*map(AddConstraint, keys), *map(CreateIndex, tags.indexes)]:
        connection.execute(statement)


def time_requests(
    workspace: Workspace, collection: str, requests: Mapping[str, tuple[str, int | None]]
) -> bool:
    """The first request that needs the word index reads it into memory."""
    client, passed = create_app(workspace).test_client(), True
    print("| Request | Total | First, ms | Median, ms | CPU here: first | median | Limit |")
    for name, (path, limit) in requests.items():
        clock, cpu = [], []
        for _ in range(REPEATS + 1):
            began = time.perf_counter(), time.process_time()
            reply = client.get(f"{path}&collection={collection}")
            clock.append(1000 * (time.perf_counter() - began[0]))
            cpu.append(1000 * (time.process_time() - began[1]))
            if reply.status_code != 200:
                sys.exit(f"{path} gave status {reply.status_code}.")
        median, total = statistics.median(clock[1:]), reply.json["total"] if reply.json else ""
        passed &= limit is None or median <= limit
        figures = (round(each) for each in (clock[0], median, cpu[0], statistics.median(cpu[1:])))
        print("", name, total, *figures, limit or "", "", sep=" | ", flush=True)
    words = get_frequencies(workspace, Query(word="power", collection=collection), by="party").words
    stored = func.sum(func.length(passage_words.c.words) + func.length(passage_words.c.places))
    found = get_collection(workspace, collection)
    with workspace.database.read() as connection:
        size = connection.scalar(select(stored).where(passage_words.c.collection_id == found.id))
    print(
        f"{collection}: {found.documents:,} documents, {words:,} words, {size / words:.1f} index bytes a word"
    )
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
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--words", type=int, default=10_000_000)
    parser.add_argument("--rows", type=int, default=200_000, help="0 for none")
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
        passed &= time_requests(workspace, make_collection(workspace, arguments.words), REQUESTS)
        if arguments.rows:
            passed &= time_requests(workspace, make_table(workspace, arguments.rows), ROW_REQUESTS)
    sys.exit(not passed)


if __name__ == "__main__":
    main()

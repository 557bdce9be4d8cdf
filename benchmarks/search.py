"""How quickly the views of a search answer on large collections, and how much memory exports need.

It copies stored rows by SQL, in the installation that the environment names: run it once for each database,
on a scratch installation, as a superuser on PostgreSQL. A later run times the same copies again. Linux only.
Exits with status 1 if a limit is missed.

python benchmarks/search.py --only speed                    # 10 million words, and 200,000 rows of a table
python benchmarks/search.py --only speed --words 100000000
"""

import argparse
import io
import json
import multiprocessing
import resource
import statistics
import string
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from typing import TypeVar

from sqlalchemy import Connection, Text, bindparam, cast, exists, func, insert, literal, select, update
from sqlalchemy.schema import AddConstraint, CreateIndex, DropConstraint, DropIndex

from lexdb.db.packed_words import pack_words, unpack_words
from lexdb.db.tables.counts import label_counts
from lexdb.db.tables.documents import documents, labels, passages, runs, tags
from lexdb.db.tables.words import passage_words, word_blocks
from lexdb.services.documents.collections import ensure_collection, find_collection, get_collection
from lexdb.services.documents.metadata import store_metadata
from lexdb.services.documents.words import complete_index
from lexdb.services.ingest.submit import Upload, submit
from lexdb.services.install.setup import set_up
from lexdb.services.search.matches import answered
from lexdb.services.search.query import Query
from lexdb.services.search.stored_blocks import store_blocks
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH
from lexdb.web.app import create_app
from lexdb.workers.work import drain

T = TypeVar("T")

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
COMMANDS = (["search", "of the people"], ["collocates", "power%1:07:00::"])
SEED_ROWS = 200
WORDS_IN_SEMCOR_DOCUMENT = 2040
RARE_PASSAGES, VARIED_EVERY = 8, 10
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
    shifts = range(top, top + copies * step, step)
    moved = {"collection_id": literal(collection_id)}
    for table in (documents, runs, passages, tags, passage_words):
        kept = [column for column in table.c if column is not passage_words.c.id]
        owner = table.c.run_id.in_(run_ids) if "run_id" in table.c else table.c.document_id.in_(ids)
        seed = select(*kept).where(owner).order_by(*table.primary_key).into("seed", temporary=True)
        connection.execute(seed)
        with _indexed_afterwards(connection) if table is tags else nullcontext():
            for shift in shifts:
                if table is documents:
                    moved["checksum"] = cast(seed.table.c.id + shift, Text)
                values = [
                    c + shift if c.name in ("id", "document_id", "run_id") else moved.get(c.name, c)
                    for c in seed.table.c
                ]
                connection.execute(insert(table).from_select(kept, select(*values)))
        seed.table.drop(connection)
    _vary_words(connection, ids, shifts)
    uses = select(literal(collection_id), tags.c.label_id, func.count() * copies).where(
        tags.c.run_id.in_(run_ids)
    )
    connection.execute(
        insert(label_counts).from_select(label_counts.c.keys(), uses.group_by(tags.c.label_id))
    )


def _vary_words(connection: Connection, ids: Sequence[int], shifts: Sequence[int]) -> None:
    """Each copy's index spells some rare words in its own way, so that the vocabulary grows as is usual."""
    query = select(passage_words).where(passage_words.c.document_id.in_(ids)).order_by(passage_words.c.id)
    seeds = [(row, *unpack_words([row.words])[:2]) for row in connection.execute(query)]
    spread = Counter(form for *_, forms in seeds for form in forms)
    rare = {form for form, count in spread.items() if count <= RARE_PASSAGES and form.isalpha()}
    change = update(passage_words).filter_by(document_id=bindparam("owner"), number=bindparam("passage"))
    for copy, shift in enumerate(shifts):
        ending = "".join(string.ascii_lowercase[int(digit)] for digit in str(copy))
        rows = [
            {"owner": row.document_id + shift, "passage": row.number}
            | {"words": pack_words(tokens, [form + ending * (form in rare) for form in forms])}
            for row, tokens, forms in seeds[copy % VARIED_EVERY :: VARIED_EVERY]
        ]
        connection.execute(change, rows)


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
    workspace: Workspace, collection: str, requests: Mapping[str, tuple[str, int | None]], repeats: int
) -> bool:
    """Each in a server of its own, which has read nothing before its first request."""
    found, passed = get_collection(workspace, collection), True
    seconds = _apart(workspace, _store, found.id)
    print(
        f"{collection}: {found.documents:,} documents. Storing the blocks that were missing: {seconds:.1f} s"
    )
    print("| Request | Total | First, ms | Median, ms | Limit | CPU here: first | median | Peak MB |")
    for name, (path, limit) in requests.items():
        total, clock, cpu, peak = _apart(workspace, _request, f"{path}&collection={collection}", repeats)
        passed &= limit is None or statistics.median(clock[1:]) <= limit
        times = [round(each) for its in (clock, cpu) for each in (its[0], statistics.median(its[1:]))]
        print("", name, total, *times[:2], limit or "", *times[2:], peak, "", sep=" | ", flush=True)
    for arguments in COMMANDS:
        began = time.perf_counter()
        peak = _peak_megabytes(*arguments, "--limit=50", f"--collection={collection}")
        print(f"lexdb {' '.join(arguments)}: {time.perf_counter() - began:.1f} s, {peak:.0f} MB", flush=True)
    return passed


def _apart(workspace: Workspace, measure: Callable[..., T], *arguments: object) -> T:
    workspace.close()
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(measure, *arguments).result()


def _store(collection_id: int) -> float:
    """Workers do this as they tag."""
    began = time.perf_counter()
    with closing(Workspace()) as workspace:
        store_blocks(workspace, collection_id)
    return time.perf_counter() - began


def _request(path: str, repeats: int) -> tuple[object, list[float], list[float], int]:
    client, clock, cpu = create_app(Workspace()).test_client(), [], []
    for _ in range(repeats + 1):
        began = time.perf_counter(), time.process_time()
        reply = client.get(path)
        clock.append(1000 * (time.perf_counter() - began[0]))
        cpu.append(1000 * (time.process_time() - began[1]))
        if reply.status_code != 200:
            raise RuntimeError(f"{path} gave status {reply.status_code}.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return reply.json["total"] if reply.json else "", clock, cpu, peak


def measure_sizes(collection: str) -> None:
    """The database's size is of all that it holds."""
    workspace = Workspace()
    words, forms = answered(
        workspace,
        Query(collection=collection),
        lambda search: (
            sum(int(block.words.sum()) for block in search.blocks),
            len(search.vocabulary().forms),
        ),
    )
    collection_id = get_collection(workspace, collection).id
    with workspace.database.read() as connection:
        rows, blocks = (
            connection.scalar(select(func.sum(size)).where(table.c.collection_id == collection_id))
            for table, size in (
                (passage_words, func.length(passage_words.c.words) + func.length(passage_words.c.places)),
                (word_blocks, func.length(word_blocks.c.content)),
            )
        )
        whole = connection.exec_driver_sql(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if workspace.database.is_sqlite
            else "SELECT pg_database_size(current_database())"
        ).scalar_one()
    print(
        f"{words:,} words of {forms:,} forms. Bytes a word: {rows / words:.1f} in the index's rows, "
        f"{(blocks or 0) / words:.1f} in its blocks, {whole / words:.1f} in the whole database",
        flush=True,
    )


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
    parser.add_argument("--repeats", type=int, default=3, help="of each request, after its first")
    parser.add_argument("--only", choices=["speed", "memory"])
    arguments = parser.parse_args()
    workspace, passed = Workspace(), True
    set_up(workspace)
    if arguments.only != "speed":
        passed &= measure_memory([make_collection(workspace, words) for words in arguments.export_words])
    if arguments.only != "memory":
        sets = {make_collection(workspace, arguments.words): REQUESTS}
        if arguments.rows:
            sets[make_table(workspace, arguments.rows)] = ROW_REQUESTS
        for collection, requests in sets.items():
            passed &= time_requests(workspace, collection, requests, arguments.repeats)
            _apart(workspace, measure_sizes, collection)
    sys.exit(not passed)


if __name__ == "__main__":
    main()

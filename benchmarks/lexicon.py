"""How quickly each lexicon page answers, with how many queries, and a cold look-up beside NLTK's. Linux only.

It reads the installation that the environment names: run it once for each database.
Exits with status 1 if a limit is missed.
"""

import argparse
import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from urllib.parse import quote

from flask.testing import FlaskClient
from sqlalchemy import event
from startup import LEXDB, run

from lexdb.services.install.setup import set_up
from lexdb.services.lexicon.roget_heads import roget_classes
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.web.app import create_app

LIMIT_MS = 50
LARGEST = ("city.n.01", "person.n.01", "law.n.02", "change.v.01")
NLTK_PEER = """
from nltk.corpus import wordnet
for synset in wordnet.synsets("mice"):
    print(synset.name(), synset.definition())
"""


def workloads(workspace: Workspace, size: int) -> Iterator[tuple[str, list[str]]]:
    """Words are drawn by their frequency, as users would. Pages of synsets also get the largest there are."""
    generator, lexicon = random.Random(0), get_lexicon(workspace)
    entries = lexicon.entries()
    drawn = generator.choices(list(entries), [count + 0.1 for count in entries.values()], k=size)
    found = lexicon.senses(drawn)
    senses = [generator.choice(found[entry]) for entry in drawn]
    words = [quote(sense.lemma, safe="") for sense in senses]
    synsets = [*LARGEST, *(sense.synset for sense in senses)][:size]
    classes = roget_classes(workspace)
    heads = [head.number for category in classes for head in category.all_heads()]

    def misspelt(word: str) -> str:
        at = generator.randrange(len(word))
        return quote(f"{word[:at]}q{word[at:]}")

    paths = {
        "Completion": (
            "/api/v1/lexicon/complete?q=",
            (quote(s.lemma[: generator.randint(1, 6)]) for s in senses),
        ),
        "Misspelling": ("/lexicon?q=", (misspelt(sense.lemma) for sense in senses)),
        "Definitions": ("/lexicon?in=definitions&q=", (quote(" ".join(s.gloss.split()[:4])) for s in senses)),
        "Word": ("/words/", words),
        "Sense": ("/senses/", (quote(sense.id, safe="") for sense in senses)),
        "Synset": ("/synsets/", synsets),
        "Hierarchy": ("/hierarchy/", synsets),
        "Tree level": ("/branches/", synsets),
        "Neighbourhood": ("/neighbourhood/", synsets),
        "Compare": ("/compare?first=", (f"{word}&second={generator.choice(words)}" for word in words)),
        "Roget class": ("/roget/classes/", (generator.choice(classes).number for _ in range(size))),
        "Roget head": ("/roget/heads/", generator.choices(heads, k=size)),
    }
    for name, (start, endings) in paths.items():
        yield name, [f"{start}{ending}" for ending in endings]


def timed(client: FlaskClient, path: str, clock: Callable[[], float]) -> float:
    began = clock()
    if (status := client.get(path).status_code) >= 400:
        sys.exit(f"{path} answered {status}.")
    return (clock() - began) * 1000


def measure_pages(workspace: Workspace, size: int, clock: Callable[[], float]) -> bool:
    client, statements = create_app(workspace).test_client(), list[str]()
    event.listen(workspace.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    print(f"{workspace.database.engine.name:16} first ms  median   p95  slowest  most queries")
    met = True
    for name, (first, *paths) in workloads(workspace, size + 1):
        cold = timed(client, first, clock)
        times, queries = [], []
        for path in paths:
            statements.clear()
            times.append(timed(client, path, clock))
            queries.append(len(statements) - statements.count("BEGIN"))
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        met &= p95 < LIMIT_MS
        print(
            f"{name:16}{cold:9.0f}{statistics.median(times):8.0f}{p95:6.0f}{max(times):9.0f}{max(queries):14}"
            f"  {'met' if p95 < LIMIT_MS else 'MISSED'}",
            flush=True,
        )
    return met


def measure_cold(workspace: Workspace, repeats: int) -> bool:
    environment = os.environ | {"NLTK_DATA": str(nltk_folder(workspace.settings, "wordnet").parents[1])}
    commands = {"lexdb lookup mice": [*LEXDB, "lookup", "mice"], "NLTK": [sys.executable, "-c", NLTK_PEER]}
    medians = []
    for name, command in commands.items():
        costs = [run(command, environment) for _ in range(repeats)]
        seconds, cpu_seconds, _ = map(statistics.median, zip(*costs, strict=True))
        medians.append(cpu_seconds)
        print(f"{name:18}{seconds:6.1f} s{cpu_seconds:6.1f} CPU s", flush=True)
    return medians[0] < medians[1]


def busy_clock(workspace: Workspace) -> Callable[[], float]:
    """The CPU time of this process, and of its connection's process if PostgreSQL runs on this machine."""
    if workspace.database.is_sqlite:
        return time.process_time
    with workspace.database.read() as connection:
        backend = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar_one()
    backend_clock = ~backend << 3 | 2  # how Linux names another process's CPU clock
    return lambda: time.process_time() + time.clock_gettime(backend_clock)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=500, help="for each page")
    parser.add_argument("--repeats", type=int, default=5, help="runs of each cold look-up; 0 skips them")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine: count only CPU time")
    options = parser.parse_args()
    workspace = Workspace()
    set_up(workspace)
    met = measure_pages(
        workspace, options.requests, busy_clock(workspace) if options.cpu_time else time.perf_counter
    )
    if options.repeats:
        met &= measure_cold(workspace, options.repeats)
    sys.exit(not met)


if __name__ == "__main__":
    main()

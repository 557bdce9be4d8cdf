"""Tagging outside English, beside the methods that need no model: accuracy, calibration, speed and memory.

    python -m benchmarks.languages SET.jsonl.gz...

The sets are as `plain.py` describes, with a `lang` on each line. Their languages must be loaded. Speed is
for a new process that reads one sitting of the European Parliament, and then the next. Linux only.
"""

import gzip
import json
import multiprocessing
import resource
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import plain
from lexdb.lang.offered import usual_name
from lexdb.services.resources.multilingual import get_encoder
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace


def speed(read: Callable[[str], Iterable[object]], path: Path) -> str:
    text, started = path.read_text(encoding="utf-8"), time.process_time()
    deque(read(text), maxlen=0)
    words = sum(any(map(str.isalnum, word)) for word in text.split())
    return f"{words / (time.process_time() - started):,.0f}"


def encoder_alone(workspace: Workspace, text: str) -> Iterator[object]:
    encoder = get_encoder(workspace)
    return (encoder.states(words) for words in map(str.split, text.splitlines()) if words)


def measure(path: Path, method: str) -> str:
    with gzip.open(path) as file:
        language = json.loads(file.readline())["lang"]
    workspace = Workspace()
    tagger = get_tagger(workspace, method, lang=language)
    list(tagger.tag("Europa."))
    start_up = time.process_time()
    folder = nltk_folder(workspace.settings, "europarl_raw") / usual_name(language).lower()
    first, second = sorted(folder.glob("ep-*"))[:2]
    speeds = f"{speed(tagger.tag, first)} words a CPU-second, then {speed(tagger.tag, second)}"
    judged, error = list(plain.judge(tagger, path)), ""
    if method == "neural":
        speeds += f" (the encoder alone {speed(partial(encoder_alone, workspace), first)})"
        error = f", calibration error {plain.calibration_error(judged)}"
    return (
        f"{language} {method}: {plain.shares(judged)}{error}; {speeds}, "
        f"{start_up:.1f} s to start, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )


if __name__ == "__main__":
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for name in ("neural", "first-sense", "pagerank"):
            for each in map(Path, sys.argv[1:]):
                print(pool.submit(measure, each, name).result(), flush=True)

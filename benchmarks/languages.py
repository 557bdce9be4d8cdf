"""Tagging outside English, beside the methods that need no model: accuracy, calibration, speed and memory.

    python -m benchmarks.languages SET.jsonl.gz...

The sets are as `plain.py` describes, with a `lang` on each line. Their languages must be loaded. Speed is
for a new process that reads a sitting of the European Parliament. Linux only.
"""

import gzip
import json
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks import plain
from lexdb.lang.offered import usual_name
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace


def measure(path: Path, method: str) -> str:
    with gzip.open(path) as file:
        language = json.loads(file.readline())["lang"]
    workspace = Workspace()
    tagger = get_tagger(workspace, method, lang=language)
    list(tagger.tag("Europa."))
    start_up = time.process_time()
    folder = nltk_folder(workspace.settings, "europarl_raw") / usual_name(language).lower()
    text = next(folder.glob("ep-00-01-17.*")).read_text(encoding="utf-8")
    sum(1 for _ in tagger.tag(text))
    speed = sum(any(map(str.isalnum, word)) for word in text.split()) / (time.process_time() - start_up)
    judged = list(plain.judge(tagger, path))
    error = f", calibration error {plain.calibration_error(judged)}" if method == "neural" else ""
    return (
        f"{language} {method}: {plain.shares(judged)}{error}; {speed:,.0f} words a CPU-second, "
        f"{start_up:.1f} s to start, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )


if __name__ == "__main__":
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for name in ("neural", "first-sense", "pagerank"):
            for each in map(Path, sys.argv[1:]):
                print(pool.submit(measure, each, name).result(), flush=True)

"""Alignment error rate and speed, beside linking by position: `python -m benchmarks.alignment FOLDER`."""

import resource
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from lexdb.formats.corpora.parallel import read_unlinked
from lexdb.services.install.setup import open_workspace
from lexdb.services.resources.multilingual import get_encoder
from lexdb.wsd.bilingual.word_links import link_words

Links = Iterable[tuple[int, int]]


def error_rate(found: Iterable[Links], gold: str) -> float:
    """Och and Ney's. Gold links count from 1; `1-2` is sure, and `1p2` possible."""
    matches = total = 0
    for links, line in zip(found, gold.splitlines(), strict=True):
        given = {f"{left + 1}-{right + 1}" for left, right in links}
        sure, possible = {each for each in line.split() if "-" in each}, set(line.replace("p", "-").split())
        matches += len(given & sure) + len(given & possible)
        total += len(given) + len(sure)
    return 100 * (1 - matches / total)


def diagonal(source: Sequence[str], target: Sequence[str]) -> Links:
    return [(place, int((place + 0.5) * len(target) / len(source))) for place in range(len(source))]


def main(folder: Path) -> None:
    pairs = list(read_unlinked("pairs", (folder / "en-fr.src-tgt").read_text(encoding="utf-8")))
    gold = (folder / "en-fr.gold").read_text(encoding="utf-8")
    aligners: dict[str, Callable[[Sequence[str], Sequence[str]], Links]] = {
        "diagonal": diagonal,
        "lexdb": partial(link_words, get_encoder(open_workspace())),
    }
    for name, align in aligners.items():
        align(*pairs[0])
        start = time.process_time()
        found = [align(*pair) for pair in pairs]
        seconds = time.process_time() - start
        words = sum(len(source) + len(target) for source, target in pairs)
        print(
            f"{name}: error rate {error_rate(found, gold):.1f}; "
            f"{len(pairs) / seconds:,.0f} pairs and {words / seconds:,.0f} words a CPU-second"
        )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

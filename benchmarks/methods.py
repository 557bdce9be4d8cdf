"""Every method on one gold corpus, beside NLTK's and pywsd's Lesk. Writes the table in docs/benchmarks.md.

Run it as `python -m benchmarks.methods ALL.data.xml`. It uses the usual home, where models stay once built.
The peers run if they are installed (pywsd must be 1.3 or later), and find their data in NLTK_DATA.
Rows that are not run keep their figures. Exits with status 1 if a floor is missed.
"""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.tagger import choose_pywsd_wordnet
from lexdb.formats.corpora.tagged import files_at, read_tagged
from lexdb.services.evaluation.scoring import Question, Score, answer, from_gold_lemmas
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import Sense, Target, Text
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.registry import METHODS

HEADING = "| Method | F1 | Own precision | Own coverage | Random pick | First sense | Published |"
PUBLISHED = {
    "first-sense": "65.2",
    "most-frequent": "64.8",
    "pagerank": "67.3 (UKB)",
    "svm": "68.4 (IMS)",
    "neural": "76.9 (GlossBERT)",
    "neural-large": "79.0 (BEM), 82.0 (ConSeC)",
}
F1_FLOORS = {
    **dict.fromkeys(("lesk", "annealing", "walker", "roget-model"), 50),
    **dict.fromkeys(("conceptual-density", "random-walk", "word-pairs"), 50),
    **{"first-sense": 65.2, "most-frequent": 64.5, "simplified-lesk": 60.5, "extended-lesk": 60.5},
    **{"corpus-lesk": 65.5, "pagerank": 66, "naive-bayes": 67.5, "knn": 67, "svm": 68},
    **{"neural": 77, "neural-large": 80},
}


class Row(NamedTuple):
    f1: float
    precision: float  # this and the next three are on ambiguous words, without back-off
    coverage: float
    random: float
    first_sense: float
    speed: float  # of scoring alone, so it is checked against a floor but not published

    def line(self, name: str) -> str:
        shown = f"`{name}`" if name in METHODS else name
        figures = (f"{figure:.1f}" for figure in self[:-1])
        return f"| {' | '.join((shown, *figures, PUBLISHED.get(name, '')))} |"

    def misses(self, name: str) -> list[str]:
        family = METHODS[name].family
        speed = 3000 if family == "supervised" or name.endswith("lesk") else 0 if family == "neural" else 300
        checks = {
            f"F1 under {F1_FLOORS.get(name)}": self.f1 < F1_FLOORS.get(name, 0),
            "no more precise than a random pick": self.precision <= self.random,
            f"under {speed} words a second": self.speed < speed,
        }
        return [f"{name}: {fault}" for fault, found in checks.items() if found]


class Peer:
    """Another library's Lesk, given the lemmas of the sentence and the target's part of speech."""

    def __init__(self, choose: Callable[[list[str], Target], list[Sense]]) -> None:
        self._choose = choose

    def score(self, text: Text, targets: Sequence[Target], *, explain: bool = False) -> list[Verdict]:
        by_sentence = groupby(text.tokens, lambda token: token.sentence)
        sentences = {number: [token.lemma for token in tokens] for number, tokens in by_sentence}
        verdicts = []
        for target in targets:
            chosen = self._choose(sentences[text.tokens[target.tokens[0]].sentence], target)
            verdicts.append(Verdict({sense.id: 1 for sense in chosen}))
        return verdicts


def nltk_lesk(workspace: Workspace) -> Method:
    show_nltk(workspace, "wordnet", "omw-1.4")
    from nltk.corpus import wordnet
    from nltk.wsd import lesk

    wordnet.ensure_loaded()

    def choose(words: list[str], target: Target) -> list[Sense]:
        # Its own `pos` argument would drop the satellite adjectives.
        synset = lesk(words, target.lemma, synsets=wordnet.synsets(target.lemma, target.pos))
        chosen = synset and f"{synset.offset():08d}-{target.pos}"
        return [sense for sense in target.senses if sense.synset == chosen]

    return Peer(choose)


def pywsd_lesk(workspace: Workspace) -> Method:
    """It answers from Open English Wordnet, whose sense keys lead back to WordNet 3.0."""
    show_nltk(workspace, "wordnet", "omw-1.4")
    from pywsd import lesk
    from wn.compat.sensekey import sense_key_getter

    key_of = sense_key_getter(choose_pywsd_wordnet())
    lesk.lemmatize = cache(lesk.lemmatize)  # the same answers, minutes sooner

    def choose(words: list[str], target: Target) -> list[Sense]:
        lemma = target.lemma.replace("_", " ")
        synset = lesk.simple_lesk(" ".join(words), lemma, target.pos, context_is_lemmatized=True)
        keys = {key_of(sense) for sense in synset.senses()} if synset else set()
        return [sense for sense in target.senses if sense.key in keys]

    return Peer(choose)


PEERS = {"NLTK Lesk": ("nltk", nltk_lesk), "pywsd Lesk": ("pywsd", pywsd_lesk)}


def show_nltk(workspace: Workspace, *packages: str) -> None:
    import nltk

    nltk.data.path += {str(nltk_folder(workspace.settings, name).parents[1]) for name in packages}


def measure(method: Method, questions: Sequence[Question]) -> Row:
    """One pass in which the method scores every word, as it does when it tags."""
    started = time.process_time()
    answers = [
        each for asked in questions for each in answer(method, asked._replace(targets=asked.text.words))
    ]
    seconds = time.process_time() - started
    words = sum(any(map(str.isalnum, token.text)) for asked in questions for token in asked.text.tokens)
    targets = (target for asked in questions for _, target in asked.instances)
    ambiguous = [
        (each, target) for each, target in zip(answers, targets, strict=True) if target and target.senses[1:]
    ]
    own = [
        (each, target) for each, target in ambiguous if each.decision and each.decision.basis == "evidence"
    ]
    is_gold = [[sense.id in each.gold.labels for sense in target.senses] for each, target in own]
    return Row(
        Score.of(answers).as_json()["f1"],
        percent([each.is_right for each, _ in own]),
        100 * len(own) / len(ambiguous),
        percent([fmean(senses) for senses in is_gold]),
        percent([senses[0] for senses in is_gold]),
        words / seconds,
    )


def percent(shares: Sequence[float]) -> float:
    return 100 * fmean(shares) if shares else 0


def merge(page: Path, name: str, row: Row) -> None:
    """Put a row in the page's table, which keeps the registry's order."""
    before, heading, rest = page.read_text(encoding="utf-8").partition(f"{HEADING}\n")
    if not heading:
        sys.exit(f"{page} has no table with the heading {HEADING}")
    table, _, after = rest.partition("\n\n")
    rule, *lines = table.splitlines()
    rows = {line.split("|")[1].strip(" `"): line for line in lines} | {name: row.line(name)}
    ordered = [rows[each] for each in (*METHODS, *PEERS) if each in rows]
    page.write_text(before + heading + "\n".join((rule, *ordered, "", after)), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="ALL.data.xml, with its key file beside it")
    parser.add_argument("--only", nargs="+", choices=[*METHODS, *PEERS], metavar="NAME", help="rows to run")
    parser.add_argument(
        "--page", type=Path, default=Path(__file__).resolve().parents[1] / "docs/benchmarks.md"
    )
    arguments = parser.parse_args()

    workspace = Workspace()
    analyser = get_tagger(workspace, "first-sense")
    documents = read_tagged(files_at(arguments.corpus))
    questions = [question for document in documents for question in from_gold_lemmas(analyser, document)]
    makers: dict[str, Callable[[], Method]] = {name: get_tagger(workspace, name).prepare for name in METHODS}
    makers |= {
        name: partial(make, workspace) for name, (package, make) in PEERS.items() if find_spec(package)
    }
    misses = []
    print(HEADING)
    for name in arguments.only or [*METHODS, *PEERS]:
        if name not in makers:
            print(f"{name} is not installed.", file=sys.stderr)
            continue
        row = measure(makers[name](), questions)
        print(row.line(name), flush=True)
        merge(arguments.page, name, row)
        misses += row.misses(name) if name in METHODS else []
    print(*misses, sep="\n", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())

"""The coverage and precision of the link to Roget's heads, and annealing's time on the textbook sentence.

It reads the installation in LEXDB_HOME. The sample's labels are model-labelled: a link is right if the sense
would fit among the words of that head.
"""

import csv
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import POS_NAMES

LABELS = Path(__file__).with_name("roget_link_labels.tsv")
SEED, SAMPLE, HIGH_SCORE = 2026, 100, 0.7
SENTENCE = "I saw a man who is 98 years old and can still walk and tell jokes."


def report(name: str, found: list[bool]) -> None:
    print(f"{name:32}{sum(found):>8,} of {len(found):>7,}{sum(found) / len(found):>8.1%}")


def measure_link(workspace: Workspace) -> None:
    thesaurus = get_thesaurus(workspace)
    senses = list(get_lexicon(workspace).all_senses())
    links = thesaurus.heads_of({sense.synset for sense in senses})
    synsets = defaultdict(set)
    for sense in senses:
        synsets[POS_NAMES[sense.pos]].add(sense.synset)
    for name, ids in {"all": set().union(*synsets.values()), **synsets}.items():
        report(f"Linked: {name} synsets", [synset in links for synset in ids])
    report("Linked: tagged uses", [sense.synset in links for sense in senses for _ in range(sense.count)])

    order = {number: place for place, number in enumerate(thesaurus.titles())}
    scores = {(synset, link.number): link.score for synset, heads in links.items() for link in heads}
    sample = random.Random(SEED).sample(sorted(scores, key=lambda link: (link[0], order[link[1]])), SAMPLE)
    with LABELS.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        right = {(row["synset"], row["head"]): row["model_label"] == "right" for row in rows}
    if unlabelled := [link for link in sample if link not in right]:
        sys.exit(f"The links have changed. Label these in {LABELS.name}: {unlabelled}")
    report(f"Right, of {len(scores):,} links", [right[link] for link in sample])
    report(f"Right, score from {HIGH_SCORE}", [right[link] for link in sample if scores[link] >= HIGH_SCORE])
    report(f"Right, score under {HIGH_SCORE}", [right[link] for link in sample if scores[link] < HIGH_SCORE])


def time_annealing(workspace: Workspace) -> None:
    tagger = get_tagger(workspace, "annealing")
    list(tagger.tag(SENTENCE))
    start = time.process_time()
    list(tagger.tag(SENTENCE))
    print(f"Annealing, once prepared: {time.process_time() - start:.3f} CPU-seconds for {SENTENCE!r}")


if __name__ == "__main__":
    installation = Workspace()
    measure_link(installation)
    time_annealing(installation)

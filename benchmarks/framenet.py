"""The precision and coverage of the link from FrameNet's units to WordNet's senses.

It reads the installation in LEXDB_HOME, after `lexdb load framenet`. Both files of labels are model-labelled,
and share no unit. A link is right if the word, used in that sense, would be that unit of that frame.
`--fit` prints the weights of `lexdb.wsd.neural.frame_link`, from the tuning labels.
"""

import csv
import random
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.stats import binomtest
from sqlalchemy import select

from benchmarks.knowledge import report
from lexdb.db.tables.framenet import links, units
from lexdb.formats.framenet.release import read_release
from lexdb.services.resources.framenet import require_framenet
from lexdb.services.resources.sources.nltk_data import framenet_release
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import POS_NAMES, no_progress
from lexdb.wsd.neural.flat import Groups
from lexdb.wsd.neural.frame_link import SHARE_WEIGHTS, gather

LABELS = Path(__file__).with_name("framenet_link_labels.tsv")
TUNING = Path(__file__).with_name("framenet_tuning_labels.tsv")
SEED, SAMPLE, HIGH_SCORE = 2027, 200, 0.85
_RIDGE = 0.01


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def measure(workspace: Workspace) -> None:
    require_framenet(workspace)
    with workspace.database.read() as connection:
        classes = {row.number: row.pos for row in connection.execute(select(units.c.number, units.c.pos))}
        query = select(units.c.number, links.c.sense_key, links.c.score).join_from(links, units)
        scores = {(number, key): score for number, key, score in connection.execute(query)}
    linked, keys = {number for number, _ in scores}, {key for _, key in scores}
    report("Linked: all units", [number in linked for number in classes])
    senses = list(get_lexicon(workspace).all_senses())
    report("Linked: senses", [sense.id in keys for sense in senses])
    report("Linked: tagged uses", [sense.id in keys for sense in senses for _ in range(sense.count)])
    for pos, name in POS_NAMES.items():
        report(f"Linked: {name} units", [number in linked for number in classes if classes[number] == pos])

    tuned = {int(row["unit"]) for row in rows_of(TUNING)}
    # Each link draws its own lot, so that a few changed links leave the rest of the sample as it was.
    lots = {link: random.Random(f"{SEED} {link}").random() for link in scores if link[0] not in tuned}
    sample = sorted(lots, key=lots.__getitem__)[:SAMPLE]
    right = {(int(row["unit"]), row["sense_key"]): row["model_label"] == "right" for row in rows_of(LABELS)}
    if unlabelled := [link for link in sample if link not in right]:
        sys.exit(f"The links have changed. Label these in {LABELS.name}: {unlabelled}")
    report(f"Right, of {len(scores):,} links", [right[link] for link in sample])
    low, high = binomtest(sum(right[link] for link in sample), SAMPLE).proportion_ci(method="wilson")
    print(f"95% interval: {low:.1%} to {high:.1%}")
    report(f"Right, score from {HIGH_SCORE}", [right[link] for link in sample if scores[link] >= HIGH_SCORE])
    report(f"Right, score under {HIGH_SCORE}", [right[link] for link in sample if scores[link] < HIGH_SCORE])


def fit(workspace: Workspace) -> None:
    gold = {int(row["unit"]): row["model_labelled_senses"].split() for row in rows_of(TUNING)}
    frames = read_release(framenet_release(workspace.settings), no_progress).frames
    wanted = [frame for frame in frames if any(unit.number in gold for unit in frame.units)]
    evidence = list(gather(get_lexicon(workspace), wanted, no_progress))
    pairs = [pair for each in evidence for pair in each.pairs]
    chosen = np.array([unit.number in gold for unit, _ in pairs])
    is_right = np.array([sense.id in gold[unit.number] for unit, sense in pairs if unit.number in gold])
    sizes = np.concatenate([each.groups.sizes for each in evidence])
    groups = Groups(sizes[chosen[Groups(sizes).starts]])
    targets = is_right / np.add.reduceat(is_right * 1.0, groups.starts).clip(min=1)[groups.owners]

    columns = np.concatenate([each.columns(SHARE_WEIGHTS) for each in evidence])[chosen].astype(float)
    shares = minimize(
        lambda w: _RIDGE * w @ w - targets @ np.log(groups.softmax(columns @ w)), np.zeros(columns.shape[1])
    ).x
    signed = np.concatenate([each.for_chances(shares) for each in evidence])[chosen].astype(float)
    signed[is_right] *= -1
    chances = minimize(
        lambda w: _RIDGE * w @ w + np.logaddexp(0, signed @ w).sum(), np.zeros(signed.shape[1])
    ).x
    print(f"SHARE_WEIGHTS {shares.round(2)}\nCHANCE_WEIGHTS {chances.round(2)}")


if __name__ == "__main__":
    (fit if sys.argv[1:] == ["--fit"] else measure)(Workspace())

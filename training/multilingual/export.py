"""Writing the trained head as a model's folder."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from lexdb.lang.languages import MULTILINGUAL
from lexdb.services.resources.multilingual import BASE
from lexdb.types import Synset
from lexdb.wsd.multilingual.features import CLASSES
from lexdb.wsd.neural.graph import quantise_rows
from training.multilingual.examples import Examples
from training.multilingual.head import WIDTH, Head
from training.multilingual.topics import Topics
from training.regression import ridge

_LEAST_CHANCES = {"words": 0.02, "proposals": 0.5, "names": 0.45, "people": 0.9, "multiwords": 0.45}
_LEVELS = 31  # as accurate as 127, and smaller once packed
_COMMON = 30_000


@torch.no_grad()
def write_head(
    head: Head, topics: Topics, examples: Examples, synsets: Sequence[Synset], folder: Path
) -> None:
    """Its manifest has no coefficients until it is calibrated."""
    folder.mkdir(parents=True, exist_ok=True)
    # One use of each synset, as rare ones are what a gloss must stand in for.
    rows, firsts, uses = (each[1:] for each in np.unique(examples.rows[:, 0], True, return_counts=True))
    meanings = head(torch.from_numpy(examples.features[firsts]).float())[:, :WIDTH].numpy()
    # What all meanings share goes into the biases, so that cosines between meanings tell them apart.
    usual = meanings.mean(axis=0)
    meanings -= usual
    vectors = head.vectors(torch.arange(len(head.descriptions))).numpy()
    vectors[:, -1] += vectors[:, :-1] @ usual
    table, scales = quantise_rows(vectors[:, :-1], _LEVELS)
    np.save(folder / "sense-vectors.npy", table)
    topic_table, topic_scales = quantise_rows(topics.of_synset(topics.descriptions).numpy(), _LEVELS)
    np.save(folder / "topic-vectors.npy", topic_table)
    to_topic = topics.of_neighbours.weight / topics.spread
    commonness = head.descriptions[:, -1].numpy().copy()
    commonness[rows] += np.log1p(uses)
    write_common(np.sort(np.argsort(-commonness, stable=True)[:_COMMON]).tolist(), synsets, folder)
    hidden, direct = head.hidden.weight / head.spread, head.direct.weight / head.spread
    weights = {
        "hidden.weight": hidden.T,
        "hidden.bias": head.hidden.bias - hidden @ head.mean,
        "direct.weight": direct.T,
        "out.weight": head.out.weight.T,
        "out.bias": (head.out.bias - direct @ head.mean).numpy() - np.pad(usual, (0, len(CLASSES))),
        "topic.weight": to_topic.T,
        "topic.bias": topics.of_neighbours.bias + to_topic @ (torch.from_numpy(usual) - topics.mean),
        "topic scales": topic_scales,
        "scales": scales,
        "biases": vectors[:, -1],
        "from_meaning": ridge(np.pad(meanings, ((0, 0), (0, 1)), constant_values=1), vectors[rows]),
    }
    halves = {name: np.ascontiguousarray(np.asarray(each), np.float16) for name, each in weights.items()}
    save_file(halves, folder / "head.safetensors")
    manifest = {
        "name": MULTILINGUAL,
        "base": BASE.name,
        "revision": BASE.revision,
        "least chance": _LEAST_CHANCES,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def write_common(rows: Sequence[int], synsets: Sequence[Synset], folder: Path) -> None:
    """Those that the model may propose: each with its row, its id, and whether it is a compound noun."""
    with (folder / "common-synsets.txt").open("w", encoding="ascii", newline="\n") as file:
        for row in rows:
            synset = synsets[row]
            print(row, synset.id, int(synset.pos == "n" and "_" in synset.words[0]), file=file)

"""How each of the two encoders is trained: the small one with the sense vectors, then the large one."""

import random
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import torch

from lexdb.wsd.neural.outputs import WIDTH
from training import start
from training.batches import Row, pack
from training.corpus import Corpus
from training.examples import Example
from training.inventory import completed, supersense_numbers
from training.learner import Learner
from training.loop import train
from training.transformer import KIND_PARTS, Transformer

# How many times each part is read in all.
SMALL_READINGS = {
    **{"all-words": 3.0, "verbs": 1.0, "wordnet": 1.0, "glosses": 1.5, "definitions": 1.0, "books": 1.0},
    **{"masc": 3.0, "treebank": 4.0, "lone-words": 2.0},
    **{"modern": 4.0, "contrasts": 4.0, "typed": 4.0, "rare-senses": 4.0},
}
LARGE_READINGS = {
    "masc": 0.65,
    "treebank": 0.65,
    "rare-senses": 0.7,
    "all-words": 0.1,
    "glosses": 0.1,
    "modern": 0.4,
}
_ROUNDS = 4
_PIECES_PER_CHOICE = 32


def train_small(corpus: Corpus) -> Learner:
    """Every layer of MiniLM, with heads for meaning, part of speech, multiwords and unlisted senses."""
    vectors = corpus.once(
        "first-vectors",
        lambda: completed(start.sense_vectors(corpus.earlier), corpus.synsets, corpus.lexicon),
    )
    weights = start.small_weights(corpus.earlier)
    weights |= {name: np.zeros((size, WIDTH)) for name, size in KIND_PARTS.items()}
    encoder = Transformer(weights, weights.keys() - {"words", "kinds", "positions", "epsilon"})
    supersenses = torch.from_numpy(supersense_numbers(corpus.synsets))
    learner = Learner(encoder, torch.from_numpy(vectors), supersenses, sense_rate=0.35)
    parts = {part: corpus.examples(part) for part in SMALL_READINGS}
    held_out = pack(corpus.examples("held-out"), random.Random(0))
    train(learner, 2.2e-4, _rows(parts, SMALL_READINGS), 14, held_out, corpus.folder / "small.pt")
    return learner


def train_large(corpus: Corpus, small: Learner) -> Learner:
    """Low-rank adapters on MPNet's upper layers, against the small encoder's sense vectors."""
    stock, added = start.large_weights(corpus.earlier)
    learner = Learner(
        Transformer(stock | added, set(added)), small.vectors.data, torch.empty(0), sense_rate=0
    )
    parts = {part: _labelled(corpus.examples(part)) for part in LARGE_READINGS}
    held_out = pack(_labelled(corpus.examples("held-out")), random.Random(0))
    train(learner, 5e-4, _rows(parts, LARGE_READINGS), 9, held_out, corpus.folder / "large.pt")
    return learner


def _rows(parts: Mapping[str, list[Example]], readings: Mapping[str, float]) -> list[Row]:
    """Every stretch of the training has the same mixture."""
    chance = random.Random(1)
    rounds: list[list[Example]] = [[] for _ in range(_ROUNDS)]
    for part, examples in parts.items():
        shuffled, size = chance.sample(examples, len(examples)), round(len(examples) * readings[part])
        for number in range(size):
            rounds[number * _ROUNDS // size].append(shuffled[number % len(shuffled)])
    return [row for examples in rounds for row in pack(examples, chance)]


def _labelled(examples: list[Example]) -> list[Example]:
    """Those that are worth the large encoder's time: with many choices of sense for their length."""
    kept = []
    for example in examples:
        choices = [
            each
            for each in example.instances
            if each.weight == 1 and len(each.rows) > 1 and not each.gold[-1]
        ]
        if len(choices) > len(example.window.ids) // _PIECES_PER_CHOICE:
            kept.append(replace(example, instances=choices))
    return kept

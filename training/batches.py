"""Examples packed into full rows, and rows into tensors."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from numpy.typing import DTypeLike, NDArray
from torch import Tensor

from lexdb.lang.en.word_types import CAPITALISED, CASES, LOWER, UPPER
from lexdb.wsd.neural.windows import WINDOW
from training.examples import Example, Instance

Row = list[Example]


# The share of unlabelled nouns and verbs that another word replaces, so that no listed sense fits.
SWAPPED = 0.04


@dataclass(frozen=True)
class Batch:
    ids: Tensor
    kinds: Tensor
    positions: Tensor
    segments: Tensor  # pieces attend only within their own example
    token_means: Tensor  # sparse: tokens by pieces
    tags: Tensor
    joins: Tensor
    instance_means: Tensor  # sparse: instances by tokens
    is_multiword: Tensor
    weights: Tensor
    synsets: Tensor  # every candidate of the batch, once
    candidates: Tensor  # instances by candidates: places in `synsets`
    priors: Tensor
    present: Tensor
    gold: Tensor
    is_unlisted: Tensor
    is_taught: Tensor
    taught: Tensor


def pack(examples: Sequence[Example], chance: random.Random) -> list[Row]:
    """Shuffled rows, in which short examples fill the room that long ones leave."""
    rows: list[Row] = []
    with_room: list[list[Row]] = [[] for _ in range(WINDOW + 1)]
    shuffled = chance.sample(examples, len(examples))
    for example in sorted(shuffled, key=lambda example: len(example.window.ids) < WINDOW // 2):
        size = len(example.window.ids)
        room = next((room for room in range(size, WINDOW) if with_room[room]), WINDOW)
        if room == WINDOW:
            rows.append([])
        row = rows[-1] if room == WINDOW else with_room[room].pop()
        row.append(example)
        with_room[room - size].append(row)
    return chance.sample(rows, len(rows))


def batches(rows: Sequence[Row]) -> Iterator[Batch]:
    """For scoring, not for training."""
    return (collate(rows[start : start + 8]) for start in range(0, len(rows), 8))


def collate(rows: Sequence[Row], chance: random.Random | None = None) -> Batch:
    """With `chance`, some examples are recased as chat, headlines and notices are, and some words swapped."""
    ids, kinds, positions, segments = np.zeros((4, len(rows), WINDOW), np.int64)
    tokens: list[range] = []
    instances: list[Instance] = []
    for number, row in enumerate(rows):
        start = 0
        for segment, example in enumerate(row, 1):
            window = example.window
            place = number, slice(start, start + len(window.ids))
            ids[place], positions[place], segments[place] = window.ids, np.arange(len(window.ids)), segment
            kinds[place] = _recased(window.ids, window.kinds, chance.random()) if chance else window.kinds
            instances += [
                each._replace(tokens=tuple(len(tokens) + index for index in each.tokens))
                for each in example.instances
            ]
            firsts = window.firsts + number * WINDOW + start
            tokens += map(range, firsts.tolist(), (firsts + window.sizes).tolist())
            start += len(window.ids)
    if chance:
        _swap_words(ids.reshape(-1), kinds.reshape(-1), tokens, instances, chance)
    examples = [example for row in rows for example in row]
    synsets, candidates = _padded([each.rows for each in instances], np.int64).unique(return_inverse=True)
    return Batch(
        ids=torch.from_numpy(ids),
        kinds=torch.from_numpy(kinds),
        positions=torch.from_numpy(positions),
        segments=torch.from_numpy(segments),
        token_means=_means(tokens, ids.size),
        tags=torch.from_numpy(np.concatenate([example.tags for example in examples])),
        joins=torch.from_numpy(np.concatenate([example.joins for example in examples])).float(),
        instance_means=_means([each.tokens for each in instances], len(tokens)),
        is_multiword=torch.tensor([len(each.tokens) > 1 for each in instances]),
        weights=torch.tensor([each.weight for each in instances]),
        synsets=synsets,
        candidates=candidates,
        priors=_padded([each.priors for each in instances], np.float32),
        present=_padded([[True] * len(each.rows) for each in instances], bool),
        gold=_padded([each.gold[:-1] for each in instances], bool),
        is_unlisted=torch.tensor([each.gold[-1] for each in instances]),
        is_taught=torch.from_numpy(np.concatenate([example.is_taught for example in examples])),
        taught=torch.from_numpy(np.concatenate([example.taught for example in examples])).float(),
    )


def _swap_words(
    ids: NDArray[np.int64],
    kinds: NDArray[np.int64],
    tokens: Sequence[range],
    instances: list[Instance],
    chance: random.Random,
) -> None:
    """The new word comes from the same batch, so that its rarity does not give it away."""
    alike = defaultdict(list)
    for number, instance in enumerate(instances):
        if instance.form:
            alike[instance.form, len(tokens[instance.tokens[0]])].append(number)
    for numbers in alike.values():
        donors = [
            (instances[n], ids[tokens[instances[n].tokens[0]]], kinds[tokens[instances[n].tokens[0]]])
            for n in numbers
        ]
        for number in (number for number in numbers if chance.random() < SWAPPED):
            instance, (donor, donor_ids, donor_kinds) = instances[number], chance.choice(donors)
            if set(donor.rows).isdisjoint(instance.rows):
                pieces = tokens[instance.tokens[0]]
                ids[pieces], kinds[pieces] = (
                    donor_ids,
                    donor_kinds - donor_kinds % CASES + kinds[pieces] % CASES,
                )
                gold = [*[False] * len(donor.rows), True]
                instances[number] = Instance(instance.tokens, donor.rows, donor.priors, gold, 0.5)


def _recased(ids: NDArray[np.int32], kinds: NDArray[np.int32], draw: float) -> NDArray[np.int32]:
    # BERT's vocabulary lists digits and punctuation first, then words by falling frequency.
    is_word, is_content_word = ids >= 1996, ids > 2015
    cases = kinds % CASES
    if draw < 0.05:
        return kinds - cases
    if draw < 0.07:
        return np.where(is_word, kinds - cases + UPPER, kinds)
    if draw < 0.09:
        return np.where(is_content_word & (cases == LOWER), kinds + CAPITALISED, kinds)
    return kinds


def _means(groups: Sequence[Sequence[int]], width: int) -> Tensor:
    sizes = np.fromiter(map(len, groups), np.int64)
    places = np.stack(
        [np.arange(len(groups)).repeat(sizes), np.fromiter(chain.from_iterable(groups), np.int64)]
    )
    shares = (1 / sizes.astype(np.float32)).repeat(sizes)
    return torch.sparse_coo_tensor(
        torch.from_numpy(places), torch.from_numpy(shares), (len(groups), width), check_invariants=False
    )


def _padded(lists: Sequence[Sequence[float]], kind: DTypeLike) -> Tensor:
    table = np.zeros((len(lists), max(map(len, lists))), kind)
    for row, values in zip(table, lists, strict=True):
        row[: len(values)] = values
    return torch.from_numpy(table)

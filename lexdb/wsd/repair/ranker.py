"""A log-linear choice among spellings: each trait of a spelling is weighed with each clue around it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from lexdb.types import Vectors

WEIGHTS = 2**20

_BATCH = 128
_EPOCHS = 2
_RATE = 0.1
_DAMPING = 0.5  # keeps a clue that was seen once or twice from counting for much
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Option(NamedTuple):
    prior: float  # a log chance, which stands alone where there is no text to learn from
    traits: tuple[int, ...]


class Question(NamedTuple):
    clues: tuple[int, ...]
    options: Sequence[Option]


def numbered(*features: object) -> tuple[int, ...]:
    """As clues or traits. Features are told apart by their place."""
    return tuple(map(_number, enumerate(features)))


def scores(questions: Sequence[Question], weights: Vectors) -> list[Vectors]:
    if not questions:
        return []
    priors, features, firsts = _table(questions)
    return np.split(priors + weights[features].sum(axis=1), firsts[1:])


def learn(answered: Iterable[tuple[Question, int]]) -> Vectors:
    """The weights, by AdaGrad."""
    weights, squares = np.zeros(WEIGHTS, np.float32), np.full(WEIGHTS, _DAMPING, np.float32)
    chance, pairs = np.random.default_rng(0), list(answered)
    shuffled = [pairs[index] for index in chance.permutation(len(pairs))]
    batches = [
        (*_table([question for question, _ in batch]), [answer for _, answer in batch])
        for batch in (shuffled[start : start + _BATCH] for start in range(0, len(pairs), _BATCH))
    ]
    for priors, features, firsts, answers in batches * _EPOCHS:
        sizes = np.diff(firsts, append=len(priors))
        totals = priors + weights[features].sum(axis=1)
        slopes = np.exp(totals - np.logaddexp.reduceat(totals, firsts).repeat(sizes))
        slopes[firsts + answers] -= 1
        wrong = np.abs(slopes) > 0.001
        used, places = np.unique(features[wrong].ravel(), return_inverse=True)
        steps = np.bincount(places, slopes[wrong].repeat(features.shape[1]))
        squares[used] += steps**2
        weights[used] -= _RATE * steps / np.sqrt(squares[used])
    return weights


def _table(questions: Sequence[Question]) -> tuple[Vectors, NDArray[np.int32], NDArray[np.intp]]:
    """A prior and a row of features for each option, and where each question's options begin."""
    sizes = np.array([len(question.options) for question in questions])
    options = [option for question in questions for option in question.options]
    clues = np.array([question.clues for question in questions], np.uint64).repeat(sizes, axis=0)
    traits = np.array([option.traits for option in options], np.uint64)
    pairs = (clues[:, :, None] << np.uint64(32) | traits[:, None, :]).reshape(len(options), -1)
    features = ((pairs ^ pairs >> np.uint64(29)) * _MIXER >> np.uint64(40)) % np.uint64(WEIGHTS)
    priors = np.array([option.prior for option in options], np.float32)
    return priors, features.astype(np.int32), sizes.cumsum() - sizes


@lru_cache(maxsize=200_000)
def _number(feature: tuple[int, object]) -> int:
    return crc32(ascii(feature).encode())

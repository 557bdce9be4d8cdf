"""The candidates of many words, end to end, so that one array operation serves a whole passage."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexdb.types import Target, Vectors


class Groups:
    """Which rows of a flat array belong to which word. No word's group is empty."""

    def __init__(self, sizes: Sequence[int] | NDArray[np.intp]) -> None:
        self.sizes = np.array(sizes, np.intp)
        self.starts = self.sizes.cumsum() - self.sizes
        self.owners = np.arange(len(sizes)).repeat(self.sizes)

    def maxima(self, values: Vectors) -> Vectors:
        return np.maximum.reduceat(values, self.starts)

    def log_sums(self, logits: Vectors) -> Vectors:
        tops = self.maxima(logits)
        sums: Vectors = tops + np.log(np.add.reduceat(np.exp(logits - tops[self.owners]), self.starts))
        return sums

    def softmax(self, logits: Vectors) -> Vectors:
        chances: Vectors = np.exp(logits - self.log_sums(logits)[self.owners])
        return chances

    def match(self, vectors: Vectors, meanings: Vectors) -> tuple[Vectors, Vectors]:
        """Each candidate's dot product and cosine with its word's meaning."""
        products = row_products(vectors, meanings[self.owners])
        return products, products / (lengths(vectors) * lengths(meanings)[self.owners])


def pooled(outputs: Vectors, spans: Sequence[Sequence[int]]) -> Vectors:
    """The mean over each word's tokens."""
    means = outputs[[tokens[0] for tokens in spans]]
    for index, tokens in enumerate(spans):
        if len(tokens) > 1:
            means[index] = np.add.reduce(outputs[list(tokens)]) / len(tokens)
    return means


def row_products(first: Vectors, second: Vectors) -> Vectors:
    products: Vectors = np.vecdot(first, second)
    return products


def lengths(vectors: Vectors) -> Vectors:
    return np.sqrt(row_products(vectors, vectors))


def unit(vectors: Vectors) -> Vectors:
    units: Vectors = vectors / lengths(vectors).clip(min=1e-9)[:, None]
    return units


def sense_chances(
    targets: Sequence[Target], groups: Groups, logits: Vectors, is_added: NDArray[np.bool_]
) -> Vectors:
    """Where a word has added senses, they get the chance that none of the trained ones fits."""
    unlisted = np.array([target.unlisted for target in targets], np.float32)[groups.owners]
    chances = groups.softmax(logits) * (1 - unlisted)
    if is_added.any():
        chances += groups.softmax(np.where(is_added, logits, -1e3)) * is_added * unlisted
    weighted: Vectors = (
        chances * np.array([target.certainty for target in targets], np.float32)[groups.owners]
    )
    return weighted.clip(max=1)

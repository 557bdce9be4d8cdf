"""The measures of frequency, trend and association, for many rows at once."""

from typing import NamedTuple

import numpy as np

from lexdb.db.packed_words import Array


class Association(NamedTuple):
    log_dice: Array
    mi: Array
    log_likelihood: Array  # negative where the two avoid each other


def poisson_interval(hits: Array) -> tuple[Array, Array]:
    """The exact 95% interval of a count."""
    from scipy.special import gammaincinv  # slow to import

    return np.where(hits > 0, gammaincinv(np.maximum(hits, 1), 0.025), 0), gammaincinv(hits + 1, 0.975)


def dispersion(hits: Array, words: Array, groups: Array, size: int) -> Array:
    """Gries's DP among each group's documents: 0 if hits are spread as words are. NaN with no hit."""
    with np.errstate(invalid="ignore"):
        seen, due = (each / np.bincount(groups, each, size)[groups] for each in (hits, words))
    return np.where(
        np.bincount(groups, hits, size) > 0, np.bincount(groups, abs(seen - due), size) / 2, np.nan
    )


def trend(
    keys: Array, periods: Array, hits: Array, places: Array, words: Array, size: int
) -> tuple[Array, Array]:
    """Each key's slope of rate on place, by least squares weighted by words; and that over its error.

    The error is what chance alone would give, or more if the rates scatter more about the line.
    """
    offsets = places - np.average(places, weights=words)
    spread = np.sum(words * offsets**2)
    means = np.bincount(keys, hits, size) / words.sum()
    slopes = np.bincount(keys, hits * offsets[periods], size) / spread
    squares = np.bincount(keys, hits**2 / np.maximum(words, 1)[periods], size)
    residual = squares - means**2 * words.sum() - slopes**2 * spread
    variance = np.maximum(means, residual / max(np.count_nonzero(words) - 2, 1))
    return slopes, slopes / np.sqrt(np.where(variance > 0, variance, 1) / spread)


def association(together: Array, hits: int, uses: Array, words: int) -> Association:
    """`uses` are each collocate's in all the `words`. One use may be near several hits, but counts once."""
    both = np.minimum(together, uses).astype(float)
    total = np.maximum(words, hits + uses - both)
    seen = np.array([both, hits - both, uses - both, total - hits - uses + both])
    due = np.array([a * b / total for a in (hits, total - hits) for b in (uses, total - uses)])
    with np.errstate(divide="ignore", invalid="ignore"):
        likelihood = 2 * np.where(seen > 0, seen * np.log(seen / due), 0).sum(axis=0)
    return Association(
        14 + np.log2(2 * both / (hits + uses)), np.log2(both / due[0]), np.sign(both - due[0]) * likelihood
    )

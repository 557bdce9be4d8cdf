"""Dividing tags into strata, and sharing a sample out among them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from lexdb.db.packed_words import Array
from lexdb.db.tables.documents import documents
from lexdb.errors import InputError
from lexdb.services.documents.labels import read_labels
from lexdb.services.samples.population import Population
from lexdb.services.search.numbers import among
from lexdb.types import POS_NAMES, Sense

STRATA = {
    "pos": "word class",
    "confidence": "confidence",
    "supersense": "supersense",
    "lemma": "lemma",
    "sense": "sense",
    "document": "document",
}
BANDS = {0.9: "90% or more", 0.7: "70% to 90%", 0.5: "50% to 70%", 0.0: "below 50%"}
NO_VALUE = "none"

_OF_SENSE: dict[str, Callable[[Sense], str]] = {
    "pos": lambda sense: POS_NAMES[sense.pos],
    "supersense": lambda sense: sense.supersense or NO_VALUE,
    "lemma": lambda sense: sense.lemma,
    "sense": lambda sense: sense.key or sense.id,
}


def band(confidence: float | None) -> str:
    return NO_VALUE if confidence is None else next(name for low, name in BANDS.items() if confidence >= low)


def strata_title(strata: str) -> str:
    return STRATA.get(strata) or strata.removeprefix("metadata.")


def divide(connection: Connection, population: Population, strata: str | None) -> tuple[list[str], Array]:
    """The names of the strata, and each tag's number among them. Any other name is a metadata field's."""
    if not strata:
        return [""], np.zeros(len(population.starts), np.int32)
    if strata in _OF_SENSE:
        values, which = np.unique(population.label_ids, return_inverse=True)
        senses = read_labels(connection, values.tolist())
        names = [_OF_SENSE[strata](senses[label]) for label in values.tolist()]
    elif strata == "confidence":
        values, which = np.unique(population.confidences, return_inverse=True)
        names = [band(None if value < 0 else value / 1000) for value in values.tolist()]
    else:
        values, which = np.unique(population.document_ids, return_inverse=True)
        query = select(documents.c.name, documents.c.metadata).where(among(documents.c.id, values))
        names = _of_documents(connection.execute(query.order_by(documents.c.id)).all(), strata)
    numbers = {name: number for number, name in enumerate(sorted(set(names)))}
    return list(numbers), np.array([numbers[name] for name in names], np.int32)[which]


def allot(sizes: Array, total: int, equal: bool, random: np.random.Generator) -> Array:
    """How many to draw from each stratum. In proportion, every tag has exactly the same chance."""
    if not equal:
        reached = (np.cumsum([0, *sizes]) * total + random.integers(sizes.sum())) // sizes.sum()
        return np.asarray(np.diff(reached))
    if len(sizes) > total:
        raise InputError(
            f"There are {len(sizes):,} strata, too many for equal numbers in a sample of {total:,}. "
            "Draw more, or draw in proportion.",
            "size",
        )
    counts = np.zeros_like(sizes)
    for done, stratum in enumerate(sizes.argsort(kind="stable")):
        counts[stratum] = min(sizes[stratum], total // (len(sizes) - done))
        total -= counts[stratum]
    return counts


def _of_documents(rows: Sequence[Any], strata: str) -> list[str]:
    if strata == "document":
        return [row.name for row in rows]
    fields = dict.fromkeys(name for row in rows for name in row.metadata)
    wanted = strata_title(strata)
    alike = (name for name in fields if name.casefold() == wanted.casefold())
    field = wanted if wanted in fields else next(alike, None)
    if field is None:
        choices = ", ".join([*STRATA, *list(fields)[:20]])
        raise InputError(f"These tags cannot be divided by {wanted[:60]!r}. Choose from {choices}.", "strata")
    values = (row.metadata.get(field) for row in rows)
    return [NO_VALUE if value in (None, "") else str(value)[:200] for value in values]

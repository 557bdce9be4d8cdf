"""A synset's relations in both directions, and its ways up to a root."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from lexdb.services.lexicon.records import Link, RelationGroup
from lexdb.services.lexicon.relation_names import RELATIONS, REVERSES, describe_relation
from lexdb.services.resources import synset_details as details
from lexdb.services.resources.synset_details import RelationRow
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.types import Sense, Synset

ALL_LINKS = slice(None)
MAX_PATHS = 50  # a tangled wordnet could have millions


def relation_groups(
    lexicon: StoredLexicon, synset: Synset, sense: Sense | None, part: slice
) -> tuple[RelationGroup, ...]:
    """A part of each relation's links. With a sense, other words' lexical relations are left out."""
    inferred = pointers(lexicon, [synset.id])
    groups: dict[str, list[RelationRow]] = {name: [] for name in RELATIONS}
    for row in inferred:
        if sense is None or row.source_sense in (None, sense.id):
            groups.setdefault(row.name, []).append(row)
    targets = lexicon.synsets({row.target for rows in groups.values() for row in rows[part]})
    return tuple(
        RelationGroup(
            name,
            *describe_relation(name, synset.pos),
            tuple(Link(targets[row.target], *row[3:], inferred[row]) for row in rows[part]),
            len(rows),
        )
        for name, rows in groups.items()
        if rows
    )


def pointers(lexicon: StoredLexicon, ids: Collection[str]) -> dict[RelationRow, bool]:
    """Each relation of these synsets, once, and whether it is only inferred from its reverse."""
    found: dict[RelationRow, bool] = {}
    for layer in details.layers(lexicon):
        outward, inward = details.relations_around(layer, ids, REVERSES)
        own = {row[:3] for row in found}
        for rows, inferred in ((outward, False), (map(_reversed, inward), True)):
            for row in rows:
                if layer is lexicon:
                    found.setdefault(row, inferred)
                elif row[:3] not in own:
                    # A pointer between English words holds for their concepts.
                    found.setdefault(RelationRow(*row[:3]), inferred)
    return found


def hypernym_paths(lexicon: StoredLexicon, synset: str) -> tuple[tuple[Synset, ...], ...]:
    """Each runs from a root down to the synset. The first takes every synset's first hypernym."""
    hypernyms: dict[str, list[str]] = {}
    for layer in details.layers(lexicon):
        for child, parents in details.hypernyms_above(layer, synset).items():
            hypernyms[child] = list(dict.fromkeys((*hypernyms.get(child, ()), *parents)))
    paths = list(islice(_climb(synset, hypernyms), MAX_PATHS))
    synsets = lexicon.synsets({id_ for path in paths for id_ in path})
    return tuple(tuple(synsets[id_] for id_ in path) for path in paths)


def _reversed(row: RelationRow) -> RelationRow:
    return RelationRow(row.target, REVERSES[row.name], row.source, *row[5:], *row[3:5])


def _climb(synset: str, hypernyms: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Some wordnets have loops, so a climb stops short of any synset that it has passed."""
    unfinished = [[synset]]
    while unfinished:
        path = unfinished.pop()
        if parents := [id_ for id_ in hypernyms.get(path[0], ()) if id_ not in path]:
            unfinished += [[parent, *path] for parent in reversed(parents)]
        else:
            yield path

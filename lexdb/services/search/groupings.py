"""What tags are counted by: their sense, supersense, Roget head, frame or semantic field."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, func, select

from lexdb.db.packed_words import Array
from lexdb.db.tables import framenet
from lexdb.db.tables.documents import labels
from lexdb.db.tables.thesaurus import roget_heads, roget_links
from lexdb.errors import InputError
from lexdb.services.documents.labels import read_labels
from lexdb.services.lexicon.frames import find_frame
from lexdb.services.resources.framenet import require_framenet
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.search.fields import list_fields
from lexdb.services.search.meanings import IS_THEME, concept_in, field_meaning, is_translation
from lexdb.services.search.numbers import read_arrays
from lexdb.services.search.query import Query
from lexdb.services.search.vocabulary import Names
from lexdb.services.workspace import Workspace
from lexdb.types import Sense

# Each grouping, with the field of a query that finds a row's lines.
GROUPINGS = {
    "sense": "sense_key",
    "supersense": "supersense",
    "roget": "roget",
    "frame": "frame",
    "field": "field",
}

_COLUMNS = {
    "sense_key": labels.c.sense_id,
    **{name: labels.c[name] for name in ("lemma", "pos", "supersense")},
}


class Column(NamedTuple):
    names: Names
    of_labels: Array  # by a label's id, its number among the names; 0 for none


@dataclass(frozen=True, eq=False)
class Labels:
    """Every label, as arrays."""

    size: int
    columns: Mapping[str, Column]


@dataclass(frozen=True)
class Grouping:
    by: str
    keys: Sequence[str]  # by number; the first, for none, is empty
    layers: Sequence[Array]  # each label's key. Fields or frames that overlap are in different ones.
    titles: Mapping[str, str] = field(default_factory=dict)

    def narrow(self, query: Query, key: str) -> Query:
        return query.narrowed(GROUPINGS[self.by], key)


class Named(NamedTuple):
    key: str  # a sense's id, a supersense, a head's number, or a frame's or field's name
    title: str
    sense: Sense | None

    def as_json(self) -> dict[str, object]:
        record: dict[str, object] = {"key": self.key, "title": self.title}
        if sense := self.sense:
            record |= {"lemma": sense.lemma, "pos": sense.pos, "synset": sense.synset, "gloss": sense.gloss}
        return record

    @property
    def caption(self) -> str:
        """Enough to tell two senses of a word apart."""
        return f"{self.title}: {self.sense.gloss}" if self.sense and self.sense.gloss else self.title


def get_labels(workspace: Workspace, connection: Connection) -> Labels:
    def read() -> Labels:
        rows = connection.execute(select(labels.c.id, *_COLUMNS.values())).all()
        ids = np.array([row[0] for row in rows], int)
        size = ids.max(initial=0) + 1
        columns = {
            name: _column(size, ids, [row[i] or "" for row in rows]) for i, name in enumerate(_COLUMNS, 1)
        }
        return Labels(size, columns)

    return workspace.keep(
        "labels", tuple(connection.execute(select(func.count(), func.max(labels.c.id))).one()), read
    )


def get_grouping(
    workspace: Workspace, connection: Connection, known: Labels, by: str, query: Query
) -> Grouping:
    if by not in GROUPINGS:
        raise InputError(f"Tags cannot be counted by {by[:60]!r}. Choose from {', '.join(GROUPINGS)}.")
    if by == "roget":
        return _themes(workspace, connection, known)
    if by == "frame":
        return _frames(workspace, connection, known, query)
    if by == "field":
        return _fields(workspace, connection, known, query)
    column = known.columns[GROUPINGS[by]]
    return Grouping(by, column.names.all(), [column.of_labels])


def name_keys(
    connection: Connection, known: Labels, grouping: Grouping, numbers: Sequence[int]
) -> list[Named]:
    keys = [grouping.keys[number] for number in numbers]
    if grouping.by != "sense":
        return [Named(key, grouping.titles.get(key, key), None) for key in keys]
    # Where wordnets share a sense key, the first that was used speaks for it.
    first = np.zeros(len(grouping.keys), int)
    first[grouping.layers[0][::-1]] = np.arange(known.size)[::-1]
    ids = first[list(numbers)].tolist()
    senses = read_labels(connection, ids)
    return [name_sense(senses[id_]) for id_ in ids]


def name_sense(sense: Sense) -> Named:
    return Named(sense.id, (sense.form or sense.lemma).replace("_", " "), sense)


def _column(size: int, ids: Array, values: Sequence[str]) -> Column:
    column = Column(Names(), np.zeros(size, np.uint32))
    column.of_labels[ids] = column.names.number(values)
    return column


def _themes(workspace: Workspace, connection: Connection, known: Labels) -> Grouping:
    thesaurus = get_thesaurus(workspace)

    def read() -> Grouping:
        linked = (roget_links.c.wordnet_id == thesaurus.wordnet_id) & (
            roget_links.c.synset == concept_in(get_lexicon(workspace))
        )
        # Outer joins, or SQLite starts from the links and scans the labels for each.
        query = select(labels.c.id, roget_heads.c.number).outerjoin_from(
            labels, roget_links, linked & IS_THEME
        )
        heads = {id_: number or "" for id_, number in connection.execute(query.outerjoin(roget_heads))}
        column = _column(known.size, np.array(list(heads), int), list(heads.values()))
        return Grouping("roget", column.names.all(), [column.of_labels], thesaurus.titles())

    return workspace.keep("themes of labels", (known, thesaurus), read)


def _frames(workspace: Workspace, connection: Connection, known: Labels, query: Query) -> Grouping:
    """A tag counts under every frame that it evokes. As with fields, within one no other is counted."""
    loaded, wordnet = require_framenet(workspace), get_lexicon(workspace)

    def read() -> dict[str, Array]:
        link, evoking = framenet.links.c, defaultdict(list)
        is_linked = (link.synset == concept_in(wordnet)) & (
            is_translation(workspace) | (link.lemma == labels.c.lemma)
        )
        # Outer joins, as for themes.
        joined = (
            labels.outerjoin(framenet.links, is_linked).outerjoin(framenet.units).outerjoin(framenet.frames)
        )
        for id_, name in connection.execute(select(labels.c.id, framenet.frames.c.name).select_from(joined)):
            if name and id_ < known.size:
                evoking[name].append(id_)
        return {name: np.array(evoking[name]) for name in sorted(evoking)}

    def grouped(names: Sequence[str]) -> Grouping:
        return Grouping("frame", ["", *names], _layered(known, (of_frames[name] for name in names)))

    version = (known, loaded.id, wordnet)
    of_frames = workspace.keep("labels of frames", version, read)
    if query.frame:
        return grouped([*of_frames.keys() & {find_frame(workspace, query.frame)}])
    return workspace.keep("frames of labels", version, lambda: grouped([*of_frames]))


def _fields(workspace: Workspace, connection: Connection, known: Labels, query: Query) -> Grouping:
    """A query can name one field only, so within a field no other is counted."""
    named = query.narrowed("lemma", "").field
    names = (
        [named.strip().casefold()] if named else [each.name for each in list_fields(workspace) if each.usable]
    )
    if not names:
        raise InputError(
            "There are no semantic fields yet. Make one on the Fields page, or run `lexdb fields`."
        )
    conditions = (field_meaning(workspace, name).condition for name in names)
    members = (read_arrays(connection, [labels.c.id], condition)[0] for condition in conditions)
    return Grouping("field", ["", *names], _layered(known, members))


def _layered(known: Labels, members: Iterable[Array]) -> list[Array]:
    """Given the labels of each key in turn, from key 1."""
    layers: list[Array] = [np.zeros(known.size, np.uint32)]
    for number, ids in enumerate(members, 1):
        if (layer := next((each for each in layers if not each[ids].any()), None)) is None:
            layers.append(layer := np.zeros(known.size, np.uint32))
        layer[ids] = number
    return layers

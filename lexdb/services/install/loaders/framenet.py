"""Loading FrameNet, linked to the senses of WordNet 3.0."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Table

from lexdb.db.bulk import filling, insert_rows
from lexdb.db.tables import framenet as tables
from lexdb.errors import InputError
from lexdb.formats.framenet.release import Release, read_release
from lexdb.services.install.loaders.wordnet import without_collection
from lexdb.services.resources.catalogue import ResourceInfo, replace_resource
from lexdb.services.resources.extended_wordnet import without_additions
from lexdb.services.resources.framenet import KIND, TITLE, VERSION
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Progress, Sense

_Rows = dict[Table, list[tuple[Any, ...]]]

_COUNTED = {
    "frames": tables.frames,
    "frame elements": tables.elements,
    "relations": tables.relations,
    "lexical units": tables.units,
    "examples": tables.examples,
    "links to senses": tables.links,
}


def load_framenet(workspace: Workspace, path: Path, progress: Progress) -> None:
    from lexdb.wsd.neural.frame_link import link_units  # slow to import

    with without_collection():
        release = read_release(path, progress)
    if release.version not in (None, VERSION):
        raise InputError(f"This is FrameNet {release.version}, which has other terms. Give {TITLE}.")
    wordnet = without_additions(get_lexicon_named(workspace, *WORDNET_30))
    links = link_units(wordnet, release.frames, progress)
    progress("Storing FrameNet", 0, None)
    with replace_resource(workspace, _info(release)) as load:
        rows = _rows(load.resource_id, release, links)
        with filling(load.connection, rows):
            for table, its_rows in rows.items():
                insert_rows(load.connection, table, its_rows)
        load.counts.update({name: len(rows[table]) for name, table in _COUNTED.items()})


def _rows(resource_id: int, release: Release, links: Mapping[int, Sequence[tuple[Sense, float]]]) -> _Rows:
    """Numbered from 1, as any earlier FrameNet is gone by now."""
    in_order = (tables.frames, tables.elements, tables.relations, tables.units, tables.examples)
    rows: _Rows = {table: [] for table in (*in_order, tables.example_labels, tables.links)}

    def add(table: Table, *values: object) -> int:
        rows[table].append((key := len(rows[table]) + 1, *values))
        return key

    frame_ids = {}
    for frame in release.frames:
        frame_id = add(tables.frames, resource_id, frame.number, frame.name, frame.definition)
        frame_ids[frame.name] = frame_id
        element_ids = {each.name: add(tables.elements, frame_id, *each) for each in frame.elements}
        for unit in frame.units:
            unit_id = add(tables.units, frame_id, *unit[:-1])
            for text, labels in unit.examples:
                example_id = add(tables.examples, unit_id, text)
                rows[tables.example_labels] += [
                    (example_id, position, start, end, element and element_ids[element])
                    for position, (start, end, element) in enumerate(labels)
                ]
            rows[tables.links] += [
                (unit_id, sense.id, sense.synset, sense.lemma, score)
                for sense, score in links.get(unit.number, ())
            ]
    rows[tables.relations] = [
        (frame_ids[parent], frame_ids[child], name) for name, parent, child in release.relations
    ]
    return rows


def _info(release: Release) -> ResourceInfo:
    return ResourceInfo(
        kind=KIND,
        name=KIND,
        version=VERSION,
        title=TITLE,
        language=ENGLISH,
        licence="CC BY 3.0",
        # Its terms ask for the address and a publication.
        credit="The FrameNet project, International Computer Science Institute, Berkeley "
        "(http://framenet.icsi.berkeley.edu); "
        "Fillmore and Baker 2010, A Frames Approach to Semantic Analysis",
        checksum=release.checksum,
    )

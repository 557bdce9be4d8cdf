"""FrameNet's frames, each with its elements, relations and units, and each unit with its WordNet senses."""

import difflib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, func, select

from lexdb.db.tables.framenet import elements, example_labels, examples, frames, links, relations, units
from lexdb.errors import NotFoundError
from lexdb.services.lexicon.queries import find_entries, tidy
from lexdb.services.resources.framenet import require_framenet
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.text.framenet import Element, Example, Label
from lexdb.types import Pos, Sense

# What each relation is called from its child's side, and from its parent's.
RELATION_LABELS = {
    "Inheritance": ("Inherits from", "Is inherited by"),
    "Perspective_on": ("Is a perspective on", "Has the perspectives"),
    "Using": ("Uses", "Is used by"),
    "Subframe": ("Is a subframe of", "Has the subframes"),
    "Precedes": ("Is preceded by", "Precedes"),
    "Causative_of": ("Has the causative", "Is the causative of"),
    "Inchoative_of": ("Has the inchoative", "Is the inchoative of"),
    "Metaphor": ("Is a metaphor from", "Is a metaphor for"),
    "See_also": ("See also", "Is referred to by"),
    "ReFraming_Mapping": ("Took words from", "Gave words to"),
}
_CORE_TYPES = ("Core", "Core-Unexpressed", "Peripheral", "Extra-Thematic")


@dataclass(frozen=True, slots=True)
class FrameName:
    name: str
    number: int  # FrameNet's own
    units: int


@dataclass(frozen=True, slots=True)
class EvokedFrame:
    name: str
    definition: str  # its first paragraph
    unit: str  # the best of the units that are linked to the senses
    unit_number: int
    score: float


@dataclass(frozen=True, slots=True)
class RelatedFrame:
    name: str
    relation: str  # FrameNet's name for it
    is_parent: bool
    label: str


@dataclass(frozen=True, slots=True)
class UnitView:
    number: int
    name: str
    lemma: str
    pos: str
    definition: str
    in_wordnet: bool
    senses: Sequence[tuple[Sense, float]]  # best first
    examples: Sequence[Example]

    def as_json(self) -> dict[str, Any]:
        plain = ("number", "name", "lemma", "pos", "definition", "in_wordnet")
        return {
            **{name: getattr(self, name) for name in plain},
            "senses": [
                {"sense_key": sense.key, "synset": sense.synset, "gloss": sense.gloss, "score": score}
                for sense, score in self.senses
            ],
            "examples": [
                {"text": text, "labels": [label._asdict() for label in labels]}
                for text, labels in self.examples
            ],
        }


@dataclass(frozen=True, slots=True)
class FrameView:
    name: str
    number: int
    definition: str
    elements: Sequence[Element]  # the core ones first
    relations: Sequence[RelatedFrame]
    units: Sequence[UnitView]

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "number": self.number,
            "definition": self.definition,
            "elements": [element._asdict() for element in self.elements],
            "relations": [asdict(related) for related in self.relations],
            "units": [unit.as_json() for unit in self.units],
        }


def list_frames(workspace: Workspace, query: str = "") -> list[FrameName]:
    """In alphabetical order. With a query, those that have it as a word, in any form, or in their name."""
    known = _frame_names(workspace)
    if not (typed := _folded(query)):
        return list(known.values())
    lemmas = {tidy(query), *(lemma for lemma, _ in find_entries(workspace, get_lexicon(workspace), query))}
    with workspace.database.read() as connection:
        listing = set(connection.scalars(select(frames.c.name).join(units).where(units.c.lemma.in_(lemmas))))
    return [frame for folded, frame in known.items() if typed in folded or frame.name in listing]


def find_frame(workspace: Workspace, query: str) -> str:
    """The name of a frame, from that name in any letter case and with spaces, or from its number."""
    known, typed = _frame_names(workspace), _folded(query)
    if found := known.get(typed) or next(
        (each for each in known.values() if str(each.number) == typed), None
    ):
        return found.name
    near = [each.name for each in list_frames(workspace, query)[:5]] if typed else []
    near = near or [known[name].name for name in difflib.get_close_matches(typed, known)]
    remedy = f"Did you mean {', '.join(near)}?" if near else "Give a name such as Commerce_buy."
    raise NotFoundError(f"FrameNet has no frame {query!r}. {remedy}")


def look_up_frame(workspace: Workspace, query: str) -> FrameView:
    name = find_frame(workspace, query)
    with workspace.database.read() as connection:
        if not (frame := connection.execute(select(frames).where(frames.c.name == name)).first()):
            raise NotFoundError("FrameNet was removed or loaded again meanwhile. Try again.")
        own = select(*elements.c[Element._fields]).where(elements.c.frame_id == frame.id)
        its_elements = sorted(
            map(Element._make, connection.execute(own.order_by(elements.c.id))),
            key=lambda each: (*_CORE_TYPES, each.core_type).index(each.core_type),
        )
        related, shown = _related(connection, frame.id), _examples(connection, frame.id)
        unit_rows = connection.execute(select(units).where(units.c.frame_id == frame.id)).all()
        linked = select(links).join(units).where(units.c.frame_id == frame.id)
        link_rows = connection.execute(linked.order_by(links.c.score.desc(), links.c.sense_key)).all()
    lexicon, senses = get_lexicon(workspace), defaultdict(list)
    by_key, entries = lexicon.senses_by_id({row.sense_key for row in link_rows}), lexicon.entries()
    for row in link_rows:
        if row.sense_key in by_key:
            senses[row.unit_id].append((by_key[row.sense_key], row.score))
    its_units = [
        UnitView(
            *(row.number, row.name, row.lemma, row.pos, row.definition),
            in_wordnet=(row.lemma, row.pos) in entries,
            senses=senses[row.id],
            examples=shown[row.id],
        )
        for row in sorted(unit_rows, key=lambda row: (row.lemma, row.name, row.number))
    ]
    return FrameView(name, frame.number, frame.definition, its_elements, related, its_units)


def frames_evoked(connection: Connection, senses: Sequence[Sense]) -> list[EvokedFrame]:
    """By any of some senses of WordNet 3.0, best first."""
    query = (
        select(frames.c.name, frames.c.definition, units.c.name, units.c.number, links.c.score)
        .select_from(links.join(units).join(frames))
        .where(links.c.synset.in_({each.synset for each in senses}))
        .where(links.c.sense_key.in_({each.id for each in senses}))
        .order_by(links.c.score.desc(), units.c.id)
    )
    best: dict[str, EvokedFrame] = {}
    for name, definition, *unit in connection.execute(query):
        best.setdefault(name, EvokedFrame(name, definition.partition("\n")[0], *unit))
    return list(best.values())


def frames_listing(workspace: Workspace, entries: Collection[tuple[str, Pos]]) -> dict[str, int]:
    """The frames that have any of these entries as a unit, each with that unit's number."""
    query = select(frames.c.name, units.c.number, units.c.lemma, units.c.pos).join_from(frames, units)
    with workspace.database.read() as connection:
        rows = connection.execute(query.where(units.c.lemma.in_({lemma for lemma, _ in entries}))).all()
    return {name: number for name, number, lemma, pos in sorted(map(tuple, rows)) if (lemma, pos) in entries}


def _frame_names(workspace: Workspace) -> dict[str, FrameName]:
    def read() -> dict[str, FrameName]:
        query = select(frames.c.name, frames.c.number, func.count(units.c.id)).outerjoin_from(frames, units)
        with workspace.database.read() as connection:
            rows = connection.execute(query.group_by(frames.c.id)).all()
        return {_folded(row.name): FrameName(*row) for row in sorted(rows, key=lambda row: _folded(row.name))}

    resource = require_framenet(workspace)
    return workspace.keep("frame names", (resource.id, resource.loaded_at), read)


def _folded(name: str) -> str:
    return tidy(name).replace("_", " ").replace("-", " ")


def _related(connection: Connection, frame_id: int) -> list[RelatedFrame]:
    found, ends = [], (relations.c.child_id, relations.c.parent_id)
    for side, (near, far) in enumerate([ends, ends[::-1]]):
        query = select(frames.c.name, relations.c.name).join_from(relations, frames, far == frames.c.id)
        for name, relation in connection.execute(query.where(near == frame_id)):
            labels = RELATION_LABELS.get(relation, (f"{relation}: parent", f"{relation}: child"))
            found.append(RelatedFrame(name, relation, not side, labels[side]))
    return sorted(
        found,
        key=lambda each: ((*RELATION_LABELS, each.relation).index(each.relation), -each.is_parent, each.name),
    )


def _examples(connection: Connection, frame_id: int) -> dict[int, list[Example]]:
    """By unit."""
    label = example_labels.c
    query = (
        select(examples.c.unit_id, examples.c.id, examples.c.text, label.start, label.end, elements.c.name)
        .select_from(units.join(examples).join(example_labels))
        .outerjoin(elements, elements.c.id == label.element_id)
        .where(units.c.frame_id == frame_id)
        .order_by(examples.c.id, label.position)
    )
    labels = defaultdict(list)
    for unit_id, example_id, text, *span in connection.execute(query):
        labels[unit_id, example_id, text].append(Label(*span))
    found = defaultdict(list)
    for (unit_id, _, text), its_labels in labels.items():
        found[unit_id].append(Example(text, its_labels))
    return found

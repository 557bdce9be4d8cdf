"""A sample's items, with what people said of them. Answers are read here alone, which keeps them blind."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, select

from lexdb.db.packing import BASES, unpack_spans
from lexdb.db.portable import snapshot
from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import documents
from lexdb.db.tables.samples import sample_annotators, sample_answers, sample_items
from lexdb.errors import NotFoundError
from lexdb.services.accounts.roles import Account
from lexdb.services.documents.checks import notes_of
from lexdb.services.documents.correction_log import Change, overlap, read_changes, standing
from lexdb.services.documents.labels import read_labels
from lexdb.services.samples.stored import Sample, read_sample
from lexdb.services.workspace import Workspace
from lexdb.types import Basis, Sense, Span

_COPIED = ("id", "number", "document_id", "text", "method", "stratum", "weight")


@dataclass(frozen=True)
class Answer:
    """An annotator's answer, or a correction."""

    author: str | None
    senses: tuple[Sense, ...]  # one or two; none if unsure, or if no sense fits
    unsure: bool
    note: str | None

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(sense.id for sense in self.senses)

    def as_json(self) -> dict[str, Any]:
        keys = [sense.key or sense.id for sense in self.senses]
        return {"author": self.author, "sense_keys": keys, "unsure": self.unsure, "note": self.note}


@dataclass(frozen=True)
class Item:
    id: int
    number: int
    document_id: int
    document: str
    parts: tuple[Span, ...]
    text: str
    sense: Sense  # the method's, when the sample was drawn
    basis: Basis
    confidence: float | None
    method: str
    stratum: str | None
    weight: float
    answers: Mapping[str, Answer]  # by annotator; while the sample is blind, only the viewer's own
    agreed: Answer | None = None  # what all who answered said, if that can become a correction
    gold: Answer | None = None  # the correction that checks it
    earlier: Answer | None = (
        None  # a correction from before the closing, which the annotators did not bear out
    )

    @property
    def start(self) -> int:
        return self.parts[0][0]

    @property
    def end(self) -> int:
        return self.parts[-1][1]

    @property
    def is_disputed(self) -> bool:
        return bool(self.answers) and not self.agreed


@dataclass(frozen=True)
class Sheet:
    """A sample as one viewer may see it."""

    sample: Sample
    items: Sequence[Item]

    @property
    def disputed(self) -> list[Item]:
        return [] if self.sample.is_blind else [item for item in self.items if item.is_disputed]

    @property
    def acceptable(self) -> list[Item]:
        return [item for item in self.items if item.agreed and not item.gold]

    def item(self, number: int) -> Item:
        if found := next((item for item in self.items if item.number == number), None):
            return found
        raise NotFoundError(f"{self.sample.name} has no item {number}. Its document may have been deleted.")

    def record(self, item: Item) -> dict[str, Any]:
        """What the API and the downloads give of an item."""
        suggestion = {
            "sense_key": item.sense.key or item.sense.id,
            "confidence": item.confidence,
            "stratum": item.stratum,
            "weight": item.weight,
        }
        return {
            **{name: getattr(item, name) for name in ("number", "document_id", "document", "start", "end")},
            "text": item.text,
            "method": item.method,
            **(dict.fromkeys(suggestion) if self.sample.hides_suggestion else suggestion),
            "gold": item.gold.as_json() if item.gold else None,
            "answers": [answer.as_json() for answer in item.answers.values()],
        }


def get_sheet(workspace: Workspace, sample_id: int, viewer: Account | None) -> Sheet:
    with snapshot(workspace.database) as connection:
        return read_sheet(connection, sample_id, viewer)


def read_sheet(connection: Connection, sample_id: int, viewer: Account | None) -> Sheet:
    sample = read_sample(connection, sample_id)
    query = (
        select(sample_items, documents.c.name).join(documents).where(sample_items.c.sample_id == sample.id)
    )
    rows = connection.execute(query.order_by(sample_items.c.number)).all()
    senses = read_labels(connection, {row.label_id for row in rows})
    answers = _answers(connection, sample, viewer)
    items = [_item(row, senses[row.label_id], answers[row.id]) for row in rows]
    return Sheet(sample, items if sample.is_blind else _checked(connection, sample, items))


def _item(row: Any, sense: Sense, answers: Mapping[str, Answer]) -> Item:
    parts = unpack_spans(row.parts) if row.parts else ((row.start, row.start + row.length),)
    confidence = None if row.confidence is None else row.confidence / 1000
    return Item(
        **{name: getattr(row, name) for name in _COPIED},
        document=row.name,
        parts=parts,
        sense=sense,
        basis=BASES[row.basis],
        confidence=confidence,
        answers=answers,
    )


def _answers(connection: Connection, sample: Sample, viewer: Account | None) -> dict[int, dict[str, Answer]]:
    shown = [each.id for each in sample.annotators if not sample.is_blind or each == sample.annotator(viewer)]
    query = select(sample_answers, sample_annotators.c.name).join(sample_annotators)
    query = query.where(sample_annotators.c.id.in_(shown)).order_by(sample_annotators.c.id)
    rows = connection.execute(query).all()
    pairs = [[label for label in (row.label_id, row.second_label_id) if label] for row in rows]
    senses = read_labels(connection, {label for pair in pairs for label in pair})
    found: dict[int, dict[str, Answer]] = defaultdict(dict)
    for row, pair in zip(rows, pairs, strict=True):
        found[row.item_id][row.name] = Answer(
            row.name, tuple(map(senses.__getitem__, pair)), row.unsure, row.note
        )
    return found


def _checked(connection: Connection, sample: Sample, items: Sequence[Item]) -> list[Item]:
    its_documents = select(sample_items.c.document_id).where(sample_items.c.sample_id == sample.id)
    in_its_documents = corrections.c.document_id.in_(its_documents)
    by_document = defaultdict(list)
    for each in standing(read_changes(connection, in_its_documents)):
        by_document[each.document_id].append(each)
    changes = [_change_of(item, by_document[item.document_id]) for item in items]
    found = list(filter(None, changes))
    senses = read_labels(connection, {change.label_id for change in found if change.label_id})
    notes = notes_of(connection, found)
    checked = []
    for item, change in zip(items, changes, strict=True):
        agreed, gold, earlier = _agreed(sample, item), None, None
        if change:
            its_senses = (senses[change.label_id],) if change.label_id else ()
            gold = Answer(change.author, its_senses, False, notes.get(change.id))
            is_old = change.created_at < (sample.closed_at or 0)
            if is_old and item.answers and not (agreed and agreed.ids == gold.ids):
                agreed, gold, earlier = None, None, gold
        checked.append(replace(item, agreed=agreed, gold=gold, earlier=earlier))
    return checked


def _change_of(item: Item, changes: Sequence[Change]) -> Change | None:
    """A correction may have widened or split the span. The one over its first word counts."""
    start, end = item.start, item.end
    near = [each for each in changes if each.parts[0][0] < end and start < each.parts[-1][1]]
    return min(
        (each for each in near if overlap(each.parts, item.parts)), key=lambda c: c.start, default=None
    )


def _agreed(sample: Sample, item: Item) -> Answer | None:
    answers = list(item.answers.values())
    if not answers or len(answers) < min(2, len(sample.annotators)):
        return None
    if any(each.unsure or each.ids != answers[0].ids for each in answers) or len(answers[0].ids) > 1:
        return None
    notes = "".join(f" {each.author}: {each.note}" for each in answers if each.note)
    return Answer(None, answers[0].senses, False, f"Agreed by {', '.join(item.answers)}.{notes}")

"""A tag, and the fields of its record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal, NamedTuple, get_args

from lexdb.types.analysis import Reason, Span
from lexdb.types.senses import NO_SENSE, POS_NAMES, Sense
from lexdb.walkable import from_library

Basis = Literal["evidence", "only-sense", "fallback", "corrected"]
Outcome = Literal["confirmed", "changed", "added", "no-sense"]


@dataclass(frozen=True, slots=True)
class Alternative:
    sense: Sense
    score: float


class Check(NamedTuple):
    """What a person said of a span."""

    outcome: Outcome
    original_sense_key: str | None  # what the method had said, if anything
    author: str | None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Tag:
    document: str | None
    sentence: int
    start: int
    end: int
    text: str
    sense: Sense
    method: str
    basis: Basis
    confidence: float | None = None  # to three decimals
    alternatives: tuple[Alternative, ...] = ()  # up to three runners-up; scores to three decimals
    parts: tuple[Span, ...] | None = None  # only for a split multiword
    # Where a tag is stored makes it no other tag.
    document_id: int | None = field(default=None, compare=False)
    metadata: Mapping[str, Any] | None = field(default=None, compare=False)  # its document's
    check: Check | None = None
    reason: Reason | None = None  # only on the record of a gap, whose sense has just a lemma and a class

    def as_json(self) -> dict[str, Any]:
        """The record that JSON Lines output, exports and the API share."""
        record = {name: read(self) for name, read in _READERS}
        if self.document_id is None or self.metadata is None:
            for name in _OMISSIBLE:
                if not record[name]:
                    del record[name]
        else:
            del record["reason"]
            if not self.parts:
                del record["parts"]
        if not record.get("check_note"):
            record.pop("check_note", None)
        return record

    def __repr__(self) -> str:
        said = f"{self.start}, {self.end}, {self.text!r}, {self.sense.id or self.reason!r}"
        return f"Tag({said}, confidence={self.confidence})"

    def _repr_html_(self) -> str:
        return str(from_library("display").tags_html([self]))


@dataclass(frozen=True)
class TagField:
    """One field of a tag's record. JSON, the API's schema and the CSV columns all follow `TAG_FIELDS`."""

    name: str
    # str, int, float or dict; a list that holds the kind of its items; or an object's name and fields
    kind: Any
    read: Callable[[Any], object]
    help: str = ""
    nullable: bool = False
    omissible: bool = False  # left out where it is empty; but a stored tag lacks only `parts` and `reason`
    choices: tuple[str, ...] = ()
    cell: Callable[[Tag], str] | None = None  # how a list is written in a table


def _of_sense(name: str) -> Callable[[Tag], object]:
    read, is_of_word = attrgetter(name), name in ("lemma", "pos")
    return lambda tag: None if tag.sense is NO_SENSE or (tag.reason and not is_of_word) else read(tag.sense)


_ALTERNATIVE_FIELDS = (
    TagField("sense_key", str, attrgetter("sense.key"), nullable=True),
    TagField("synset", str, attrgetter("sense.synset")),
    TagField("score", float, attrgetter("score")),
)
_ALTERNATIVE_READERS = [(each.name, each.read) for each in _ALTERNATIVE_FIELDS]

TAG_FIELDS = (
    TagField("document", str, attrgetter("document"), nullable=True),
    TagField("sentence", int, attrgetter("sentence")),
    TagField("start", int, attrgetter("start"), "In code points"),
    TagField("end", int, attrgetter("end")),
    TagField("text", str, attrgetter("text")),
    TagField("lemma", str, _of_sense("lemma")),
    TagField("pos", str, _of_sense("pos"), choices=tuple(POS_NAMES)),
    TagField(
        "parts",
        [[int]],
        lambda tag: [list(part) for part in tag.parts or ()],
        "Only for a split multiword",
        omissible=True,
        cell=lambda tag: " ".join(f"[{start},{end}]" for start, end in tag.parts or ()),
    ),
    TagField("sense_key", str, attrgetter("sense.key"), nullable=True),
    TagField("synset", str, _of_sense("synset")),
    TagField("name", str, attrgetter("sense.name"), nullable=True),
    TagField("ili", str, attrgetter("sense.ili"), nullable=True),
    TagField("gloss", str, _of_sense("gloss")),
    TagField("supersense", str, attrgetter("sense.supersense"), nullable=True),
    TagField("confidence", float, attrgetter("confidence"), nullable=True),
    TagField("method", str, attrgetter("method")),
    TagField("basis", str, lambda tag: None if tag.reason else tag.basis, choices=get_args(Basis)),
    TagField(
        "alternatives",
        [("Alternative", _ALTERNATIVE_FIELDS)],
        lambda tag: [
            {name: read(other) for name, read in _ALTERNATIVE_READERS} for other in tag.alternatives
        ],
        "Best first",
        cell=lambda tag: " ".join(f"{other.sense.id}={other.score}" for other in tag.alternatives),
    ),
    TagField("document_id", int, attrgetter("document_id"), "Only for a stored document", omissible=True),
    TagField(
        "original_sense_key",
        str,
        lambda tag: tag.check and tag.check.original_sense_key,
        "On a corrected tag, what the method had said",
        nullable=True,
        omissible=True,
    ),
    TagField(
        "author",
        str,
        lambda tag: tag.check and tag.check.author,
        "Who corrected it",
        nullable=True,
        omissible=True,
    ),
    TagField(
        "checked",
        str,
        lambda tag: tag.check and tag.check.outcome,
        f"What a person said of it: {', '.join(get_args(Outcome))}",
        nullable=True,
        omissible=True,
    ),
    TagField(
        "check_note",
        str,
        lambda tag: tag.check and tag.check.note,
        "The note of whoever checked it",
        nullable=True,
        omissible=True,
    ),
    TagField("metadata", dict, attrgetter("metadata"), "Its document's", omissible=True),
    TagField(
        "reason",
        str,
        attrgetter("reason"),
        "Why a word has no sense",
        omissible=True,
        choices=get_args(Reason),
    ),
)
_READERS = [(each.name, each.read) for each in TAG_FIELDS]
_OMISSIBLE = [each.name for each in TAG_FIELDS if each.omissible]

"""What a search or a profile asks for. The pages, the API and the command line all follow `CONDITIONS`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from lexdb.errors import InputError
from lexdb.types import POS_NAMES


@dataclass(frozen=True)
class Condition:
    """How one field of a query is asked for."""

    kind: type  # str, int, float or bool
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    repeatable: bool = False
    aliases: tuple[str, ...] = ()  # on the command line
    meaning: bool = False  # enough by itself for a search
    label: str | None = None  # with one, pages offer it among their filters
    placeholder: str = ""
    picks_documents: bool = False  # of no use within one document


def asked(kind: type, help: str, metavar: str | None = None, **details: Any) -> Any:
    condition = Condition(kind, help, metavar, **details)
    default = () if condition.repeatable else False if kind is bool else None
    return field(default=default, metadata={"condition": condition})


@dataclass(frozen=True, kw_only=True)
class Query:
    """A tag must meet every condition that is given."""

    word: str | None = asked(str, "In any inflected form", meaning=True)
    lemma: str | None = asked(str, "Exactly this lemma", meaning=True)
    pos: str | None = asked(str, "A part of speech", choices=tuple(POS_NAMES))
    sense_key: str | None = asked(str, "One sense of one word", "KEY", aliases=("--sense",), meaning=True)
    synset: str | None = asked(
        str, "Any word of a synset: its id, interlingual id or name, such as car.n.01", "ID", meaning=True
    )
    hyponyms: bool = asked(bool, "Also all that is below the synset")
    supersense: str | None = asked(str, "Such as noun.animal", "NAME", meaning=True)
    roget: str | None = asked(str, "A head's number or title", "HEAD", meaning=True)
    lang: str | None = asked(str, "The wordnet of the word or synset; the collection's if left out", "L")

    collection: str | None = asked(
        str, "Or a loaded corpus, such as semcor; all of the users' own if left out", "NAME", aliases=("-c",)
    )
    document: str | None = asked(
        str, "A document's name", "NAME", label="Document", placeholder="Its name", picks_documents=True
    )
    document_id: int | None = asked(int, "A document's id", "ID")
    metadata: Sequence[str] = asked(
        str,
        "Such as year=1961; repeatable",
        "FIELD=VALUE",
        repeatable=True,
        label="Metadata",
        placeholder="year=1961",
        picks_documents=True,
    )
    min_confidence: float | None = asked(
        float, "The lowest confidence", "P", limits=(0, 1), label="Confidence from", placeholder="0"
    )
    max_confidence: float | None = asked(
        float, "The highest confidence", "P", limits=(0, 1), label="Confidence to", placeholder="1"
    )

    def __post_init__(self) -> None:
        if self.hyponyms and not self.synset:
            raise InputError("Hyponyms belong to a synset. Give one, such as vehicle.n.01.")
        if self.pos and self.pos not in POS_NAMES:
            raise InputError(
                f"{self.pos[:60]!r} is not a part of speech. Choose from {', '.join(POS_NAMES)}."
            )
        low, high = self.min_confidence or 0, 1 if self.max_confidence is None else self.max_confidence
        if not 0 <= low <= high <= 1:
            raise InputError("Confidence runs from 0 to 1, and its minimum cannot be above its maximum.")

    @property
    def names_meaning(self) -> bool:
        return any(getattr(self, name) for name, condition in CONDITIONS.items() if condition.meaning)

    @property
    def filters(self) -> dict[str, Condition]:
        """The conditions that pages offer as filters."""
        return {name: condition for name, condition in CONDITIONS.items() if condition.label}

    def as_arguments(self) -> dict[str, Any]:
        """What was given, as the query string of a page or an API route."""
        given = {name: value for name, value in vars(self).items() if value not in (None, "", (), [])}
        values = {name: value for name, value in given.items() if not isinstance(value, bool)}
        return values | {name: "true" for name, value in given.items() if value is True}


CONDITIONS: dict[str, Condition] = {each.name: each.metadata["condition"] for each in fields(Query)}

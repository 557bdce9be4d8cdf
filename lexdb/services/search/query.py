"""What a search or a profile asks for. The pages, the API and the command line all follow `CONDITIONS`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from dataclasses import field as data_field
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from lexdb.errors import InputError, LimitError
from lexdb.types import POS_NAMES

MAX_REPEATS = 200
_DEEPEST = 10
_PLACES = ("collection", "document", "document_id", "metadata", "without")


@dataclass(frozen=True)
class Condition:
    """How one field of a query, or one option of a view, is asked for."""

    kind: type  # str, int, float or bool
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    repeatable: bool = False
    aliases: tuple[str, ...] = ()  # on the command line
    meaning: bool = False  # enough by itself for a search

    def read(self, name: str, typed: Sequence[str]) -> Any:
        """The value that a query string gives. A form sends its empty fields too."""
        values = [self._parse(name, each.strip()) for each in typed if each.strip()]
        if self.repeatable:
            return tuple(values)
        if len(values) > 1:
            raise InputError(f"{name} is given more than once. Give one value.", name)
        return values[0] if values else False if self.kind is bool else None

    def _parse(self, name: str, typed: str) -> Any:
        if self.kind is bool:
            if typed.lower() not in ("true", "1", "false", "0"):
                raise InputError(f"{name} must be true or false, not {typed[:60]!r}.", name)
            return typed.lower() in ("true", "1")
        try:
            value = self.kind(typed)
        except ValueError:
            raise InputError(f"{name} must be a number, not {typed[:60]!r}.", name) from None
        self.check(name, value)
        return value

    def check(self, name: str, value: Any) -> None:
        if self.choices and value not in self.choices:
            raise InputError(f"{name} cannot be {value[:60]!r}. Choose from {', '.join(self.choices)}.", name)
        if self.limits and not self.limits[0] <= value <= self.limits[1]:
            raise InputError(f"{name} must be from {self.limits[0]:,} to {self.limits[1]:,}.", name)


def asked(kind: type, help: str, metavar: str | None = None, **details: Any) -> Any:
    condition = Condition(kind, help, metavar, **details)
    default = () if condition.repeatable else False if kind is bool else None
    return data_field(default=default, metadata={"condition": condition})


@dataclass(frozen=True, kw_only=True)
class Query:
    """A hit meets every condition given. With a phrase or CQL, it holds a tag that meets those on tags."""

    word: str | None = asked(str, "In any inflected form", meaning=True)
    lemma: str | None = asked(str, "Exactly this lemma", meaning=True)
    pos: str | None = asked(str, "A part of speech", choices=tuple(POS_NAMES))
    sense_key: str | None = asked(str, "One sense of one word", "KEY", aliases=("--sense",), meaning=True)
    synset: str | None = asked(
        str, "Any word of a synset: its id, interlingual id or name, such as car.n.01", "ID", meaning=True
    )
    hyponyms: bool = asked(bool, "Also all that is below the synset")
    supersense: str | None = asked(str, "Such as noun.animal, or a field of your own", "NAME", meaning=True)
    roget: str | None = asked(str, "A head's number or title", "HEAD", meaning=True)
    frame: str | None = asked(str, "A FrameNet frame, such as Commerce_buy", "NAME", meaning=True)
    field: str | None = asked(str, "A semantic field of your own", "NAME", meaning=True)
    phrase: str | None = asked(str, "Words in a row, tagged or not, with the wildcards * and ?", meaning=True)
    cql: str | None = asked(str, 'A pattern, such as [word="the"] [hypernym="vehicle.n.01"]', meaning=True)
    near: Sequence[str] = asked(
        str,
        "A collocate that must be there, such as foreign or 2L0R:supersense=noun.group; repeatable",
        "COLLOCATE",
        repeatable=True,
    )
    lang: str | None = asked(str, "The wordnet of the word or synset; the collection's if left out", "L")

    collection: str | None = asked(
        str, "Or a loaded corpus, such as semcor; all of the users' own if left out", "NAME", aliases=("-c",)
    )
    document: str | None = asked(str, "A document's name", "NAME")
    document_id: int | None = asked(int, "A document's id", "ID")
    metadata: Sequence[str] = asked(
        str,
        "Such as year=1961 or year=1900..1950; repeatable",
        "FIELD=VALUE",
        repeatable=True,
    )
    without: Sequence[str] = asked(
        str,
        "Documents to leave out, such as collection=drafts or metadata=year=1961; repeatable",
        "PART",
        repeatable=True,
    )
    min_confidence: float | None = asked(float, "The lowest confidence", "P", limits=(0, 1))
    max_confidence: float | None = asked(float, "The highest confidence", "P", limits=(0, 1))

    def __post_init__(self) -> None:
        if self.hyponyms and not self.synset:
            raise InputError("Hyponyms belong to a synset. Give one, such as vehicle.n.01.")
        if self.pos and self.pos not in POS_NAMES:
            raise InputError(
                f"{self.pos[:60]!r} is not a part of speech. Choose from {', '.join(POS_NAMES)}."
            )
        low, high = self.min_confidence or 0, 1 if self.max_confidence is None else self.max_confidence
        if not 0 <= low <= high <= 1:
            raise InputError(
                "Confidence runs from 0 to 1, and its minimum cannot be above its maximum.", "min_confidence"
            )
        if self.phrase and self.cql:
            raise InputError("Give a phrase or a CQL pattern, not both.")
        if self.field and self.supersense and "." not in self.supersense:
            raise InputError("Give one field of your own, as either supersense or field.")
        if max(len(self.metadata), len(self.without), 20 * len(self.near)) > MAX_REPEATS:
            raise LimitError(
                f"A search takes {MAX_REPEATS} values of metadata and 10 collocates at most. Try a range."
            )

    @property
    def names_meaning(self) -> bool:
        return any(getattr(self, name) for name, condition in CONDITIONS.items() if condition.meaning)

    @property
    def needs_words(self) -> bool:
        """Whether tags alone cannot answer it."""
        return bool(self.phrase or self.cql or self.near)

    def meaningless(self) -> "Query":
        """The same place and filters, with nothing to find."""
        cleared: dict[str, Any] = {name: None for name, condition in CONDITIONS.items() if condition.meaning}
        return replace(self, hyponyms=False, near=(), **cleared)

    def narrowed(self, name: str, value: str) -> "Query":
        """With one more condition, from a row that was counted within this query."""
        query = self
        if self.supersense and "." not in self.supersense:
            query = replace(self, field=self.supersense, supersense=None)
        change: dict[str, Any] = {name: value}
        return replace(query, **change)

    def leaving_out(self, other: "Query") -> "Query":
        part = {name: value for name, value in other.as_arguments().items() if name in _PLACES}
        written = urlencode(part, doseq=True, safe="=: ,/", quote_via=quote) or "collection="
        return replace(self, without=(*self.without, written))

    def left_out(self) -> list["Query"]:
        """Each part is written as a query string of its own."""
        parts = []
        for written in self.without:
            pairs = parse_qsl(written, keep_blank_values=True)
            if not pairs or any(name not in _PLACES or "\0" in value for name, value in pairs):
                raise InputError(
                    f"Cannot leave out {written[:60]!r}. Write it as collection=NAME, document=NAME, "
                    "document_id=ID or metadata=FIELD=VALUE."
                )
            if written.count("without") > _DEEPEST:
                raise LimitError("Too many parts are left out of each other. Start a new search.")
            typed = {name: [value for each, value in pairs if each == name] for name in _PLACES}
            parts.append(Query(**{name: CONDITIONS[name].read(name, typed[name]) for name in _PLACES}))
        return parts

    def as_arguments(self) -> dict[str, Any]:
        return as_arguments(vars(self))


def as_arguments(values: Mapping[str, Any]) -> dict[str, Any]:
    """What was given, as the query string of a page or an API route."""
    given = {
        name: value
        for name, value in values.items()
        if value is not False and value not in (None, "", (), [])
    }
    return {name: "true" if value is True else value for name, value in given.items()}


CONDITIONS: dict[str, Condition] = {each.name: each.metadata["condition"] for each in fields(Query)}

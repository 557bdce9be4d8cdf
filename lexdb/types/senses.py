"""A wordnet's records, and the view of it that text analysis and methods rely on."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Protocol

from lexdb.walkable import Walkable, from_library

Pos = Literal["n", "v", "a", "r"]

ENGLISH = "eng"  # languages go by their ISO 639-3 codes
POS_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
UNLISTED_RANK = 999  # of a concept that a tag has, though the wordnet does not list it for that word


class Entry(NamedTuple):
    """A dictionary headword. The lemma is in lower case, with `_` between words."""

    lemma: str
    pos: Pos


@dataclass(frozen=True, slots=True)
class Sense(Walkable):
    """One meaning of one entry. (inventory, version, id) names it for good."""

    inventory: str
    version: str
    id: str  # the sense key where the wordnet has keys
    key: str | None
    lemma: str
    pos: Pos
    synset: str  # such as 08420278-n; satellites end in -a
    name: str | None  # NLTK's name for the synset
    ili: str | None
    gloss: str  # the definition, without examples
    supersense: str | None
    form: str = ""  # the lemma with the wordnet's own capitals
    rank: int = 1  # 1 for the entry's first sense
    count: int = 0  # times seen in the wordnet's tagged corpus
    instance: bool = False  # a particular person, place or thing

    @property
    def is_listed(self) -> bool:
        return self.rank != UNLISTED_RANK

    def examples(self) -> list[str]:
        return list(from_library("walking").synset_of(self).examples)

    def _address(self) -> tuple[str, str]:
        return self.id, f"{self.inventory}:{self.version}"

    def __repr__(self) -> str:
        return f"Sense({self.id!r}, {self.gloss!r})"

    def __reduce__(self) -> str | tuple[type["Sense"], tuple[Any, ...]]:
        return "NO_SENSE" if self is NO_SENSE else (Sense, _SENSE_VALUES(self))


_SENSE_VALUES = attrgetter(*(each.name for each in fields(Sense)))

# Stands in the record of a span of which a person said that no sense fits.
NO_SENSE = Sense("", "", "", None, "", "n", "", None, None, "", None)


@dataclass(frozen=True, slots=True)
class Synset(Walkable):
    id: str
    pos: Pos
    name: str | None
    ili: str | None
    supersense: str | None
    words: tuple[str, ...]  # with the wordnet's own capitals, `_` between words
    gloss: str
    examples: tuple[str, ...]
    wordnet: str = field(default=ENGLISH, compare=False)  # the `lang` in which its methods walk

    def _address(self) -> tuple[str, str]:
        return self.id, self.wordnet

    def __repr__(self) -> str:
        return f"Synset({self.name or self.id!r})"


class Lexicon(Protocol):
    """One wordnet. Safe to share between threads."""

    @property
    def inventory(self) -> str: ...

    @property
    def version(self) -> str: ...

    @property
    def language(self) -> str:
        """ISO 639-3."""

    @property
    def checksum(self) -> str: ...

    @property
    def concepts(self) -> "Lexicon":
        """The wordnet whose synsets and relations this one uses: itself, unless it is linked to another."""

    def entries(self) -> Mapping[tuple[str, Pos], int]:
        """Every (lemma, pos), with the sum of its senses' counts."""

    def irregular_forms(self) -> Mapping[tuple[str, Pos], Sequence[str]]:
        """The lemmas of each irregular (form, pos)."""

    def senses(self, entries: Collection[tuple[str, Pos]]) -> Mapping[tuple[str, Pos], tuple[Sense, ...]]:
        """The senses of each entry that exists, first sense first."""

    def senses_by_id(self, ids: Collection[str]) -> Mapping[str, Sense]: ...

    def synsets(self, ids: Collection[str]) -> Mapping[str, Synset]: ...

    def related(self, ids: Collection[str]) -> Mapping[str, Sequence[tuple[str, str]]]:
        """For each synset, its (relation, target synset) pairs, those between its senses included."""

    def all_senses(self) -> Iterator[Sense]: ...

    def all_synsets(self) -> Iterator[Synset]: ...

    def all_relations(self) -> Iterator[tuple[str, str, str]]:
        """Every (source synset, relation, target synset), those between senses included."""

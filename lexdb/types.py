"""Plain records, and the views of the database that text analysis and methods rely on."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias, get_args

from lexdb.walkable import Walkable, from_library

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
Pos = Literal["n", "v", "a", "r"]
Basis = Literal["evidence", "only-sense", "fallback", "corrected"]
Outcome = Literal["confirmed", "changed", "added", "no-sense"]
# Why a word has no sense: none of its senses fits, it is a name that is not listed, or it has no entry.
Reason = Literal["unlisted", "name", "unknown"]
Span = tuple[int, int]
# What a user's own part-of-speech tag says of a token.
GivenClass = Literal[Pos, "name", "number", "other"]

ENGLISH = "eng"  # languages go by their ISO 639-3 codes
POS_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

# Told what is being done, how much of it is done, and how much there is in all (None if unknown).
Progress = Callable[[str, int, int | None], None]


def no_progress(task: str, done: int, total: int | None) -> None:
    """The progress callback for callers that show none."""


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


@dataclass(frozen=True, slots=True)
class Passage:
    """A run of whole sentences: the unit that is stored, tagged and shown as one page.

    Passages cover their document without gaps. All offsets are the document's.
    """

    start: int
    text: str
    first_sentence: int
    sentences: tuple[Span, ...]
    tokens: tuple[Span, ...] | None = None  # only for input that came already tokenised
    classes: tuple[GivenClass | None, ...] | None = None  # of those tokens, where the input has any

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def slice(self, start: int, end: int) -> str:
        return self.text[start - self.start : end - self.start]


class Token(NamedTuple):
    text: str  # normalised: straight quotes, composed accents, no line breaks
    start: int
    end: int
    sentence: int
    pos: str = ""  # a Penn Treebank tag, AUX for an auxiliary, or NNP-PERSON for a person's name


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one takes four times as long to make
class Target:
    """A position to disambiguate: the indexes of its tokens and the senses it may have."""

    tokens: tuple[int, ...]
    lemma: str
    pos: Pos
    senses: tuple[Sense, ...]  # first sense first
    rivals: tuple[Sense, ...] = ()  # senses of the word's other possible lemmas, which a method may score too
    certainty: float = 1.0  # the chance that its extent and word class are right
    unlisted: float = 0.0  # the chance that none of the wordnet's own senses fits

    @property
    def candidates(self) -> tuple[Sense, ...]:
        return self.senses + self.rivals


@dataclass(frozen=True, slots=True)
class Gap:
    """A noun, verb, adjective or adverb that gets no sense."""

    tokens: tuple[int, ...]
    lemma: str
    pos: Pos
    reason: Reason
    word: Target | None = None  # with the senses that were turned down, if it has any


@dataclass(frozen=True, slots=True)
class Text:
    """An analysed passage. `words` holds every word that has a sense, whichever are asked about."""

    tokens: Sequence[Token]
    words: Sequence[Target]
    skipped: Mapping[int, str] = field(default_factory=dict)  # by token: why it is in no word or gap
    meanings: "Vectors | None" = None  # for English, the small encoder's vector for each token
    gaps: Sequence[Gap] = ()


@dataclass(frozen=True, slots=True)
class Clue:
    """One reason for a sense, in the method's own terms."""

    text: str
    weight: float | None = None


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


@dataclass(frozen=True, slots=True)
class TaggedToken:
    """A token of a sense-tagged corpus. A multiword is one token with `_` between its words."""

    text: str
    pos: str  # Penn Treebank where the corpus has it, else the corpus's own tag or empty
    lemma: str | None = None
    word_class: Pos | None = None
    labels: tuple[str, ...] = ()  # gold sense keys, or the corpus's own labels
    name_class: str | None = None  # SemCor's `pn`: a name tagged only as person, group or location
    instance: str | None = None  # the id that a key file knows it by
    unchecked: bool = False  # its labels are a method's own, in an export of lexdb's, and so not gold


@dataclass(frozen=True, slots=True)
class TaggedDocument:
    name: str
    sentences: Sequence[Sequence[TaggedToken]]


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


class TaggedCorpus(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def checksum(self) -> str: ...

    def documents(self) -> Iterator[TaggedDocument]: ...

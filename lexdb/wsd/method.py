"""The interface that every method shares."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from lexdb.text.corpora import ParallelCorpus, RawCorpus
from lexdb.text.thesaurus import Thesaurus
from lexdb.types import Clue, Lexicon, Progress, Sense, TaggedCorpus, Target, Text

Arrays = Mapping[str, NDArray[Any]]
Asked = tuple[Text, Sequence[Target]]


class Pretrained(NamedTuple):
    """A model on Hugging Face."""

    name: str
    revision: str
    checksums: Mapping[str, str]  # the SHA-256 of each file that is needed
    variable: str  # of the environment, which may name a folder with those files


class Scores(Mapping[str, float]):
    """A score for each of a target's candidates, in their order. It spares a dictionary for every word."""

    __slots__ = ("in_order", "senses")

    def __init__(self, senses: Sequence[Sense], in_order: Sequence[float]) -> None:
        self.senses = senses
        self.in_order = in_order

    def __getitem__(self, sense_id: str) -> float:
        return dict(zip(self, self.in_order, strict=True))[sense_id]

    def __iter__(self) -> Iterator[str]:
        return (sense.id for sense in self.senses)

    def __len__(self) -> int:
        return len(self.in_order)


@dataclass(slots=True)
class Verdict:
    """A method's view of one target, by sense id. Higher is better; no scores means that it abstains."""

    scores: Mapping[str, float] = field(default_factory=dict)
    clues: Mapping[str, Sequence[Clue]] = field(default_factory=dict)
    calibrated: bool = False  # the scores are probabilities that can be shown as confidence
    senses: tuple[
        Sense, ...
    ] = ()  # a training corpus's own senses, commonest first, in place of the wordnet's


class Method(Protocol):
    """Made as `Class(resources, **options)`. Deterministic, and safe to share between threads."""

    def score(self, text: Text, targets: Sequence[Target], *, explain: bool = False) -> list[Verdict]:
        """One verdict a target. It may leave clues out unless asked to explain."""


def score_all(method: Method, asked: Sequence[Asked]) -> list[list[Verdict]]:
    """A method that is quicker on many texts at once, to the same verdicts, has a `score_all` of its own."""
    own: Callable[[Sequence[Asked]], list[list[Verdict]]] | None = getattr(method, "score_all", None)
    return own(asked) if own else [method.score(*each) for each in asked]


class Models(Protocol):
    """A lexicon, and a place for what is built from it."""

    @property
    def lexicon(self) -> Lexicon: ...

    @property
    def progress(self) -> Progress: ...

    def model(self, name: str, depends_on: Sequence[object], build: Callable[[], Arrays]) -> Arrays:
        """Arrays built once for this lexicon and these JSON values, and shared by all processes."""


class Resources(Models, Protocol):
    """What a method may draw on."""

    def tagged_corpus(self, name: str) -> TaggedCorpus: ...

    def raw_corpus(self, name: str) -> RawCorpus: ...

    def parallel_corpus(self, name: str) -> ParallelCorpus: ...

    def linked_lexicon(self, language: str) -> Lexicon | None:
        """The wordnet of another language, if one is loaded."""

    def thesaurus(self) -> Thesaurus: ...

    def of_concepts(self) -> "Resources":
        """The same, for the wordnet whose synsets and relations this lexicon uses."""

    def pretrained(self, model: Pretrained, file: str) -> Path:
        """Fetched if need be, and checked."""

"""A passage, and the words that analysis finds in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from lexdb.types.senses import Pos, Sense

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
# Why a word has no sense: none of its senses fits, it is a name that is not listed, or it has no entry.
Reason = Literal["unlisted", "name", "unknown"]
Span = tuple[int, int]
# What a user's own part-of-speech tag says of a token.
GivenClass = Literal[Pos, "name", "number", "other"]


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
    needs_added: bool = False  # a sense that was added to the wordnet seems to be meant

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

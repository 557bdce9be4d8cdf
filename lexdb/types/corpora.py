"""Sense-tagged corpora."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from lexdb.types.senses import Pos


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


class TaggedCorpus(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def checksum(self) -> str: ...

    def documents(self) -> Iterator[TaggedDocument]: ...

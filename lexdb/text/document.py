"""A passage's tokens, as columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import repeat
from typing import overload

import numpy as np
from numpy.typing import NDArray

from lexdb.text.tokens import TOKEN_OR_RUN, as_read
from lexdb.types import Passage, Token

Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Document(Sequence[Token]):
    """Analysis works on the columns. A `Token` is a view of one row, made when it is first asked for."""

    texts: list[str]
    starts: Integers
    ends: Integers
    sentences: Integers
    tags: Sequence[str] = ()

    @classmethod
    def of(cls, passage: Passage) -> "Document":
        """Without the tokens that a reader skips, such as markup."""
        if passage.tokens is None:
            written, starts = _tokenised(passage.text)
            starts += passage.start
        else:
            written = [passage.slice(*span) for span in passage.tokens]
            starts = np.array([start for start, _ in passage.tokens], np.int64)
        ends = starts + np.fromiter(map(len, written), np.int64)
        sentences = np.array([end for _, end in passage.sentences[:-1]]).searchsorted(starts, side="right")
        return cls(
            list(map(as_read, written)), starts, ends, sentences + passage.first_sentence
        ).without_blanks()

    def without_blanks(self) -> "Document":
        if all(self.texts):
            return self
        kept = np.flatnonzero(list(map(bool, self.texts)))
        return Document(
            list(filter(None, self.texts)), self.starts[kept], self.ends[kept], self.sentences[kept]
        )

    def with_tags(self, tags: Sequence[str]) -> "Document":
        return Document(self.texts, self.starts, self.ends, self.sentences, tags)

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Token]:
        return iter(self._views)

    @overload
    def __getitem__(self, index: int) -> Token: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Token]: ...

    def __getitem__(self, index: int | slice) -> Token | Sequence[Token]:
        return self._views[index]

    @cached_property
    def _views(self) -> list[Token]:
        numbers = (column.tolist() for column in (self.starts, self.ends, self.sentences))
        rows = zip(self.texts, *numbers, self.tags or repeat(""), strict=False)
        return list(map(partial(tuple.__new__, Token), rows))  # without a call into Python for each


def places_of(tokens: Sequence[Token]) -> tuple[list[int], list[int], list[int]]:
    """The start, end and sentence of each token. Of a document, without making its views."""
    if isinstance(tokens, Document):
        return tokens.starts.tolist(), tokens.ends.tolist(), tokens.sentences.tolist()
    return [each.start for each in tokens], [each.end for each in tokens], [each.sentence for each in tokens]


def _tokenised(text: str) -> tuple[list[str], Integers]:
    """The tokens as they are written, and where each starts."""
    written: list[str] = []
    starts: list[int] = []
    for match in TOKEN_OR_RUN.finditer(text):
        start = match.start()
        if match.lastindex:
            words = match[0].split()
            written += words
            for word in words:
                starts.append(start)
                start += len(word) + 1
        else:
            written.append(match[0])
            starts.append(start)
    return written, np.array(starts, np.int64)

"""Cutting a document into the windows of word pieces that an encoder reads."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import BertWordPieceTokenizer

from lexdb.text.document import Document, Integers
from lexdb.text.tokens import fold

WINDOW = 128
START, END, UNKNOWN = 101, 102, 100

_ROOM = WINDOW - 2
# A sentence longer than a window is read in stretches of this size, each with context on both sides.
_STRETCH = 90
# A few words left over between long sentences are read with their neighbours, up to this size.
_LEAST = 48
# Only addresses and codes have more; their tails would crowd out real context.
_MOST_PIECES = 12


class Window(NamedTuple):
    ids: NDArray[np.int32]
    kinds: NDArray[np.int32]  # of each piece's word: what the vocabulary does not tell, such as letter case
    tokens: slice  # the tokens that this window answers for
    firsts: Integers  # where the pieces of each of those begin
    sizes: Integers  # and how many they are


class WindowCutter:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {piece: index for index, piece in enumerate(vocabulary)}
        self._tokenizer = BertWordPieceTokenizer(self._ids)
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def windows(self, document: Document, kinds: Sequence[int]) -> Iterator[Window]:
        """Whole sentences, as many as fit. Every token is answered for by exactly one window."""
        pieces = list(map(self._pieces, document.texts))
        sizes = np.fromiter(map(len, pieces), np.int64)
        sentence_ends = (np.flatnonzero(np.diff(document.sentences)) + 1).tolist()
        for end in sentence_ends:
            if document.texts[end - 1][-1].isalnum():  # nothing else shows where a heading ends
                pieces[end - 1] = (*pieces[end - 1], END)
        taken = np.fromiter(map(len, pieces), np.int64)
        bounds = np.concatenate([[0], taken.cumsum()])
        ids = np.fromiter(chain.from_iterable(pieces), np.int32)
        piece_kinds = np.where(ids == END, 0, np.repeat(np.array(kinds, np.int32), taken))
        offsets = bounds.tolist()
        for first, last, least in _stretches([*sentence_ends, len(pieces)], offsets):
            start, end = offsets[first], offsets[last]
            if end - start < least:
                start = max(min(start - (least - end + start) // 2, len(ids) - least), 0)
                end = min(start + least, len(ids))
            framed = np.zeros((2, end - start + 2), np.int32)
            framed[0, 0], framed[0, -1] = START, END
            framed[0, 1:-1], framed[1, 1:-1] = ids[start:end], piece_kinds[start:end]
            yield Window(
                framed[0], framed[1], slice(first, last), bounds[first:last] - (start - 1), sizes[first:last]
            )

    def _split(self, word: str) -> tuple[int, ...]:
        if word.isascii() and (whole := self._ids.get(word.lower())):
            return (whole,)
        plain = fold(word[:200]).encode(errors="replace").decode()  # the tokenizer refuses a lone surrogate
        ids = self._tokenizer.encode(plain, add_special_tokens=False).ids
        return tuple(ids[:_MOST_PIECES]) or (UNKNOWN,)


def _stretches(sentence_ends: Sequence[int], bounds: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The first and last token of each, and the least size of its window."""
    first = last = 0
    for end in sentence_ends:
        if bounds[end] - bounds[first] > _ROOM and first < last:
            yield first, last, _LEAST
            first = last
        if bounds[end] - bounds[first] > _ROOM:
            for index in range(first, end):
                if bounds[index + 1] - bounds[first] > _STRETCH:
                    yield first, index, _ROOM
                    first = index
            yield first, end, _STRETCH
            first = end
        last = end
    if first < last:
        yield first, last, _LEAST

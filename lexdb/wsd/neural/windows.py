"""Cutting a document into the windows of word pieces that an encoder reads."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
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


class Cut(NamedTuple):
    """The windows of some documents, end to end."""

    ids: NDArray[np.int32]
    kinds: NDArray[np.int32]
    bounds: list[int]  # where each window's pieces begin, and the last one's end
    token_bounds: list[int]  # the same for the tokens that each answers for
    firsts: Integers
    sizes: Integers


class WindowCutter:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {piece: index for index, piece in enumerate(vocabulary)}
        self._tokenizer = BertWordPieceTokenizer(self._ids)
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def windows(self, document: Document, kinds: Sequence[int]) -> Iterator[Window]:
        ids, piece_kinds, bounds, token_bounds, firsts, sizes = self.cut([document], kinds)
        for (start, end), (first, last) in zip(pairwise(bounds), pairwise(token_bounds), strict=True):
            tokens = slice(first, last)
            yield Window(
                ids[start:end], piece_kinds[start:end], tokens, firsts[tokens] - start, sizes[tokens]
            )

    def cut(self, documents: Sequence[Document], kinds: Sequence[int]) -> Cut:
        """Whole sentences of one document, as many as fit. Every token is answered for by one window.

        No document may be empty. `kinds` runs through all their tokens.
        """
        texts = list(chain.from_iterable(document.texts for document in documents))
        pieces = list(map(self._pieces, texts))
        sizes = np.fromiter(map(len, pieces), np.int64)
        sentence_ends = list(_sentence_ends(documents))
        for end in chain.from_iterable(ends[:-1] for ends in sentence_ends):
            if texts[end - 1][-1].isalnum():  # nothing else shows where a heading ends
                pieces[end - 1] = (*pieces[end - 1], END)
        offsets = [0, *accumulate(map(len, pieces))]
        ids = np.fromiter(chain.from_iterable(pieces), np.int32)
        piece_kinds = np.where(ids == END, 0, np.repeat(np.array(kinds, np.int32), np.diff(offsets)))
        starts, ends, lasts = np.array(list(_spans(sentence_ends, offsets))).T
        lengths, token_bounds = ends - starts + 2, np.append(0, lasts)
        bounds = np.append(0, lengths.cumsum())
        shifts = bounds[:-1] + 1 - starts
        sources = np.arange(bounds[-1]) - shifts.repeat(lengths)
        ids, piece_kinds = ids.take(sources, mode="clip"), piece_kinds.take(sources, mode="clip")
        for frame, mark in ((bounds[:-1], START), (bounds[1:] - 1, END)):
            ids[frame], piece_kinds[frame] = mark, 0
        firsts = offsets[:-1] + shifts.repeat(np.diff(token_bounds))
        return Cut(ids, piece_kinds, bounds.tolist(), token_bounds.tolist(), firsts, sizes)

    def _split(self, word: str) -> tuple[int, ...]:
        if word.isascii() and (whole := self._ids.get(word.lower())):
            return (whole,)
        plain = fold(word[:200]).encode(errors="replace").decode()  # the tokenizer refuses a lone surrogate
        ids = self._tokenizer.encode(plain, add_special_tokens=False).ids
        return tuple(ids[:_MOST_PIECES]) or (UNKNOWN,)


def _sentence_ends(documents: Sequence[Document]) -> Iterator[list[int]]:
    """For each document, counting the tokens of those before it."""
    start = 0
    for document in documents:
        changes = enumerate(pairwise(document.sentences.tolist()), start + 1)
        start += len(document)
        yield [*(end for end, (before, after) in changes if before != after), start]


def _spans(sentence_ends: Sequence[Sequence[int]], offsets: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Where each window's pieces start and end, and where the tokens end that it answers for."""
    opening = 0
    for ends in sentence_ends:
        for first, last, least in _stretches(opening, ends, offsets):
            start, end = offsets[first], offsets[last]
            if end - start < least:
                limit = offsets[ends[-1]]
                start = max(min(start - (least - end + start) // 2, limit - least), offsets[opening])
                end = min(start + least, limit)
            yield start, end, last
        opening = ends[-1]


def _stretches(
    first: int, sentence_ends: Sequence[int], bounds: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    """The first and last token of each, and the least size of its window."""
    last = first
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

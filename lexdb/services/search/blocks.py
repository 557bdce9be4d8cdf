"""A block of the word index in memory, and the ways to move through its tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, partial

import numpy as np

from lexdb.db.packed_blocks import WORD, BlockArrays, narrowed, needs_lemma, unpack_strings, with_lemmas
from lexdb.db.packed_words import JOINED, OPENS, Array
from lexdb.services.search.vocabulary import Vocabulary, lemma_of

# Looking up every token's type costs as much as comparing it with this many ranges of types.
_FEW_RANGES = 8


class Block:
    """As `BlockArrays`, but `forms` and `lemmas` are numbers in the process's vocabulary.

    That takes longer than reading the block, so it waits until a search needs them.
    """

    def __init__(self, arrays: BlockArrays, vocabulary: Vocabulary, language: str) -> None:
        self.document_ids, self.bounds, self.words = arrays.document_ids, arrays.bounds, arrays.words
        self.passage_ids, self.passage_starts = arrays.passage_ids, arrays.passage_starts
        self.sentences, self.tokens = arrays.sentences, arrays.tokens
        self.labels, self.marks = arrays.labels, arrays.marks
        self._arrays, self._vocabulary, self._language = arrays, vocabulary, language

    @property
    def forms(self) -> Array:
        return np.asarray(self.numbered_forms.take(self._arrays.forms))

    @property
    def lemmas(self) -> Array:
        """For each type that needs one, and else 0."""
        lemmas = np.zeros(len(self.labels), np.uint32)
        lemmas[needs_lemma(self.labels, self.marks)] = self.numbered_lemmas
        return lemmas

    @cached_property
    def numbered_forms(self) -> Array:
        return narrowed(self._vocabulary.forms.number(unpack_strings(self._arrays.spellings)))

    @cached_property
    def numbered_lemmas(self) -> Array:
        arrays = self._arrays
        if not len(arrays.lemmas):
            arrays = with_lemmas(arrays, partial(lemma_of, self._language))
        return narrowed(self._vocabulary.lemmas.number(unpack_strings(arrays.lemmas)))

    def spelt(self, stems: Iterable[tuple[str, bool]], ignore_case: bool) -> Array:
        """Whether each type is one of some words, or begins with one that is a prefix."""
        text = self._arrays.spellings
        starts = np.append(0, np.flatnonzero(text == 0) + 1)
        passing = np.zeros(len(starts) - 1, bool)

        def beginning(length: int | None, form: int) -> str:
            return text[starts[form] : starts[form + 1] - 1].tobytes().decode().casefold()[:length]

        for letters, is_prefix in stems:
            folded = letters.casefold()
            key = partial(beginning, len(folded) if is_prefix else None)
            first, stop = (
                find(range(len(passing)), folded, 1, key=key) for find in (bisect_left, bisect_right)
            )
            found = unpack_strings(text[starts[first] : starts[stop]])
            passing[first:stop] |= np.array(
                [
                    ignore_case or (each.startswith(letters) if is_prefix else each == letters)
                    for each in found
                ],
                bool,
            )
        return np.asarray(passing.take(self._arrays.forms))

    def of_tokens(self, passing: Array) -> Array:
        """From a flag for each type, one for each token."""
        edges = np.flatnonzero(np.diff(passing, prepend=False, append=False))
        if len(edges) > 2 * _FEW_RANGES:
            return np.asarray(passing.take(self.tokens))
        found = np.zeros(len(self.tokens), bool)
        for first, stop in edges.reshape(-1, 2).tolist():
            found |= (self.tokens >= first) & (self.tokens < stop)
        return found

    def labels_at(self, positions: Array) -> Array:
        return np.asarray(self.labels.take(self.tokens[positions]))

    def marks_at(self, positions: Array) -> Array:
        return np.asarray(self.marks.take(self.tokens[positions]))

    def rated(self, low: int, high: int) -> Array:
        """Whether each token starts a tag with such a confidence."""
        found = self.of_tokens(self.labels > 0)
        found[np.flatnonzero(found)] = (self._arrays.confidences >= low) & (self._arrays.confidences <= high)
        return found

    def document_at(self, positions: Array) -> Array:
        """Indexes into `document_ids`."""
        return self.bounds.searchsorted(positions, "right") - 1

    def tag_ends(self, starts: Array) -> Array:
        ends = starts + 1
        longer = np.flatnonzero(self.marks_at(ends) & JOINED)
        while len(longer):
            ends[longer] += 1
            longer = longer[self.marks_at(ends[longer]) & JOINED > 0]
        return ends

    def walk(self, positions: Array, step: int, in_sentence: bool) -> Iterator[Array]:
        """The next word after each position, and the next, to the left or right. Past the last, it is -1.

        Within a sentence, a multiword counts as one word.
        """
        at, is_stop = positions.copy(), self.marks & WORD > 0
        if in_sentence:
            is_stop = (is_stop | (self.labels > 0)) & (self.marks & JOINED == 0)
        while True:
            moving = np.flatnonzero(at >= 0)
            while len(moving):
                here = at[moving] + step
                types = self.tokens[here]
                ended = types == 0
                if in_sentence:
                    ended |= self.marks_at(here + (step < 0)) & OPENS > 0
                at[moving] = np.where(ended, -1, here)
                moving = moving[~(ended | is_stop.take(types))]
            yield at.copy()

"""Finding the dictionary's multiwords, inflected, hyphenated or split."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from lexdb.lang.en.word_types import WordType
from lexdb.lang.en.words import PARTICLES
from lexdb.text.document import Document
from lexdb.text.tokens import token_spans
from lexdb.types import Entry, Pos

_LONGEST_OBJECT = 4
_NO_WORDS: frozenset[str] = frozenset()
_OBJECT_TAGS = ("DT", "PRP", "NN", "JJ", "CD", "POS")

# Each token's type and sentence, and the hyphens that bind two words.
_Row = tuple[Sequence[WordType], Sequence[int], set[int]]


class Match(NamedTuple):
    tokens: tuple[int, ...]
    entry: Entry

    @property
    def is_split(self) -> bool:
        return self.tokens[-1] - self.tokens[0] >= len(self.tokens)


class Multiwords:
    def __init__(self, entries: Iterable[tuple[str, Pos]]) -> None:
        self._entries: dict[str, tuple[tuple[str, Pos], ...]] = {}
        for entry in [entry for entry in entries if not entry[0].isalnum()]:
            key = entry[0].replace("-", "_")
            if "'" in key:
                spaced = key.replace("_", " ")
                key = "_".join(spaced[start:end] for start, end in token_spans(spaced))
            if "_" in key:
                self._entries[key] = (*self._entries[key], entry) if key in self._entries else (entry,)
        self._keys = sorted(self._entries)
        # Worked out as they are needed, since doing it for every entry would slow each start.
        self._next_words = lru_cache(maxsize=50_000)(self._words_after)
        self._second_words = lru_cache(maxsize=50_000)(self._words_after_any_form)

    def is_hyphenated(self, first: str, second: WordType) -> bool:
        """Whether the dictionary writes the two with a hyphen."""
        entries = (entry for form, _ in second.forms for entry in self._entries.get(f"{first}_{form}", ()))
        return any(lemma[len(first)] == "-" for lemma, _ in entries)

    def matches(self, document: Document, types: Sequence[WordType]) -> Iterator[Match]:
        """Every run of tokens that could be a multiword, overlapping or not."""
        sentences = document.sentences.tolist()
        hyphens = {
            index for index, text in enumerate(document.texts) if text == "-" and is_bound(document, index)
        }
        for index, (type_, following) in enumerate(zip(types, [*types[1:], *types[-1:]], strict=True)):
            if index + 1 in hyphens or not self._second_words(type_).isdisjoint(following.spellings):
                for form, pos in type_.forms:
                    yield from self._extend((types, sentences, hyphens), index, index + 1, form, pos)
            if type_.word in PARTICLES and document.tags:
                yield from self._split_verbs(document.tags, types, sentences, index)

    def _words_after(self, key: str) -> frozenset[str]:
        """Those that follow these words in some multiword."""
        first, last = bisect_left(self._keys, f"{key}_"), bisect_left(self._keys, f"{key}`")  # next after _
        if first == last:
            return _NO_WORDS
        return frozenset([each[len(key) + 1 :].partition("_")[0] for each in self._keys[first:last]])

    def _words_after_any_form(self, type_: WordType) -> frozenset[str]:
        found = list(filter(None, map(self._next_words, type_.spellings))) or [_NO_WORDS]
        return reduce(frozenset.union, found)

    def _extend(self, row: _Row, first: int, index: int, key: str, inflected: Pos | None) -> Iterator[Match]:
        types, sentences, hyphens = row
        index += index in hyphens
        if index >= len(types) or sentences[index] != sentences[first]:
            return
        for form, pos in types[index].forms:
            # One word at most is inflected, and in a verb it is the first unless hyphens bind them.
            if pos and (inflected or (pos == "v" and index - 1 not in hyphens)):
                continue
            longer, changed = f"{key}_{form}", inflected or pos
            for entry in self._entries.get(longer, ()):
                if changed in (None, entry[1]):
                    yield Match(tuple(range(first, index + 1)), Entry(*entry))
            if self._next_words(longer):
                yield from self._extend(row, first, index + 1, longer, changed)

    def _split_verbs(
        self, tags: Sequence[str], types: Sequence[WordType], sentences: Sequence[int], particle: int
    ) -> Iterator[Match]:
        for verb in range(particle - 2, max(particle - 2 - _LONGEST_OBJECT, -1), -1):
            if not tags[verb + 1].startswith(_OBJECT_TAGS) or sentences[verb] != sentences[particle]:
                return
            for form, pos in types[verb].forms if tags[verb].startswith("VB") else ():
                entry = Entry(f"{form}_{types[particle].word}", "v")
                if pos != "n" and entry in self._entries.get(entry.lemma, ()):
                    yield Match((verb, particle), entry)


def is_bound(document: Document, index: int) -> bool:
    """Whether a token follows the one before with no space."""
    return index > 0 and bool(document.ends[index - 1] == document.starts[index])

"""Finding the dictionary's multiwords, inflected, hyphenated or split."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lexdb.lang.en.word_types import WordType
from lexdb.lang.en.words import PARTICLES
from lexdb.text.document import Document
from lexdb.text.tokens import token_spans
from lexdb.types import Entry, Pos

_LONGEST_OBJECT = 4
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
        self._openings: dict[str, set[str]] = defaultdict(set)  # the second words that each first can have
        self._beginnings: set[str] = set()  # of two words or more
        for entry in [entry for entry in entries if not entry[0].isalnum()]:
            key = entry[0].replace("-", "_")
            if "'" in key:
                spaced = key.replace("_", " ")
                key = "_".join(spaced[start:end] for start, end in token_spans(spaced))
            if len(words := key.split("_")) > 1:
                self._entries[key] = (*self._entries[key], entry) if key in self._entries else (entry,)
                self._openings[words[0]].add(words[1])
                for size in range(2, len(words)):
                    self._beginnings.add("_".join(words[:size]))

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
            for form, pos in type_.forms:
                seconds = self._openings.get(form)
                if seconds and (index + 1 in hyphens or not seconds.isdisjoint(following.spellings)):
                    yield from self._extend((types, sentences, hyphens), index, index + 1, form, pos)
            if type_.word in PARTICLES and document.tags:
                yield from self._split_verbs(document.tags, types, sentences, index)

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
            if longer in self._beginnings:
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

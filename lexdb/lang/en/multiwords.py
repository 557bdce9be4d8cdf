"""Finding the dictionary's multiwords, inflected, hyphenated or split."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexdb.lang.en.morphology import uninflect
from lexdb.text.tokens import fold
from lexdb.types import Entry, Lexicon, Pos, Token

_PARTICLES = frozenset(
    "up down off out on in away back over around through apart aside together along".split()
)
_LONGEST_OBJECT = 4
_OBJECT_TAGS = ("DT", "PRP", "NN", "JJ", "CD", "POS")


class Match(NamedTuple):
    tokens: tuple[int, ...]
    entry: Entry
    inflected: bool = False

    @property
    def is_split(self) -> bool:
        return self.tokens[-1] - self.tokens[0] >= len(self.tokens)


class Multiwords:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._entries: dict[str, list[tuple[str, Pos]]] = {}
        self._beginnings: set[str] = set()
        for entry in lexicon.entries():
            key = entry[0].replace("-", "_").replace("'", "_'")
            if "_" in key:
                self._entries.setdefault(key, []).append(entry)
                while key := key.rpartition("_")[0]:
                    self._beginnings.add(key)
        self._forms = lru_cache(maxsize=50_000)(self._find_forms)

    def join_broken_words(self, tokens: Sequence[Token]) -> list[Token]:
        """Join a word that the dictionary writes with no hyphen: to-day, or one cut at a line end."""
        joined: list[Token] = []
        for token in tokens:
            joined.append(token)
            if len(joined) > 2 and _is_hyphen(joined, len(joined) - 2) and token.text.isalpha():
                first = joined[-3]
                if first.sentence == token.sentence and self._is_closed(fold(first.text), fold(token.text)):
                    joined[-3:] = [Token(first.text + token.text, first.start, token.end, first.sentence)]
        return joined

    def matches(self, tokens: Sequence[Token]) -> Iterator[Match]:
        """Every run of tokens that could be a multiword, overlapping or not."""
        for index, token in enumerate(tokens):
            for form, pos in self._forms(token.text):
                if form in self._beginnings:
                    yield from self._extend(tokens, index, index + 1, form, pos)
                    if pos != "n" and token.pos.startswith("VB"):
                        yield from self._split_verbs(tokens, index, form, pos is not None)

    def _extend(
        self, tokens: Sequence[Token], first: int, index: int, key: str, inflected: Pos | None
    ) -> Iterator[Match]:
        if index < len(tokens) and _is_hyphen(tokens, index):
            index += 1
        if index >= len(tokens) or tokens[index].sentence != tokens[first].sentence:
            return
        for form, pos in self._forms(tokens[index].text):
            # One word at most is inflected, and in a verb it is the first unless hyphens bind them.
            if pos and (inflected or (pos == "v" and tokens[index - 1].text != "-")):
                continue
            longer, changed = f"{key}_{form}", inflected or pos
            for lemma, entry_pos in self._entries.get(longer, ()):
                if changed in (None, entry_pos):
                    yield Match(tuple(range(first, index + 1)), Entry(lemma, entry_pos), changed is not None)
            if longer in self._beginnings:
                yield from self._extend(tokens, first, index + 1, longer, changed)

    def _split_verbs(self, tokens: Sequence[Token], verb: int, form: str, inflected: bool) -> Iterator[Match]:
        for index in range(verb + 2, min(verb + 2 + _LONGEST_OBJECT, len(tokens))):
            if (
                not tokens[index - 1].pos.startswith(_OBJECT_TAGS)
                or tokens[index].sentence != tokens[verb].sentence
            ):
                return
            particle = tokens[index].text.lower()
            if particle in _PARTICLES and (f"{form}_{particle}", "v") in self._lexicon.entries():
                yield Match((verb, index), Entry(f"{form}_{particle}", "v"), inflected)

    def _find_forms(self, text: str) -> list[tuple[str, Pos | None]]:
        """The word as keys spell it, then its stems with the word class that each implies."""
        word = fold(text)
        forms: list[tuple[str, Pos | None]] = [(word[:1] + word[1:].replace("'", "_'"), None)]
        if word.isalpha():
            forms += [(stem, "n") for stem in uninflect(word, "n", self._lexicon)]
            forms += [(stem, "v") for stem in uninflect(word, "v", self._lexicon)]
        return forms

    def _is_closed(self, first: str, second: str) -> bool:
        entries = self._lexicon.entries()
        for form, _ in self._forms(second):
            if any(lemma[len(first)] == "-" for lemma, _ in self._entries.get(f"{first}_{form}", ())):
                return False
        return any(
            (form, pos) in entries for form, _ in self._forms(first + second) for pos in ("n", "v", "a", "r")
        )


def _is_hyphen(tokens: Sequence[Token], index: int) -> bool:
    return tokens[index].text == "-" and tokens[index - 1].end == tokens[index].start

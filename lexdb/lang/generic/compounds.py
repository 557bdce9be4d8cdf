"""The parts of a word that German, Dutch, Finnish and their like write as one."""

from collections.abc import Callable

from lexdb.lang.generic.function_words import function_words
from lexdb.lang.generic.morphology import Rules, grammar

_SHORTEST_PART = 3
_SHORTEST_COMPOUND = 7


class Compounds:
    def __init__(
        self,
        language: str,
        is_head: Callable[[str], bool],
        is_word: Callable[[str], bool],
        is_listed: Callable[[str], bool],
    ) -> None:
        self._links = Rules(grammar(language).get("links", ""))
        self._suffixes = set(grammar(language).get("suffixes", "").split())
        self._prefixes = function_words(language) | set(grammar(language).get("prefixes", "").split())
        self._is_head = is_head
        self._is_word = is_word
        self._is_listed = is_listed

    def parts(self, word: str, lemma: str) -> tuple[str, ...]:
        """As written, with the longest head that there is; or none. Both arguments are in lower case."""
        if not self._links or len(word) < _SHORTEST_COMPOUND or not word.isalpha():
            return ()
        for cut in range(2, len(word) - _SHORTEST_PART + 1):
            # Mitgliedschaft has no shaft in it, and no part begins within an ending.
            if self._suffixes & {word[cut:], lemma[cut:]} or len(lemma) - cut < _SHORTEST_PART:
                break
            if self._is_head(word[cut:]) and (before := self._modifiers(word[:cut])):
                # Short strings are words by chance, so a short head needs a long word before it: mini-mum.
                is_chance = len(word) - cut == _SHORTEST_PART and not self._is_sure(before[-1])
                return () if is_chance else (*before, word[cut:])
        return ()

    def _modifiers(self, start: str) -> tuple[str, ...]:
        if self._is_modifier(start):
            return (start,)
        for cut in range(_SHORTEST_PART + 1, len(start) - _SHORTEST_PART):
            if self._is_modifier(start[:cut]) and self._is_modifier(start[cut:]):
                return start[:cut], start[cut:]
        return ()

    def _is_modifier(self, part: str) -> bool:
        # Öl is a word, but two plain letters are more often a prefix or a chemical symbol.
        shortest = _SHORTEST_PART if part.isascii() else 2
        if len(part) < shortest or part in self._prefixes:
            return False
        return any(map(self._is_word, self._links.apply(part, shortest)))

    def _is_sure(self, part: str) -> bool:
        return len(part) > _SHORTEST_PART + 1 and any(map(self._is_listed, self._links.apply(part)))

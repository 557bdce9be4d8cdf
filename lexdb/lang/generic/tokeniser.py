"""The tokens of a passage in a language other than English."""

from collections.abc import Iterator

import numpy as np
import regex

from lexdb.lang.generic.forms import WordForms
from lexdb.text.document import Document
from lexdb.text.tokens import normalise
from lexdb.types import Passage, Span

_ELISIONS = {
    "fra": regex.compile(r"(?i)(?:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu)['’ʼ](?=\p{L})"),
    "ita": regex.compile(r"(?i)(?:[cdlmnstv]|un|quest|(?:a|da|de|ne|su|que)ll)['’ʼ](?=\p{L})"),
    "cat": regex.compile(r"(?i)[dlmnst]['’ʼ](?=\p{L})"),
}
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_CHARACTER = regex.compile(r"[\p{Latin}\p{N}]+|\X")
_LONGEST_UNSPACED_WORD = 12


class Tokeniser:
    def __init__(self, forms: WordForms) -> None:
        self._forms = forms
        self._elision = _ELISIONS.get(forms.language)

    def document(self, passage: Passage) -> Document:
        """Tokens that came with the passage stay as they are."""
        whole = Document.of(passage)
        if passage.tokens is not None:
            return whole
        rows = [
            (start, end, token.sentence)
            for token in whole
            for start, end in self._parts(passage.slice(token.start, token.end), token.start)
        ]
        texts = [normalise(passage.slice(start, end)) for start, end, _ in rows]
        starts, ends, sentences = np.array(rows, np.int64).reshape(-1, 3).T
        return Document(texts, starts, ends, sentences)

    def _parts(self, word: str, start: int) -> Iterator[Span]:
        """Part what the tokeniser leaves whole: l'eau, or a script written without spaces."""
        end = start + len(word)
        if self._elision and (elided := self._elision.match(word)):
            yield start, start + elided.end()
            yield start + elided.end(), end
        elif word[-1] == "." and len(word) > 3 and self._forms.is_listed(word[:-1]):
            # "col." and "sept." are abbreviations only in English.
            yield start, end - 1
            yield end - 1, end
        elif _UNSPACED.search(word):
            yield from ((start + first, start + last) for first, last in self._segments(word))
        else:
            yield start, end

    def _segments(self, run: str) -> Iterator[Span]:
        """The longest listed word at each point, from left to right."""
        cuts = [0, *(character.end() for character in _CHARACTER.finditer(run))]
        at = 0
        while at < len(cuts) - 1:
            ends = range(min(at + _LONGEST_UNSPACED_WORD, len(cuts) - 1), at + 1, -1)
            end = next((end for end in ends if self._forms.is_listed(run[cuts[at] : cuts[end]])), at + 1)
            yield cuts[at], cuts[end]
            at = end

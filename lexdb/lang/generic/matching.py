"""Every run of a document's tokens that spells an entry, in a language other than English."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from lexdb.lang.generic.forms import WordForms
from lexdb.text.document import Document
from lexdb.text.tokens import is_address
from lexdb.types import Entry

NOT_A_WORD = "It is punctuation, a number or an address."
FUNCTION_WORD = "It is a grammatical word, such as an article, a pronoun or an auxiliary."

_LETTER = regex.compile(r"\p{L}")
_LONGEST_MULTIWORD = 10
_LONGEST_CLAUSE = 30


class Match(NamedTuple):
    tokens: tuple[int, ...]
    entries: tuple[Entry, ...]  # the likeliest first


class Matcher:
    def __init__(self, forms: WordForms) -> None:
        self._forms = forms
        self.reason_to_skip = lru_cache(maxsize=50_000)(self._reason_to_skip)

    def matches(self, document: Document) -> Iterator[Match]:
        """By their first token, and then the shorter first. They overlap."""
        for indexes in _sentences(document):
            words = [document.texts[index] for index in indexes]
            for at, first in enumerate(indexes):
                if self.reason_to_skip(words[at]) == NOT_A_WORD:
                    continue
                found = defaultdict(list)
                for size, entry in self._forms.matches(words[at : at + _LONGEST_MULTIWORD]):
                    if self._fits(words[at : at + size], entry):
                        found[tuple(range(first, indexes[at + size - 1] + 1))].append(entry)
                if parted := self._forms.separable_verb(words[at : at + _LONGEST_CLAUSE]):
                    found[first, indexes[at + parted[0]]] += parted[1]
                yield from (Match(tokens, tuple(dict.fromkeys(each))) for tokens, each in found.items())

    def content_tokens(self, document: Document, tokens: Sequence[int]) -> Sequence[int]:
        """Those of a multiword that carry its meaning."""
        if len(tokens) == 1:
            return tokens
        return [index for index in tokens if not self.reason_to_skip(document.texts[index])] or tokens

    def _fits(self, words: Sequence[str], entry: Entry) -> bool:
        reasons = list(map(self.reason_to_skip, words))
        if reasons == [FUNCTION_WORD]:  # but "son" may be a sound, and "été" a summer
            return entry == (words[0].lower(), "n") and len(entry.lemma) > 1
        if all(reasons) or reasons[-1] == NOT_A_WORD:
            return False
        # Wordnets built by machine list fragments such as "la banque" and "d'oreillers" as nouns.
        return entry.pos != "n" or FUNCTION_WORD not in (reasons[0], reasons[-1])

    def _reason_to_skip(self, word: str) -> str | None:
        if not _LETTER.search(word) or is_address(word):
            return NOT_A_WORD
        if self._forms.is_function_word(word) or self._forms.is_auxiliary(word):
            return FUNCTION_WORD
        return None


def _sentences(document: Document) -> Iterator[list[int]]:
    """The tokens of each, less the hyphens that join words."""
    starts, ends = document.starts.tolist(), document.ends.tolist()
    found = defaultdict(list)
    for index, sentence in enumerate(document.sentences.tolist()):
        if not (document.texts[index] == "-" and ends[index - 1] == starts[index]):
            found[sentence].append(index)
    return iter(found.values())

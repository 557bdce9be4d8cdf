"""From a word or phrase of a language other than English to the dictionary's entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from lexdb.lang.codes import language_tag
from lexdb.lang.generic.function_words import AUXILIARIES, function_words
from lexdb.lang.generic.spelling import key_of, spelling, words_of
from lexdb.text.tokens import normalise
from lexdb.types import POS_NAMES, Entry, Lexicon

_LEMMATISER_TAGS = {"nob": "nb", "nno": "nn", "hrv": "hbs", "srp": "hbs", "bos": "hbs", "tgl": "tl"}
_PLURAL_IN_S = ("fra", "spa", "por", "cat", "glg")
_INFINITIVE = ("ar", "er", "ir", "or", "re")
_POS_ORDER = list(POS_NAMES)


def lemmatise(word: str, language: str) -> str:
    """The word itself where the language has no lemmatiser."""
    tag = _LEMMATISER_TAGS.get(language) or language_tag(language)
    return simplemma.lemmatize(word, lang=tag) if word and tag in SUPPORTED_LANGUAGES else word


class WordForms:
    def __init__(self, lexicon: Lexicon) -> None:
        self.language = lexicon.language
        self._function_words = set(map(spelling, function_words(lexicon.language)))
        self._auxiliaries = AUXILIARIES.get(lexicon.language, ())
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        self._beginnings: set[str] = set()
        known = lexicon.entries()
        for lemma, pos in sorted(known, key=lambda entry: (_POS_ORDER.index(entry[1]), entry[0])):
            self._add(lemma, Entry(lemma, pos))
        for (form, pos), lemmas in lexicon.irregular_forms().items():
            for lemma in lemmas:
                if (lemma, pos) in known:
                    self._add(form, Entry(lemma, pos))
        self.stems = lru_cache(maxsize=50_000)(self._stems)

    def entries(self, phrase: str) -> list[Entry]:
        """Every entry that a word or phrase may be a form of, itself first if it is one."""
        words = words_of(normalise(phrase))
        found = [entry for size, entry in self.matches(words) if size == len(words)]
        return list(dict.fromkeys((*self._entries.get(key_of(phrase), ()), *found)))

    def matches(self, words: Sequence[str]) -> Iterator[tuple[int, Entry]]:
        """The entries that the words begin with, each with the number of words that it takes."""
        beginnings = [""]
        for size, word in enumerate(words, 1):
            keys = [beginning + stem for beginning in beginnings for stem in self.stems(word)]
            for key in keys:
                entries = self._entries.get(key, ())
                if size == 1 and self._is_conjugated(word, key):
                    entries = [entry for entry in entries if entry.pos == "v"] or entries
                for entry in entries:
                    yield size, entry
            if not (beginnings := [f"{key}_" for key in keys if key in self._beginnings]):
                return

    def is_listed(self, word: str) -> bool:
        return key_of(word) in self._entries

    def is_function_word(self, word: str) -> bool:
        return spelling(word) in self._function_words

    def is_auxiliary(self, word: str) -> bool:
        return self.stems(word)[0].replace("_", "") in self._auxiliaries

    def _is_conjugated(self, word: str, lemma: str) -> bool:
        """Whether a form such as "pu" can only be the verb, though "pouvoir" is a noun too."""
        if self.language not in _PLURAL_IN_S or not lemma.endswith(_INFINITIVE):
            return False
        return key_of(word) not in (lemma, f"{lemma}s", f"{lemma}es")

    def _stems(self, word: str) -> tuple[str, ...]:
        """Its lemma, then the word as written."""
        lemma = word if self.is_function_word(word) else lemmatise(word, self.language)
        return tuple(dict.fromkeys((key_of(lemma), key_of(word))))

    def _add(self, form: str, entry: Entry) -> None:
        if key := key_of(form):
            self._entries[key].append(entry)
        while key := key.rpartition("_")[0]:
            self._beginnings.add(key)

"""From a word or phrase of a language other than English to the dictionary's entries."""

import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexdb.lang.generic import semitic
from lexdb.lang.generic.compounds import Compounds
from lexdb.lang.generic.function_words import auxiliaries, closed_classes, function_words
from lexdb.lang.generic.morphology import ANY_CLASS, Morphology, Reading, grammar, likeliest_lemma, stemmer_of
from lexdb.lang.generic.spelling import is_unspaced, key_of, spelling, words_of
from lexdb.text.tokens import normalise
from lexdb.types import Entry, Lexicon

_LONGEST_WORD = 64
_LONGEST_CLAUSE = 25
_STEMMED = "~"  # begins a key that is made of stems
_COORDINATORS = frozenset("und oder aber sondern en of maar".split())


def lemmatise(word: str, language: str) -> str:
    """The word itself where the language has no lemmatiser."""
    return likeliest_lemma(normalise(word), language) or word


class _Word(NamedTuple):
    """What is known of one spelling."""

    entries: tuple[Entry, ...]
    keys: tuple[str, ...]  # how it may stand in a multiword's key
    written: str
    stem: str
    beginnings: tuple[str, ...] = ()  # of the multiwords' keys that it may open
    parts: tuple[str, ...] = ()
    is_function_word: bool = False
    is_auxiliary: bool = False


class WordForms:
    def __init__(self, lexicon: Lexicon) -> None:
        self.language = lexicon.language
        self._morphology = Morphology(self.language)
        self._stemmer, self._stemming = stemmer_of(self.language), threading.Lock()
        self._compounds = Compounds(self.language, self._is_head, self._is_content_word, self.is_listed)
        self._particles = frozenset(grammar(self.language).get("particles", "").split())
        self._auxiliaries = set(map(key_of, auxiliaries(self.language)))
        self._entries = self._index(lexicon)
        self._keys = sorted(self._entries)
        self._function_words = set(map(spelling, function_words(self.language)))
        if not closed_classes(self.language):
            # A stop list holds content words too. Short ones that the wordnet lists are mostly homographs.
            self._function_words = {
                word
                for word in self._function_words
                if len(word) < 4 or not self._listed([Reading(word, "nva")])
            }
        self._word = lru_cache(maxsize=50_000)(self._read)

    def entries(self, phrase: str) -> list[Entry]:
        """Every entry that a word or phrase may be a form of, itself first if it is one."""
        words = words_of(normalise(phrase))
        found = [entry for size, entry in self.matches(words) if size == len(words)]
        if len(words) > 1 and "'" in (whole := normalise(phrase)) and " " not in whole:
            found += self._word(whole).entries  # l'eau, İstanbul'da
        return list(dict.fromkeys((*self._entries.get(key_of(phrase), ()), *found)))

    def matches(self, words: Sequence[str]) -> Iterator[tuple[int, Entry]]:
        """The entries that the words begin with, each with the number of words that it takes.

        The shorter come first, and then the likelier. An unlisted compound has the entries of its head.
        """
        if not words:
            return
        first = self._word(words[0])
        for entry in first.entries:
            yield 1, entry
        beginnings, written = first.beginnings, first.written
        for size in range(2, len(words) + 1):
            if not beginnings:
                return
            word = self._word(words[size - 1])
            if word.is_function_word and is_unspaced(word.written):
                return
            keys = [
                beginning + key
                for beginning in beginnings
                for key in ((word.stem,) if beginning[0] == _STEMMED else word.keys)
            ]
            written = _continued(written) + word.written
            found = ((key, entry) for key in keys for entry in self._entries.get(key, ()))
            # An adverb does not inflect: "en faire" is not "en fait".
            for entry in dict.fromkeys(entry for key, entry in found if entry.pos != "r" or key == written):
                yield size, entry
            beginnings = self._beginnings(keys)

    def lemma(self, word: str) -> str:
        """The likeliest, in lower case with `_` between words, whether or not it is listed."""
        return "_".join(words_of(self._morphology.lower(lemmatise(word, self.language))))

    def compound_parts(self, word: str) -> tuple[str, ...]:
        """The parts of an unlisted compound, in lower case with their links, the head last. Else none."""
        return self._word(word).parts

    def separable_verb(self, words: Sequence[str]) -> tuple[int, list[Entry]] | None:
        """If the first word's particle ends its clause, as in "fängt heute an": its index, and the verbs."""
        if not self._particles:
            return None
        end = 1
        while end < min(len(words), _LONGEST_CLAUSE) and _is_within_clause(words[end]):
            end += 1
        if end in (1, _LONGEST_CLAUSE) or (particle := words[end - 1]) not in self._particles:
            return None
        verb = self._word(words[0])
        found = self._listed(Reading(particle + key, "v") for key in verb.keys)
        return (end - 1, list(found)) if found and not verb.is_function_word else None

    def is_listed(self, word: str) -> bool:
        return key_of(word) in self._entries

    def is_function_word(self, word: str) -> bool:
        return self._word(word).is_function_word

    def is_auxiliary(self, word: str) -> bool:
        return self._word(word).is_auxiliary

    def _index(self, lexicon: Lexicon) -> dict[str, list[Entry]]:
        known = lexicon.entries()
        entries = sorted(map(Entry._make, known), key=lambda entry: (ANY_CLASS.index(entry.pos), entry.lemma))
        keyed = [(key_of(entry.lemma), entry) for entry in entries]
        others = [(bare, entry) for key, entry in keyed for bare in self._morphology.bare_keys(entry, key)]
        others += [
            (key_of(form), Entry(lemma, pos))
            for (form, pos), lemmas in lexicon.irregular_forms().items()
            for lemma in lemmas
            if (lemma, pos) in known
        ]
        if self._stemmer:
            others += [
                (_STEMMED + "_".join(self._stemmer.stemWords(key.split("_"))), entry)
                for key, entry in keyed
                if (entry.pos == "n" if "_" in key else not self._morphology.has_lemmatiser)
            ]
        index: dict[str, list[Entry]] = defaultdict(list)
        for key, entry in (*keyed, *others):
            if key and entry not in index[key]:
                index[key].append(entry)
        return dict(index)

    def _read(self, word: str) -> _Word:
        written = key_of(word)
        if len(word) > _LONGEST_WORD or not any(map(str.isalpha, written)):
            entries = tuple(self._entries.get(written, ()))
            return _Word(entries, (written,), written, written, self._beginnings([written]))
        stem = self._stem(written)
        lower = self._morphology.lower(word)
        is_function_word = self._is_grammatical(spelling(lower))
        read = self._morphology.function_readings if is_function_word else self._morphology.readings
        readings = list(read(word))
        is_auxiliary = readings[0].key in self._auxiliaries and "v" in readings[0].classes
        parts: tuple[str, ...] = ()
        if not (entries := self._listed(readings)) and not (is_function_word or is_auxiliary):
            readings += self._morphology.guesses(word)
            same_stem = self._entries.get(_STEMMED + stem, ())  # derived words are among them
            entries = self._listed(readings) or tuple(
                x for x in same_stem if written.startswith(x.lemma[:-1])
            )
            if not entries and (parts := self._compounds.parts(lower, readings[0].key)):
                entries = self._head_entries(parts[-1], word, readings[0])
        keys = tuple(dict.fromkeys(reading.key for reading in readings))
        beginnings = self._beginnings([*keys, _STEMMED + stem])
        if is_function_word and is_unspaced(written):
            beginnings = ()
        parts = parts if entries else ()
        return _Word(entries, keys, written, stem, beginnings, parts, is_function_word, is_auxiliary)

    def _listed(self, readings: Iterable[Reading]) -> tuple[Entry, ...]:
        found = (x for key, classes in readings for x in self._entries.get(key, ()) if x.pos in classes)
        # Wordnets list affixes too, such as "maa-".
        return tuple(entry for entry in dict.fromkeys(found) if entry.lemma.strip("-") == entry.lemma)

    def _beginnings(self, keys: Iterable[str]) -> tuple[str, ...]:
        found = []
        for beginning in map(_continued, filter(None, keys)):
            at = bisect_left(self._keys, f"{beginning}\0")
            if at < len(self._keys) and self._keys[at].startswith(beginning):
                found.append(beginning)
        return tuple(found)

    def _stem(self, key: str) -> str:
        with self._stemming:  # a stemmer has state
            return str(self._stemmer.stemWord(key)) if self._stemmer else key

    def _is_grammatical(self, word: str) -> bool:
        if word in self._function_words:
            return True
        joined = word.startswith(semitic.CONJUNCTIONS.get(self.language, ())) and len(word) > 2
        return joined and word[1:] in self._function_words and word not in self._entries

    def _is_content_word(self, word: str) -> bool:
        if word in self._function_words or word in self._particles:
            return False
        forms = (word, word.capitalize()) if self.language == "deu" else (word,)
        return word in self._entries or (
            len(word) > 3 and any(map(self._morphology.lemma_in_dictionary, forms))
        )

    def _is_head(self, part: str) -> bool:
        lemma = self._morphology.lemma_in_dictionary
        keys = (part, lemma(part), self.language == "deu" and lemma(part.capitalize()))
        readings = (Reading(key_of(key), "na") for key in keys if key)
        return part not in self._function_words and bool(self._listed(readings))

    def _head_entries(self, head: str, word: str, likeliest: Reading) -> tuple[Entry, ...]:
        """Only those that the whole word's lemma, if it is known, ends in."""
        readings = self._morphology.readings(head if word.islower() else head.capitalize())
        entries = [entry for entry in self._listed(readings) if entry.pos in "na"]
        if self._morphology.lemma_in_dictionary(word):
            entries = [
                x for x in entries if x.pos in likeliest.classes and likeliest.key.endswith(key_of(x.lemma))
            ]
        return tuple(entries)


def _continued(key: str) -> str:
    return key if is_unspaced(key[-1:]) else f"{key}_"


def _is_within_clause(word: str) -> bool:
    return word not in _COORDINATORS and (word[0].isalnum() or word in "-%\"'")

"""The lemmas that a word may have, before the wordnet is asked which of them exist."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import regex
from simplemma.strategies import DefaultStrategy
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from Stemmer import Stemmer

from lexdb.lang.codes import language_tag
from lexdb.lang.generic import japanese, semitic
from lexdb.lang.generic.spelling import key_of, spelling
from lexdb.types import Entry

ANY_CLASS = "nvar"

_LEMMATISER = DefaultStrategy(low_memory=True)
_LEMMATISER_TAGS = {"nob": "nb", "nno": "nn", "hrv": "hbs", "srp": "hbs", "bos": "hbs", "tgl": "tl"}
_ROMANCE = ("fra", "spa", "por", "glg", "cat", "ita")
_WITH_DOTLESS_I = ("tur", "aze")
_WITH_SHORT_WORDS = ("cmn", "kor")
_DOTLESS = str.maketrans("Iİ", "ıi")
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_OPEN_SYLLABLE = regex.compile(r"(?<![aeiou])([aeou])(?=[^aeiouw]$)")
_MOST_CLITICS = 3


class Reading(NamedTuple):
    key: str
    classes: str  # the letters of those that it may have; none for a word that counts only within a multiword


class Rules:
    """A line of `endings.toml`."""

    def __init__(self, line: str) -> None:
        self._replacements: dict[str, list[str]] = {}
        for rule in line.split():
            ending, _, replacement = rule.partition(">")
            self._replacements.setdefault(ending, []).append(replacement)
        self._lengths = sorted(set(map(len, self._replacements)))

    def __bool__(self) -> bool:
        return bool(self._lengths)

    def apply(self, word: str, shortest: int = 1) -> list[str]:
        """Only results of at least the given length."""
        return [
            word[:cut] + replacement
            for length in self._lengths
            if (cut := len(word) - length) >= 0
            for replacement in self._replacements.get(word[cut:], ())
            if cut + len(replacement) >= shortest
        ]

    def whole(self, word: str) -> list[str]:
        return self._replacements.get(word, [])


@cache
def grammar(language: str) -> dict[str, Any]:
    tables = tomllib.loads(Path(__file__).with_name("endings.toml").read_text(encoding="utf-8"))
    return dict(tables.get(language, {}))


@cache
def _lemmatiser_tag(language: str) -> str | None:
    tag = _LEMMATISER_TAGS.get(language) or language_tag(language)
    return tag if tag in SUPPORTED_LANGUAGES else None


def likeliest_lemma(word: str, language: str) -> str | None:
    tag = _lemmatiser_tag(language)
    return _LEMMATISER.get_lemma(word, tag) if word and tag else None


def stemmer_of(language: str) -> Stemmer | None:
    """For inflected multiwords, and words where there is no lemmatiser. Rules serve Romance better."""
    tag = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}.get(tag := language_tag(language), tag)
    try:
        return None if language in _ROMANCE else Stemmer(tag, 0)
    except KeyError:
        return None


def _dutch_singulars(word: str) -> list[str]:
    """A plural in -en is often a verb too, and is spelt by its syllables: plannen, vragen, reizen."""
    if len(word) < 5 or not word.endswith("en"):
        return []
    stem = word[:-2]
    if stem[-1] == stem[-2]:
        return [stem[:-1]]
    return [_OPEN_SYLLABLE.sub(r"\1\1", stem[:-1] + {"v": "f", "z": "s"}.get(stem[-1], stem[-1]))]


class Morphology:
    def __init__(self, language: str) -> None:
        self._language = language
        self._tag = _lemmatiser_tag(language)
        self.has_lemmatiser = self._tag is not None
        table = grammar(language)
        self._nouns, self._adjectives, self._verbs, self._participles, self._hosts, self._contracted = (
            Rules(table.get(name, "")) for name in ("n", "a", "v", "participle", "hosts", "contracted")
        )
        self._rare = Rules(table.get("rare", ""))
        self._infinitive = tuple(table.get("infinitive", "").split())
        self._particles = table.get("particles", "").split()
        self._clitics = table.get("clitics", "").split()
        self._marks = [
            (mark[0], regex.compile(pattern), replacement)
            for mark in table.get("marks", ())
            for pattern, replacement in [mark[2:].rsplit(">", 1)]
        ]
        self._shortest = 1 if language in _WITH_SHORT_WORDS else 3

    def lower(self, word: str) -> str:
        return (word.translate(_DOTLESS) if self._language in _WITH_DOTLESS_I else word).lower()

    def readings(self, word: str) -> Iterator[Reading]:
        """The lemmatiser's choice, the word as written, and then what the rules give."""
        lower = self.lower(word)
        nouns = self._nouns.apply(lower, self._shortest)
        if self._language == "nld":
            nouns += _dutch_singulars(lower)
        for form in dict.fromkeys((word.capitalize() if word.isupper() else word, lower)):
            if lemma := likeliest_lemma(form, self._language):
                yield Reading(key_of(lemma), self._classes(lower, lemma, nouns))
        yield Reading(key_of(word), ANY_CLASS)
        yield Reading(key_of(lower), ANY_CLASS)

        if self._language != "deu" or word != lower:
            yield from (Reading(key_of(noun), "n") for noun in nouns)
        adjectives = self._adjectives.apply(lower, self._shortest)
        yield from (Reading(key_of(adjective), "a") for adjective in adjectives)
        others = self._verbs.apply(lower, self._shortest + 1)
        others += [verb for form in (lower, *adjectives) for verb in self._participles.apply(form, 4)]
        yield from self._as_verbs(others)
        # Dictionaries list many participles, such as vastgesteld, as lemmas of their own.
        for particle in self._particles:
            if lower.startswith(f"{particle}ge"):
                verbs = self._as_verbs([lower.removeprefix(particle)], inflected=True)
                yield from (Reading(particle + verb.key, "v") for verb in verbs)
        yield from map(Reading._make, semitic.stems(spelling(word), self._language))
        if self._language == "jpn":
            yield from (Reading(key_of(lemma), pos) for lemma, pos in japanese.lemmas(word))

    def function_readings(self, word: str) -> list[Reading]:
        key = key_of(word)
        return [Reading(key, ANY_CLASS), *(Reading(key_of(x), "") for x in self._contracted.whole(key))]

    def guesses(self, word: str) -> Iterator[Reading]:
        """For a word of which no reading is listed: another spelling, or a verb with pronouns."""
        if self._language == "fra" and word.startswith("E"):
            yield from self.readings(f"É{word[1:]}")
        if self._language == "deu":
            for other in {word.replace("ß", "ss"): None, word.replace("ss", "ß"): None}.keys() - {word}:
                yield from self.readings(other)
        hosts = [self.lower(word)]
        yield from (Reading(key_of(noun), "n") for noun in self._rare.apply(hosts[0], 4))
        if self._language in _ROMANCE and (lemma := likeliest_lemma(hosts[0], self._language)):
            yield Reading(key_of(lemma), "n" if lemma.endswith("o") else "")
        if self._clitics and not self.lemma_in_dictionary(hosts[0]):
            for _ in range(_MOST_CLITICS):
                hosts = [host[: -len(x)] for host in hosts for x in self._clitics if host[2:].endswith(x)]
                for host in hosts:
                    for form in reversed(self._hosts.apply(host.translate(_UNSTRESSED))):
                        yield from self._as_verbs([form, *self._verbs.apply(form)])

    def bare_keys(self, entry: Entry, key: str) -> Iterator[str]:
        """How else an entry stands in text: se souvenir without its pronoun, 美丽的 without 的."""
        for pos, pattern, replacement in self._marks:
            if pos == entry.pos:
                yield pattern.sub(replacement, key)
        if self._language == "heb":
            yield key_of(semitic.in_full_spelling(entry.lemma))

    def lemma_in_dictionary(self, form: str) -> str | None:
        """With no guessing, and in this letter case alone."""
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(self._tag).get(form) if self._tag else None

    def _as_verbs(self, forms: list[str], *, inflected: bool = False) -> Iterator[Reading]:
        for form in dict.fromkeys(forms):
            lemma = (
                form
                if form.endswith(self._infinitive) and not inflected
                else self.lemma_in_dictionary(form) or form
            )
            if not self._infinitive or lemma.endswith(self._infinitive):
                yield Reading(key_of(lemma), "v")

    def _classes(self, form: str, lemma: str, nouns: list[str]) -> str:
        """So that pu is not the noun pouvoir, nor pouvoirs the verb, nor porta the noun porto."""
        if self._language == "deu":
            return "n" if lemma[0].isupper() else "var"
        if not self._infinitive or lemma.lower() == form:
            return ANY_CLASS
        if self._language in _ROMANCE and form.endswith("a") and lemma.endswith("o"):
            return "a"
        if self._language in _ROMANCE and lemma in nouns:
            return "nar"
        return "v" if lemma.endswith(self._infinitive) else "nar"

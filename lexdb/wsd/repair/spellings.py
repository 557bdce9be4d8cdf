"""The ways to write a word of a language other than English, from word lists alone."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import regex
import wordfreq
from simplemma.strategies.dictionaries.dictionary_factory import (
    DEFAULT_DICTIONARY_FACTORY,
    SUPPORTED_LANGUAGES,
)

from lexdb.lang.codes import language_tag
from lexdb.types import Lexicon
from lexdb.wsd.repair.letters import CAPITAL, LOWER, MIXED, UPPER, in_case, unmarked
from lexdb.wsd.repair.ranker import Option, numbered
from lexdb.wsd.repair.usage import Usage

# Where the two libraries name a language otherwise than by its tag.
_LISTS = {"no": ("nb", "nb"), "nn": ("nb", "nn"), "fil": ("fil", "tl")} | dict.fromkeys(
    ("hr", "sr", "bs", "sr-Latn"), ("sh", "hbs")
)
_UNSEEN = 5e-9  # half the least frequency that wordfreq lists
_KNOWN_ABROAD = 3e-7
_LEAST_SHARE, _LEAST_UNLISTED_SHARE = 0.004, 0.08
_FINAL_SIGMA = regex.compile(r"σ\b")
_ENDING = regex.compile(r"(?:[aeiouy]|\P{ASCII})+[b-df-hj-np-tv-xz]*$")
_LONG_BEFORE_SS = regex.compile(r"(?:ei|ie|[aäe]u)ß")


class Spelling(NamedTuple):
    text: str  # in lower case
    share: float
    lemma: str | None  # None if no dictionary lists it


class WordType(NamedTuple):
    spellings: tuple[Spelling, ...]  # commonest first
    accents: tuple[Option, ...]  # one for each spelling, if there are several
    cases: tuple[Option, ...]  # LOWER, CAPITAL, UPPER
    case_clues: tuple[object, ...]
    kind: str  # stands for a part of speech: its spellings' endings, and those of their lemmas
    form: str  # the same, more coarsely
    look: int  # how much it looks like a name
    needs_accent: bool  # it is no word without one, in this language or in English
    is_foreign_name: bool  # with a capital: Peter, whose rivals are rarer or are ordinary words


class Spellings:
    def __init__(self, lexicon: Lexicon, usage: Usage) -> None:
        tag = language_tag(lexicon.language)
        counted, listed = _LISTS.get(tag, (tag, tag))
        self._usage = usage
        self._frequencies: Mapping[str, float] = (
            wordfreq.get_frequency_dict(counted) if counted in wordfreq.available_languages() else {}
        )
        self._in_english = wordfreq.get_frequency_dict("en")
        self._lemmas: Mapping[str, str] = (
            DEFAULT_DICTIONARY_FACTORY.get_dictionary(listed) if listed in SUPPORTED_LANGUAGES else {}
        )
        headwords = (lemma for lemma, _ in lexicon.entries())
        words = {
            word.casefold()
            for source in (self._frequencies, self._lemmas, headwords)
            for word in source
            if not word.isascii() and word.isalpha()
        }
        self._accented, self._sharp = defaultdict(list), {}
        for word, key in zip(words, unmarked("\n".join(words)).split("\n"), strict=False):
            if word != key and len(word) == len(key):
                self._accented[key].append(word)
        if tag == "de":
            self._sharp = {word.casefold(): word.lower() for word in self._lemmas if "ß" in word}
        self.of = lru_cache(maxsize=100_000)(self._work_out)

    def in_case(self, word: str, case: int) -> str:
        """Or as its makers write it, if it is a name such as YouTube."""
        small = in_case(word, LOWER)
        if case != LOWER and self._usage.levels([small])[0, 0].argmax() == MIXED and not self._lemma(small):
            return self._usage.mixed(small) or word
        return in_case(word, case)

    def with_sharp_s(self, word: str) -> str:
        """German writes ß as SS in capitals. Dictionaries also list Swiss and older spellings."""
        plain = word.lower()
        if not (sharp := self._sharp.get(plain)):
            return word
        with_it, without = self._usage.levels([sharp, plain])[:, -1].max(axis=1)
        is_listed = plain in self._lemmas or plain.capitalize() in self._lemmas
        if with_it > without or (with_it == without and (_LONG_BEFORE_SS.search(sharp) or not is_listed)):
            return word[0] + sharp[1:]
        return word

    def _work_out(self, key: str) -> WordType:
        found = {
            each: self._frequencies.get(each, _UNSEEN) for each in sorted([key, *self._accented.get(key, ())])
        }
        if len(found) > 1 and found[key] == _UNSEEN and not self._lemma(key):
            del found[key]
        total = sum(found.values())
        spellings = tuple(
            Spelling(text, frequency / total, self._lemma(text))
            for each, frequency in sorted(found.items(), key=lambda item: -item[1])
            for text in [_FINAL_SIGMA.sub("ς", each)]
            if frequency > _LEAST_SHARE * total
        )
        if spellings[0].lemma:  # then a rare spelling that no dictionary lists is a slip
            spellings = tuple(each for each in spellings if each.lemma or each.share > _LEAST_UNLISTED_SHARE)
        english = self._in_english.get(key, _UNSEEN)
        has_listed = any(each.lemma for each in spellings)
        rivals = spellings if len(spellings) > 1 else ()
        accents = tuple(self._accent_option(each, key, english / total, has_listed) for each in rivals)
        kind = " ".join(sorted(_ending(each) for each in spellings if each.share > 0.05))
        form = " ".join(sorted({_form(each) for each in spellings if each.share > 0.05}))
        cases, clues = self._cases(spellings[0].text, total, english)
        bare_ones = [each for each in spellings if each.text.casefold() == key]
        needs_accent = english < total / 4 and not any(each.lemma or each.share > 0.2 for each in bare_ones)
        is_foreign_name = (
            english > max(_KNOWN_ABROAD, found.get(key, 0) / 4)
            and self._is_name(key)
            and (spellings[0] in bare_ones or not self._is_name(spellings[0].text))
        )
        look = _step(cases[CAPITAL].prior, 3, 2)
        return WordType(spellings, accents, cases, clues, kind, form, look, needs_accent, is_foreign_name)

    def _lemma(self, word: str) -> str | None:
        forms = (word, self._sharp.get(word, word))
        return next(filter(None, map(self._lemmas.get, (*forms, *map(str.capitalize, forms)))), None)

    def _is_name(self, word: str) -> bool:
        forums, *_, wide = self._usage.levels([word])[0].tolist()
        return _odds(wide if max(wide) else forums)[0] > 0.5

    def _accent_option(self, spelling: Spelling, key: str, abroad: float, has_listed: bool) -> Option:
        """Text on the web often lacks its accents or is English, so a bare spelling is counted too often."""
        is_bare, is_listed = spelling.text.casefold() == key, spelling.lemma is not None
        prior = math.log(spelling.share) - 2 * (is_bare and has_listed and not is_listed)
        standing = (
            is_bare,
            is_listed,
            has_listed,
            _step(math.log(abroad / spelling.share), 2, 2) if is_bare else 0,
        )
        is_name = self._is_name(spelling.text)
        return Option(
            prior, numbered(spelling.text, _ending(spelling), _form(spelling), standing, (is_name, is_bare))
        )

    def _cases(
        self, word: str, frequency: float, english: float
    ) -> tuple[tuple[Option, ...], tuple[object, ...]]:
        word = self.with_sharp_s(word)
        small, capital, upper = (self._lemmas.get(in_case(word, case)) for case in (LOWER, CAPITAL, UPPER))
        forums, *_, wide = self._usage.levels([word])[0].tolist()
        # A name is about as common in English text as in any other.
        abroad = math.log(english / frequency) if english > _UNSEEN else None
        is_shared = abroad is not None and abroad > -2.5
        listing = (small and small.islower(), capital and capital.istitle(), bool(upper))
        own, there = _odds(wide), _odds(forums)
        guess = 1.5 * (capital is not None and capital.istitle()) - (3 if small and small.islower() else -0.5)
        name = guess + (own[0] if max(wide) else 0) + (there[0] / 2 if is_shared else 0)
        initials = min(name, 2) - 4 + 1.5 * (max(own[1], 0) or max(there[1], 0) * is_shared)
        options = tuple(Option(prior, numbered(case)) for case, prior in enumerate((0, name, initials)))
        steps = [
            _step(each, 1, 5) if max(levels) else None for levels in (wide, forums) for each in _odds(levels)
        ]
        common, foreign = _step(math.log(frequency / _UNSEEN), 2, 6), abroad and _step(abroad, 1, 6)
        clues = (
            (listing, steps[0]),
            (listing, common),
            (listing, foreign),
            (is_shared, steps[2]),
            (is_shared, steps[3], steps[1]),
            (listing, word[-2:]),
            (listing, word[-3:]),
            (min(len(word), 8), bool(small or capital)),
            listing,
        )
        return options, clues


def _ending(spelling: Spelling) -> str:
    ending = found[0][-4:] if (found := _ENDING.search(spelling.text[-6:])) else ""
    lemma = spelling.lemma or "?"
    if lemma.istitle():
        return f"{ending}:name"
    is_plain = spelling.text.startswith(lemma)
    return f"{ending}:{'' if is_plain else lemma[-2:]}"


def _form(spelling: Spelling) -> str:
    """Of a word that is not its lemma or a plural of it: how the two end."""
    if not spelling.lemma or spelling.text.startswith(spelling.lemma.lower()):
        return "" if spelling.lemma else "?"
    last = spelling.text.rstrip("s")[-2:]
    return f"{'' if last.isascii() else last[-1]}:{spelling.lemma[-2:]}"


def _odds(levels: list[float]) -> tuple[float, float]:
    """Of a capital against none, and of all capitals against the rest. What a source lacks is only rarer."""
    floor = max(max(levels) - 3, 0)
    small, capital, upper, mixed = (level or floor for level in levels)
    return max(capital, upper, mixed) - small, upper - max(small, capital)


def _step(value: float, size: float, most: int) -> int:
    return max(min(round(value / size), most), -most)

"""What can be known of a word without its context, worked out once for each spelling."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from lexdb.lang.en.morphology import uninflect
from lexdb.lang.en.spelling import respell
from lexdb.lang.en.tags import CLASS_OF_TAG, INFLECTED
from lexdb.lang.en.words import FUNCTION_WORDS
from lexdb.text.tokens import TITLES, fold, is_address
from lexdb.types import POS_NAMES, Entry, Lexicon, Pos

LOWER, CAPITALISED, UPPER, MIXED = range(4)
CASES = 4
# A word's kind is its letter case, the classes that the dictionary has it in, and the commonest of those.
CLASS_SETS, COMMONEST = 2 ** len(POS_NAMES), len(POS_NAMES) + 1
KINDS = CASES * CLASS_SETS * COMMONEST

FUNCTION_WORD = "It is a function word: only nouns, verbs, adjectives and adverbs have senses."
HESITATION = "It is a sound of hesitation, not a word."

_FILLER = re.compile(r"h+m+|m+h+m*|mmm+|u+[hm]+|e+r+m+|err+r|uhuh")


@dataclass(slots=True, eq=False)
class WordType:
    spelling: str  # the standard one, with the word's capitals
    word: str  # the same as dictionaries index it
    kind: int
    lemmas: dict[Pos, list[str]]  # those that it may be an inflection of, commonest first
    forms: tuple[tuple[str, Pos | None], ...]  # for multiwords: itself, then each stem and its class
    spellings: tuple[str, ...]  # the same without the classes
    barred: str | None  # why it can never be tagged
    readings: dict[str, tuple[Entry, ...]] = field(default_factory=dict)  # by tag, as they are asked for


class WordTypes:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._entries = lexicon.entries()
        self.of = lru_cache(maxsize=50_000)(self._work_out)

    def readings(self, type_: WordType, tag: str) -> tuple[Entry, ...]:
        """The entries that a word with this part of speech may belong to, likeliest first."""
        if (found := type_.readings.get(tag)) is None:
            found = type_.readings[tag] = self._read(type_, tag)
        return found

    def _work_out(self, text: str) -> WordType:
        word = fold(text)
        # Many a name looks like a word that has lost a letter: Larkin, Elizabeth.
        if (standard := respell(word, self.lexicon)) != word and (text.islower() or not word.endswith("in")):
            word = standard
            text = word.upper() if text.isupper() else word.capitalize() if text[0].isupper() else word
        entries, lemmas = self._entries, {}
        forms: list[tuple[str, Pos | None]] = [(word, None)]
        classes = commonest = most = 0
        for bit, pos in enumerate(POS_NAMES):
            listed = self._itself(word, pos)
            if stems := uninflect(word, pos, self.lexicon):
                if pos in "nv" and word.isalpha():
                    forms += [(stem, pos) for stem in stems]
                if found := [stem for stem in stems if (stem, pos) in entries]:
                    lemmas[pos] = sorted(found, key=lambda stem: -entries[stem, pos]) if found[1:] else found
                    listed += found
            if listed:
                classes |= 1 << bit
                if (count := sum([entries[lemma, pos] for lemma in listed])) > most:
                    commonest, most = bit + 1, count
        kind = _case(text) + CASES * (classes + CLASS_SETS * commonest)
        return WordType(
            text,
            word,
            kind,
            lemmas,
            tuple(forms),
            tuple(dict(forms)),
            _reason_to_bar(text, word, bool(classes)),
        )

    def _itself(self, word: str, pos: Pos) -> list[str]:
        if (word, pos) in self._entries:
            return [word]
        return [bare] if (bare := word.rstrip(".")) != word and (bare, pos) in self._entries else []

    def _read(self, type_: WordType, tag: str) -> tuple[Entry, ...]:
        pos = CLASS_OF_TAG[tag]
        stems, itself = type_.lemmas.get(pos, []), self._itself(type_.word, pos)
        if tag not in INFLECTED:
            found = itself or stems
        elif pos == "v":
            found = stems or itself
        else:
            found = sorted(stems + itself, key=lambda lemma: -self._entries[lemma, pos])
        return tuple(Entry(lemma, pos) for lemma in dict.fromkeys(found))


def listed_classes(kind: int) -> list[Pos]:
    return [pos for bit, pos in enumerate(POS_NAMES) if kind // CASES % CLASS_SETS >> bit & 1]


def _case(word: str) -> int:
    if word == word.lower():
        return LOWER
    if word[1:] == word[1:].lower():
        return CAPITALISED
    return UPPER if word.isupper() else MIXED


def _reason_to_bar(text: str, word: str, is_listed: bool) -> str | None:
    if not word.isalpha():
        if is_address(word):
            return "It is an address or a file name, not a word."
        if not any(map(str.isalpha, word)) or (word[0].isdigit() and not is_listed):
            return "It is a number, a symbol or punctuation."
        if word[:-1] in TITLES:
            return "It is a title."
        if word.startswith("et") and word.rstrip(".").endswith(" al"):
            return FUNCTION_WORD
    if len(word.rstrip(".")) == 1 and word.isascii():
        return "It is a single letter."
    if _FILLER.fullmatch(word):
        return HESITATION
    # In capitals it may be an acronym: the WHO, the US.
    return FUNCTION_WORD if word in FUNCTION_WORDS and not text.isupper() else None

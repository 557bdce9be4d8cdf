"""Arabic and Hebrew write conjunctions, prepositions, the article and pronouns onto the word."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import regex

from lexdb.lang.generic.spelling import spelling

_SHORTEST_STEM = 3


class _Affixes(NamedTuple):
    classes: str
    prefixes: list[str]
    endings: list[tuple[str, str]]


def _affixes(classes: str, prefixes: list[str], endings: str) -> _Affixes:
    """Each of `prefixes` lists the choices for one place, which may stay empty."""
    chains = product(*(["", *place.split()] for place in prefixes))
    rules = (spelling(rule).partition(">")[::2] for rule in [">", *endings.split()])
    return _Affixes(classes, [spelling("".join(chain)) for chain in chains], list(rules))


_ARABIC_PRONOUNS = "ه ها هم هما هن كم نا".split()
_AFFIXES = {
    "arb": (
        _affixes("na", ["و ف", "ب ك ل ال بال كال لل"], "ات>ة ات> ون> ين> ان> تان>ة تين>ة"),
        _affixes("n", ["و ف", "ب ك ل"], " ".join(f"{x}> ت{x}>ة ات{x}>ة" for x in [*_ARABIC_PRONOUNS, "ي"])),
        _affixes("a", ["و ف", "ال"], "ة> ا>"),
        _affixes("n", ["و ف"], "ا>"),
        _affixes("v", ["و ف"], " ".join(f"{x}>" for x in [*_ARABIC_PRONOUNS, "ت", "وا"])),
        _affixes("v", ["و ف", "ي ت ن سي ست سن لي لت"], "ون> وا> ه> ها>"),
    ),
    "heb": (
        _affixes("na", ["ו", "ש כש", "ה ב ל כ מ מה"], "ים> ות> ות>ה ים>ה יות>ית ת>ה"),
        _affixes("n", ["ו", "ש כש", "ב ל כ מ"], "ו> ה> י> נו> יו> יה> יהם> תו>ה תה>ה תם>ה"),
        _affixes("a", ["ו", "ה"], "ה> ת>"),
        _affixes("v", ["ו", "ש כש"], "ה> ו> תי> נו> ת> תם>"),
    ),
}
# Before a grammatical word, too: وفي, ושל.
CONJUNCTIONS = {"arb": ("و", "ف"), "heb": ("ו", "ש")}

_POINTS = r"[\u05bc\u05c1\u05c2]*"
_UNWRITTEN_O = regex.compile(rf"\u05bb|(?<!ו{_POINTS})\u05b9(?!{_POINTS}[או])")
_UNWRITTEN_I = regex.compile(rf"\u05b4(?!{_POINTS}(?:י|.\u05b0))")


def stems(word: str, language: str) -> Iterator[tuple[str, str]]:
    """What may be left of a word's spelling without its affixes, the longest first, with its classes."""
    found = [
        (word[len(prefix) : len(word) - len(ending)] + replacement, classes)
        for classes, prefixes, endings in _AFFIXES.get(language, ())
        for prefix in prefixes
        if word.startswith(prefix)
        for ending, replacement in endings
        if word.endswith(ending) and len(word) - len(prefix) - len(ending) >= _SHORTEST_STEM
    ]
    return iter(sorted(found, key=lambda each: -len(each[0])))


def in_full_spelling(pointed: str) -> str:
    """Hebrew's wordnet has vowel points where ordinary text has the letters vav and yod."""
    return _UNWRITTEN_I.sub("י", _UNWRITTEN_O.sub("ו", pointed))

"""Case and accents of single words."""

import unicodedata
from functools import lru_cache

import regex

LOWER, CAPITAL, UPPER, MIXED = range(4)

# The marks of Latin, Greek and Cyrillic letters. Those of other scripts are vowels, not accents.
_ACCENT = regex.compile(r"[\u0300-\u036f]")
_STROKES = dict(zip("łøđı", "lodi", strict=True))
_STROKED = regex.compile(f"[{''.join(_STROKES)}]")
_LETTER = regex.compile(r"\p{L}")


def unmarked(text: str) -> str:
    """Without case and accents: all that a repair must keep."""
    if text.isascii():
        return text.lower()
    letters = _ACCENT.sub("", unicodedata.normalize("NFD", text)).casefold()
    return unicodedata.normalize("NFC", _STROKED.sub(lambda letter: _STROKES[letter[0]], letters))


bare = lru_cache(maxsize=100_000)(unmarked)  # for words


def has_accent(word: str) -> bool:
    return not word.isascii() and _ACCENT.search(unicodedata.normalize("NFD", word)) is not None


def case_of(word: str) -> int:
    if word == word.lower():
        return LOWER
    if word == in_case(word, CAPITAL):
        return CAPITAL
    return UPPER if word == word.upper() else MIXED


def in_case(word: str, case: int) -> str:
    """Each letter keeps its place, so ß stays as it is among capitals."""
    if case == CAPITAL:
        first = letter.end() if (letter := _LETTER.search(word)) else 0
        return in_case(word[:first], UPPER) + in_case(word, LOWER)[first:]
    change, word = (str.upper, word) if case == UPPER else (str.lower, word.replace("İ", "i"))
    if len(whole := change(word)) == len(word):
        return whole
    return "".join(changed if len(changed := change(letter)) == 1 else letter for letter in word)


def with_accents(word: str, spelling: str) -> str:
    """The word with the accents of a spelling of it, on the letters that have none yet."""
    if spelling == bare(word):
        return word
    letters, at = [], 0
    for letter in (composed := unicodedata.normalize("NFC", word)):
        plain = bare(letter)
        if letter.casefold() == plain and len(plain) == 1 and spelling[at] != plain:
            letter = in_case(spelling[at], UPPER) if letter.isupper() else spelling[at]
        letters.append(letter)
        at += len(plain)
    return word if "".join(letters) == composed else "".join(letters)

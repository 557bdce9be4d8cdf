"""Making words whole again: across a line's end, and where a glyph has no character."""

from collections import Counter, defaultdict
from collections.abc import Container

import regex

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*")
_CUT_WORD = regex.compile(r"(?<![\p{L}\p{M}\p{Co}])([\p{L}\p{M}\p{Co}]++)([-‐\u00ad])\n([\p{L}\p{M}\p{Co}]+)")
_UNKNOWN = regex.compile(r"\p{Co}")
_WORD_WITH_UNKNOWN = regex.compile(r"(?<![\p{L}\p{Co}])\p{L}*+\p{Co}[\p{L}\p{Co}]*")
_JOINED = ("fi", "fl", "ff", "ffi", "ffl", "ft", "ti", "tt", "Th", "tti", "tf", "fj", "ct", "st")
_APOSTROPHE = regex.compile(r"(?<=\p{L})\p{Co}(?=(?:s|t|d|m|ll|re|ve)$)")
_UNREAD = "ʔ"  # a letter, so that no part of its word is taken for a word


def unknown_glyph(code: int, width: float) -> str:
    """A private character that stands for one glyph, known by its code and its width in ems."""
    return chr(0xF0000 + hash((code, round(width * 20))) % 0xFFFE)


def mended(text: str, vocabulary: Container[str]) -> str:
    """`text` has a line break wherever the print had one inside a paragraph."""
    text = _close_cuts(text.translate(_LIGATURES), vocabulary)
    text = _fill_unknown(text, vocabulary) if _UNKNOWN.search(text) else text
    text = regex.sub(r"(?<=\w[-—])\n(?=\w)|\u00ad\n?", "", text)
    return "\n\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))))


def _close_cuts(text: str, vocabulary: Container[str]) -> str:
    """Close up each word that was cut at a line's end, unless the hyphen is its own."""
    written = {word[0].lower() for word in _WORD.finditer(text)}

    def mend(cut: regex.Match[str]) -> str:
        first, hyphen, second = cut.groups()
        closed, hyphenated = first + second, f"{first}-{second}"
        if hyphen == "\u00ad" or closed.lower() in written:
            return closed
        if hyphenated.lower() in written or (second[0].isupper() and not first.isupper()):
            return hyphenated
        if closed in vocabulary:
            return closed
        is_compound = len(first) > 2 and len(second) > 2 and first in vocabulary and second in vocabulary
        return hyphenated if is_compound or hyphenated in vocabulary else closed

    return _CUT_WORD.sub(mend, text)


def _fill_unknown(text: str, vocabulary: Container[str]) -> str:
    """Read each unknown glyph as the ligature that makes words of most of its uses."""

    def fitting(word: str) -> list[str]:
        """The readings of the word's first unknown glyph that make sense; a space stands for punctuation."""
        before, after = _UNKNOWN.split(word, maxsplit=1)
        order = sorted(_JOINED, key=lambda letters: letters != "fl") if after[:1] in "aouy" else _JOINED
        rests = {_UNKNOWN.sub(letters, after) for letters in _JOINED[:5]}
        found = [letters for letters in order if any(before + letters + rest in vocabulary for rest in rests)]
        is_whole = all(piece in vocabulary for piece in _UNKNOWN.split(word) if piece)
        return [*found, " "] if is_whole else found

    words = {
        word for word in _WORD_WITH_UNKNOWN.findall(text) if regex.search(r"\p{L}", word) and len(word) < 40
    }
    fits = {word: fitting(word) for word in sorted(words)}
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for word, found in fits.items():
        votes[_UNKNOWN.findall(word)[0]].update(found)

    def filled(word: str, found: list[str]) -> str:
        if not (unknown := _UNKNOWN.search(word)):
            return word
        tally = votes[unknown[0]]
        ligatures = sum(count for letters, count in tally.items() if letters != " ")
        usual = max(tally, key=lambda letters: tally[letters]) if tally else _UNREAD
        if tally[" "] > ligatures:
            reading = "’" if _APOSTROPHE.search(word) else " " if " " in found else _UNREAD
        elif joined := [letters for letters in found if letters != " "]:
            reading = max(joined, key=lambda letters: tally[letters] > 2 * tally[joined[0]])
        else:
            reading = (
                "’" if _APOSTROPHE.search(word) else usual if tally[usual] > 2 and usual != " " else _UNREAD
            )
        word = word.replace(unknown[0], reading, 1)
        return filled(word, fitting(word) if _UNKNOWN.search(word) else [])

    readings = {word: filled(word, found) for word, found in fits.items()}
    # One that stands alone is a bullet or a symbol.
    return _WORD_WITH_UNKNOWN.sub(lambda word: readings.get(word[0]) or _UNKNOWN.sub("", word[0]), text)

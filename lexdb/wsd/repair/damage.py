"""The words of a text, and which of them have lost their case. Anything else is taken to be right."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from lexdb.text.sentences import split_sentences

_AFTER_NUMBER = "s|st|nd|rd|th|[ap]m|[kcm]?m|[km]?g|bn|k|h|e|er|[eè]re|[eè]me"  # as in 1990s, 21st and 5km
_AFTER_DOT = "com|org|net|edu|gov|int|info|io|eu|uk|fr|de|es|pt|br|" + (
    "txt|pdf|docx?|xlsx?|csv|json|xml|html?|jpe?g|png|zip|exe|py|js|md"
)
_OPENING = r"""(?<![^\s<(\["“«])"""
_ALNUM = r"[\p{L}\p{M}\p{N}]"
_CODE_OR_WORD = regex.compile(
    rf"""
      {_OPENING} [^\s@\\=_]{{0,200}}+ (?:[@\\=] | (?<={_ALNUM})_++{_ALNUM}) \S*   # mail, C:\dir, a_name
    | {_OPENING} (?:~?\.{{0,2}}/ | [\#$]) \p{{L}}\S*                              # /usr, #tag, $HOME
    | \b(?:[a-z]{{2,10}}:// | www\.)\S+
    | \b[\w-]{{1,63}}+ (?:\.[\w-]{{1,63}}){{0,4}}? \.(?:{_AFTER_DOT})\b (?:\.[a-z]{{2}}\b)? (?:/\S*)?
    | </?[a-z][\w:]{{0,30}} (?:\s+[\w:-]{{1,40}}=[^<>]{{0,500}} | \s*/?)> | &\w{{2,8}};
    | (?s:```.{{0,5000}}?```) | `[^`'\n]{{1,200}}` | \AWEBVTT
    | \b(?!(?:mid|pre|post|top|sub|over|non|anti)-) \p{{L}}{{1,4}}-\d[\w-]*       # AB-1234
    | (?<!{_ALNUM}) (?!\d+(?:{_AFTER_NUMBER})\b) (?=\p{{L}}++\d | \d++\p{{L}}) {_ALNUM}+   # MP3, 4X4
    | (?P<word>\p{{L}}[\p{{L}}\p{{M}}]*)
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_STOPPED = regex.compile(r"[.!?]\W{0,3}\Z")
_LONGEST_WORD = 60
_SENTENCE_WORDS = 3


class Word(NamedTuple):
    start: int
    end: int
    text: str


class _Stretch(NamedTuple):
    words: Sequence[Word]  # those that may change
    size: int
    is_telling: bool  # "I think so" has no capitalised word, and yet may be right
    is_sentence: bool  # and not a heading, an item of a list, or what follows an abbreviation


def words_of(text: str) -> list[Word]:
    """Runs of letters, outside addresses and codes."""
    found = (match for match in _CODE_OR_WORD.finditer(text) if match["word"])
    return [Word(*match.span(), match[0]) for match in found if len(match[0]) <= _LONGEST_WORD]


def caseless(text: str, words: Sequence[Word]) -> set[int]:
    """The starts of the words that lost their case. Where most is right, only whole sentences count."""
    stretches = list(_stretches(text, words))
    right = len(words) - sum(each.size for each in stretches)
    is_damaged = right <= sum(each.size for each in stretches if each.is_telling)
    return {
        word.start
        for each in stretches
        if is_damaged or (each.is_telling and each.is_sentence and each.size >= _SENTENCE_WORDS)
        for word in each.words
    }


def _stretches(text: str, words: Sequence[Word]) -> Iterator[_Stretch]:
    """Each line of a sentence that is in capitals, and each sentence that has no capitalised word."""
    starts = [word.start for word in words]
    line_ends = [match.start() for match in regex.finditer(r"[\r\n]", text)]
    for start, end, _, _ in split_sentences(text):
        own = words[bisect_left(starts, start) : bisect_left(starts, end)]
        is_stopped = _STOPPED.search(text[start:end][-4:]) is not None
        lines = [list(line) for _, line in groupby(own, lambda word: bisect_left(line_ends, word.start))]
        shouted = [word for line in lines if _in_capitals(line) for word in line]
        if shouted:
            yield _Stretch(shouted, len(shouted), True, is_stopped and len(shouted) == len(own))
        rest = [word for line in lines if not _in_capitals(line) for word in line]
        if rest and not any(len(word.text) > 1 and word.text.istitle() for word in rest):
            small = [word for word in rest if word.text.islower()]
            opens_line = text[start - 1 : start] in ("", "\n")
            yield _Stretch(small, len(rest), rest[0].text.islower(), is_stopped and opens_line)


def _in_capitals(words: Sequence[Word]) -> bool:
    telling = [word.text for word in words if len(word.text) > 1]
    return any(map(str.isupper, telling)) and not any(each.islower() or each.istitle() for each in telling)

"""Where sentences end. A line break ends one only where hard wrapping cannot have made it."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from lexdb.text.tokens import TITLES, TOKEN_OR_RUN, as_read, is_break

# Text with no punctuation at all must still come apart into units of bounded size.
MAX_SENTENCE_TOKENS = 1000
_SHORT_HEADING = 30
_LONGEST_RUN = 1000  # characters

_STOP = regex.compile(r"\.+|[!?]+|[…।॥؟۔。！？]")
_NEED_NO_SPACE = frozenset("।॥。！？")
_CLOSERS = frozenset("\"'”’»)]」』）")
_BLANK_LINE = regex.compile(r"(?>\r\n|[\r\n])[^\S\r\n]*[\r\n]|\u2029")
# Who speaks the next lines of a transcript or a play.
SPEAKER = regex.compile(
    r"(?:\p{Lu}[\p{L}.'’-]{0,24}[^\S\r\n]?){1,3}\d?(?:[(\[][^\r\n)\]]{1,30}[)\]])?:(?=\s)"
)
_LIST_ITEM = regex.compile(r"(?:[-*•‣◦▪]|\d{1,2}[.)])[^\S\r\n]+\p{Lu}|[•‣◦▪]")
_CAPITALISED_LINE = regex.compile(r"(?:[\p{Lu}\d][\w'’]*[ \t]*){1,4}+")
_WORD = regex.compile(r"\S+")
_LINE = regex.compile(r"[^\r\n]{0,200}")
# After an abbreviation, only a word that is seldom part of a name shows that a new sentence has begun.
_OPENERS = frozenset(
    "The A An This That These Those There It He She We They I You His Her Its Our Their My "
    "But And However In On At If When What Then So As For".split()
)


class Sentence(NamedTuple):
    start: int
    end: int
    size: int  # in tokens
    ends_paragraph: bool


def split_sentences(text: str) -> Iterator[Sentence]:
    first = last = size = 0
    previous = ""  # the last token that is read
    stopped = broken = False
    for start, end, word, count in _tokens(text):
        # Most tokens are a word after a word and a space.
        goes_on = previous.isalpha() and text[last:start] == " " and not broken and word.isalpha()
        if goes_on and size + count <= MAX_SENTENCE_TOKENS:
            previous, last, size = word, end, size + count
            continue
        read = as_read(word)
        if size:
            gap = text[last:start]
            blank = _BLANK_LINE.search(gap) is not None or (broken and bool(read and previous))
            apart = bool(gap) or _needs_no_space(text, start, read, previous)
            if (
                blank
                or size + count > MAX_SENTENCE_TOKENS
                or (apart and read and previous and _begins(read, previous, stopped))
                or ("\n" in gap and _begins_line(text, first, last, start))
            ):
                yield Sentence(first, last, size, blank)
                size, previous, stopped = 0, "", False
        if not size:
            first = start
        if read:
            closes = stopped and start == last and read in _CLOSERS
            stopped = closes or (not read[0].isalnum() and _STOP.fullmatch(read) is not None)
            previous, broken = read, False
        else:
            broken = broken or is_break(word)
        last, size = end, size + count
    if size:
        yield Sentence(first, last, size, True)


def _tokens(text: str) -> Iterator[tuple[int, int, str, int]]:
    """Each token's span and text. No sentence ends within plain words, so a run is its first and a count."""
    for match in TOKEN_OR_RUN.finditer(text):
        start, end = match.span()
        if not match.lastindex:
            yield start, end, match[0], 1
        elif end - start < _LONGEST_RUN:
            yield start, end - 1, text[start : text.index(" ", start)], text.count(" ", start, end)
        else:
            yield from ((*word.span(), word[0], 1) for word in _WORD.finditer(text, start, end))


def _needs_no_space(text: str, start: int, word: str, previous: str) -> bool:
    if previous in _NEED_NO_SPACE:
        return word not in _CLOSERS
    # The space that was left out in "It was cold.The waiter", but not in "e.g.London" or "Node.JS".
    return (
        previous in (".", "!", "?")
        and word.istitle()
        and word.isalpha()
        and text[start - 3 : start - 1].islower()
    )


def _begins(word: str, previous: str, stopped: bool) -> bool:
    if stopped:
        # A bare full stop ends a sentence even in text typed without capitals.
        return word not in (".", ",") and (previous == "." or not word[0].islower())
    return previous[-1] == "." and word in _OPENERS and previous[:-1].lower() not in TITLES


def _begins_line(text: str, first: int, last: int, start: int) -> bool:
    """Whether the line at `start` is a speaker's turn, an item of a list, or what follows a heading."""
    line = text[first:last]
    if _LIST_ITEM.match(text, start):
        return True
    if (label := SPEAKER.match(text, start)) and (label[0].isupper() or SPEAKER.match(line)):
        return True
    if "\n" in line or not (text[start].isupper() and line[-1].isalnum()):
        return False
    if first and text[first - 1] != "\n":
        return False
    following = _LINE.match(text, start)[0]  # type: ignore[index]
    had_room = len(line) + 1 + len(following.partition(" ")[0]) <= 0.85 * len(following)
    return had_room or (len(line) <= _SHORT_HEADING and _CAPITALISED_LINE.fullmatch(line) is not None)

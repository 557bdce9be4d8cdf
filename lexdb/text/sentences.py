"""Where sentences end. A line break ends one only where hard wrapping cannot have made it."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from lexdb.text.tokens import TITLES, TOKEN_OR_RUN, as_read, is_break

# Text with no punctuation at all must still come apart into units of bounded size.
MAX_SENTENCE_TOKENS = 1000
_SHORT_HEADING = 30
_LONGEST_RUN = 1000  # characters

_STOP = regex.compile(r"\.+|[!?]+|[…।॥؟۔。｡։።។။]")
_NEED_NO_SPACE = frozenset("।॥。።។။")
_CLOSERS = frozenset("\"'”’»«›‹)]」』）》】")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}「『（《]|(?<=[。！？])[^!?！？]")
# Chinese and Japanese need no space after a quotation. と makes it part of what follows.
_AFTER_QUOTATION = regex.compile(r"(?<=[。！？][”’」』）]{1,2})(?![とっ])[\p{L}「『“]")
_SPACED_CLOSER = regex.compile(r"»(?!\w)")  # French puts a space before it
_GREEK_QUESTION = regex.compile(r"(?<=\p{Greek} ?[;\u037e]\s{1,4})(?=\p{Greek})\p{Lu}")

# Sentences are cut before the language is known, so nothing here may be a common English word at a stop.
_BEFORE_ANYTHING = """bzw vgl ggf evtl inkl bspw sog MM Mgr Mmes Sra Sres Srta Dña Dra Sig Dott Avv Ing
    dhr Dhr mevr Mevr bijv esim Esim tzw tzn ул проф डॉ प्रो"""
_BEFORE_SMALL_LETTERS = """usw Mio Mrd Std ecc enz osv jne ym itd itp np tj ca Ud Uds env aprox ej bl ns
    др тыс млн млрд руб гг"""
_BEFORE_NUMBERS = "Nr nr Abs Art art artt pág págs pag núm blz Bd Kap kap ca env aprox kl стр"
_MONTHS = "Januar Jänner Februar März April Mai Juni Juli August September Oktober November Dezember"
_BEFORE_ORDINALS = "am im vom zum zur beim der den dem des die das ihren ihrem seinen seinem zwischen"
_NO_END = regex.compile(
    r"""
      (?<= (?<![\w'’]) \L<before_anything> \s?\.\s+)
    | (?<= (?<![\w'’]) (?:[zuvdo]\.\s?[BaTUhäÄ] | p\.\s?e[xj] | t\.ex | bl\.\s?a | т\.\s?[ек]) \s?\.\s+)
    | (?<= (?<![\w'’]) (?:\L<before_small_letters> | (?=\p{Cyrillic})\p{Ll} | \p{Ll}\.\s\p{Ll}) \s?\.\s+)
      [\p{Ll}\d]
    | (?<= (?<![\w'’]) (?:\L<before_numbers> | [pnS]) \s?\.\s+) \d
    | (?<= (?<![\w'’]) \p{Ll}\.\s) \p{L}{1,2}\.                          # within z. B.
    | (?<= (?<![\w'’]) [^\P{Lu}A-Z]\.\s) \p{Lu}                          # an initial in another alphabet
    | (?<= (?<![\w.,:]) [0-3]?\d\.\s+) \L<months>\b
    | (?<= (?<![\w.,:]) [0-3]?\d\.\s) (?=\p{Ll})                         # den 1. januar, in a sentence that
      (?<= \b\p{Lu}[^.!?]{1,200}\.\s)                                    # has capitals and is not English
      (?<! \b(?:[Tt]he|is|[Ii]t|I|and|of|my|you)\b[^.!?]{1,200}\.\s)
    | (?<= (?<!\b[Ii]\s) \b (?i:\L<before_ordinals>) \s (?:\d{1,3}\.\s(?:und|bis)\s)? \d{1,3}\.\s+)
      (?:\p{Lu}|und|bis)
    """,
    regex.VERBOSE,
    before_anything=_BEFORE_ANYTHING.split(),
    before_small_letters=_BEFORE_SMALL_LETTERS.split(),
    before_numbers=_BEFORE_NUMBERS.split(),
    months=_MONTHS.split(),
    before_ordinals=_BEFORE_ORDINALS.split(),
)
# In lower case and before a capital, these are words of other languages and no English abbreviations.
_WORDS_ELSEWHERE = frozenset("sen. hon. col. gen. vol. ave. maj. sept.".split())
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
    "But And However In On At If When What Then So As For "
    "Il Elle Ils Nous Je Cette Mais Die Das Wir Ich Sie Pero Esto Het Ik Det Jag".split()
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
                or (apart and read and previous and _begins(text, start, read, previous, stopped))
                or ("\n" in gap and _begins_line(text, first, last, start))
            ):
                yield Sentence(first, last, size, blank)
                size, previous, stopped = 0, "", False
        if not size:
            first = start
        if read:
            closes = (
                stopped and read in _CLOSERS and (start == last or bool(_SPACED_CLOSER.match(text, start)))
            )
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
        return word not in _CLOSERS or text[start] == "“"
    if not text[start - 1 : start + 1].isascii():
        after_mark = previous[-1:] in ("!", "?") and word not in _CLOSERS and _UNSPACED.match(text, start)
        if after_mark or _AFTER_QUOTATION.match(text, start):
            return True
    # The space that was left out in "It was cold.The waiter", but not in "e.g.London" or "Node.JS".
    return (
        previous in (".", "!", "?")
        and word.istitle()
        and word.isalpha()
        and text[start - 3 : start - 1].islower()
    )


def _begins(text: str, start: int, word: str, previous: str, stopped: bool) -> bool:
    if stopped:
        if word in (".", ",") or _SPACED_CLOSER.match(text, start):
            return False
        # A bare full stop ends a sentence even in text typed without capitals.
        return not _NO_END.match(text, start) if previous == "." else not word[0].islower()
    if previous == ";":
        return _GREEK_QUESTION.match(text, start) is not None
    if previous[-1] != ".":
        return False
    if previous in _WORDS_ELSEWHERE:
        return word.istitle() and len(word) > 1
    return word in _OPENERS and previous[:-1].lower() not in TITLES and not _NO_END.match(text, start)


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

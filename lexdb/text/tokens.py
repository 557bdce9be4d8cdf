"""Tokens, as offsets into untouched text."""

import html
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from lexdb.types import Span

TITLES = frozenset(
    "mr mrs ms mx dr prof rev fr sen rep gov gen col maj capt lt sgt cpl adm hon pres messrs mme mlle".split()
)
# Left out: abbreviations that are also everyday words, such as "no", "mass" and "fig".
_ABBREVIATIONS = TITLES | frozenset(
    "st mt ft jr sr vs etc cf approx dept inc corp ltd co bros ave blvd vol pp "
    "jan feb aug sept oct nov dec calif fla".split()
)

# With the soft hyphen and the characters of no width, which people cannot see inside a word.
_LETTER = r"[\p{L}\p{Nd}\p{Nl}\p{M}₀-₉\u00ad\u200b-\u200d\u2060\ufeff]"
# UTF-8 that was once read as Windows-1252, and HTML's escapes: both are common in text from the web.
_TRAIL = r"[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_GARBLED_LETTER = rf"Ã(?<!\p{{Lu}}{{3}}){_TRAIL}|&[a-zA-Z](?:acute|grave|uml|circ|tilde|cedil|ring|slash);"
_GARBLED_MARK = rf"â€{_TRAIL}?|Â[\xa0-\xbf]|&(?:[a-zA-Z]{{2,8}}|\#\d{{2,6}}|\#x[\da-fA-F]{{2,5}});"
_APOSTROPHE = r"(?:['’‘´`ʼ′\x92]|â€™|&(?:amp;)?(?:apos|rsquo|\#0?39|\#8217|\#x27|\#x2019);)"
_CLITIC = rf"(?i:n\ ?{_APOSTROPHE}t|n{_APOSTROPHE}\ t|{_APOSTROPHE}(?:s|re|ve|ll|d|m))(?!{_LETTER})"
_ADDRESS = r"""
      (?i:https?://|ftp://|www\.)[^\s<>"“”]*[^\s<>"“”.,;:!?'’)\]]
    | [\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+
    | [\w-]{1,63}(?:\.[\w-]{1,63}){0,4}\.(?:com|org|net|edu|gov|io|txt|pdf|docx?|xlsx?|csv|html?|jpg|png)\b
      (?:/[^\s<>"“”]*[\w/])?
    | [@\#]\p{L}\w+
"""
_BLOCKS = "br|p|div|li|ul|ol|h[1-6]|hr|tr|td|th|table|blockquote|title"
_INLINE = "a|b|i|u|s|em|strong|span|font|small|sub|sup|code|pre|mark|cite|img|center|html|head|body"
_MARKUP = rf"""
      (?:<|&lt;)(?i:/[a-z][\w:]*|{_BLOCKS}|{_INLINE}|[a-z][\w:]*(?=\s*/|\s+[\w:-]+=))
      (?:\s+[\w:-]+=[^<>]{{0,500}}?|\s*)/?(?:>|&gt;)
    | \[/?(?i:b|i|u|url|img|quote|code|color|size)(?:=[^\]\s]{{1,200}})?\]
    | \\[nrt](?![a-z])
"""
_NOTE_MARK = (
    r"[⁰¹²³⁴-⁹†‡]+ | \[\^?\d{1,3}(?:[,–-]\ ?\d{1,3}){0,9}\] | \[(?:citation\ needed|edit|note\ \d+)\]"
)
_ONE_TOKEN = rf"""
      (?!(?:[Cc]annot|CANNOT)\b|et\ al\b)[^\P{{L}}ʼ]++(?=[\s,;)]|\Z)(?<!Â)(?!\ ['’]t\b)
    | ,
    | {_ADDRESS} | {_MARKUP} | {_NOTE_MARK}
    | (?<=[\p{{L}}\p{{N}}\p{{M}}.]|\p{{L}}\ ){_CLITIC}
    | ['’‘]n(?:['’]|\b)
    | {_GARBLED_MARK}
    | (?:\p{{L}}\.){{2,}} | Ph\.D\. | et\s+al\b\.?
    | (?i:{"|".join(sorted(_ABBREVIATIONS))})\.
    | [A-HJ-Z]\.(?=\s+\p{{Lu}})                   # an initial
    | (?i:no|fig)\.(?=\s*\d)
    | \d+(?:[.,:/]\d+)+
    | [Cc]an(?=not\b) | CAN(?=NOT\b)
    | (?:{_GARBLED_LETTER}|[\p{{L}}\p{{Nd}}\p{{Nl}}])
      (?:(?!{_CLITIC}|â€|Â[\xa0-\xbf]|\u200b(?!\p{{Ll}}))
         (?:{_GARBLED_LETTER}|{_LETTER}|{_APOSTROPHE}(?=\p{{L}})|(?<=\p{{Lu}})&(?:amp;)?(?=\p{{Lu}})))*+
    | \.{{2,}} | -{{2,}} | [!?]+
    | (?![\s\p{{Cf}}\p{{Cc}}])\X
"""
_TOKEN = regex.compile(_ONE_TOKEN, regex.VERBOSE)
# The same tokens in fewer matches: group 1 is a run of plain words, each with the one space after it.
TOKEN_OR_RUN = regex.compile(
    rf"((?:[a-zA-Z]++(?<!annot|ANNOT|\bet)\ (?=[a-zA-Z]))++) | {_ONE_TOKEN}", regex.VERBOSE
)
_IS_ADDRESS = regex.compile(_ADDRESS, regex.VERBOSE)
_IS_UNREAD = regex.compile(rf"{_MARKUP} | {_NOTE_MARK} | [™®©℠*_]", regex.VERBOSE)
_IS_BREAK = regex.compile(rf"(?i)(?:<|&lt;)/?(?:{_BLOCKS})\b|\\n")
_IS_GARBLED = regex.compile(rf"â€|[ÃÂ]{_TRAIL}")
# Putting marks in order takes quadratic time, and no language stacks this many.
_STACKED_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")
_PLAIN = str.maketrans("‘’‚´`ʼ′\x92“”„‐‑", "'" * 8 + '"""--', "\u00ad\u200b\u2060\ufeff")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe"})


def token_spans(text: str, offset: int = 0) -> Iterator[Span]:
    spans = map(regex.Match.span, _TOKEN.finditer(text))
    return ((start + offset, end + offset) for start, end in spans) if offset else spans


@lru_cache(maxsize=100_000)
def as_read(token: str) -> str:
    """A token as a reader takes it; empty for markup, note marks and the like, which a reader skips."""
    if token.isascii() and token.isalnum():
        return token
    if _IS_UNREAD.fullmatch(token):
        return ""
    if "&" in token and ";" in token:
        token = html.unescape(html.unescape(token))
    if _IS_GARBLED.search(token):
        from ftfy import fix_encoding  # slow to import, and seldom needed

        token = fix_encoding(f" {token} ").strip()
    word = normalise(token.replace("`", "'"))
    return word.replace(" ", "") if "'" in word else word.strip()


def normalise(word: str) -> str:
    """The same spelling for a word however it was typed: composed accents, straight quotes, no ligatures."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFKC", _STACKED_MARKS.sub(r"\1", word).translate(_PLAIN))


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """A word as English dictionaries index it: in lower case, with no accents."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", _STACKED_MARKS.sub(r"\1", word).lower().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_address(word: str) -> bool:
    """Whether a token is a URL, an email address, a file name, a handle or a hashtag."""
    return not word.isalpha() and _IS_ADDRESS.fullmatch(word) is not None


def is_break(token: str) -> bool:
    """Whether a token is markup that ends a line or a paragraph."""
    return _IS_BREAK.match(token) is not None

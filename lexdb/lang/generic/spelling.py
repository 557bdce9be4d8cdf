"""One string for a word or phrase, however it was typed."""

import regex

from lexdb.text.tokens import normalise

# Marks that writers may leave out: Hebrew and Arabic vowel points, tatweel, the nukta, joiners and direction
# marks; the stress on a Cyrillic vowel; the dot that lower case leaves of Turkish İ; and the ! before
# some lemmas of Hebrew's wordnet.
_OPTIONAL_MARKS = regex.compile(
    r"[\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670\u0640\u093c\u200c-\u200f]"
    r"|(?<=\p{Cyrillic})\u0301|(?<=i)\u0307|^!(?=\p{Hebrew})"
)
_VARIANTS = str.maketrans(
    {
        "œ": "oe",
        "ʼ": "'",
        "\u0901": "\u0902",  # candrabindu as anusvara
        "ё": "е",
        "ș": "ş",  # Romanian is typed with commas and with cedillas
        "ț": "ţ",
        **dict.fromkeys("أإآٱ", "ا"),
        "ی": "ي",  # Persian's letters, as an Arabic keyboard gives them
        "ک": "ك",
        **dict(zip("ךםןףץ", "כמנפצ", strict=True)),  # Hebrew's final letters, which an ending displaces
    }
)
_BETWEEN_WORDS = regex.compile(r"[\s_-]+|(?<=')")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def spelling(word: str) -> str:
    """Accents and vowel signs tell words apart, and stay."""
    if word.isascii():
        return word.lower()
    return _OPTIONAL_MARKS.sub("", normalise(word).lower()).translate(_VARIANTS)


def is_unspaced(text: str) -> bool:
    """Whether any of it is in a script that puts no spaces between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def words_of(phrase: str) -> list[str]:
    return [phrase] if phrase.isalpha() else [word for word in _BETWEEN_WORDS.split(phrase) if word]


def key_of(phrase: str) -> str:
    """Its spelling, with `_` for whatever parts its words."""
    spelt = spelling(phrase)
    return spelt if spelt.isalpha() else "_".join(words_of(spelt))

"""One string for a word or phrase, however it was typed."""

import regex

from lexdb.text.tokens import normalise

# Marks that writers may leave out: Hebrew and Arabic vowel points, tatweel, the nukta, joiners and direction
# marks; the stress on a Cyrillic vowel; and the dot that lower case leaves of Turkish İ.
_OPTIONAL_MARKS = regex.compile(
    r"[\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670\u0640\u093c\u200c-\u200f]"
    r"|(?<=\p{Cyrillic})\u0301|(?<=i)\u0307"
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
    }
)
_BETWEEN_WORDS = regex.compile(r"[\s_-]+|(?<=')")


def spelling(word: str) -> str:
    """Accents and vowel signs tell words apart, and stay."""
    if word.isascii():
        return word.lower()
    return _OPTIONAL_MARKS.sub("", normalise(word).lower()).translate(_VARIANTS)


def words_of(phrase: str) -> list[str]:
    return [phrase] if phrase.isalpha() else [word for word in _BETWEEN_WORDS.split(phrase) if word]


def key_of(phrase: str) -> str:
    """Its spelling, with `_` for whatever parts its words."""
    return "_".join(words_of(spelling(phrase)))

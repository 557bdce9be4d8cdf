"""The words that overlap methods compare: lower-cased, split at hyphens, without stop words, stemmed."""

import threading
from functools import lru_cache

import regex
from Stemmer import Stemmer

from lexdb.lang.en.words import STOP_WORDS

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+")
_STEMMER = Stemmer("english", maxCacheSize=0)
_STEMMER_LOCK = threading.Lock()


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word))


def stems(text: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(text.lower()) if word not in STOP_WORDS]


def terms(text: str) -> list[str]:
    """The stems, and the stop words too: in capitals, so that none is mistaken for a stem."""
    return [word.upper() if word in STOP_WORDS else _stem(word) for word in _WORD.findall(text.lower())]

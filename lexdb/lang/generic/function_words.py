"""The grammatical words of languages other than English, which are never tagged."""

import tomllib
from functools import cache
from pathlib import Path

import stopwordsiso

from lexdb.lang.codes import language_tag

# Languages whose closed classes are much those of another.
_SHARED = {"ms": "id", "bs": "hr", "sr": "hr", "no": "nb"}
# After one of these, an auxiliary's form is a noun: cet été, el estado.
DETERMINERS = {
    "fra": frozenset("l' un cet d' son mon ton chaque en".split()),
    "spa": frozenset("el un del al este ese su cada de en".split()),
    "ita": frozenset("lo uno dello allo nello dallo sullo gli degli ogni questo di".split()),
    "por": frozenset("o um do ao no este esse seu cada de em".split()),
}


def function_words(language: str) -> set[str]:
    """Its closed classes, or else a published stop list."""
    return closed_classes(language) or set(stopwordsiso.stopwords(language_tag(language)))


def closed_classes(language: str) -> set[str]:
    words = _lists(language).get("words", "").split()
    # Text that was tokenised elsewhere has the apostrophe of l' apart.
    return {*words, *(word.strip("'") for word in words)}


def auxiliaries(language: str) -> set[str]:
    return set(_lists(language).get("auxiliaries", "").split())


@cache
def _lists(language: str) -> dict[str, str]:
    tag = language_tag(language)
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return dict(lists.get(_SHARED.get(tag, tag), {}))

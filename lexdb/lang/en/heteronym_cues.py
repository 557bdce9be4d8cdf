"""What the words around a heteronym say of its sound. Each file explains its form."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from lexdb.lang.en.heteronyms import Heteronym, rows_of, with_s
from lexdb.lang.en.tags import TAGS
from lexdb.types import Token

PHRASES = Path(__file__).with_name("heteronym_phrases.tsv")
TOPICS = Path(__file__).with_name("heteronym_topics.tsv")

_REACH = 12  # tokens on each side; more than any pattern has
_TOPIC_WEIGHT = 20

T = TypeVar("T")


def topic_tokens(tokens: Sequence[Token], index: int) -> list[int]:
    """Those around a word that are no nearer to another use of it."""
    places = _nearby(tokens, index)
    uses = [place for place in places if tokens[place].text.lower() == tokens[index].text.lower()]
    return [place for place in places if abs(place - index) == min(abs(place - use) for use in uses)]


def topic_weights(word: Heteronym, lemmas: Collection[str]) -> dict[str, int]:
    """By how much the words nearby multiply the chance of a sound."""
    return {
        sound: _TOPIC_WEIGHT ** len(cues.intersection(lemmas))
        for sound, cues in topics().get(word.spelling, ())
    }


def sound_in_phrase(word: Heteronym, tokens: Sequence[Token], index: int) -> str | None:
    written = "".join(
        f"{'_' if place == index else ''}\t{tokens[place].text}\n{tokens[place].pos}\n"
        for place in _nearby(tokens, index)
    )
    return next(
        (sound for sound, pattern in phrases().get(word.spelling, ()) if pattern.search(written)), None
    )


@cache
def phrases() -> dict[str, list[tuple[str, re.Pattern[str]]]]:
    return _by_spelling(PHRASES, lambda items: re.compile("".join(map(_expression, items))))


@cache
def topics() -> dict[str, list[tuple[str, frozenset[str]]]]:
    return _by_spelling(TOPICS, frozenset)


def _nearby(tokens: Sequence[Token], index: int) -> list[int]:
    places = range(max(index - _REACH, 0), min(index + _REACH + 1, len(tokens)))
    return [place for place in places if tokens[place].sentence == tokens[index].sentence]


def _by_spelling(file: Path, read: Callable[[list[str]], T]) -> dict[str, list[tuple[str, T]]]:
    found = defaultdict(list)
    for (spelling, *inflected), [sound], items in rows_of(file):
        found[spelling].append((sound, read(items)))
        for form in inflected:
            found[form].append((with_s(sound), read(items)))
    return found


def _expression(item: str) -> str:
    """A token is written as a tab, and then its word and its part of speech, each on a line."""
    if item in ("^", "$"):
        return item
    options = "|".join(map(_option, item.removeprefix("_").removesuffix("?").split("|")))
    return f"(?:{'_' * item.startswith('_')}\t(?:{options})\n){'?' * item.endswith('?')}"


def _option(name: str) -> str:
    if name in TAGS:
        return f".*\n{re.escape(name)}"
    return f"(?{'i' * name.islower()}:{re.escape(name) or '.*'})\n.*"

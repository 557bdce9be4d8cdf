"""Phrases that settle the sound of a heteronym. `heteronym_phrases.tsv` lists them, and explains its form."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lexdb.lang.en.heteronyms import Heteronym, rows_of, with_s
from lexdb.lang.en.tags import TAGS
from lexdb.types import Token

FILE = Path(__file__).with_suffix(".tsv")

_REACH = 8  # tokens on each side; more than any pattern has


def sound_in_phrase(word: Heteronym, tokens: Sequence[Token], index: int) -> str | None:
    places = range(max(index - _REACH, 0), min(index + _REACH, len(tokens)))
    written = "".join(
        f"{'_' if place == index else ''}\t{tokens[place].text}\n{tokens[place].pos}\n"
        for place in places
        if tokens[place].sentence == tokens[index].sentence
    )
    return next(
        (sound for sound, pattern in phrases().get(word.spelling, ()) if pattern.search(written)), None
    )


@cache
def phrases() -> dict[str, list[tuple[str, re.Pattern[str]]]]:
    found = defaultdict(list)
    for (spelling, *inflected), [sound], items in rows_of(FILE):
        pattern = re.compile("".join(map(_expression, items)))
        found[spelling].append((sound, pattern))
        for form in inflected:
            found[form].append((with_s(sound), pattern))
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

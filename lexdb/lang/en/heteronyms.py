"""English words whose sound depends on their sense. `heteronyms.tsv` lists them, and explains its form."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexdb.lang.en.tags import TAGS, TAGS_OF_CLASS
from lexdb.types import POS_NAMES, Pos, Sense

FILE = Path(__file__).with_name("heteronyms.tsv")

_PART = re.compile(r"[^\W_]+")
_KEY = re.compile(r"%(\d:.*|modern:.*)")


class Sound(NamedTuple):
    """How a word of a text is said."""

    start: int
    end: int
    text: str
    ipa: str

    def belies(self, sense: Sense) -> bool:
        """Whether the word is never said so in that sense."""
        word = heteronym(_PART.findall(self.text)[0])
        if not (word and labelled_words(sense)):
            return False
        own = {word.in_sense(sense, tense) for tense in TAGS_OF_CLASS[sense.pos]}
        return self.ipa not in own | set(map(with_s, own))


@dataclass(frozen=True, slots=True)
class Heteronym:
    spelling: str
    usual: str
    selected: tuple[tuple[str, str], ...]  # each selector with its sound, the strongest first

    @property
    def sounds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.usual, *(sound for _, sound in self.selected)]))

    def in_sense(self, sense: Sense, tag: str = "") -> str:
        """The sense may be that of a multiword which holds the word. `tag` gives the tense."""
        if len(parts := _PART.findall(sense.lemma)) == 1:
            key = _KEY.search(sense.key or "")
            return self._select(sense.lemma, tag, key[1] if key else "", sense.pos) or self.usual
        verb = parts[-1 if "-" in sense.lemma else 0]  # as in "sight-read" and "wind up"
        is_verb = sense.pos == "v" and verb[0] == self.spelling[0].lower()
        return self._select(sense.lemma, tag * is_verb, "", "v" * is_verb) or self.usual

    def as_part_of_speech(self, tag: str, pos: Pos | None) -> str | None:
        """What the table says of it, for a use that has no sense."""
        return self._select("", tag, "", pos or "")

    def _select(self, lemma: str, tag: str, key: str, pos: str) -> str | None:
        for selector, sound in self.selected:
            if selector[0].isdigit() and key.startswith(selector):
                return sound
            if selector in (tag, pos) or fnmatchcase(lemma, selector):
                return sound
        return None


def heteronym(word: str) -> Heteronym | None:
    table = heteronyms()
    return table.get(word.lower()) or (table.get(word.capitalize()) if word[:1].isupper() else None)


def sounds_of(sense: Sense) -> dict[str, str]:
    """The sound of each heteronym in a sense's word or multiword."""
    return {part: word.in_sense(sense) for part in labelled_words(sense) if (word := heteronym(part))}


def labelled_words(sense: Sense) -> list[str]:
    """Its word or words. None for a user's own sense or one of another language, which the table lacks."""
    return _PART.findall(sense.form or sense.lemma) if _KEY.search(sense.key or "") else []


def with_s(sound: str) -> str:
    """The sound of a plural, a possessive or a verb in -s."""
    if sound[-1] in "szʃʒ":
        return f"{sound}ɪz" if "ˈ" in sound else f"ˈ{sound}ɪz"
    return sound + ("s" if sound[-1] in "ptkfθ" else "z")


@cache
def heteronyms() -> dict[str, Heteronym]:
    found = {}
    for (spelling, *inflected), [usual], *others in rows_of(FILE):
        pairs = [(selector, sound) for sound, *selectors in reversed(others) for selector in selectors]
        pairs.sort(key=lambda pair: _weakness(pair[0]))
        found[spelling] = Heteronym(spelling, usual, tuple(pairs))
        for form in inflected:
            found[form] = Heteronym(form, with_s(usual), tuple((by, with_s(each)) for by, each in pairs))
    return found


def rows_of(file: Path) -> list[list[list[str]]]:
    """Each cell as its words."""
    lines = file.read_text(encoding="utf-8").splitlines()
    return [[cell.split() for cell in line.split("\t")] for line in lines if not line.startswith("#")]


def _weakness(selector: str) -> int:
    return 3 if selector in POS_NAMES else 2 if selector[0].isdigit() else 1 if selector in TAGS else 0

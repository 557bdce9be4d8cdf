"""A wordnet as every format's reader gives it, ready to store."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.types import Pos

POS_LETTERS: dict[str, Pos] = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PAIRS = {
    "hypernym": "hyponym",
    "instance_hypernym": "instance_hyponym",
    "holonym": "meronym",
    **{f"holo_{kind}": f"mero_{kind}" for kind in ("part", "member", "substance", "portion", "location")},
    "domain_topic": "has_domain_topic",
    "domain_region": "has_domain_region",
    "exemplifies": "is_exemplified_by",
}
_INVERSES = _PAIRS | {inverse: name for name, inverse in _PAIRS.items()}


class Example(NamedTuple):
    text: str
    source: str | None = None


class Pronunciation(NamedTuple):
    text: str
    variety: str | None = None
    notation: str | None = None


class WordRecord(NamedTuple):
    """A member of a synset. Case twins share a sense id."""

    form: str  # with the wordnet's own capitals, `_` between words
    sense_id: str
    is_key: bool = False
    rank: int = 1  # orders the senses of an entry; ties go to the earlier synset
    tag_count: int = 0
    marker: str | None = None
    frames: tuple[str, ...] = ()
    pronunciations: tuple[Pronunciation, ...] = ()


class RelationRecord(NamedTuple):
    name: str  # as in WN-LMF
    target: str  # a synset id
    source_word: int | None = None  # for a lexical relation, indexes into each synset's words
    target_word: int | None = None


class SynsetRecord(NamedTuple):
    id: str
    pos: Pos
    words: Sequence[WordRecord]
    gloss: str = ""
    examples: Sequence[Example] = ()
    relations: Sequence[RelationRecord] = ()
    satellite: bool = False
    name: str | None = None
    ili: str | None = None
    supersense: str | None = None


class IrregularForm(NamedTuple):
    form: str
    pos: Pos
    lemma: str


@dataclass(frozen=True)
class WordnetRecord:
    """Its reader has checked that ids are unique and that each relation's ends exist."""

    name: str
    version: str
    title: str
    language: str  # ISO 639-3
    licence: str
    credit: str
    checksum: str
    synsets: Sequence[SynsetRecord]
    irregular_forms: Sequence[IrregularForm] = ()
    counts: Mapping[str, int] = field(default_factory=dict)  # to report, such as what was left out


def tidy(text: str) -> str:
    """One line with composed accents and no control characters."""
    text = unicodedata.normalize("NFC", text)
    return " ".join((text if text.isprintable() else _CONTROL.sub(" ", text)).split())


def word_form(text: str) -> str:
    return tidy(text.replace("_", " ")).replace(" ", "_")


def keyless_words(forms: Iterable[str], synset: str) -> list[WordRecord]:
    """Members for a format that gives senses no ids. These stay the same from one load to the next."""
    return [WordRecord(form, f"{form.lower()}@{synset}") for form in dict.fromkeys(forms)]


def line_error(file: Path | str, number: int, cause: str) -> InputError:
    return InputError(f"{file}, line {number}: {cause}. Mend it or get a fresh copy.")


def with_inverses(synsets: Sequence[SynsetRecord]) -> list[SynsetRecord]:
    """Each relation once, and in both directions even if the file gives only one."""
    relations = {synset.id: dict.fromkeys(synset.relations) for synset in synsets}
    for synset in synsets:
        for name, target, source_word, target_word in synset.relations:
            if name in _INVERSES:
                relations[target][RelationRecord(_INVERSES[name], synset.id, target_word, source_word)] = None
    return [synset._replace(relations=list(relations[synset.id])) for synset in synsets]

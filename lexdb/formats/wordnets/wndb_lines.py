"""The lines of WordNet's database files, as its wndb(5) and senseidx(5) pages describe them.

Each parser raises ValueError, with the cause, for a line that it cannot read.
"""

import re
from typing import NamedTuple

from lexdb.formats.wordnets.records import POS_LETTERS, RelationRecord
from lexdb.types import Pos

# WN-LMF has no name of its own for a verb group ($) or for an adverb's adjective (\).
_RELATIONS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#p": "holo_part",
    "#s": "holo_substance",
    "%m": "mero_member",
    "%p": "mero_part",
    "%s": "mero_substance",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "exemplifies",
    "-u": "is_exemplified_by",
    "!": "antonym",
    "+": "derivation",
    "=": "attribute",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "similar",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}

# The list is fixed, and Princeton's download of 3.1 comes without its `lexnames` file.
_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state
    substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather"""
_SUPERSENSES = dict(
    enumerate(
        [
            *("adj.all", "adj.pert", "adv.all"),
            *(f"noun.{name}" for name in _NOUN_FILES.split()),
            *(f"verb.{name}" for name in _VERB_FILES.split()),
            "adj.ppl",
        ]
    )
)

# Numbered from 1. Open English WordNet adds the last four.
_FRAMES = (
    "Something ----s",
    "Somebody ----s",
    "It is ----ing",
    "Something is ----ing PP",
    "Something ----s something Adjective/Noun",
    "Something ----s Adjective/Noun",
    "Somebody ----s Adjective",
    "Somebody ----s something",
    "Somebody ----s somebody",
    "Something ----s somebody",
    "Something ----s something",
    "Something ----s to somebody",
    "Somebody ----s on something",
    "Somebody ----s somebody something",
    "Somebody ----s something to somebody",
    "Somebody ----s something from somebody",
    "Somebody ----s somebody with something",
    "Somebody ----s somebody of something",
    "Somebody ----s something on somebody",
    "Somebody ----s somebody PP",
    "Somebody ----s something PP",
    "Somebody ----s PP",
    "Somebody's (body part) ----s",
    "Somebody ----s somebody to INFINITIVE",
    "Somebody ----s somebody INFINITIVE",
    "Somebody ----s that CLAUSE",
    "Somebody ----s to somebody",
    "Somebody ----s to INFINITIVE",
    "Somebody ----s whether INFINITIVE",
    "Somebody ----s somebody into V-ing something",
    "Somebody ----s something with something",
    "Somebody ----s INFINITIVE",
    "Somebody ----s VERB-ing",
    "It ----s that CLAUSE",
    "Something ----s INFINITIVE",
    "Somebody ----s at something",
    "Somebody ----s for something",
    "Somebody ----s on somebody",
    "Somebody ----s out of somebody",
)

_KEY_POS: dict[str, Pos] = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_MARKED = re.compile(r"(.+)\((a|p|ip)\)")
_SENSE = re.compile(r"((\S+)%([1-5]):[0-9]{2}:([0-9]{2}):\S+)\s+([0-9]{8})\s+([0-9]{1,9})\s+([0-9]{1,8})")
_DATA = re.compile(r"([0-9]{8})\s+([0-9]{2})\s+([nvasr])\s+([0-9a-fA-F]{2,3})\s([^|]*)\|(.*)")


class SenseLine(NamedTuple):
    key: str
    lemma: str
    lex_id: str
    synset: str
    rank: int
    tag_count: int


class DataLine(NamedTuple):
    id: str
    pos: Pos
    satellite: bool
    supersense: str | None
    words: list[tuple[str, str | None]]  # form and marker
    lex_ids: list[str]  # a hexadecimal digit for each word
    relations: list[RelationRecord]
    frames: list[tuple[str, int | None]]  # with the word's index, or None for every word
    gloss: str


def parse_sense(line: str) -> SenseLine:
    if not (match := _SENSE.fullmatch(line)):
        raise ValueError("expected a sense key, an offset, a sense number and a count")
    key, lemma, kind, lex_id, offset, rank, count = match.groups()
    return SenseLine(
        key, lemma.lower(), f"{int(lex_id):x}", f"{offset}-{_KEY_POS[kind]}", int(rank), int(count)
    )


def parse_data(line: str) -> DataLine:
    if not (match := _DATA.fullmatch(line)):
        raise ValueError("expected an offset, a file number, a part of speech, words, and a gloss after |")
    offset, file_number, kind, word_count, rest, gloss = match.groups()
    fields = rest.split()
    words_end = 2 * int(word_count, 16)
    if not 0 < words_end < len(fields) or not fields[words_end].isdecimal():
        raise ValueError("the number of words is wrong")
    pointers_end = words_end + 1 + 4 * int(fields[words_end])
    frame_fields = fields[pointers_end:]
    if pointers_end > len(fields) or (frame_fields and kind != "v"):
        raise ValueError("the number of pointers is wrong")
    words = [_word(form) for form in fields[:words_end:2]]
    relations = [_pointer(*fields[at : at + 4]) for at in range(words_end + 1, pointers_end, 4)]
    frames = _frames(frame_fields) if frame_fields else []
    named = [relation.source_word for relation in relations] + [word for _, word in frames]
    if any(word is not None and word >= len(words) for word in named):
        raise ValueError("a pointer or frame belongs to a word that the synset lacks")
    pos, supersense = POS_LETTERS[kind], _SUPERSENSES.get(int(file_number))
    lex_ids = fields[1:words_end:2]
    return DataLine(
        f"{offset}-{pos}", pos, kind == "s", supersense, words, lex_ids, relations, frames, gloss.strip()
    )


def _word(form: str) -> tuple[str, str | None]:
    match = _MARKED.fullmatch(form) if form[-1] == ")" else None
    return (match[1], match[2]) if match else (form, None)


def _pointer(symbol: str, offset: str, kind: str, ends: str) -> RelationRecord:
    try:
        name, target = _RELATIONS[symbol], f"{offset}-{POS_LETTERS[kind]}"
        source_word, target_word = bytes.fromhex(ends)
    except (KeyError, ValueError):
        raise ValueError(f"{' '.join((symbol, offset, kind, ends))[:40]!r} is not a pointer") from None
    if ends == "0000":
        return RelationRecord(name, target)
    return RelationRecord(name, target, _index(source_word), _index(target_word))


def _frames(fields: list[str]) -> list[tuple[str, int | None]]:
    if not fields[0].isdecimal() or len(fields) != 1 + 3 * int(fields[0]):
        raise ValueError("the number of pointers or verb frames is wrong")
    frames = []
    for number, word in zip(fields[2::3], fields[3::3], strict=True):
        if not (number.isdecimal() and 0 < int(number) <= len(_FRAMES) and re.fullmatch("[0-9a-f]{2}", word)):
            raise ValueError(f"{f'+ {number} {word}'[:40]!r} is not a verb frame")
        frames.append((_FRAMES[int(number) - 1], _index(int(word, 16))))
    return frames


def _index(word_number: int) -> int | None:
    return word_number - 1 if word_number else None

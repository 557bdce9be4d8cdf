"""Hindi WordNet's `data_txt`, IndoWordNet's files as pyiwn has them, and IWN-En's links to English."""

import csv
import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.formats.wordnets.records import (
    Example,
    RelationRecord,
    SynsetRecord,
    WordnetRecord,
    keyless_words,
    line_error,
    tidy,
    with_inverses,
    word_form,
)
from lexdb.text.decode import decode
from lexdb.types import POS_NAMES, Pos

# Each language as pyiwn's file names spell it.
LANGUAGES = dict(
    pair.split("=")
    for pair in """asm=assamese ben=bengali brx=bodo guj=gujarati hin=hindi kan=kannada kas=kashmiri
    kok=konkani mal=malayalam mar=marathi mni=meitei nep=nepali ori=oriya pan=punjabi san=sanskrit tam=tamil
    tel=telugu urd=urdu""".split()
)
_POS: dict[str, Pos] = {name: pos for pos, name in POS_NAMES.items()}
_POS |= {"01": "n", "02": "a", "03": "v", "04": "r"}

# Hindi WordNet's relations by code. Code 0 points into an ontology of its own, which is not read.
_PARTS = """component_object member_collection stuff_object feature_activity place_area phase_state
    portion_mass resource_process position_area""".split()
_CODES = [
    *"""onto_nodes near_synset hypernymy hyponymy similar attributes function_verb ability_verb
    capability_verb compound also_see modifies_noun derived_from modifies_verb entailment troponymy
    compounding conjunction""".split(),
    *["antonym"] * 12,
    *["gradation"] * 10,
    *(f"{side}_{part}" for side in ("mero", "holo") for part in _PARTS),
    "causative",
]
_LMF_PARTS = "part member substance part location part portion part location".split()
_LMF_NAMES = {
    **{"hypernymy": "hypernym", "hyponymy": "hyponym", "troponymy": "hyponym", "attributes": "attribute"},
    **{"also_see": "also", "entailment": "entails", "derived_from": "derivation"},
    **{
        f"{side}_{part}": f"{side}_{name}"
        for side in ("mero", "holo")
        for part, name in zip(_PARTS, _LMF_PARTS, strict=True)
    },
}

_DATA_LINE = re.compile(r"([0-9]{8}) (0[1-4]) [0-9]{2,3} ([^|]+?) ([0-9]{4})((?: [0-9]+)*) ?\|(.*)")
# Two digits for the parts of speech, two for the relation, any word numbers, then the targets.
_POINTER = re.compile(r" [0-9]{2}([0-9]{2})(?: [0-9]{4})*((?: [0-9]{8})+)")
_LINK_COLUMNS = ("english_category_x", "english_synset_words", "english_gloss")


class EnglishLink(NamedTuple):
    synset: str
    pos: Pos
    words: list[str]
    gloss: str


def read_indowordnet(path: Path, language: str) -> WordnetRecord:
    """`path` is one file of synsets, or a folder that holds it."""
    file = _synset_file(path, language)
    relation_files = sorted((file.parent.parent / "synset_relations").glob("*.*"))
    relations = _listed_relations(relation_files)
    synsets: dict[str, SynsetRecord] = {}
    for number, line in _lines(file):
        try:
            synset = _tabbed_synset(line) if "\t" in line else _data_synset(tidy(line))
        except ValueError as error:
            raise line_error(file, number, str(error)) from error
        if synset and synset.id in synsets:
            raise line_error(file, number, f"the synset {synset.id} is there twice")
        if synset and synset.words:
            synsets[synset.id] = synset
            relations[synset.id] += synset.relations
    if not synsets:
        raise InputError(f"{file} holds no synsets. Get a whole copy of it.")
    kept = {id_: [each for each in relations[id_] if each.target in synsets] for id_ in synsets}
    absent = sum(len(relations[id_]) - len(kept[id_]) for id_ in synsets)
    return WordnetRecord(
        name=f"iwn-{language}",
        version="1",
        title=f"IndoWordNet: {LANGUAGES[language].title()}",
        language=language,
        licence="The terms under which you obtained it",
        credit="CFILT, IIT Bombay, and the IndoWordNet consortium",
        checksum=hashlib.sha256(b"".join(each.read_bytes() for each in (file, *relation_files))).hexdigest(),
        synsets=with_inverses([synset._replace(relations=kept[id_]) for id_, synset in synsets.items()]),
        counts={"relations to absent synsets left out": absent} if absent else {},
    )


def read_english_links(path: Path) -> Iterator[EnglishLink]:
    """Direct links only. Their offsets are not WordNet 3.0's, so words and gloss name the concept."""
    rows = ((number, next(csv.reader([line], delimiter="\t"))) for number, line in _lines(path))
    number, cells = next(rows, (1, []))
    header = [cell.strip().lower() for cell in cells]
    own_id = next((name for name in header if name.endswith("_id") and name != "english_id"), None)
    if not own_id or not set(_LINK_COLUMNS) <= set(header):
        raise line_error(path, number, f"expected the columns hindi_id, {', '.join(_LINK_COLUMNS)}")
    for number, cells in rows:
        row = defaultdict(str, zip(header, map(tidy, cells), strict=False))
        category, words, gloss = (row[name].lower() for name in _LINK_COLUMNS)
        if not re.fullmatch("[0-9]{1,8}", row[own_id]) or category not in _POS:
            raise line_error(path, number, "expected a synset number and a part of speech")
        if row["type_link"].lower() in ("", "direct"):
            yield EnglishLink(_id(row[own_id]), _POS[category], list(map(word_form, words.split(","))), gloss)


def _synset_file(path: Path, language: str) -> Path:
    names = [f"synsets/all.{LANGUAGES[language]}", f"all.{LANGUAGES[language]}"]
    names += ["data_txt", "database/data_txt"] if language == "hin" else []
    for file in (path, *(path / name for name in names)):
        if file.is_file():
            return file
    raise InputError(f"{path} has none of {', '.join(names)}. Give the file of synsets itself.")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    text = decode(data) if (data := path.read_bytes()) else ""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            yield number, line.strip()


def _data_synset(line: str) -> SynsetRecord:
    if not (match := _DATA_LINE.fullmatch(line)):
        raise ValueError("expected a synset number, a part of speech, words, pointers, and a gloss after |")
    number, pos, words, count, pointers, gloss = match.groups()
    found = _POINTER.findall(pointers)
    if len(found) != int(count) or any(int(code) >= len(_CODES) for code, _ in found):
        raise ValueError("a relation code or the number of pointers is wrong")
    relations = [
        _relation(_CODES[int(code)], target)
        for code, targets in found
        if int(code)
        for target in targets.split()
    ]
    return _synset(number, _POS[pos], words.split(":"), gloss)._replace(relations=relations)


def _tabbed_synset(line: str) -> SynsetRecord | None:
    """None for a concept that has not been translated."""
    number, *cells = (_unquoted(tidy(cell)) for cell in line.split("\t"))
    if re.fullmatch("[0-9]{1,8}", number) and len(cells) >= 3:
        if cells[0] in ("", "null"):
            return None
        if pos := _POS.get(cells[-1].lower()):
            return _synset(number, pos, cells[0].split(","), " ".join(cells[1:-1]))
    raise ValueError("expected a synset number, words, a gloss and a part of speech, separated by tabs")


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes a cell that holds quotes. The published files do not, and may leave one open."""
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def _synset(number: str, pos: Pos, words: list[str], gloss: str) -> SynsetRecord:
    definition, *quoted = re.split(r':\s*"', gloss, maxsplit=1)
    texts = (text.strip(' "') for part in quoted for text in re.split(r'\s/\s|"\s*/\s*"', part))
    members = keyless_words(filter(None, map(word_form, words)), _id(number))
    definition = "" if definition == "null" else definition.strip()
    return SynsetRecord(_id(number), pos, members, definition, [Example(text) for text in texts if text])


def _listed_relations(files: list[Path]) -> dict[str, list[RelationRecord]]:
    relations: dict[str, list[RelationRecord]] = defaultdict(list)
    for file in files:
        if file.suffix[1:] not in _POS or file.name.startswith("."):
            continue
        for number, line in _lines(file):
            if not re.fullmatch(r"[0-9]{1,8}([\s,]+[0-9]{1,8})+", line):
                raise line_error(file, number, "expected a synset number, a tab, and numbers with commas")
            source, *targets = re.findall("[0-9]+", line)
            relations[_id(source)] += [_relation(file.stem, target) for target in targets]
    return relations


def _relation(name: str, target: str) -> RelationRecord:
    return RelationRecord(_LMF_NAMES.get(name, name), _id(target))


def _id(number: str) -> str:
    return f"iwn-{int(number)}"

"""The Open Multilingual Wordnet's tab files: words and glosses for WordNet 3.0's synsets."""

import hashlib
import io
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.formats.wordnets.records import (
    POS_LETTERS,
    Example,
    IrregularForm,
    SynsetRecord,
    WordnetRecord,
    keyless_words,
    line_error,
    tidy,
    word_form,
)
from lexdb.text.decode import decode

_SYNSET = re.compile(r"([0-9]{1,8})-([nvasr])")
_FOREIGN = re.compile(r"[a-z]{3}:lemma")
_HEADER = "a header of `# title`, language, address and licence, separated by tabs"
_TITLES = {"cldr": "Unicode CLDR"}
_LICENCES = {"wordnet": "WordNet licence", "MIT-like": "Unicode licence"}


class OmwFile(NamedTuple):
    wordnet: WordnetRecord
    lines: dict[str, int]  # where each synset first appears


@dataclass
class _Concept:
    line: int
    forms: list[str] = field(default_factory=list)
    texts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def read_omw(path: Path) -> OmwFile:
    """The record's language is as the header spells it, and its name and version are left empty."""
    data = path.read_bytes()
    rows = (
        (number, [tidy(cell) for cell in line.strip().split("\t")])
        for number, line in enumerate(io.StringIO(decode(data), newline=None), 1)
        if line.strip()
    )
    number, header = next(rows, (1, []))
    if len(header) < 4 or not header[0].startswith("#"):
        raise line_error(path, number, f"expected {_HEADER}")
    title, language, address, licence = header[0].lstrip("# "), *header[1:4]
    concepts: dict[str, _Concept] = {}
    plurals = []
    foreign = 0
    for number, cells in rows:
        if cells[0].startswith("#"):
            continue
        if len(cells) < 2 or not (match := _SYNSET.fullmatch(cells[0].lower())):
            raise line_error(path, number, "expected a synset such as 08420278-n, a type and a value")
        kind = cells[1].lower().removeprefix(f"{language.lower()}:")
        if _FOREIGN.fullmatch(kind):  # Wiktionary's Spanish has Albanian lines
            foreign += 1
            continue
        pos = POS_LETTERS[match[2]]
        concept = concepts.setdefault(f"{int(match[1]):08}-{pos}", _Concept(number))
        if kind == "lemma" and len(cells) > 3:
            raise line_error(path, number, "expected nothing after the lemma")
        # Chinese and Japanese mark a suffix with +. GAP! says that the language has no word.
        form = word_form(re.sub(r"(?<=[^\x00-\x7f])\+", "", cells[2])) if len(cells) > 2 else ""
        if kind == "lemma" and form not in ("", "GAP!", "PSEUDOGAP!"):
            concept.forms.append(form)
        elif kind == "lemma:brokenplural" and form and concept.forms:
            plurals.append(IrregularForm(form.lower(), pos, concept.forms[-1].lower()))
        elif kind in ("def", "exe") and len(cells) > 3:
            concept.texts[kind].append(" ".join(cells[3:]))
        elif not re.fullmatch(r"lemma(:\w+)?|(\w+:)?(def|exe|count|pron)", kind):
            raise line_error(path, number, f"{cells[1][:40]!r} is not {language}:lemma, def or exe")
    synsets = [
        SynsetRecord(
            id=id_,
            pos=POS_LETTERS[id_[-1]],
            words=keyless_words(concept.forms, id_),
            gloss="; ".join(concept.texts["def"]),
            examples=[Example(text) for text in concept.texts["exe"]],
        )
        for id_, concept in concepts.items()
        if concept.forms
    ]
    if foreign and not synsets:
        raise InputError(f"{path} says that it is in {language}, but no word in it is. Mend its first line.")
    if not synsets:
        raise InputError(f"{path} holds no words. Give a whole tab file of the Open Multilingual Wordnet.")
    wordnet = WordnetRecord(
        name="",
        version="",
        title=_TITLES.get(title, title),
        language=language,
        licence=_LICENCES.get(licence, licence),
        credit=f"The Open Multilingual Wordnet; {_TITLES.get(title, title)}, {address}",
        checksum=hashlib.sha256(data).hexdigest(),
        synsets=synsets,
        irregular_forms=list(dict.fromkeys(plurals)),
        counts={"words of another language left out": foreign} if foreign else {},
    )
    return OmwFile(wordnet, {synset.id: concepts[synset.id].line for synset in synsets})

"""A WordNet database folder: `data.*`, `index.sense` and the `*.exc` lists of irregular forms."""

import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from lexdb.errors import InputError
from lexdb.formats.wordnets.records import IrregularForm, SynsetRecord, WordnetRecord, WordRecord, line_error
from lexdb.formats.wordnets.wndb_gloss import split_gloss
from lexdb.formats.wordnets.wndb_lines import DataLine, SenseLine, parse_data, parse_sense
from lexdb.text.decode import decode
from lexdb.types import ENGLISH, Pos, Progress, no_progress

T = TypeVar("T")

_FILE_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_REQUIRED = (*(f"data.{name}" for name in _FILE_NAMES.values()), "index.sense")
_NOTICE_LINE = re.compile(r"\s*[0-9]{1,3}(\s|$)")

# Princeton's releases, known by their keys and offsets, since patched copies keep the same notice.
_RELEASES = {"e4d56806ac1ac059": "3.0", "15b4ce6e8f4d33bb": "3.1"}


def read_wndb(folder: Path, progress: Progress = no_progress, language: str = ENGLISH) -> WordnetRecord:
    files = _Files(folder)
    senses = _SenseIndex(files)
    synsets: dict[str, SynsetRecord] = {}
    places: dict[str, tuple[str, int]] = {}
    done = 0
    for name in _REQUIRED[:-1]:
        for number, line in files.parse(name, parse_data):
            if line.id in synsets:
                raise files.error(name, number, f"the synset {line.id} is there twice")
            for form, _ in line.words:
                if (form.lower(), line.id) not in senses.lines:
                    raise files.error(
                        name, number, f"index.sense has no key for {form[:40]!r} in this synset"
                    )
            synsets[line.id], places[line.id] = _synset(line, senses), (name, number)
            done += len(line.words)
            if len(synsets) % 5000 == 0:
                progress("Reading WordNet", min(done, len(senses.lines)), len(senses.lines))
    if not synsets:
        raise InputError(f"The data files in {files.folder} hold no synsets. Get a whole copy of them.")
    _check_pointers(files, synsets, places)
    senses.check_all_used(synsets)
    irregular_forms = [
        IrregularForm(form, pos, lemma)
        for pos, name in _FILE_NAMES.items()
        for _, (form, *lemmas) in files.parse(f"{name}.exc", _parse_exception)
        for lemma in lemmas
    ]
    name, version, title, licence, credit = _identify(files, senses.fingerprint())
    records = list(synsets.values())
    return WordnetRecord(
        name=name,
        version=version,
        title=title,
        language=language,
        licence=licence,
        credit=credit,
        checksum=files.digest.hexdigest(),
        synsets=_with_ili(records) if (name, version) == ("wordnet", "3.0") else records,
        irregular_forms=list(dict.fromkeys(irregular_forms)),
    )


class _Files:
    """The folder's files, with a checksum and the licence notice of those read so far."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder. Give the unpacked folder that holds data.noun.")
        self.folder = folder / "dict" if (folder / "dict" / "data.noun").is_file() else folder
        if missing := [name for name in _REQUIRED if not (self.folder / name).is_file()]:
            raise InputError(
                f"{self.folder} lacks {', '.join(missing)}. Give a whole WordNet database folder."
            )
        self.digest = hashlib.sha256()
        self.notice = ""

    def text(self, name: str) -> str:
        """Empty for a file that is not there."""
        path = self.folder / name
        data = path.read_bytes() if path.is_file() else b""
        self.digest.update(data)
        try:
            return decode(data) if data else ""
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    def parse(self, name: str, parser: Callable[[str], T]) -> Iterator[tuple[int, T]]:
        in_notice = name.startswith("data.")
        for number, line in enumerate(io.StringIO(self.text(name), newline=None), 1):
            if not (line := line.strip()):
                continue
            if in_notice and _NOTICE_LINE.match(line):
                self.notice += f"{line}\n"
                continue
            in_notice = False
            try:
                yield number, parser(line)
            except ValueError as error:
                raise self.error(name, number, str(error)) from error

    def error(self, name: str, number: int, cause: str) -> InputError:
        return line_error(self.folder / name, number, cause)


class _SenseIndex:
    """`index.sense`, the one authority on keys: those worked out from the data files differ in places."""

    def __init__(self, files: _Files) -> None:
        self._files = files
        self.lines: dict[tuple[str, str], list[SenseLine]] = {}
        self._numbers: dict[str, int] = {}
        self._satellite_ranks: dict[str, list[int]] = defaultdict(list)
        for number, line in files.parse("index.sense", parse_sense):
            if line.key in self._numbers:
                raise files.error("index.sense", number, f"the sense {line.key[:60]!r} is there twice")
            self.lines.setdefault((line.lemma, line.synset), []).append(line)
            self._numbers[line.key] = number
            if "%5:" in line.key:
                self._satellite_ranks[line.lemma].append(line.rank)

    def sense(self, synset: DataLine, index: int) -> SenseLine:
        """Case twins share a key in Princeton's files, but have one each in Open English Wordnet."""
        lines = self.lines[synset.words[index][0].lower(), synset.id]
        if len(lines) == 1:
            return lines[0]
        return next((line for line in lines if line.lex_id == synset.lex_ids[index]), lines[0])

    def synset_name(self, synset: DataLine) -> str:
        """NLTK's name. It numbers a satellite among the word's satellites alone."""
        first = self.sense(synset, 0)
        if synset.satellite:
            return (
                f"{first.lemma}.s.{sum(rank <= first.rank for rank in self._satellite_ranks[first.lemma]):02}"
            )
        return f"{first.lemma}.{synset.pos}.{first.rank:02}"

    def check_all_used(self, synsets: dict[str, SynsetRecord]) -> None:
        used = {word.sense_id for synset in synsets.values() for word in synset.words}
        for key, number in self._numbers.items():
            if key not in used:
                raise self._files.error("index.sense", number, f"the data files lack the sense {key[:60]!r}")

    def fingerprint(self) -> str:
        pairs = sorted(f"{line.key} {line.synset}" for lines in self.lines.values() for line in lines)
        return hashlib.sha256("\n".join(pairs).encode()).hexdigest()[:16]


def _synset(line: DataLine, senses: _SenseIndex) -> SynsetRecord:
    words = []
    for index, (form, marker) in enumerate(line.words):
        sense = senses.sense(line, index)
        frames = tuple(text for text, word in line.frames if word in (None, index)) if line.frames else ()
        words.append(WordRecord(form, sense.key, True, sense.rank, sense.tag_count, marker, frames))
    definition, examples = split_gloss(line.gloss)
    return SynsetRecord(
        id=line.id,
        pos=line.pos,
        words=words,
        gloss=definition,
        examples=examples,
        relations=line.relations,
        satellite=line.satellite,
        name=senses.synset_name(line),
        supersense=line.supersense,
    )


def _check_pointers(
    files: _Files, synsets: dict[str, SynsetRecord], places: dict[str, tuple[str, int]]
) -> None:
    for synset in synsets.values():
        for relation in synset.relations:
            target = synsets.get(relation.target)
            if target is None or (relation.target_word or 0) >= len(target.words):
                what = "a word of " if target else ""
                cause = f"it points to {what}{relation.target[:40]!r}, which the data files lack"
                raise files.error(*places[synset.id], cause)


def _parse_exception(line: str) -> list[str]:
    if len(fields := line.lower().split()) < 2:
        raise ValueError("expected an inflected form and its lemmas")
    return fields


def _identify(files: _Files, fingerprint: str) -> tuple[str, str, str, str, str]:
    """Name, version, title, licence and credit. An unknown wordnet never takes a release's place."""
    if version := _RELEASES.get(fingerprint):
        return "wordnet", version, f"WordNet {version}", f"WordNet {version} licence", "Princeton University"
    notice = files.notice + files.text("LICENSE")
    if match := re.search(r"Open English Wordnet ([0-9]{4}\+?)", notice, re.IGNORECASE):
        credit = "The Open English Wordnet team; Princeton University"
        return "oewn", match[1], f"Open English Wordnet {match[1]}", "CC BY 4.0", credit
    mark = fingerprint[:8]
    if match := re.search(r"WordNet ([0-9][0-9.]{0,8}) Copyright", notice):
        version = f"{match[1]}+{mark}"
        return "wordnet", version, f"WordNet {version}", f"WordNet {match[1]} licence", "Princeton University"
    return "wndb", mark, f"Wordnet {files.folder.resolve().name}", "Not stated", "Not stated"


def _with_ili(synsets: list[SynsetRecord]) -> list[SynsetRecord]:
    """The interlingual index began as WordNet 3.0's synsets, numbered in this order."""
    ordered = sorted(synsets, key=lambda synset: ("arvn".index(synset.pos), synset.id))
    numbers = {synset.id: number for number, synset in enumerate(ordered, 1)}
    return [synset._replace(ili=f"i{numbers[synset.id]}") for synset in synsets]

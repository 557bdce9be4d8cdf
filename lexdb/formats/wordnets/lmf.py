"""WN-LMF 1.0 to 1.4, the Global WordNet Association's XML format."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.formats.wordnets.lmf_xml import Element, read_elements
from lexdb.formats.wordnets.records import (
    POS_LETTERS,
    Example,
    IrregularForm,
    Pronunciation,
    RelationRecord,
    SynsetRecord,
    WordnetRecord,
    WordRecord,
    line_error,
    tidy,
    with_inverses,
    word_form,
)
from lexdb.types import Progress, no_progress

_OTHER_CLASSES = frozenset("tcpxu")  # phrase, conjunction, adposition, other, unknown
_ILI = re.compile(r"i[0-9]+")
_KEY = re.compile(r"\S+%[1-5]:[0-9]{2}:[0-9]{2}:\S*:[0-9]*")
_NLTK_NAME = re.compile(r"\S+\.[nvasr]\.[0-9]{2,3}")
# Open English Wordnet spells a sense key inside the sense's id, with these in a satellite's head word.
_ESCAPES = {"-ap-": "'", "-ex-": "!", "-cm-": ",", "-cn-": ":", "-pl-": "+", "-sl-": "/", "-sp-": "_"}


def read_lmf(
    path: Path, language_code: Callable[[str], str], progress: Progress = no_progress
) -> list[WordnetRecord]:
    """Every lexicon in the file. Extensions, which patch another lexicon, are left out and counted."""
    lexicons: list[_Lexicon] = []
    extensions: list[Element] = []
    current = None
    for element in read_elements(path, progress):
        if element.tag == "Lexicon":
            lexicons.append(current := _Lexicon(element, language_code))
        elif element.tag == "LexiconExtension":
            extensions.append(element)
            current = None
        elif current:
            current.add(element)
    if extensions and not lexicons:
        raise InputError(
            f"{path} holds only an extension of another wordnet (line {extensions[0].line}), "
            "which lexdb cannot load. Merge the two into one Lexicon."
        )
    if not lexicons:
        raise InputError(f"{path} holds no Lexicon. Give a WN-LMF file.")
    lexicons[-1].left_out["unsupported lexicon extensions left out"] = len(extensions)
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return [lexicon.record(digest) for lexicon in lexicons]


class _Link(NamedTuple):
    name: str
    target: str
    line: int


class _Sense(NamedTuple):
    word: WordRecord
    letter: str
    synset: str
    line: int
    frame_ids: list[str]
    links: list[_Link]
    examples: list[Example]


class _Synset(NamedTuple):
    record: SynsetRecord  # its part of speech, words and relations come once the lexicon is whole
    letter: str
    members: list[str]
    links: list[_Link]


class _Lexicon:
    def __init__(self, header: Element, language_code: Callable[[str], str]) -> None:
        self._header = header
        self._name, self._version = tidy(header.require("id")), tidy(header.require("version"))
        language = header.require("language")
        try:
            self._language = language_code(language)
        except InputError as error:
            raise header.error(f"{language[:40]!r} is not a language code") from error
        self._senses: dict[str, _Sense] = {}
        self._synsets: dict[str, _Synset] = {}
        self._sense_ids: set[str] = set()
        self._frames: dict[str, str] = {}
        self._sense_frames: dict[str, list[str]] = defaultdict(list)
        self._forms: dict[IrregularForm, None] = {}
        self.left_out: Counter[str] = Counter()

    def add(self, element: Element) -> None:
        if element.tag == "LexicalEntry":
            self._add_entry(element)
        elif element.tag == "Synset":
            self._add_synset(element)
        elif element.tag == "SyntacticBehaviour":
            self._add_frame(element, [])
        elif element.tag != "Requires":
            raise element.error(f"a Lexicon cannot hold {element.tag[:40]}")

    def record(self, file_digest: str) -> WordnetRecord:
        header = self._header
        if not (synsets := self._resolved()):
            raise header.error("the Lexicon has no synsets of nouns, verbs, adjectives or adverbs")
        credit = (header.get(name) for name in ("citation", "dc:publisher", "url"))
        return WordnetRecord(
            name=self._name,
            version=self._version,
            title=tidy(header.get("label")) or self._name,
            language=self._language,
            licence=tidy(header.get("license")) or "Not stated",
            credit=tidy(next(filter(None, credit), "")),
            checksum=hashlib.sha256(f"{file_digest} {self._name} {self._version}".encode()).hexdigest(),
            synsets=with_inverses(synsets),
            irregular_forms=list(self._forms),
            counts=+self.left_out,
        )

    def _add_entry(self, entry: Element) -> None:
        if len(lemmas := entry.all("Lemma")) != 1:
            raise entry.error("a LexicalEntry needs one Lemma")
        lemma = lemmas[0]
        form, letter = word_form(lemma.require("writtenForm")), _letter(lemma, lemma.require("partOfSpeech"))
        sounds = tuple(
            Pronunciation(tidy(each.text), each.get("variety") or None, each.get("notation") or None)
            for each in lemma.all("Pronunciation")
        )
        for other in entry.all("Form"):
            written = word_form(other.require("writtenForm")).lower()
            if letter in POS_LETTERS and written != form.lower():
                self._forms[IrregularForm(written, POS_LETTERS[letter], form.lower())] = None
        senses = entry.all("Sense")
        for position, sense in enumerate(senses, 1):
            id_, key = self._new_id(sense), self._key(sense, form)
            if key in self._sense_ids:  # case twins may share one
                key = None
            self._sense_ids.add(key or id_)
            rank = _number(sense, sense.get("n")) or position
            count = sum(_number(each, each.text.strip()) for each in sense.all("Count"))
            marker = sense.get("adjposition") or None
            word = WordRecord(form, key or id_, bool(key), rank, min(count, 10**7), marker, (), sounds)
            links, frame_ids = _links(sense, "SenseRelation"), sense.get("subcat").split()
            synset = sense.require("synset")
            self._senses[id_] = _Sense(word, letter, synset, sense.line, frame_ids, links, _examples(sense))
        for frame in entry.all("SyntacticBehaviour"):
            self._add_frame(frame, [sense.get("id") for sense in senses])

    def _add_frame(self, frame: Element, default_senses: list[str]) -> None:
        text = self._frames[frame.get("id")] = tidy(frame.require("subcategorizationFrame"))
        for sense in frame.get("senses").split() or default_senses:
            self._sense_frames[sense].append(text)

    def _add_synset(self, synset: Element) -> None:
        id_, ili, name = self._new_id(synset), synset.get("ili"), synset.get("dc:identifier")
        definitions = synset.all("Definition") or synset.all("ILIDefinition")
        record = SynsetRecord(
            id=id_,
            pos="n",
            words=(),
            gloss="; ".join(filter(None, (tidy(each.text) for each in definitions))),
            examples=_examples(synset),
            name=name if _NLTK_NAME.fullmatch(name) else None,
            ili=ili if _ILI.fullmatch(ili) else None,
            supersense=synset.get("lexfile") or synset.get("dc:subject") or None,
        )
        letter = synset.get("partOfSpeech") and _letter(synset, synset.get("partOfSpeech"))
        members = synset.get("members").split()
        self._synsets[id_] = _Synset(record, letter, members, _links(synset, "SynsetRelation"))

    def _new_id(self, element: Element) -> str:
        id_ = element.require("id")
        if id_ in self._senses or id_ in self._synsets or id_ in self._sense_ids:
            raise element.error(f"the id {id_[:60]!r} is there twice")
        return id_

    def _key(self, sense: Element, form: str) -> str | None:
        lemma, _, rest = sense.get("id").removeprefix(f"{self._name}-").rpartition("__")
        # Each edition escapes the lemma in its own way, always with hyphens. The entry has it unescaped.
        lemma = form if "-" in lemma else lemma
        rest = re.sub("-[a-z]{2}-", lambda match: _ESCAPES.get(match[0], match[0]), rest.replace(".", ":"))
        spelled = f"{lemma}%{rest}"
        return next(
            (key.lower() for key in (sense.get("dc:identifier"), spelled) if _KEY.fullmatch(key)), None
        )

    def _resolved(self) -> list[SynsetRecord]:
        members: dict[str, list[str]] = {id_: [] for id_ in self._synsets}
        for id_, sense in self._senses.items():
            if sense.synset not in members:
                raise self._missing(sense.synset, sense.line)
            members[sense.synset].append(id_)
        letters = {}
        ends: dict[str, tuple[str, int | None]] = {}  # the synset and word that each id stands for
        for id_, synset in self._synsets.items():
            letter = synset.letter or next((self._senses[sense].letter for sense in members[id_]), "u")
            if letter in _OTHER_CLASSES:
                self.left_out["synsets of other word classes left out"] += 1
                continue
            order = {member: place for place, member in enumerate(synset.members)}
            members[id_].sort(key=lambda sense: order.get(sense, len(order)))
            letters[id_], ends[id_] = letter, (id_, None)
            ends.update((sense, (id_, index)) for index, sense in enumerate(members[id_]))
        return [self._whole(id_, letter, members[id_], ends) for id_, letter in letters.items()]

    def _whole(
        self, id_: str, letter: str, members: list[str], ends: dict[str, tuple[str, int | None]]
    ) -> SynsetRecord:
        synset, senses = self._synsets[id_], [self._senses[sense] for sense in members]
        relations = []
        for index, links in ((None, synset.links), *enumerate(sense.links for sense in senses)):
            for name, target, line in links:
                if target in ends:
                    relations.append(RelationRecord(name, ends[target][0], index, ends[target][1]))
                elif target not in self._senses and target not in self._synsets:
                    raise self._missing(target, line)
        return synset.record._replace(
            pos=POS_LETTERS[letter],
            satellite=letter == "s",
            words=list(map(self._with_frames, members, senses)),
            examples=[*synset.record.examples, *(each for sense in senses for each in sense.examples)],
            relations=relations,
        )

    def _with_frames(self, id_: str, sense: _Sense) -> WordRecord:
        for frame in sense.frame_ids:
            if frame not in self._frames:
                raise self._missing(frame, sense.line)
        frames = (*(self._frames[frame] for frame in sense.frame_ids), *self._sense_frames.get(id_, ()))
        return sense.word._replace(frames=tuple(dict.fromkeys(frames))) if frames else sense.word

    def _missing(self, id_: str, line: int) -> InputError:
        return line_error(self._header.source, line, f"it refers to {id_[:60]!r}, which the Lexicon lacks")


def _letter(element: Element, letter: str) -> str:
    if letter not in POS_LETTERS and letter not in _OTHER_CLASSES:
        raise element.error(f"{letter[:40]!r} is not a part of speech")
    return letter


def _number(element: Element, text: str) -> int:
    if not re.fullmatch("[0-9]{0,9}", text):
        raise element.error(f"{text[:40]!r} is not a whole number")
    return int(text or 0)


def _links(element: Element, tag: str) -> list[_Link]:
    links = []
    for link in element.all(tag):
        name = link.require("relType")
        own_type = word_form(link.get("dc:type")) if name == "other" else ""
        links.append(_Link(own_type or name, link.require("target"), link.line))
    return links


def _examples(element: Element) -> list[Example]:
    return [
        Example(text[1:-1] if re.fullmatch('"[^"]+"', text) else text, tidy(each.get("dc:source")) or None)
        for each in element.all("Example")
        if (text := tidy(each.text))
    ]

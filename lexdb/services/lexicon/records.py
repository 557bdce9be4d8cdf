"""What a look-up gives. `as_json` is the form that the API and `lexdb lookup --json` share."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from lexdb.lang.en.heteronyms import sounds_of
from lexdb.services.bilingual.translations import Translations
from lexdb.services.lexicon.frames import EvokedFrame
from lexdb.services.lexicon.uses import CorpusUse, DocumentUse
from lexdb.services.resources.crossing import ConceptWords
from lexdb.text.thesaurus import HeadLink
from lexdb.types import Pos, Sense, Synset


@dataclass(frozen=True, slots=True)
class WordSense:
    sense: Sense
    synset: Synset

    def as_json(self) -> dict[str, Any]:
        return {**sense_json(self.sense), **synset_json(self.synset)}


@dataclass(frozen=True, slots=True)
class WordEntry:
    lemma: str
    pos: Pos
    senses: tuple[WordSense, ...]  # first sense first


@dataclass(frozen=True, slots=True)
class WordView:
    word: str  # as it was asked for
    inventory: str
    version: str
    entries: tuple[WordEntry, ...]  # nouns, verbs, adjectives, adverbs; empty for an unknown word
    roget: Mapping[str, str]  # the titles of the heads that list the word, by number
    framenet: Mapping[str, int]  # the frames that have it as a unit, each with that unit's number

    def as_json(self) -> dict[str, Any]:
        return {
            "word": self.word,
            "inventory": self.inventory,
            "version": self.version,
            "senses": [sense.as_json() for entry in self.entries for sense in entry.senses],
            "roget": [{"number": number, "title": title} for number, title in self.roget.items()],
            "framenet": [{"name": name, "unit_number": unit} for name, unit in self.framenet.items()],
        }


@dataclass(frozen=True, slots=True)
class Member:
    """A word of a synset. Case twins are two members with one sense."""

    form: str
    sense: Sense
    marker: str | None  # where an adjective may stand: a (before the noun), p (predicate), ip (after it)
    frames: tuple[str, ...]  # such as "Somebody ----s something"
    pronunciations: tuple[tuple[str, str | None], ...]  # each with its variety, such as GB

    def as_json(self) -> dict[str, Any]:
        return {
            **sense_json(self.sense),
            "form": self.form,
            "marker": self.marker,
            "frames": [*self.frames],
            "pronunciations": [{"text": text, "variety": variety} for text, variety in self.pronunciations],
        }


@dataclass(frozen=True, slots=True)
class Link:
    """The far end of a relation. The words and sense ids are there only for a lexical one."""

    synset: Synset
    source_word: str | None = None
    source_sense: str | None = None
    target_word: str | None = None
    target_sense: str | None = None
    inferred: bool = False  # the wordnet has only the pointer that comes the other way

    def as_json(self) -> dict[str, Any]:
        ends = {
            "source_word": self.source_word,
            "source_sense": self.source_sense,
            "target_word": self.target_word,
            "target_sense": self.target_sense,
            "inferred": self.inferred,
        }
        return {**brief_json(self.synset), **{name: end for name, end in ends.items() if end}}


@dataclass(frozen=True, slots=True)
class RelationGroup:
    name: str  # as in WN-LMF
    label: str
    explanation: str
    links: tuple[Link, ...]
    total: int  # more than the links if only some were asked for


@dataclass(frozen=True, slots=True)
class Joins:
    """What the other resources and the users' documents have on a synset."""

    roget: tuple[HeadLink, ...]
    semcor: tuple[CorpusUse, ...]  # a few sentences, like `uses`
    languages: tuple[ConceptWords, ...]
    translations: tuple[Translations, ...]
    uses: tuple[DocumentUse, ...]
    in_wordnet_30: Mapping[str, str]  # its `sense_key` or else its `synset` there; empty if it has neither
    frames_evoked: tuple[EvokedFrame, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "roget": [head._asdict() for head in self.roget],
            "semcor": [asdict(use) for use in self.semcor],
            "languages": [words.as_json() for words in self.languages],
            "translations": [each.as_json() for each in self.translations],
            "uses": [asdict(use) for use in self.uses],
            "frames_evoked": [asdict(frame) for frame in self.frames_evoked],
        }


@dataclass(frozen=True, slots=True)
class SynsetView:
    inventory: str
    version: str
    synset: Synset
    members: tuple[Member, ...]
    example_sources: Mapping[str, str]  # for an example that has one, who is quoted or a remark on it
    relations: tuple[RelationGroup, ...]
    hypernym_paths: tuple[tuple[Synset, ...], ...]  # each from a root down to this synset
    joins: Joins
    sense: Sense | None = None  # if one was asked for, frames, lexical relations and uses are its alone

    @property
    def hypernym_path(self) -> tuple[Synset, ...]:
        """The path that takes each synset's first hypernym."""
        return self.hypernym_paths[0]

    @property
    def frames(self) -> tuple[str, ...]:
        members = (member for member in self.members if self.sense in (None, member.sense))
        return tuple(dict.fromkeys(frame for member in members for frame in member.frames))

    def as_json(self) -> dict[str, Any]:
        return {
            **(sense_json(self.sense) if self.sense else {}),
            **synset_json(self.synset),
            "inventory": self.inventory,
            "version": self.version,
            "example_sources": dict(self.example_sources),
            "frames": [*self.frames],
            "members": [member.as_json() for member in self.members],
            "relations": {group.name: [link.as_json() for link in group.links] for group in self.relations},
            "hypernym_path": [brief_json(synset) for synset in self.hypernym_path],
            "hypernym_paths": [[brief_json(synset) for synset in path] for path in self.hypernym_paths],
            **self.joins.as_json(),
        }


def sense_json(sense: Sense) -> dict[str, Any]:
    return {
        "sense_key": sense.key,
        "lemma": sense.lemma,
        "form": sense.form,
        "rank": sense.rank,
        "count": sense.count,
        "sounds": sounds_of(sense),
    }


def brief_json(synset: Synset) -> dict[str, Any]:
    return {"synset": synset.id, "name": synset.name, "words": [*synset.words], "gloss": synset.gloss}


def synset_json(synset: Synset) -> dict[str, Any]:
    return {
        **brief_json(synset),
        "pos": synset.pos,
        "ili": synset.ili,
        "supersense": synset.supersense,
        "examples": [*synset.examples],
    }

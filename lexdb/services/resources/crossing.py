"""Crossing from one wordnet to another: by sense key or interlingual id, never by offset."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any

from sqlalchemy import select

from lexdb.db.tables.resources import resources
from lexdb.db.tables.wordnets import senses, synsets, words
from lexdb.lang.codes import is_right_to_left, language_name
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import WORDNET_30
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Lexicon, Sense

if TYPE_CHECKING:
    from lexdb.lang.generic.forms import WordForms


@dataclass(frozen=True, slots=True)
class ConceptWords:
    """A concept as one wordnet has it."""

    language: str  # ISO 639-3
    language_name: str
    right_to_left: bool
    wordnet: str  # its title
    lang: str  # chooses that wordnet in a look-up
    synset: str
    words: tuple[str, ...]  # `_` between the words of a multiword

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "words": [*self.words]}


def concept_words(workspace: Workspace, ili: str | None, language: str = ENGLISH) -> list[ConceptWords]:
    """A concept's words in each loaded language but the given one. WordNet 3.0 speaks for English."""
    if not ili:
        return []
    resource = resources.c
    query = (
        select(resource.language, resource.title, resource.name, resource.version)
        .add_columns(synsets.c.identifier, words.c.form)
        .select_from(synsets.join(resources).join(senses, senses.c.synset_id == synsets.c.id).join(words))
        .where(synsets.c.ili == ili)
        .order_by(words.c.id)
    )
    with workspace.database.read() as connection:
        rows = connection.execute(query).all()
    found = [
        ConceptWords(
            code,
            language_name(code),
            is_right_to_left(code),
            title,
            f"{name}:{version}",
            synset,
            tuple(row.form for row in members),
        )
        for (code, title, name, version, synset), members in groupby(rows, lambda row: row[:5])
        if code != language and (code != ENGLISH or (name, version) == WORDNET_30)
    ]
    return sorted(found, key=lambda each: each.language_name)


def map_senses(stored: Collection[Sense], target: StoredLexicon) -> dict[Sense, Sense]:
    """Each sense's counterpart in another wordnet, where it has one. Its own wordnet need not be loaded.

    The counterpart has the same key or, failing that, the same interlingual id and lemma.
    """

    def lasting_id(sense: Sense) -> str | None:
        return (
            sense.id if (sense.inventory, sense.version) == (target.inventory, target.version) else sense.key
        )

    by_id = target.senses_by_id({id_ for sense in stored if (id_ := lasting_id(sense))})
    mapped = {sense: by_id[id_] for sense in stored if (id_ := lasting_id(sense)) and id_ in by_id}
    rest = [sense for sense in stored if sense.ili and sense not in mapped]
    concepts = target.synsets_by_ili({sense.ili for sense in rest if sense.ili})
    members = target.senses_by_synset({id_ for ids in concepts.values() for id_ in ids})
    by_ili = {(member.ili, member.lemma): member for found in members.values() for member in found}
    return mapped | {
        sense: by_ili[sense.ili, sense.lemma] for sense in rest if (sense.ili, sense.lemma) in by_ili
    }


def get_word_forms(workspace: Workspace, lexicon: Lexicon) -> "WordForms":
    """What finds the entries behind an inflected word or phrase, in a language other than English."""
    from lexdb.lang.generic.forms import WordForms

    name = ("word forms", lexicon.inventory, lexicon.version)
    return workspace.keep(name, lexicon, lambda: WordForms(lexicon))

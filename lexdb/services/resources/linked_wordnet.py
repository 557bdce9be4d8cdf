"""A wordnet of another language, laid over WordNet 3.0's graph of concepts."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from lexdb.db.database import Database
from lexdb.lang.generic.implied import borrowed
from lexdb.services.resources.wordnet_reader import AnyRow, StoredLexicon
from lexdb.types import Sense, Synset

# The counts in a resource's row of its synsets with WordNet 3.0's ids, and of those without.
LINKED_COUNT = "concepts linked to WordNet 3.0"
UNLINKED_COUNT = "concepts of its own"

_WORD_AND_CONCEPT = re.compile(r"([^\s@\0\ud800-\udfff]{1,200})@([0-9]{8}-[nvar])")


class LinkedLexicon(StoredLexicon):
    """Stores only its own concepts and their ancestors; WordNet 3.0 answers for the rest.

    A concept that the language has no word for shows the English words, and has no senses.
    """

    def __init__(self, database: Database, resource: AnyRow, english: Callable[[], StoredLexicon]) -> None:
        super().__init__(database, resource)
        self.english = english  # fetched at each use, as it may be loaded again
        self._has_own_concepts = UNLINKED_COUNT in resource.counts

    @property
    def concepts(self) -> StoredLexicon:
        return self if self._has_own_concepts else self.english()

    def senses_by_id(self, ids: Collection[str]) -> Mapping[str, Sense]:
        """LEMMA@SYNSET names a sense even if it is not listed, as a tag may have any concept."""
        found = dict(super().senses_by_id(ids))
        if others := [
            match for id_ in ids if id_ not in found and (match := _WORD_AND_CONCEPT.fullmatch(id_))
        ]:
            english = self.english().senses_by_synset({match[2] for match in others})
            for id_, lemma, synset in (match.group(0, 1, 2) for match in others if match[2] in english):
                concept = english[synset][0]
                word = replace(
                    concept, inventory=self.inventory, version=self.version, lemma=lemma, form=lemma
                )
                found[id_] = borrowed(word, concept)
        return found

    def synsets(self, ids: Collection[str]) -> Mapping[str, Synset]:
        found = dict(super().synsets(ids))
        if gaps := [id_ for id_ in ids if id_ not in found or not found[id_].words]:
            for id_, english in self.english().synsets(gaps).items():
                found[id_] = _filled(found.get(id_), english)
        return found

    def related(self, ids: Collection[str]) -> Mapping[str, Sequence[tuple[str, str]]]:
        english = self.english().related(ids)
        return {id_: tuple(dict.fromkeys((*own, *english[id_]))) for id_, own in super().related(ids).items()}

    def all_synsets(self) -> Iterator[Synset]:
        own = {synset.id: synset for synset in super().all_synsets()}
        for english in self.english().all_synsets():
            yield _filled(own.pop(english.id, None), english)
        yield from own.values()

    def all_relations(self) -> Iterator[tuple[str, str, str]]:
        own = dict.fromkeys(super().all_relations())
        for relation in self.english().all_relations():
            own.pop(relation, None)
            yield relation
        yield from own


def _filled(own: Synset | None, english: Synset) -> Synset:
    if own is None:
        return english
    return own if own.words else replace(own, words=english.words)

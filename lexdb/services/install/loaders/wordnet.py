"""Loading a wordnet. Whatever its format, `store_wordnet` writes it."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from operator import itemgetter
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from lexdb.db.bulk import filling, insert_rows, next_id
from lexdb.db.tables import wordnets as tables
from lexdb.errors import InputError, NotFoundError
from lexdb.formats.wordnets.records import SynsetRecord, WordnetRecord, WordRecord
from lexdb.formats.wordnets.wndb import read_wndb
from lexdb.services.install.loaders.linking import with_counts_by_key, with_ili_by_key
from lexdb.services.resources.catalogue import Resource, ResourceInfo, get_resource, replace_resource
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named, language_code
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Pos, Progress, no_progress

_Rows = Iterator[tuple[Any, ...]]


@contextmanager
def without_collection() -> Iterator[None]:
    """The collector would walk a million live records again and again, and find no cycle."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@without_collection()
def load_wordnet(
    workspace: Workspace, folder: Path, progress: Progress = no_progress, *, lang: str = ENGLISH
) -> Resource:
    """Load a WordNet database folder beside the other wordnets, replacing only the same version."""
    wordnet = read_wndb(folder, progress, language_code(lang))
    is_release = wordnet.name == "oewn" or (wordnet.name == "wordnet" and "+" not in wordnet.version)
    if is_release and wordnet.language != ENGLISH:
        raise InputError(f"{folder} is {wordnet.title}, which is English. Leave --lang out.")
    if wordnet.language == ENGLISH and (wordnet.name, wordnet.version) != WORDNET_30:
        with suppress(NotFoundError):  # WordNet 3.0 need not be there yet
            english = get_lexicon_named(workspace, *WORDNET_30)
            wordnet = with_counts_by_key(with_ili_by_key(wordnet, english), english)
    return store_wordnet(workspace, wordnet, progress)


def store_wordnet(workspace: Workspace, wordnet: WordnetRecord, progress: Progress = no_progress) -> Resource:
    info = ResourceInfo(
        kind="wordnet",
        name=wordnet.name,
        version=wordnet.version,
        title=wordnet.title,
        language=wordnet.language,
        licence=wordnet.licence,
        credit=wordnet.credit,
        checksum=wordnet.checksum,
    )
    entries = _entries(wordnet)
    with replace_resource(workspace, info) as load:
        rows = _Numbered(load.connection, load.resource_id, wordnet, entries)
        steps = {
            tables.synsets: rows.synsets(),
            tables.examples: rows.examples(),
            tables.entries: rows.entries(),
            tables.senses: rows.senses(),
            tables.words: rows.words(),
            tables.relations: rows.relations(),
            tables.frames: rows.frames(),
            tables.pronunciations: rows.pronunciations(),
            tables.irregular_forms: rows.irregular_forms(),
        }
        with filling(load.connection, steps):
            for done, (table, table_rows) in enumerate(steps.items()):
                progress(f"Storing {wordnet.title}", done, len(steps))
                insert_rows(load.connection, table, table_rows)
        load.counts.update(
            synsets=len(wordnet.synsets),
            senses=sum(map(len, entries.values())),
            lemmas=len({lemma for lemma, _ in entries}),
            relations=sum(len(synset.relations) for synset in wordnet.synsets),
            **wordnet.counts,
        )
    progress(f"Storing {wordnet.title}", len(steps), len(steps))
    return get_resource(workspace, "wordnet", wordnet.name)


_Entries = dict[tuple[str, Pos], list[tuple[SynsetRecord, WordRecord]]]


def _entries(wordnet: WordnetRecord) -> _Entries:
    """Each entry's senses by rank. Of case twins, the lower-case one stands for the sense."""
    entries: _Entries = defaultdict(list)
    for synset in wordnet.synsets:
        words = synset.words
        for word in words if len(words) == 1 else _without_twins(words):
            entries[word.form.lower(), synset.pos].append((synset, word))
    for senses in entries.values():
        if len(senses) > 1:
            senses.sort(key=lambda sense: sense[1].rank)
    # Strings sort several times quicker than pairs of them.
    ordered = sorted(sorted(entries, key=itemgetter(1)), key=itemgetter(0))
    return {entry: entries[entry] for entry in ordered}


def _without_twins(words: Iterable[WordRecord]) -> Iterable[WordRecord]:
    senses: dict[str, WordRecord] = {}
    for word in words:
        if word.sense_id not in senses or word.form == word.form.lower():
            senses[word.sense_id] = word
    return senses.values()


class _Numbered:
    """A wordnet's rows for each table, numbered on from the rows already there."""

    def __init__(
        self, connection: Connection, resource_id: int, wordnet: WordnetRecord, entries: _Entries
    ) -> None:
        self._resource_id = resource_id
        self._wordnet = wordnet
        self._entries = entries
        self._first_entry = next_id(connection, tables.entries)
        self._first_relation = next_id(connection, tables.relations)
        self._first_form = next_id(connection, tables.irregular_forms)
        synset_ids = (synset.id for synset in wordnet.synsets)
        self._synset_ids = {id_: n for n, id_ in enumerate(synset_ids, next_id(connection, tables.synsets))}
        self._first_sense = next_id(connection, tables.senses)
        sense_ids = [word.sense_id for senses in entries.values() for _, word in senses]
        self._sense_ids = dict(zip(sense_ids, count(self._first_sense)))
        self._words = [word for synset in wordnet.synsets for word in synset.words]
        self._first_words = {}
        word_id = self._first_word = next_id(connection, tables.words)
        for synset in wordnet.synsets:
            self._first_words[synset.id] = word_id
            word_id += len(synset.words)

    def synsets(self) -> _Rows:
        for synset in self._wordnet.synsets:
            instance = any(relation.name == "instance_hypernym" for relation in synset.relations)
            yield (
                *(self._synset_ids[synset.id], self._resource_id, synset.id, synset.pos),
                *(synset.satellite, instance, synset.name, synset.ili, synset.supersense, synset.gloss),
            )

    def examples(self) -> _Rows:
        for synset in self._wordnet.synsets:
            for position, example in enumerate(synset.examples):
                yield self._synset_ids[synset.id], position, *example

    def entries(self) -> _Rows:
        for id_, ((lemma, pos), senses) in enumerate(self._entries.items(), self._first_entry):
            yield id_, self._resource_id, lemma, pos, sum(word.tag_count for _, word in senses)

    def senses(self) -> _Rows:
        ids, resource, synset_ids = count(self._first_sense), self._resource_id, self._synset_ids
        for entry, senses in enumerate(self._entries.values(), self._first_entry):
            for rank, (synset, word) in enumerate(senses, 1):
                own = word.sense_id, word.is_key, word.form, rank, word.tag_count
                yield next(ids), resource, entry, synset_ids[synset.id], *own

    def words(self) -> _Rows:
        for id_, word in enumerate(self._words, self._first_word):
            yield id_, self._sense_ids[word.sense_id], word.form, word.marker

    def relations(self) -> _Rows:
        ids, synset_ids, first_words = count(self._first_relation), self._synset_ids, self._first_words
        for synset in self._wordnet.synsets:
            source, first_word = synset_ids[synset.id], first_words[synset.id]
            for name, target, source_word, target_word in synset.relations:
                yield (
                    next(ids),
                    source,
                    name,
                    synset_ids[target],
                    None if source_word is None else first_word + source_word,
                    None if target_word is None else first_words[target] + target_word,
                )

    def frames(self) -> _Rows:
        for id_, word in enumerate(self._words, self._first_word):
            for position, text in enumerate(word.frames) if word.frames else ():
                yield id_, position, text

    def pronunciations(self) -> _Rows:
        for id_, word in enumerate(self._words, self._first_word):
            for position, pronunciation in enumerate(word.pronunciations) if word.pronunciations else ():
                yield id_, position, *pronunciation

    def irregular_forms(self) -> _Rows:
        for id_, form in enumerate(self._wordnet.irregular_forms, self._first_form):
            yield id_, self._resource_id, *form

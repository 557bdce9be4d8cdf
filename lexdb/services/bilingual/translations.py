"""What each sense is translated as in the tagged parallel corpora."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, func, select

from lexdb.db.tables.documents import labels
from lexdb.db.tables.translations import parallel_runs, parallel_tags
from lexdb.lang.codes import language_name
from lexdb.services.documents.labels import read_labels
from lexdb.services.resources.parallel import list_parallel_corpora
from lexdb.services.resources.parallel_reader import StoredParallelCorpus
from lexdb.services.resources.wordnet_reader import is_storable
from lexdb.services.resources.wordnets import WORDNET_30
from lexdb.services.workspace import Workspace
from lexdb.types import Sense

MAX_WORDS = 12


class Run(NamedTuple):
    id: int
    method: str


class Translation(NamedTuple):
    word: str
    times: int


@dataclass(frozen=True)
class Translations:
    """Those of one sense or synset in one corpus."""

    corpus: str
    language: str
    language_name: str
    method: str  # which tagged the corpus
    uses: int  # with or without an aligned word
    words: Sequence[Translation]  # commonest first

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "words": [{"word": word, "count": times} for word, times in self.words]}


@dataclass(frozen=True)
class Suggestion:
    basis: Literal["sense", "synonyms"]  # whose uses the translations come from
    translations: Translations

    @property
    def word(self) -> str:
        return self.translations.words[0].word

    def as_json(self) -> dict[str, Any]:
        return {"word": self.word, "basis": self.basis, **self.translations.as_json()}


def tagged_corpora(workspace: Workspace) -> dict[StoredParallelCorpus, Run]:
    """The loaded corpora whose English side is tagged, each with its latest complete run."""
    query = select(parallel_runs).where(parallel_runs.c.pairs_left == 0).order_by(parallel_runs.c.id)
    with workspace.database.read() as connection:
        runs = {(row.corpus, row.fingerprint): Run(row.id, row.method) for row in connection.execute(query)}
    return {
        corpus: run
        for corpus in (list_parallel_corpora(workspace) if runs else ())
        if (run := runs.get((corpus.name, corpus.fingerprint)))
    }


def sense_translations(workspace: Workspace, sense_key: str) -> list[Translations]:
    """For each tagged corpus that has this sense of WordNet 3.0."""
    return _merged(workspace, labels.c.sense_id == sense_key) if is_storable(sense_key) else []


def synset_translations(workspace: Workspace, synset: str) -> list[Translations]:
    """The same for all the words of a synset together."""
    return _merged(workspace, labels.c.synset == synset) if is_storable(synset) else []


def suggest_translations(workspace: Workspace, sense: Sense) -> list[Suggestion]:
    """For a word that has this sense in its context: one suggestion for each corpus that can make one."""
    if (sense.inventory, sense.version) != WORDNET_30:
        return []
    found = {
        each.corpus: Suggestion("synonyms", each) for each in synset_translations(workspace, sense.synset)
    }
    for each in sense_translations(workspace, sense.id):
        if each.words:
            found[each.corpus] = Suggestion("sense", each)
    return [suggestion for suggestion in found.values() if suggestion.translations.words]


def translations_by_sense(
    workspace: Workspace, corpus: StoredParallelCorpus, run: Run, lemmas: Collection[str]
) -> list[tuple[Sense, Translations]]:
    """The senses that these lemmas have in a corpus, commonest first."""
    tallies = _tallies(workspace, [run], labels.c.lemma.in_(lemmas))[run.id]
    with workspace.database.read() as connection:
        senses = read_labels(connection, tallies)
    found = [(senses[label], _translations(corpus, run, tally)) for label, tally in tallies.items()]
    return sorted(found, key=lambda each: (-each[1].uses, each[0].id))


def _merged(workspace: Workspace, which: ColumnElement[bool]) -> list[Translations]:
    runs = tagged_corpora(workspace)
    tallies = _tallies(workspace, runs.values(), which) if runs else {}
    return [
        _translations(corpus, run, sum(tallies[run.id].values(), Counter()))
        for corpus, run in runs.items()
        if run.id in tallies
    ]


def _tallies(
    workspace: Workspace, runs: Collection[Run], which: ColumnElement[bool]
) -> dict[int, dict[int, Counter[str | None]]]:
    """By run and label, the count of each translation."""
    columns = parallel_tags.c["label_id", "run_id", "translation"]
    query = (
        select(columns.label_id, columns.run_id, columns.translation, func.count())
        .where(columns.label_id.in_(select(labels.c.id).where(which)))
        .where(columns.run_id.in_([run.id for run in runs]))
        .group_by(*columns)
    )
    tallies: dict[int, dict[int, Counter[str | None]]] = defaultdict(lambda: defaultdict(Counter))
    with workspace.database.read() as connection:
        for label, run, translation, count in connection.execute(query):
            tallies[run][label][translation] = count
    return tallies


def commonest(tally: Counter[str | None]) -> list[Translation]:
    words = [Translation(word, times) for word, times in tally.items() if word]
    return sorted(words, key=lambda each: (-each.times, each.word))[:MAX_WORDS]


def _translations(corpus: StoredParallelCorpus, run: Run, tally: Counter[str | None]) -> Translations:
    name = language_name(corpus.language)
    return Translations(corpus.name, corpus.language, name, run.method, tally.total(), commonest(tally))

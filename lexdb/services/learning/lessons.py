"""What a collection's corrections teach the tagger. A job learns from those made before it was queued."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial

from sqlalchemy import ColumnElement, func, select

from lexdb.db.tables.corrections import corrections
from lexdb.db.tables.documents import collections, documents, runs
from lexdb.db.tables.jobs import job_items, jobs
from lexdb.services.documents.correction_log import Change, read_changes, standing
from lexdb.services.documents.labels import read_labels
from lexdb.services.documents.reader import sentence_at
from lexdb.services.documents.stored import Document
from lexdb.services.resources.crossing import map_senses
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.tagging.analysis import get_analyser
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import fold, normalise
from lexdb.types import Target, Text
from lexdb.wsd.learning import Lesson, Teacher, quote, read_lesson

# Each costs a worker the analysis of a sentence, once.
NEWEST_PER_SENSE = 25


class Lessons:
    def __init__(self, workspace: Workspace, lexicon: StoredLexicon, changes: Sequence[Change]) -> None:
        self._workspace = workspace
        self._lexicon = lexicon
        with workspace.database.read() as connection:
            stored = read_labels(connection, {change.label_id for change in changes if change.label_id})
        present = map_senses(stored.values(), lexicon)
        self._senses = {label: present[sense] for label, sense in stored.items() if sense in present}
        groups = defaultdict(list)
        for change in changes:
            written = _spelling(change.text)
            if sense := self._senses.get(change.label_id or 0):
                for name in {written, _spelling(sense.lemma)}:
                    groups[name, sense.id].append(change)
            elif change.label_id is None:
                groups[written, ""].append(change)
        self._by_word: dict[str, list[Change]] = defaultdict(list)
        for (name, _), group in groups.items():
            self._by_word[name] += group[:NEWEST_PER_SENSE]
        self._lesson = lru_cache(maxsize=20_000)(self._read)

    def teacher(self, document_id: int) -> Teacher | None:
        return partial(self._bearing_on, document_id) if self._by_word else None

    def _bearing_on(self, document_id: int, text: Text, word: Target) -> list[Lesson]:
        written = " ".join(text.tokens[index].text for index in word.tokens)
        names = map(_spelling, {written, *(sense.lemma for sense in word.candidates)})
        # A word does not learn from its own correction, or undoing that would change nothing.
        itself = document_id, text.tokens[word.tokens[0]].start
        changes = sorted({change for name in names for change in self._by_word.get(name, ())})
        others = [each for each in changes if (each.document_id, each.start) != itself]
        lessons = (self._lesson(each, text.meanings is not None) for each in others)
        return [lesson for lesson in lessons if lesson and lesson.bears_on(word)]

    def _read(self, change: Change, with_model: bool) -> Lesson | None:
        with self._workspace.database.read() as connection:
            sentence = sentence_at(connection, change.document_id, change.start)
        if sentence is None:
            return None  # its document has just been deleted
        text = get_analyser(self._workspace, self._lexicon, with_model=with_model).analyse(sentence)
        before, after = sentence.slice(sentence.start, change.start), sentence.slice(change.end, sentence.end)
        sense = self._senses.get(change.label_id or 0)
        return read_lesson(text, change.parts, sense, quote(before, change.text, after))


def job_lessons(workspace: Workspace, lexicon: StoredLexicon, collection: str, job_id: int) -> Lessons:
    queued = select(jobs.c.created_at).where(jobs.c.id == job_id).scalar_subquery()
    return _lessons(workspace, lexicon, collection, queued)


def run_lessons(workspace: Workspace, lexicon: StoredLexicon, document: Document) -> Lessons:
    """Those that a document's current run was made with."""
    begun = select(runs.c.created_at).where(runs.c.id == document.run_id).scalar_subquery()
    earlier = (job_items.c.document_id == document.id) & (jobs.c.created_at <= begun)
    queued = select(func.max(jobs.c.created_at)).join_from(jobs, job_items).where(earlier).scalar_subquery()
    return _lessons(workspace, lexicon, document.collection, queued)


def _lessons(
    workspace: Workspace, lexicon: StoredLexicon, collection: str, moment: ColumnElement[float]
) -> Lessons:
    holds = (
        select(documents.c.id)
        .join(collections)
        .where(documents.c.id == corrections.c.document_id, collections.c.name == collection)
    )
    which = holds.exists() & (corrections.c.created_at <= moment)
    with workspace.database.read() as connection:
        state = connection.execute(select(func.count(), func.max(corrections.c.id)).where(which)).one()

    def build() -> Lessons:
        with workspace.database.read() as connection:
            changes = read_changes(connection, which)
        return Lessons(workspace, lexicon, standing(changes))

    return workspace.keep(("lessons", collection), (lexicon, *state), build)


def _spelling(phrase: str) -> str:
    return "_".join(fold(normalise(phrase)).replace("-", " ").split())

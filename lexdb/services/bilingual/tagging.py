"""The job that tags the English side of a parallel corpus, a range of pairs at each step."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from lexdb.db.bulk import batched, insert_rows
from lexdb.db.tables.jobs import jobs
from lexdb.db.tables.translations import parallel_runs, parallel_tags
from lexdb.errors import ConflictError, InputError, NotFoundError
from lexdb.services.bilingual.alignments import get_alignment
from lexdb.services.documents.labels import label_ids, label_key
from lexdb.services.jobs.items import ACTIVE, BULK_PRIORITY, Step, add_items, add_steps, create_job
from lexdb.services.jobs.queue import BATCH_WEIGHT, Claim, Unit
from lexdb.services.jobs.status import Job, read_job
from lexdb.services.resources.parallel import get_parallel_corpus
from lexdb.services.resources.wordnets import WORDNET_30
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.text.corpora import AlignedPair
from lexdb.types import Passage, Sense, Span
from lexdb.wsd.bilingual.alignment import AlignedText, Alignment
from lexdb.wsd.decide import decide
from lexdb.wsd.registry import method_info

KIND = "parallel"
PAIRS_PER_STEP = 200
PAIRS_PER_PASSAGE = 50
_WORDNET = ":".join(WORDNET_30)


class _Tagged(NamedTuple):
    pair: int
    first: int
    last: int
    sense: Sense
    translation: str | None


def start_tagging(
    workspace: Workspace, name: str, method: str | None = None, options: Mapping[str, object] | None = None
) -> Job:
    """Queue the job. Earlier tags stay until the new ones are complete."""
    corpus = get_parallel_corpus(workspace, name)
    if method and method_info(method).family == "bilingual":
        options = {**(options or {}), "corpus": name}  # only then does it know these translations
    tagger = get_tagger(workspace, method, lang=_WORDNET, options=options)
    parameters = {"corpus": name, "method": tagger.method, "options": tagger.options}
    with workspace.database.write() as connection:
        if busy := _active_job(connection, name):
            raise ConflictError(f"Job {busy} is already tagging {name}. Wait for it, or cancel it first.")
        title = f"{corpus.title}, with {tagger.method}"
        job_id = create_job(connection, KIND, title, BULK_PRIORITY * 2, parameters, {})
        run = {"corpus": name, "fingerprint": corpus.fingerprint, "method": tagger.method}
        connection.execute(insert(parallel_runs).values(**run, job_id=job_id, pairs_left=corpus.size))
        add_items(connection, job_id, KIND, [(corpus.title, BATCH_WEIGHT, None)])
        return read_job(connection, job_id)


def active_job(workspace: Workspace, name: str) -> int | None:
    """The job that is tagging a corpus now."""
    with workspace.database.read() as connection:
        return _active_job(connection, name)


def _active_job(connection: Connection, name: str) -> int | None:
    query = select(jobs.c.id).join(parallel_runs, parallel_runs.c.job_id == jobs.c.id)
    query = query.where(parallel_runs.c.corpus == name, jobs.c.state.in_(ACTIVE))
    job_id: int | None = connection.scalar(query.limit(1))
    return job_id


class ParallelTagging:
    """A job's first step has no parameters: it builds the models and plans the other steps."""

    def __init__(self, workspace: Workspace, claim: Claim) -> None:
        job = claim.job_parameters
        self._workspace, self._job_id = workspace, claim.job_id
        self._tagger = get_tagger(workspace, job["method"], lang=_WORDNET, options=job["options"])
        with workspace.database.read() as connection:
            query = select(parallel_runs).where(parallel_runs.c.job_id == claim.job_id)
            self._run = connection.execute(query).one()

    def compute(self, unit: Unit) -> list[_Tagged] | range:
        try:
            corpus = get_parallel_corpus(self._workspace, self._run.corpus)
        except NotFoundError as error:
            raise InputError(str(error)) from error
        if corpus.fingerprint != self._run.fingerprint:
            raise InputError(f"{corpus.title} was replaced while it was being tagged. Retry the job.")
        alignment = get_alignment(self._workspace, corpus)
        self._tagger.prepare()
        if not unit.parameters:
            return range(corpus.size)
        pairs = list(corpus.at(range(unit.parameters["start"], unit.parameters["stop"])).items())
        return [
            tagged
            for batch in batched(pairs, PAIRS_PER_PASSAGE)
            for tagged in self._tag(dict(batch), alignment)
        ]

    def store(self, connection: Connection, results: Sequence[tuple[Unit, list[_Tagged] | range]]) -> None:
        for unit, result in results:
            if isinstance(result, range):
                ranges = (result[start : start + PAIRS_PER_STEP] for start in result[::PAIRS_PER_STEP])
                steps = [
                    Step(unit.item_id, KIND, BATCH_WEIGHT, {"start": r.start, "stop": r.stop}) for r in ranges
                ]
                add_steps(connection, self._job_id, steps)
            else:
                self._store_tags(connection, result, unit.parameters["stop"] - unit.parameters["start"])

    def _tag(self, pairs: Mapping[int, AlignedPair], alignment: Alignment) -> Iterator[_Tagged]:
        english, foreign = alignment.english, alignment.foreign
        passage = _passage([pair.english for pair in pairs.values()])
        plain = self._tagger.analyse(passage)
        origins = [(number, place) for number, pair in pairs.items() for place in range(len(pair.english))]
        offsets = [start for start, _ in passage.tokens or ()]
        indexes = [bisect_right(offsets, token.start) - 1 for token in plain.tokens]
        partners = english.partners[english.starts[min(pairs)] :][indexes]
        lemmas = foreign.lemma_at(partners).tolist()
        translations = {index: foreign.lemmas[lemma] for index, lemma in enumerate(lemmas) if lemma >= 0}
        text = AlignedText(
            **{field.name: getattr(plain, field.name) for field in fields(plain)},
            language=alignment.language,
            translations=translations,
        )
        for word, verdict in zip(text.words, self._tagger.prepare().score(text, text.words), strict=True):
            (pair, first), (_, last) = origins[indexes[word.tokens[0]]], origins[indexes[word.tokens[-1]]]
            translation = foreign.phrase(partners[list(word.tokens)].tolist())
            yield _Tagged(pair, first, last, decide(word, verdict).sense, translation)

    def _store_tags(self, connection: Connection, found: Sequence[_Tagged], pairs: int) -> None:
        run = parallel_runs.c
        labels = label_ids(connection, (each.sense for each in found))
        rows = {
            (each.pair, each.first): (each.last, labels[label_key(each.sense)], each.translation)
            for each in found
        }
        insert_rows(connection, parallel_tags, ((self._run.id, *key, *rest) for key, rest in rows.items()))
        counted = (
            update(parallel_runs).where(run.id == self._run.id).values(pairs_left=run.pairs_left - pairs)
        )
        if connection.scalar(counted.returning(run.pairs_left)) == 0:
            idle = run.job_id.not_in(select(jobs.c.id).where(jobs.c.state.in_(ACTIVE)))
            connection.execute(
                delete(parallel_runs).where(run.corpus == self._run.corpus, run.id < self._run.id, idle)
            )


def _passage(sentences: Sequence[Sequence[str]]) -> Passage:
    """Already tokenised, so that the alignments still apply."""
    tokens: list[Span] = []
    spans, offset = [], 0
    for sentence in sentences:
        for word in sentence:
            tokens.append((offset, offset + len(word)))
            offset += len(word) + 1
        spans.append((tokens[-len(sentence)][0], offset - 1))
    return Passage(0, " ".join(map(" ".join, sentences)), 0, tuple(spans), tuple(tokens))

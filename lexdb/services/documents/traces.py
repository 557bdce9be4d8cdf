"""Taking the names and words of documents that are being deleted out of the jobs that handled them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, cast, exists, select, update

from lexdb.db.tables.documents import collections, documents, passages
from lexdb.db.tables.jobs import job_items, jobs
from lexdb.services.resources.raw_text import COLLECTION_PREFIX

_NAMELESS = "A deleted document"


def erase_traces(connection: Connection, document_ids: Collection[int], failure: str) -> None:
    """For documents of one collection, just before they go."""
    query = select(documents.c.id, documents.c.name, collections.c.name).join(collections)
    found = connection.execute(query.where(documents.c.id.in_(document_ids))).all()
    if not found:
        return
    names, collection = {id_: name for id_, name, _ in found}, found[0][2]
    _rename_items(connection, names, failure)
    mentions = cast(jobs.c.result, Text).contains("duplicate_of")
    for job in _jobs(connection, "tag", jobs.c.parameters["collection"].as_string() == collection, mentions):
        _forget_duplicates(connection, job, names)
    corpus = jobs.c.parameters["corpus"].as_string().in_([collection, COLLECTION_PREFIX + collection])
    for job in _jobs(connection, "induce", corpus, jobs.c.state == "done"):
        senses = [_without(connection, sense, names, collection) for sense in job.result["senses"]]
        _store(connection, job, result={**job.result, "senses": senses})


def _jobs(connection: Connection, kind: str, *which: ColumnElement[bool]) -> list[Any]:
    query = select(*jobs.c["id", "title", "result"]).where(jobs.c.kind == kind, *which)
    return list(connection.execute(query.order_by(jobs.c.id)))


def _store(connection: Connection, job: Any, **values: Any) -> None:
    connection.execute(update(jobs).where(jobs.c.id == job.id).values(values))


def _retitled(title: str, name: str) -> str:
    """A job is named after its first file: alone, or with "and 3 more", ", again" or ", in French"."""
    rest = title.removeprefix(name)
    return _NAMELESS + rest if rest != title and rest[:5] in ("", " and ", ", aga", ", in ") else title


def _rename_items(connection: Connection, names: Mapping[int, str], failure: str) -> None:
    theirs = job_items.c.document_id.in_(names)
    query = select(jobs.c.id, jobs.c.title, job_items.c.name).join_from(job_items, jobs).where(theirs)
    titled = [(job, _retitled(job.title, job.name)) for job in connection.execute(query.order_by(jobs.c.id))]
    connection.execute(update(job_items).where(theirs).values(name=_NAMELESS))
    # The reason for a failure may quote the file.
    connection.execute(update(job_items).where(theirs, job_items.c.state == "failed").values(failure=failure))
    for job, title in titled:
        if title != job.title:
            _store(connection, job, title=title)


def _forget_duplicates(connection: Connection, job: Any, names: Mapping[int, str]) -> None:
    gone = {
        "name": _NAMELESS,
        "reason": "It was a copy of a document that is now deleted.",
        "duplicate_of": None,
    }
    title, rejected = job.title, list(job.result["rejected"])
    for index, file in enumerate(rejected):
        if file["duplicate_of"] in names:
            title, rejected[index] = _retitled(title, file["name"]), gone
    if rejected != job.result["rejected"]:
        _store(connection, job, title=title, result={**job.result, "rejected": rejected})


def _without(
    connection: Connection, sense: Mapping[str, Any], names: Mapping[int, str], collection: str
) -> dict[str, Any]:
    """An induced sense, less the examples from these documents and the words that only they have."""
    others = select(documents.c.id).join(collections).where(collections.c.name == collection)
    others = others.where(documents.c.id.not_in(names))

    def occurs(word: str, where: Any) -> bool:
        holds = passages.c.text.icontains(word, autoescape=True)
        return bool(connection.scalar(select(exists().where(passages.c.document_id.in_(where), holds))))

    words = {*sense["key_words"], *_words(sense["tree"])}
    gone = {word for word in words if occurs(word, names) and not occurs(word, others)}
    return {
        **sense,
        "key_words": [word for word in sense["key_words"] if word not in gone],
        "examples": [each for each in sense["examples"] if each["document_id"] not in names],
        "tree": _pruned(sense["tree"], gone),
    }


def _words(node: Mapping[str, Any] | None) -> Iterator[str]:
    if node:
        yield node["word"]
        for child in node["children"]:
            yield from _words(child)


def _pruned(node: Mapping[str, Any] | None, gone: Collection[str]) -> dict[str, Any] | None:
    if not node or node["word"] in gone:
        return None
    return {**node, "children": [kept for child in node["children"] if (kept := _pruned(child, gone))]}

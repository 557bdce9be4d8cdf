"""Words that a collection ignores: they are not reviewed, and later tagging gives them no sense."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import delete, select

from lexdb.db.portable import insert_new, now
from lexdb.db.tables.documents import collections
from lexdb.db.tables.gaps import ignored_words
from lexdb.errors import InputError, NotFoundError
from lexdb.services.documents.collections import check_writable, get_collection, lock_collection
from lexdb.services.documents.gaps import MAX_WORD
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import fold, normalise
from lexdb.types import Tag


class IgnoredWord(NamedTuple):
    lemma: str
    as_name: bool  # only where it has a capital, so that Mr Baker can go and a baker stay
    author: str | None
    created_at: float


class Ignored:
    def __init__(self, words: Iterable[IgnoredWord]) -> None:
        self._words = {(_spelling(word.lemma), word.as_name) for word in words}

    def has(self, lemma: str, is_name: bool) -> bool:
        if not self._words:
            return False
        spelling = _spelling(lemma)
        return (spelling, False) in self._words or (spelling, is_name) in self._words

    def covers(self, tag: Tag) -> bool:
        return self.has(tag.sense.lemma, not tag.text.islower())


def list_ignored(workspace: Workspace, collection: str) -> list[IgnoredWord]:
    """Newest first."""
    return _read(workspace, get_collection(workspace, collection).name)


def ignored_in(workspace: Workspace, collection: str) -> Ignored:
    return Ignored(_read(workspace, collection))


def ignore_word(
    workspace: Workspace, collection: str, lemma: str, *, as_name: bool = False, author: str | None = None
) -> IgnoredWord:
    """In every word class. Its present tags stay until their documents are re-tagged."""
    found = get_collection(workspace, collection)
    check_writable(found)
    key = {"collection_id": found.id, "lemma": _checked(lemma), "as_name": as_name}
    with workspace.database.write() as connection:
        lock_collection(connection, found.id)
        row = {**key, "author": author, "created_at": now(connection)}
        connection.execute(insert_new(connection, ignored_words).values(row))
        return IgnoredWord(
            *connection.execute(select(*ignored_words.c[IgnoredWord._fields]).filter_by(**key)).one()
        )


def stop_ignoring(workspace: Workspace, collection: str, lemma: str, *, as_name: bool = False) -> None:
    found = get_collection(workspace, collection)
    removal = delete(ignored_words).filter_by(collection_id=found.id, lemma=_checked(lemma), as_name=as_name)
    with workspace.database.write() as connection:
        if not connection.execute(removal).rowcount:
            raise NotFoundError(
                f"{found.name} does not ignore the {'name' if as_name else 'word'} {lemma!r}."
            )


def _read(workspace: Workspace, collection: str) -> list[IgnoredWord]:
    query = select(*ignored_words.c[IgnoredWord._fields]).join(collections)
    query = query.where(collections.c.name == collection).order_by(ignored_words.c.created_at.desc())
    with workspace.database.read() as connection:
        return list(map(IgnoredWord._make, connection.execute(query)))


def _checked(lemma: str) -> str:
    tidied = "_".join(normalise(lemma).lower().split())
    if not 0 < len(tidied) <= MAX_WORD:
        raise InputError(f"The word must have 1 to {MAX_WORD} characters.", "lemma")
    return tidied


def _spelling(lemma: str) -> str:
    return lemma if lemma.isascii() else fold(lemma)

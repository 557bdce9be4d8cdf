"""Looking past the read-only collections that a set-up workspace holds."""

from sqlalchemy import delete, func, select

from lexdb.db.tables.documents import collections, documents, labels
from lexdb.services.resources.collection_names import IS_CORPUS


def own_rows(workspace, table):
    """How many rows a table has, other than those of loaded corpora."""
    loaded = select(documents.c.id).join(collections).where(IS_CORPUS)
    query = select(func.count()).select_from(table)
    if table is documents:
        query = query.where(table.c.id.not_in(loaded))
    elif "document_id" in table.c:
        query = query.where(table.c.document_id.not_in(loaded))
    elif "run_id" in table.c:
        query = query.where(table.c.run_id.not_in(loaded.with_only_columns(documents.c.run_id)))
    with workspace.database.read() as connection:
        return connection.scalar(query)


def drop_corpus_collections(workspace):
    """For a SQLite workspace with no uploads. The next collection and document will be number 1."""
    with workspace.database.write() as connection:
        connection.execute(delete(collections).where(IS_CORPUS))
        connection.execute(delete(labels))
        connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name IN ('collections', 'documents')")

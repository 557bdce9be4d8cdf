"""Giving back what was uploaded."""

from sqlalchemy import select

from lexdb.db.tables.documents import origins
from lexdb.formats.documents.tables import row_file_name
from lexdb.services.documents.stored import get_document, get_original
from lexdb.services.workspace import Workspace


def original_file(workspace: Workspace, document_id: int) -> tuple[str, bytes]:
    """A document's original, and a name that fits its format."""
    name, content = (
        get_document(workspace, document_id).name.rpartition("/")[2],
        get_original(workspace, document_id),
    )
    with workspace.database.read() as connection:
        is_row = connection.scalar(select(origins.c.text_column).where(origins.c.document_id == document_id))
    return row_file_name(name, content) if is_row else name, content

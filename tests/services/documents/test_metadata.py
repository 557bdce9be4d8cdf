import pytest
from sqlalchemy import select

from lexdb.db.tables.metadata import metadata_values
from lexdb.errors import InputError
from lexdb.services.documents import metadata
from lexdb.services.documents.stored import delete_document, get_document
from tests.support.search_texts import add

TABLE = """Year;price;when;sure;party;text
1961;1,5;03/04/2020;03/04/2020;Red;The dog barked.
1975;1.200;05/06/2020;03/25/2020;;The cat ate.
"""


def read(workspace, collection_id, name, kind):
    with workspace.database.read() as connection:
        field = metadata.read_field(connection, [collection_id], name)
        assert field.kind == kind
        query = select(getattr(field, kind)).where(metadata_values.c.field == field.name)
        return connection.scalars(query.order_by(metadata_values.c.document_id)).all()


def test_a_column_is_read_by_its_own_spelling_and_doubtful_dates_are_asked_about(each_tiny_workspace):
    workspace = each_tiny_workspace
    first, second = add(workspace, "news", "news.csv", TABLE)
    news = get_document(workspace, first).collection_id
    assert read(workspace, news, "YEAR", "number") == [1961, 1975]
    assert read(workspace, news, "price", "number") == [1.5, 1200]
    assert read(workspace, news, "sure", "date") == [20200304, 20200325]
    assert [field.name for field in metadata.date_questions(workspace, news)] == ["when"]
    with pytest.raises(InputError, match="day or the month first in '03/04/2020'"):
        read(workspace, news, "when", "date")
    with workspace.database.write() as connection:
        metadata.set_date_order(connection, news, "When", "day-first")
        metadata.change_metadata(connection, {first: {"year": 1800, "party": None, "new": "x"}})
    assert read(workspace, news, "when", "date") == [20200403, 20200605]
    assert list(get_document(workspace, first).metadata) == ["Year", "price", "when", "sure", "new"]
    delete_document(workspace, second)
    assert read(workspace, news, "year", "number") == [1800]


@pytest.mark.parametrize("given", [[1], {" ": 1}, {"a": 1, "A": 2}, {"a": float("nan")}, {"a": "\0"}])
def test_bad_metadata_is_refused(given):
    with pytest.raises(InputError):
        metadata.checked_metadata(given)

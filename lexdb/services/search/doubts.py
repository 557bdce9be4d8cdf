"""Ways in which a search may not be the one that was meant."""

from lexdb.services.search.fields import find_field
from lexdb.services.search.parts import unmet
from lexdb.services.search.query import Query
from lexdb.services.search.scope import find_collections
from lexdb.services.workspace import Workspace


def find_doubts(workspace: Workspace, query: Query, how_to_name_a_field: str) -> list[str]:
    with workspace.database.read() as connection:
        lacking = (
            unmet(connection, find_collections(connection, query), query.metadata) if query.metadata else []
        )
    doubts = [f"No document here has {written[:100]}." for written in lacking]
    if query.word and find_field(workspace, query.word):
        doubts.append(f"This is the word {query.word!r}. For your field of that name, {how_to_name_a_field}.")
    return doubts

"""Labels: the lasting record of each sense that a tag refers to."""

from collections.abc import Collection, Iterable
from dataclasses import fields

from sqlalchemy import Connection, select

from lexdb.db.bulk import batched
from lexdb.db.portable import insert_new
from lexdb.db.tables.documents import labels
from lexdb.types import Sense

LabelKey = tuple[str, str, str]

_COLUMNS = {field.name: labels.c["sense_id" if field.name == "id" else field.name] for field in fields(Sense)}
_IDS_PER_QUERY = 5000


def label_key(sense: Sense) -> LabelKey:
    return sense.inventory, sense.version, sense.id


def label_ids(connection: Connection, senses: Iterable[Sense]) -> dict[LabelKey, int]:
    """The label of each sense, made if this is its first use."""
    wanted = {label_key(sense): sense for sense in senses}
    found = _find(connection, wanted)
    # Sorted, so that two workers that add the same labels cannot deadlock.
    if missing := sorted(wanted.keys() - found.keys()):
        rows = [
            {column.name: getattr(wanted[key], field) for field, column in _COLUMNS.items()}
            for key in missing
        ]
        connection.execute(insert_new(connection, labels), rows)
        found |= _find(connection, missing)
    return found


def read_labels(connection: Connection, ids: Iterable[int]) -> dict[int, Sense]:
    query = select(labels.c.id, *_COLUMNS.values())
    return {
        row[0]: Sense(*row[1:])
        for batch in batched(ids, _IDS_PER_QUERY)
        for row in connection.execute(query.where(labels.c.id.in_(batch)))
    }


def _find(connection: Connection, keys: Collection[LabelKey]) -> dict[LabelKey, int]:
    query = select(labels.c.inventory, labels.c.version, labels.c.sense_id, labels.c.id)
    return {
        (inventory, version, sense_id): label
        for batch in batched((key[2] for key in keys), _IDS_PER_QUERY)
        for inventory, version, sense_id, label in connection.execute(
            query.where(labels.c.sense_id.in_(batch))
        ).all()
    }

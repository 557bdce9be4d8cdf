"""Telling whether a collection has a document already.

A file is known by its bytes. A row is known by its cells, and by how many equal rows stand before it in its
table, so that equal answers all count. An equal row of another table counts too, unless the two tables share
most of their rows: then one is the other, saved again or grown.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from lexdb.db.bulk import batched
from lexdb.db.tables.documents import documents, origins
from lexdb.formats.documents.records import Rejected, Source
from lexdb.formats.documents.unpack import File


@dataclass(frozen=True)
class Candidate:
    source: Source
    file: str
    checksum: str
    # For a row, its own table and that table's earlier versions, by file name.
    versions: tuple[str, ...] = ()

    @property
    def own_checksums(self) -> list[str]:
        """Those that it has in each version, if an unrelated table had the plain one first."""
        return [_digest(f"{self.checksum} {file}".encode()) for file in self.versions]


def candidates(file: File, versions: tuple[str, ...] = ()) -> Iterator[Candidate | Rejected]:
    seen: Counter[bytes] = Counter()
    for found in file.documents():
        if isinstance(found, Rejected):
            yield found
            continue
        # The same row with another text column is another document.
        fields = json.dumps(sorted(found.metadata)).encode() if found.metadata else b""
        checksum = _digest(found.content + fields)
        if file.rows:
            seen[short := bytes.fromhex(checksum[:24])] += 1
            checksum = checksum if seen[short] == 1 else _digest(f"{checksum} {seen[short]}".encode())
        yield Candidate(found, file.name, checksum, versions)


def versions_of(connection: Connection, collection_id: int, table: File) -> tuple[str, ...]:
    """The table's own name, then the names under which the collection has it."""
    inside = (
        select(origins.c.file, func.count()).join(documents).where(documents.c.collection_id == collection_id)
    )
    shared: Counter[str] = Counter()
    size = 0
    for batch in batched((row.checksum for row in candidates(table) if isinstance(row, Candidate)), 1000):
        size += len(batch)
        shared.update(
            dict(
                connection.execute(
                    inside.where(documents.c.checksum.in_(batch)).group_by(origins.c.file)
                ).all()
            )
        )
    likely = [file for file, _ in shared.most_common(100) if file != table.name]
    sizes = connection.execute(inside.where(origins.c.file.in_(likely)).group_by(origins.c.file))
    return table.name, *(file for file, held in sizes if shared[file] > min(held, size) / 2)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

import re
from pathlib import Path

from lexdb.db.migrate import full_metadata


def test_the_architecture_page_describes_every_table_and_no_other():
    page = (Path(__file__).parents[2] / "docs/internals/architecture.md").read_text(encoding="utf-8")
    tables = full_metadata().tables
    rows = dict(re.findall(r"^\| `(\w+)` \|[^|]*\|([^|]*)\|$", page, re.MULTILINE))
    assert rows.keys() == tables.keys()
    for name, columns in rows.items():
        assert set(re.findall(r"`(\w+)`", columns)) <= {*tables, *tables[name].columns.keys()}, name

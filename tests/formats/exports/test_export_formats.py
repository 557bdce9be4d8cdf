import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.db.packing import pack_scores, unpack_scores
from lexdb.formats.exports import csv as csv_format
from lexdb.formats.exports import jsonl
from lexdb.types import Alternative, Sense, Tag

SENSE = Sense("test", "1", "dog%1", "dog%1", "dog", "n", "1-n", None, None, 'a "pet", furry', None)
TAG = Tag("a.txt", 0, 0, 9, "dog", SENSE, "m", "evidence", 0.5, (Alternative(SENSE, -1.5),), ((0, 3), (6, 9)))


def cells(tag, delimiter=","):
    text = "".join(csv_format.write([tag])).encode().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def test_csv_has_a_byte_order_mark_and_the_fields_of_a_tag():
    assert next(csv_format.write([])).startswith("\ufeff")
    header, row = cells(replace(TAG, text="café\n😀"))
    assert header == [*TAG.as_json(), "document_id", "original_sense_key", "author", "checked", "check_note"]
    record = dict(zip(header, row, strict=True))
    assert (record["text"], record["gloss"], record["ili"]) == ("café\n😀", SENSE.gloss, "")
    assert (record["parts"], record["alternatives"]) == ("[0,3] [6,9]", "dog%1=-1.5")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@given(text=st.text('=+-@ \t\r\n;,"a1', max_size=8))
def test_no_csv_cell_starts_a_formula(delimiter, text):
    for row in cells(replace(TAG, document=text, text=text), delimiter):
        assert not any(cell.lstrip(" ").startswith(("=", "+", "-", "@")) for cell in row)


@given(st.text() | st.text("\x85\u2028\x9b\x1b😀"))
def test_json_lines_keep_any_text_on_one_line(text):
    tag = replace(TAG, text=text)
    [line] = "".join(jsonl.write([tag])).splitlines()
    assert json.loads(line) == tag.as_json()


@given(st.integers(1, 2**31 - 1), st.floats(-1e6, 1e6))
def test_packed_scores_keep_three_decimals_exactly(label, score):
    pairs = [(label, round(score, 3))]
    assert unpack_scores(pack_scores(pairs)) == pairs

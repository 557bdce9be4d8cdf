"""Tables as survey tools, spreadsheets, pandas and web services write them."""

import datetime
import io
import json
import tracemalloc

import openpyxl
import pytest

from lexdb.formats.documents import limits
from lexdb.formats.documents.records import Upload
from lexdb.formats.documents.tables import read_rows
from lexdb.formats.documents.unpack import unpack
from tests.support.samples import open_document, workbook

A, B, C = "The nurse was kind", "We waited for two hours", "Parking was hard to find"


@pytest.mark.parametrize(
    "table",
    [
        f"{A}\n{B}\n{C}",
        f"Comments\n{A}\n{B}\n{C}",
        f"What did you think?\n{A}\n{B}\n{C}",
        f"Customer feedback\n{A}\nN/A\n{B}\n-\n{C}",
        f"1,{A}\n2,{B}\n3,{C}",
        f"Ann,{A}\nBo,{B}\nCy,{C}",
        f"2024-03-05;{A}\n2024-03-06;{B}\n2024-03-07;{C}",
        f"Name,Your last visit here\nAnn,{A}\nBo,{B}\nCy,{C}",
        f",0\n0,{A}\n1,{B}\n2,{C}",
        f"kind,said\nimage,{A}\ntext,{B}\ntext,{C}",
        f"image,{A}\ntext,{B}\nbody,{C}",
        f"Timestamp,Tell us about your visit.\n2024/03/05 9:01:02 AM GMT+1,{A}\n"
        f"3/6/2024 10:00:00,{B}\n3/7/2024 11:00:00,{C}",
        f"StartDate,Q1\nStart Date,How it went for you\n2024-03-05,{A}\n2024-03-06,{B}\n2024-03-07,{C}",
        f"V1,V8,Q1\nResponseID,StartDate,How was it?\n"
        f"R_1,2024-03-05,{A}\nR_2,2024-03-06,{B}\nR_3,2024-03-07,{C}",
        f"Respondent ID,How was it?\n,Open-Ended Response\n11,{A}\n12,{B}\n13,{C}",
        f"age,text\nunknown,{A}\n31,{B}\n40,{C}",
        f"id,text\n1,{A}\nid,text\n2,{B}\n3,#N/A\n4,<NA>\n5,\\N\n6,NaN\n7,\n8,{C}",
    ],
    ids=lambda table: table[:22],
)
def test_every_answer_is_read_and_nothing_else(texts, table):
    assert texts("a.csv", table) == [A, B, C]
    if ";" not in table:
        assert texts("a.xlsx", workbook(one=[line.split(",") for line in table.split("\n")])) == [A, B, C]


def test_short_answers_without_a_header_all_count(texts):
    answers = ["Excellent", "Too slow", "text", "None", "Excellent"]
    assert texts("a.csv", "\n".join(answers)) == answers


def test_a_short_first_answer_stays_and_a_title_goes(texts):
    assert texts("a.tsv", f"Good food\tpos\n{A}\tneg") == ["Good food", A]
    assert texts("a.csv", "Too dear, too slow\nGood staff, nice room") == [
        "Too dear, too slow",
        "Good staff, nice room",
    ]
    assert texts("a.csv", f"My survey\ntext\n{A}.\n{B}.") == [f"{A}.", f"{B}."]


def test_a_header_alone_is_no_answer(texts):
    assert texts("a.csv", "StartDate,ResponseId,Q1") == ["!The table has no rows."]


def test_a_questions_wording_names_its_column(texts):
    table = f"StartDate,Q1,Q2\nStart Date,What was good?,What was bad?\n2024-03-05,{A},{B}"
    assert texts("a.csv", table, "What was bad?") == texts("a.csv", table, "Q2") == [B]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("<p>Hot</p><p>soup &amp;amp; bread</p>", "Hot\n\nsoup & bread"),
        ("Hot&lt;br&gt;soup_x000D_now", "Hot\nsoup\nnow"),
        ("\x1b[32mHot\x1b[0m soup", "Hot soup"),
        ("[b]Hot[/b] soup", "Hot soup"),
        ("If a<b and c>d then <insert name> wins <3", "If a<b and c>d then <insert name> wins <3"),
        ("R&D <i>costs</i> < 5, AT&T&copy", "R&D costs < 5, AT&T©"),
    ],
)
def test_markup_in_a_cell_is_not_text(texts, cell, expected):
    assert texts("a.jsonl", json.dumps({"text": cell})) == [expected]


@pytest.mark.parametrize(
    "value",
    [
        {"meta": {"note": "Made for a test of the survey"}, "result": {"items": [{"body": A}, {"body": B}]}},
        {"hits": {"hits": [{"_id": 1, "_source": {"text": A}}, {"_id": 2, "_source": {"text": B}}]}},
        [{"id": 1, "turns": [{"who": "Ann", "said": A}]}, {"id": 2, "turns": [{"who": "Bo", "said": B}]}],
        [{"text": A, "tags": ["ward"], "replies": [{"text": B}]}],
        {"r1": {"answer": A}, "r2": {"answer": B}},
        {"id": {"0": 1, "1": 2}, "text": {"0": A, "1": B}},
        {"id": [1, 2], "text": [A, B]},
        {"columns": ["id", "text"], "index": [0, 1], "data": [[1, A], [2, B]]},
        {"title": "Survey", "answers": [A, B]},
        [A, B],
    ],
    ids=range(10),
)
def test_records_are_found_wherever_json_keeps_them(texts, value):
    assert texts("a.json", json.dumps(value, indent=1)) == [A, B]


def test_a_workbook_gives_each_visible_sheet_of_prose(sources):
    first = [["My survey"], [], ["id", "when", "answer"], [1, datetime.date(2024, 3, 5), A]]
    book = workbook(
        one=first, two=[["said"], [B]], hidden=[["text"], [C]], codes=[["n", "label"], [1, "Yes"]], empty=[]
    )
    assert [(source.name, source.metadata) for source in sources("a.xlsx", book)] == [
        ("a (one, row 1).xlsx", {"id": "1", "when": "2024-03-05"}),
        ("a (two, row 1).xlsx", {}),
    ]
    assert list(read_rows("a.xlsx", book)) == [{"id": "1", "when": "2024-03-05", "answer": A}]


def sheet(*rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    body = "".join(
        row.format(times, cell.format(text) if text else "<table:table-cell/>") for text, times in rows
    )
    return open_document(f'<table:table table:name="S">{body}</table:table>', kind="spreadsheet")


def test_open_document_repeats_rows(texts):
    assert texts("a.ods", sheet(("answer", 1), (A, 2), (B, 1), ("", 1_048_000))) == [A, A, B]


def test_a_small_workbook_that_spans_too_much_is_refused_unopened(texts):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD400000"] = "text", A
    book.save(file)
    assert "10,000,000 cells" in texts("a.xlsx", file.getvalue())[0]
    assert "500,000 rows" in texts("a.ods", sheet((A, 1_000_000)))[0]


@pytest.mark.parametrize(("name", "row"), [("a.csv", f"{A}\n"), ("a.jsonl", f'{{"text": "{A}"}}\n')])
def test_too_many_rows_are_refused_without_being_kept(sources, monkeypatch, name, row):
    monkeypatch.setattr(limits, "MAX_PARTS", 10_000)
    sources(name, row)
    content = row.encode() * 10_001
    tracemalloc.start()
    [rejected] = sources(name, content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "10,000 rows" in rejected.reason
    assert peak < 5 * len(content)


def test_each_table_of_a_batch_has_its_own_text_column():
    def columns(*wanted):
        files = {"d/a.csv": f"good,bad\n{A},{B}", "d/b.csv": f"good,bad\n{A},{B}", "c.csv": f"n,said\n1,{C}"}
        uploads = [Upload(name, io.BytesIO(text.encode())) for name, text in files.items()]
        return [getattr(found, "text_column", None) for found in unpack(uploads, wanted)]

    assert columns("good", "b.csv=bad") == ["good", "bad", "said"]
    assert columns("a.csv=bad", "c.csv=good") == ["bad", None, None]

"""True counts, changed files, scans in the workers, and metadata that comes with an upload."""

import io
import json

import pytest
from click.testing import CliRunner

from lexdb.cli import replace as replace_command
from lexdb.cli import submit as submit_command
from lexdb.db.tables.documents import scanned_pages
from lexdb.errors import ConflictError, InputError
from lexdb.formats.documents.pdf.lines import Line, Page
from lexdb.formats.documents.records import Upload
from lexdb.services.documents.collections import find_collection
from lexdb.services.documents.export import stored_tags
from lexdb.services.documents.reader import document_text
from lexdb.services.documents.stored import get_document, list_documents
from lexdb.services.ingest import recognise
from lexdb.services.ingest.changed import Replaced, replace_outdated
from lexdb.services.ingest.originals import original_file
from lexdb.services.ingest.submit import submit
from lexdb.services.jobs import queue
from lexdb.services.jobs.status import get_job
from lexdb.services.review.corrections import Place, correct
from lexdb.web.app import create_app
from lexdb.workers.work import drain, perform
from tests.support.rows import own_rows
from tests.support.samples import at, pdf, workbook

CAT = "cat%1:05:00::"


def file(name, content):
    return Upload(name, io.BytesIO(content.encode() if isinstance(content, str) else content))


def send(space, files, **options):
    return submit(space, [file(*each) for each in files.items()], method="first-sense", **options)


def tagged(space, files, **options):
    submission = send(space, files, **options)
    drain(space, "test")
    return submission


def stored(space):
    return {each.name: "".join(document_text(space, each.id)) for each in list_documents(space).items}


def answers(*texts):
    return "\n".join(["answer", *texts])


def test_equal_answers_all_count_and_the_same_table_adds_nothing(each_tiny_workspace):
    def added(name, *texts):
        return len(send(each_tiny_workspace, {name: answers(*texts)}).documents)

    first, second = ["Good", "Good", "Bad", "Good"], ["Good", "Slow", "Dear", "Cold"]
    assert added("one.csv", *first) == 4
    assert added("one.csv", *first) == added("copy.csv", *first) == 0
    assert added("one.csv", *first, "Good") == 1
    assert added("grown.csv", *"abcdefgh", *first) == 8
    assert added("two.csv", *second) == 4
    assert added("two.csv", *second) == added("two again.csv", *second) == 0


def test_a_changed_file_gets_its_own_name_and_replaces_the_old_with_its_corrections(each_tiny_workspace):
    space = each_tiny_workspace
    before = "The dog saw a car. A horse ran to the old river bank. The bird sat. A mouse ate."
    after = (
        "A mouse ate. It is new. The dog saw\na car. A horse ran to the old river bank quickly. The boat sat."
    )
    [old] = tagged(space, {"a.txt": before}, metadata={"year": 1900}).documents
    for word in ("dog", "horse", "bird", "mouse"):
        correct(space, [Place(old.id, before.index(word), before.index(word) + len(word))], CAT, "ann")

    submission = send(space, {"a.txt": after})
    [new] = submission.documents
    assert (new.name, new.renamed_from, submission.outdated) == ("a (2).txt", "a.txt", 1)
    assert "a (2).txt" in submission.notes[0]
    with pytest.raises(ConflictError, match="still tagging"):
        replace_outdated(space, submission.job.id)
    drain(space, "test")

    assert replace_outdated(space, submission.job.id) == Replaced(1, 0, 3, 1)
    assert stored(space) == {"a.txt": after}
    assert get_document(space, new.id).metadata == {"year": 1900}
    corrected = [tag for tag in stored_tags(space, [new.id]) if tag.basis == "corrected"]
    assert [(after[tag.start : tag.end], tag.sense.key) for tag in corrected] == [
        (word, CAT) for word in ("mouse", "dog", "horse")
    ]
    assert replace_outdated(space, submission.job.id) == Replaced(0, 0, 0, 0)


def test_a_changed_table_replaces_only_the_rows_that_changed(tiny_workspace):
    tagged(tiny_workspace, {"t.csv": answers("A dog", "A cat", "A bird", "A bus")})
    submission = tagged(tiny_workspace, {"t.csv": answers("A dog", "A car", "A bird")})
    assert (len(submission.documents), submission.outdated) == (1, 2)
    replace_outdated(tiny_workspace, submission.job.id)
    assert stored(tiny_workspace) == {
        "t (row 1).csv": "A dog",
        "t (row 2).csv": "A car",
        "t (row 3).csv": "A bird",
    }


def test_nothing_is_replaced_by_a_file_that_failed_or_came_with_it(tiny_workspace):
    twins = submit(tiny_workspace, [file("a.txt", "A dog."), file("a.txt", "A cat.")], method="first-sense")
    assert ([each.name for each in twins.documents], twins.outdated) == (["a.txt", "a (2).txt"], 0)
    submission = tagged(tiny_workspace, {"a.txt": " "})
    assert replace_outdated(tiny_workspace, submission.job.id) == Replaced(0, 1, 0, 0)
    assert get_document(tiny_workspace, twins.documents[0].id).state == "tagged"


def test_an_upload_that_gives_no_document_makes_no_collection(tiny_workspace):
    submission = send(tiny_workspace, {"a.txt": "", "b.tex": "Text"}, collection="new")
    assert (submission.job.state, find_collection(tiny_workspace, "new")) == ("failed", None)


def test_scanned_pages_are_steps_of_their_own_and_are_recorded(each_tiny_workspace, monkeypatch):
    space = each_tiny_workspace
    monkeypatch.setattr(
        recognise, "recognise", lambda _, n: Page([Line(f"A dog saw {n} cats.", 72, 200, 300, 9)], 800)
    )
    submission = send(space, {"a.pdf": pdf([None, at(72, 500, "A bird sat."), None])})
    perform(space, queue.claim(space, "a"))
    first, second = queue.claim(space, "a"), queue.claim(space, "b")
    assert (first.kind, second.kind) == ("recognise", "recognise")
    perform(space, second)
    assert 0 < get_job(space, submission.job.id).progress < 1
    perform(space, first)
    drain(space, "a")
    document = get_document(space, submission.documents[0].id)
    assert (document.state, document.recognised_pages, own_rows(space, scanned_pages)) == (
        "tagged",
        [1, 3],
        0,
    )
    assert stored(space) == {"a.pdf": "A dog saw 0 cats. A bird sat. A dog saw 2 cats."}


def test_a_column_names_the_documents(tiny_workspace):
    rows = [["who", "answer"], ["Ann", "A dog ran"], ["Ann", "A cat sat"], [None, "A bird sat"], ["Bo", "NA"]]
    submission = tagged(
        tiny_workspace, {"t.xlsx": workbook(one=rows)}, name_column="Who", metadata={"answer": 1}
    )
    assert stored(tiny_workspace) == {
        "Ann": "A dog ran",
        "Ann (2)": "A cat sat",
        "t (row 3).xlsx": "A bird sat",
    }
    assert [(each.name, each.is_fault) for each in submission.rejected] == [("t (row 4).xlsx", False)]
    assert original_file(tiny_workspace, submission.documents[0].id)[0] == "Ann.csv"


def test_the_api_takes_metadata_and_a_sheet(tiny_workspace):
    client = create_app(tiny_workspace).test_client()

    def upload(**form):
        files = [(io.BytesIO(b"A dog."), "d/One.txt"), (io.BytesIO(b"A cat."), "d/two.txt")]
        return client.post("/api/v1/documents", data={"file": files, "method": "first-sense", **form})

    for bad in ("[1]", '{"a": ', "1933"):
        assert upload(metadata=bad).status_code == 400
    assert len(upload(metadata=json.dumps({"year": 1900, "party": "Whig"})).json["documents"]) == 2
    sheet = "Speaker;File;year\nAnn;one;1933\nBo;three.txt;1934"
    assert upload(sheet=(io.BytesIO(sheet.encode()), "s.csv")).json["notes"] == [
        "s.csv has no row for d/two.txt.",
        "s.csv names files that gave no document in this upload: three.txt.",
        "The metadata of 1 of the collection's documents was updated.",
    ]
    assert [each.metadata for each in list_documents(tiny_workspace).items] == [
        {"year": 1900, "party": "Whig"},
        {"year": "1933", "party": "Whig", "Speaker": "Ann"},
    ]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("file,year\na.txt,1\nA.TXT,2", "Two rows"),
        ("file\na.txt", "one for each field"),
        ("a.txt,1\nb.txt,2", "first row"),
    ],
)
def test_a_bad_sheet_stores_nothing(tiny_workspace, sheet, cause):
    with pytest.raises(InputError, match=cause):
        send(tiny_workspace, {"a.txt": "A dog."}, sheet=file("s.csv", sheet))
    assert not list_documents(tiny_workspace).items


def test_the_commands_take_a_sheet_and_replace(tiny_workspace, tmp_path, monkeypatch):
    for module in (submit_command, replace_command):
        monkeypatch.setattr(module, "ready_workspace", lambda: tiny_workspace)
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "about.xlsx").write_bytes(workbook(one=[["year", "file name"], [1933, "a.txt"]]))
    arguments = [
        str(folder),
        "--metadata",
        str(folder / "about.xlsx"),
        "--field",
        "kind=talk",
        "--method",
        "first-sense",
    ]
    for text in ("A dog.", "A cat."):
        (folder / "a.txt").write_text(text)
        result = CliRunner().invoke(submit_command.command, arguments)
        assert result.exit_code == 0, result.output
        drain(tiny_workspace, "test")
    assert f"lexdb replace {result.stdout.strip()}" in result.stderr
    assert CliRunner().invoke(replace_command.command, [result.stdout.strip()]).exit_code == 0
    [document] = list_documents(tiny_workspace).items
    assert (document.name, document.metadata) == ("texts/a.txt", {"kind": "talk", "year": "1933"})
    assert stored(tiny_workspace) == {"texts/a.txt": "A cat."}

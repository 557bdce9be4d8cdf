"""From upload to stored tags and back, with the real tagger."""

import csv
import io
import json

import pytest
from sqlalchemy import delete

from lexdb.db.tables.documents import passages, runs, tags
from lexdb.db.tables.resources import resources
from lexdb.errors import ConflictError, InputError, NotFoundError
from lexdb.formats.documents import limits
from lexdb.formats.documents.records import Upload
from lexdb.services.documents.export import export_collection, export_document, stored_tags
from lexdb.services.documents.reader import document_text, read_page, read_page_at
from lexdb.services.documents.stored import delete_document, get_document, get_original, list_documents
from lexdb.services.ingest import submit as submitting
from lexdb.services.ingest.submit import submit
from lexdb.services.ingest.tag_jobs import cancel_job, retag_document, retry_job
from lexdb.services.jobs import queue
from lexdb.services.jobs.status import get_job, list_failures, list_jobs
from lexdb.services.tagging.tagger import get_tagger
from lexdb.workers.work import drain, perform
from tests.support.rows import own_rows
from tests.support.samples import SENTENCES, pdf, zipped

SHORT = "😀 She turned the light off.\r\n\r\nThe café by the river bank raised its “interest rates”.\n"
LONG = "".join(
    f"On day {day} the crane lifted a heavy log onto the bank of the river. " for day in range(520)
)


def upload(space, files, **options):
    encoded = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    return submit(space, [Upload(name, io.BytesIO(data)) for name, data in encoded.items()], **options)


def tagged(space, text, **options):
    [document] = upload(space, {"a.txt": text}, **options).documents
    drain(space, "test")
    return document.id


def test_stored_tags_equal_the_taggers_in_any_order_of_steps(each_fresh_workspace):
    space = each_fresh_workspace
    submission = upload(space, {"short.txt": SHORT, "long.txt": LONG})
    while (claim := queue.claim(space, "test")).kind == "extract":
        perform(space, claim)
    claims = [claim, *iter(lambda: queue.claim(space, "test"), None)]
    assert len(claims) > 1
    for claim in reversed(claims):
        perform(space, claim)
    drain(space, "test")

    assert get_job(space, submission.job.id).state == "done"
    for document, text in zip(submission.documents, (SHORT, LONG), strict=True):
        expected = list(get_tagger(space).tag(text, document=document.name))
        assert any(tag.alternatives for tag in expected)
        assert list(stored_tags(space, [document.id])) == expected
        assert get_document(space, document.id).tags == len(expected)
        assert "".join(document_text(space, document.id)) == text
        assert get_original(space, document.id) == text.encode()


def test_old_tags_stay_until_a_new_run_is_complete(each_fresh_workspace):
    space = each_fresh_workspace
    document = tagged(space, LONG, method="neural")
    before = read_page(space, document).tags
    job = retag_document(space, document, method="first-sense")
    for _ in range(2):
        perform(space, queue.claim(space, "test"))
    assert 0 < get_job(space, job.id).progress < 1
    assert read_page(space, document).tags == before

    cancel_job(space, job.id)
    assert get_document(space, document).state == "tagged"
    assert own_rows(space, tags) == get_document(space, document).tags

    retry_job(space, job.id)
    drain(space, "test")
    assert {tag.method for tag in stored_tags(space, [document])} == {"first-sense"}
    assert own_rows(space, runs) == 1
    with pytest.raises(ConflictError):
        retry_job(space, job.id)


def test_an_export_under_way_is_not_cut_short_by_a_new_run(each_fresh_workspace):
    space = each_fresh_workspace
    document = tagged(space, LONG, method="first-sense")
    expected = list(stored_tags(space, [document]))
    stream = stored_tags(space, [document])
    first = next(stream)
    retag_document(space, document, method="first-sense")
    drain(space, "test")
    assert [first, *stream] == expected


def test_later_requests_overrule_work_in_flight(each_fresh_workspace):
    space = each_fresh_workspace
    submission = upload(space, {"a.txt": SHORT, "b.txt": SHORT * 2})
    kept, deleted = (document.id for document in submission.documents)
    perform(space, queue.claim(space, "test"))
    in_flight = queue.claim(space, "test")
    delete_document(space, deleted)
    retag_document(space, kept, method="first-sense")
    drain(space, "test")
    perform(space, in_flight)

    assert not get_job(space, submission.job.id).active
    assert [(each.id, each.method) for each in list_documents(space).items] == [(kept, "first-sense")]
    assert (own_rows(space, runs), own_rows(space, passages)) == (1, 1)


def test_bad_files_get_a_reason_and_the_rest_go_on(each_fresh_workspace, monkeypatch):
    space = each_fresh_workspace
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 5000)
    files = {
        "empty": "",
        "blank": " \n",
        "binary": bytes(range(256)) * 4,
        "huge": LONG,
        "odd\0\x1b\udcff": SHORT,
        "twin": SHORT,
        "no words": "?!",
    }
    submission = upload(space, files)
    drain(space, "test")

    assert [file.name for file in submission.rejected] == ["empty", "huge", "twin"]
    assert get_document(space, submission.rejected[-1].duplicate_of).name == "odd\ufffd\ufffd\ufffd"
    job = get_job(space, submission.job.id)
    assert (job.state, job.total, job.done, job.failed) == ("done", 4, 2, 2)
    binary, blank = list_failures(space, job.id).items
    assert "no text" in blank.reason
    with pytest.raises(ConflictError, match="binary"):
        export_document(space, binary.document_id, "csv")
    assert export_collection(space, "default", "csv").untagged == 2


def test_a_single_upload_goes_before_a_bulk_job(fresh_workspace):
    upload(fresh_workspace, {f"{n}.txt": f"Dog {n}." for n in range(3)})
    long = upload(fresh_workspace, {"long.txt": LONG})
    short = upload(fresh_workspace, {"short.txt": SHORT})
    order = [queue.claim(fresh_workspace, "test").job_id for _ in range(2)]
    assert order == [short.job.id, long.job.id]


def test_content_is_unique_within_a_collection_unless_it_was_never_tagged(fresh_workspace):
    first = upload(fresh_workspace, {"a.txt": SHORT})
    cancel_job(fresh_workspace, first.job.id)
    again = upload(fresh_workspace, {"a.txt": SHORT, "b.txt": SHORT})
    assert again.documents == first.documents
    assert upload(fresh_workspace, {"c.txt": SHORT}).job.state == "done"
    assert upload(fresh_workspace, {"a.txt": SHORT}, collection="other").documents


def test_an_archive_of_mixed_files_is_tagged_and_its_originals_kept(each_fresh_workspace):
    space = each_fresh_workspace
    table = (
        "id;question;answer\n1;Was the bank open?;It was shut all day.\n2;Was the bank open?;I do not know."
    )
    members = {"a.pdf": pdf([SENTENCES]), "scan.pdf": pdf([None]), "t.csv": table}
    choices = {"method": "first-sense", "text_column": "question"}
    submission = upload(space, {"all.zip": zipped(members), "again.pdf": members["a.pdf"]}, **choices)
    drain(space, "test")

    book, scan, first, second = (get_document(space, each.id) for each in submission.documents)
    assert submission.rejected[0].duplicate_of == book.id
    assert (book.state, get_original(space, book.id)) == ("tagged", members["a.pdf"])
    assert "scanned" in scan.failure
    assert (second.name, second.metadata) == (
        "all.zip/t (row 2).csv",
        {"id": "2", "answer": "I do not know."},
    )
    assert "".join(document_text(space, first.id)) == "Was the bank open?"
    assert get_original(space, first.id).decode("utf-8-sig").startswith("id,question,answer\r\n1,Was")
    assert len(upload(space, {"t.csv": table}, **choices).rejected) == 2
    assert len(upload(space, {"t.csv": table}, method="first-sense", text_column="answer").documents) == 2


def test_others_can_write_while_a_large_upload_is_stored(each_fresh_workspace, monkeypatch):
    space = each_fresh_workspace
    monkeypatch.setattr(submitting, "BATCH_DOCUMENTS", 2)

    def files(between):
        for number in (0, 1, 2, 0, 3):
            yield Upload(f"{number}.txt", io.BytesIO(b"Dog %d." % number))
            between()

    submission = submit(space, files(lambda: drain(space, "test")), method="first-sense")
    assert (submission.job.state, submission.job.total, submission.job.done) == ("running", 4, 3)
    assert [file.duplicate_of for file in submission.rejected] == [submission.documents[0].id]

    def cancel():
        if (job := list_jobs(space).items[0]).id > submission.job.id and job.active:
            cancel_job(space, job.id)

    with pytest.raises(ConflictError, match="cancelled"):
        submit(space, files(cancel), collection="other", method="first-sense")
    assert len(list_documents(space, collection="other").items) == 2


def test_a_refused_request_stores_nothing(fresh_workspace):
    for options in ({"method": "none-such"}, {"collection": "a\0b"}):
        with pytest.raises(InputError):
            upload(fresh_workspace, {"a.txt": SHORT}, **options)
    with pytest.raises(InputError):
        upload(fresh_workspace, {})
    with pytest.raises(NotFoundError):
        export_collection(fresh_workspace, "default", "jsonl")


def test_pages_are_found_by_number_and_offset(fresh_workspace):
    document = tagged(fresh_workspace, LONG, method="first-sense")
    page = read_page(fresh_workspace, document, 3)
    [tagged_anew] = get_tagger(fresh_workspace, "first-sense").read_passages(
        [page.passage], documents=["a.txt"]
    )
    assert page.tags == tagged_anew.tags
    assert read_page_at(fresh_workspace, document, page.passage.start) == page
    assert read_page_at(fresh_workspace, document, page.passage.end).number == 4
    with pytest.raises(NotFoundError):
        read_page(fresh_workspace, document, page.document.passages)
    with pytest.raises(NotFoundError):
        read_page_at(fresh_workspace, document, len(LONG))


def test_exports_need_no_wordnet(fresh_workspace):
    document = tagged(fresh_workspace, SHORT)
    stored = {"document_id": document, "metadata": {}} | dict.fromkeys(
        ("original_sense_key", "author", "checked")
    )
    expected = [tag.as_json() | stored for tag in get_tagger(fresh_workspace).tag(SHORT, document="a.txt")]
    with fresh_workspace.database.write() as connection:
        connection.execute(delete(resources).where(resources.c.kind == "wordnet"))

    lines = "".join(export_document(fresh_workspace, document, "jsonl").pieces).splitlines()
    assert [json.loads(line) for line in lines] == expected
    table = csv.DictReader(io.StringIO("".join(export_collection(fresh_workspace, "default", "csv").pieces)))
    assert [row["gloss"] for row in table] == [record["gloss"] for record in expected]

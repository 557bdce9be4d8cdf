"""The upload form in Chromium."""

import pytest
from playwright.sync_api import expect

from lexdb.services.documents.reader import document_text
from lexdb.services.documents.stored import list_documents
from lexdb.services.jobs.status import list_jobs
from lexdb.web.app import create_app
from lexdb.workers.work import drain
from tests.support.processes import served_here
from tests.support.samples import workbook


@pytest.fixture
def site_url(tiny_workspace):
    with served_here(create_app(tiny_workspace)) as url:
        yield url


def test_a_folder_is_uploaded_with_a_text_column_and_options(page, site_url, tiny_workspace, tmp_path):
    folder = tmp_path / "survey"
    (folder / "day 1").mkdir(parents=True)
    (folder / "day 1" / "a.csv").write_text("question,answer\nWas the bank open?,It was shut all day.")
    (folder / ".DS_Store").write_text("x")
    page.goto(f"{site_url}/documents")
    form = page.locator("form.upload")
    expect(form.get_by_label("Text column")).to_be_hidden()
    with page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(folder)
    form.get_by_role("combobox", name="Text column").select_option(label="answer")
    form.locator("select[name=method]").select_option("corpus-lesk")
    form.get_by_role("spinbutton", name="Window").fill("7")
    form.get_by_role("button", name="Upload and tag").click()
    page.wait_for_url("**/documents/*")

    [job] = list_jobs(tiny_workspace).items
    assert (job.title, job.parameters["options"]["window"]) == ("survey/day 1/a (row 1).csv", 7)


def test_columns_are_picked_from_a_preview_and_a_changed_file_replaces_the_old(
    page, site_url, tiny_workspace
):
    def choose(files):
        page.goto(f"{site_url}/documents")
        parts = [
            {"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()
        ]
        page.locator("#upload-files").set_input_files(parts)
        form.locator("select[name=method]").select_option("first-sense")

    def texts():
        drain(tiny_workspace, "test")
        found = list_documents(tiny_workspace, collection="default").items
        return {
            each.name: ("".join(document_text(tiny_workspace, each.id)), each.metadata.get("year"))
            for each in found
        }

    form = page.locator("form.upload")
    rows = [["who", "good", "bad"], ["Ann", "The nurse was kind.", "<b>We waited for hours.</b>"]]
    choose(
        {"a.xlsx": workbook(one=rows), "b.csv": "\n".join(map(",".join, rows)).encode(), "c.txt": b"A dog."}
    )
    book, table = (form.get_by_role("group", name=name, exact=True) for name in ("a.xlsx", "b.csv"))
    book.get_by_label("Text column").select_option(label="good")
    book.get_by_label("Name documents by").select_option(label="who")
    table.get_by_text("<b>We waited").click()
    expect(form.locator("select[name=lang]")).to_be_visible()
    form.get_by_text("Metadata", exact=True).click()
    form.get_by_label("For all these files").fill("1933")
    form.get_by_role("button", name="Upload and tag").click()
    expect(form.get_by_role("alert")).to_contain_text("names no field")
    form.get_by_label("For all these files").fill("year: 1933")
    form.get_by_role("button", name="Upload and tag").dblclick()
    page.wait_for_url("**/jobs/*")
    expected = {"Ann": ("The nurse was kind.", "1933"), "b (row 1).csv": ("We waited for hours.", "1933")}
    assert texts() == {**expected, "c.txt": ("A dog.", "1933")}

    choose({"c.txt": b"A cat."})
    form.get_by_role("button", name="Upload and tag").click()
    expect(page.get_by_text("the new document is c (2).txt")).to_be_visible()
    drain(tiny_workspace, "test")
    page.once("dialog", lambda dialog: dialog.accept())
    expect(page.get_by_role("button", name="Replace the earlier versions")).to_be_visible()
    page.get_by_role("button", name="Replace the earlier versions").click()
    expect(page.get_by_text("Earlier documents replaced: 1.")).to_be_visible()
    assert texts() == {**expected, "c.txt": ("A cat.", "1933")}

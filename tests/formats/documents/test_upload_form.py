"""The upload form in Chromium."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from lexdb.services.jobs.status import list_jobs
from lexdb.web.app import create_app


@pytest.fixture
def site_url(fresh_workspace):
    server = make_server("127.0.0.1", 0, create_app(fresh_workspace), threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


def test_a_folder_is_uploaded_with_a_text_column_and_options(page, site_url, fresh_workspace, tmp_path):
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
    form.get_by_label("Text column").fill("answer")
    form.locator("select[name=method]").select_option("corpus-lesk")
    form.get_by_role("spinbutton", name="Window").fill("7")
    form.get_by_role("button", name="Upload and tag").click()
    page.wait_for_url("**/documents/*")

    [job] = list_jobs(fresh_workspace).items
    assert (job.title, job.parameters["options"]["window"]) == ("survey/day 1/a (row 1).csv", 7)

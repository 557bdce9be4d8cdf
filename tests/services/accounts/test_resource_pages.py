import io

from lexdb.services.install import offers
from lexdb.services.jobs.status import get_job, list_jobs
from lexdb.services.resources.catalogue import list_resources
from lexdb.workers.work import drain

TEXT = b"The bank of the river was steep. The bank lent him money."


def upload(client, **form):
    return client.post("/admin/resources/upload", data={"kind": "text", **form})


def test_an_upload_is_loaded_listed_and_removed_by_jobs(app, empty_workspace):
    client = app.test_client()
    assert upload(client, file=(io.BytesIO(TEXT), "letters.txt")).location == "/jobs/1"
    drain(empty_workspace, "test")
    [resource] = list_resources(empty_workspace)
    page = client.get("/admin/resources").text
    assert resource.name == "letters"
    assert resource.selector in page
    assert resource.licence in page

    assert client.post(f"/admin/resources/remove?resource={resource.selector}").location == "/jobs/2"
    drain(empty_workspace, "test")
    assert not list_resources(empty_workspace)


def test_a_request_cannot_name_a_file_on_the_server(app, empty_workspace, tmp_path):
    client, path = app.test_client(), tmp_path / "private.txt"
    path.write_bytes(TEXT)
    for route in ("upload", "download", "language"):
        form = dict.fromkeys(("path", "file", "links", "resource", "lang"), str(path))
        assert client.post(f"/admin/resources/{route}", data={"kind": "text", **form}).status_code == 400
    assert not list_jobs(empty_workspace).items

    upload(client, file=(io.BytesIO(b""), str(path)))
    drain(empty_workspace, "test")
    assert get_job(empty_workspace, 1).state == "failed"
    assert path.read_bytes() == TEXT


def test_a_public_resource_is_queued_by_name(app, empty_workspace):
    client = app.test_client()
    client.post("/admin/resources/download", data={"resource": "wordnet-3.1"})
    client.post("/admin/resources/language", data={"lang": " FR "})
    asked = [
        [job.parameters[key] for key in ("kind", "name", "lang")] for job in list_jobs(empty_workspace).items
    ]
    assert asked == [["omw", None, "fra"], ["wordnet", "3.1", None]]


def test_a_large_upload_is_refused(app, monkeypatch):
    monkeypatch.setattr(offers, "MAX_UPLOAD_BYTES", len(TEXT) - 1)
    assert upload(app.test_client(), file=(io.BytesIO(TEXT), "letters.txt")).status_code == 413

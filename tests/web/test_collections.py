"""Collections as a whole, and what pages and commands say of jobs."""

from urllib.parse import quote

from click.testing import CliRunner
from sqlalchemy import func, select

from lexdb.cli import main
from lexdb.db.tables.documents import originals, passages, runs, tags
from lexdb.db.tables.jobs import work
from lexdb.services.documents import stored
from lexdb.services.jobs import queue
from lexdb.services.jobs.presence import report_alive
from lexdb.workers.work import perform
from lexdb.wsd.registry import DEFAULT_METHOD

NAME = "Letters <1900>/drafts"
API = f"/api/v1/collections/{quote(NAME, safe='')}"
FILES = {"one.txt": b"The river bank was steep.", "two.txt": b"She paid the bill."}


def rows(site, *tables):
    with site.workspace.database.read() as connection:
        return [connection.scalar(select(func.count()).select_from(table)) for table in tables]


def test_a_collection_is_described_retagged_exported_and_deleted(site, monkeypatch):
    monkeypatch.setattr(stored, "_DOCUMENTS_PER_DELETION", 1)
    client = site.client
    site.tagged("Another collection stays.")
    others = rows(site, originals, passages, runs, tags, work)
    site.upload(FILES, collection=NAME, method="first-sense")
    site.work()
    about = client.get(API).json
    assert (about["documents"], about["states"], about["methods"]) == (2, {"tagged": 2}, {"first-sense": 2})
    assert about["tags"] == len(client.get(f"{API}/export").text.splitlines()) > 0
    for url in ("/collections", f"/documents?collection={quote(NAME)}"):
        assert "Letters &lt;1900&gt;/drafts" in client.get(url).text

    assert client.post(f"{API}/retag", json={"method": "none such"}).status_code == 400
    assert client.post(f"{API}/retag", json={}).json["job"]["total"] == 2
    assert client.get(API).json["tags"] == about["tags"]
    site.work()
    assert client.get(API).json["methods"] == {DEFAULT_METHOD: 2}

    job = client.post(f"/collections/retag?name={quote(NAME)}", data={"method": "first-sense"}).location
    for _ in ("extract", "tag"):
        in_flight = queue.claim(site.workspace, "a")
        if in_flight.kind == "tag":
            assert client.delete(API).status_code == 204
        perform(site.workspace, in_flight)
    assert rows(site, originals, passages, runs, tags, work) == others
    assert client.get(API).status_code == 404
    assert "It was deleted before it was tagged." in client.get(job).text
    assert client.post(f"{job}/retry").status_code == 409


def test_pages_and_commands_show_the_pace_the_workers_and_the_collections(site):
    def run(*arguments, **options):
        home = {"LEXDB_HOME": str(site.workspace.settings.home)}
        return CliRunner().invoke(main, arguments, env=home, **options)

    site.upload({"long.txt": b"The miller sold the mill. " * 1000}, method="first-sense")
    assert "No worker is running" in site.client.get("/jobs").text
    assert "No worker is running" in run("jobs").output
    for _ in ("extract", "the first tags"):
        perform(site.workspace, queue.claim(site.workspace, "ada"))
    queue.claim(site.workspace, "ada")
    report_alive(site.workspace, "ada")
    for shown in (site.client.get("/jobs").text, site.client.get("/jobs/1").text, run("jobs").output):
        assert "words a second, about " in shown
    assert "Worker ada: on job 1" in run("jobs").output
    assert [each["job_id"] for each in site.client.get("/api/v1/workers").json["workers"]] == [1]

    assert run("collections").stdout.splitlines()[1].split()[:3] == ["default", "eng", "1"]
    assert run("collections", "retag", "default", "--method", "first-sense").stdout == "2\n"
    assert run("collections", "delete", "default", input="n\n").exit_code == 1
    assert site.client.get("/api/v1/collections/default").status_code == 200
    assert run("collections", "delete", "default", "--yes").exit_code == 0
    assert "There are no collections" in run("collections").output

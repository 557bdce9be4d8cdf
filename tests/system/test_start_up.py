import select
import socket
from contextlib import closing, suppress
from dataclasses import replace

import psutil
import requests
from sqlalchemy import delete

from lexdb.db.tables.resources import resources
from lexdb.services.install.setup import setup_status
from lexdb.services.resources.catalogue import list_resources, missing_parts
from lexdb.services.workspace import Workspace
from tests.support.run import settings_for
from tests.support.system import wait_for

SENTENCE = "She paid the money into the bank."


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def assert_ctrl_c_stops_everything(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    assert server.interrupt() == 0
    wait_for(lambda: not any(map(is_alive, children)), "the workers to end", timeout=20)
    assert "Traceback" not in server.output


def assert_a_worker_tags_an_upload(server):
    reply = requests.post(f"{server.url}/api/v1/documents", files={"file": ("a.txt", SENTENCE)}, timeout=60)
    job = f"{server.url}/api/v1/jobs/{reply.json()['job']['id']}"
    wait_for(lambda: requests.get(job, timeout=60).json()["done"] == 1, "the job")


def test_the_first_start_shows_its_progress_and_stops_on_ctrl_c(start_server, loaded_settings, tmp_path):
    server = start_server(settings_for(tmp_path / "new" / "home"))
    with closing(Workspace(server.settings)) as workspace:
        wait_for(lambda: server.health() == 503, "the server to listen")
        wait_for(lambda: "WordNet" in setup_status(workspace).task, "WordNet to start loading")
        home_page = requests.get(server.url, timeout=60)
        assert home_page.status_code == 200
        assert "<progress" in home_page.text
        wait_for(lambda: "WordNet" in server.output, "progress in the terminal")

        assert_ctrl_c_stops_everything(server)
        assert setup_status(workspace).state == "waiting"


def test_a_start_after_an_unfinished_one_loads_only_what_is_missing(start_server, fresh_workspace):
    with fresh_workspace.database.write() as connection:
        connection.execute(delete(resources).where(resources.c.name == "roget"))
    kept = list_resources(fresh_workspace)
    assert missing_parts(fresh_workspace) == ["roget"]

    server = start_server(fresh_workspace.settings, "--workers", "1")
    server.wait_until_ready()

    *old, new = list_resources(fresh_workspace)
    assert (old, new.name) == (kept, "roget")
    assert_a_worker_tags_an_upload(server)


def test_a_later_start_needs_no_cache_or_network(start_server, fresh_workspace, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        server = start_server(replace(fresh_workspace.settings, cache=tmp_path / "cache", nltk_data=()))
        server.wait_until_ready()
        assert_a_worker_tags_an_upload(server)
        assert_ctrl_c_stops_everything(server)
        called, _, _ = select.select([proxy], [], [], 0)
    assert not called
    assert not (tmp_path / "cache").exists()

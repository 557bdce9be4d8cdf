"""Fetching from a server that cuts its replies short, or fails."""

import hashlib
import random
from contextlib import closing
from dataclasses import replace
from functools import partial

import huggingface_hub
import pytest

from lexdb.errors import NotReadyError
from lexdb.services.resources.catalogue import list_resources
from lexdb.services.resources.sources.hugging_face import model_file
from lexdb.services.workspace import Workspace
from lexdb.types import no_progress
from lexdb.wsd.method import Pretrained
from tests.services.install.test_routes import publish_package, zipped
from tests.web.conftest import Site

COMMIT = "c" * 40


@pytest.fixture
def site(tiny_workspace, remote, tmp_path):
    noise = random.Random(0).randbytes(200_000)
    files = {"gutenberg/river.txt": "The bank of the river was steep.", "gutenberg/noise.bin": noise}
    publish_package(remote, "gutenberg", zipped(files))
    with closing(Workspace(replace(tiny_workspace.settings, cache=tmp_path, nltk_data=()))) as workspace:
        yield Site(workspace)


def download_and_load(site):
    """The page of the job, once it has ended."""
    job = site.client.post("/admin/resources/download", data={"resource": "text-gutenberg"}).location
    site.work()
    return site.client.get(job).text


def test_download_and_load_gets_past_cuts(site, remote):
    remote.drops_after = 1 << 16
    download_and_load(site)
    assert [each.name for each in list_resources(site.workspace, "text")] == ["gutenberg"]
    assert [start >> 16 for path, start in remote.requests if path.endswith(".zip")] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("fault", "cause"), [("cut", "connection to"), ("gone", "answered 404"), ("damaged", "wrong checksum")]
)
def test_a_failed_download_says_why_changes_nothing_and_can_be_repeated(site, remote, fault, cause):
    before, whole = list_resources(site.workspace), dict(remote.files)
    if fault == "cut":
        remote.drops_after, remote.honours_ranges = 1 << 16, False
    else:
        remote.files["/gutenberg.zip"] = None if fault == "gone" else whole["/gutenberg.zip"][::-1]
    assert cause in download_and_load(site)
    assert list_resources(site.workspace) == before

    remote.files, remote.drops_after, remote.honours_ranges = whole, None, True
    download_and_load(site)
    assert [each.name for each in list_resources(site.workspace, "text")] == ["gutenberg"]


def test_a_cut_model_is_named_and_a_whole_one_lands_in_the_cache(bare_settings, remote, monkeypatch):
    here = partial(huggingface_hub.hf_hub_download, endpoint=remote.url, token=False)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", here)
    monkeypatch.setattr("time.sleep", lambda _: None)
    remote.files[f"/own/model/resolve/{COMMIT}/model.safetensors"] = b"weights" * 1000
    checksums = {"model.safetensors": hashlib.sha256(b"weights" * 1000).hexdigest()}
    model = Pretrained("own/model", COMMIT, checksums, "LEXDB_LARGE_MODEL")
    remote.headers = {"ETag": '"abc"', "X-Repo-Commit": COMMIT}
    remote.drops_after = 0
    with pytest.raises(NotReadyError, match="Cannot fetch own/model from Hugging Face"):
        model_file(bare_settings, model, "model.safetensors", no_progress)

    remote.drops_after = None
    path = model_file(bare_settings, model, "model.safetensors", no_progress)
    assert (path.read_bytes(), path.is_relative_to(bare_settings.cache)) == (b"weights" * 1000, True)

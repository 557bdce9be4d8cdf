import hashlib
import random

import pytest

from lexdb.services.resources.sources.download import Digest, SourceError, download
from lexdb.types import no_progress

DATA = random.Random(0).randbytes(5 << 16)
DIGEST = Digest("sha256", hashlib.sha256(DATA).hexdigest())


@pytest.fixture
def fetch(remote, tmp_path):
    remote.files["/file"] = DATA

    def fetch(progress=no_progress):
        download(f"{remote.url}/file", DIGEST, tmp_path / "file", "Downloading", progress)
        return (tmp_path / "file").read_bytes()

    return fetch


def test_an_interrupted_download_goes_on_from_where_it_stopped(remote, fetch):
    def interrupt(task, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(interrupt)
    seen = []
    assert fetch(lambda task, done, total: seen.append((done, total))) == DATA
    assert [start for _, start in remote.requests] == [0, 1 << 16]
    assert seen[-1] == (len(DATA), len(DATA))


def test_a_connection_that_keeps_dropping_still_gets_there(remote, fetch):
    remote.drops_after = 1 << 16
    assert fetch() == DATA
    assert len(remote.requests) == 5


def test_a_server_that_never_gets_further_is_given_up_on(remote, fetch):
    remote.drops_after, remote.honours_ranges = 1 << 16, False
    with pytest.raises(SourceError, match="connection"):
        fetch()


def test_a_server_that_ignores_ranges_starts_again(remote, fetch, tmp_path):
    remote.honours_ranges = False
    (tmp_path / "file").write_bytes(DATA[:100])
    assert fetch() == DATA
    assert len(remote.requests) == 1


@pytest.mark.parametrize("leftover", [b"other bytes", DATA + b"more"], ids=["short", "long"])
def test_the_remains_of_another_file_are_discarded(fetch, tmp_path, leftover):
    (tmp_path / "file").write_bytes(leftover)
    assert fetch() == DATA


def test_a_wrong_checksum_is_refused(remote, fetch, tmp_path):
    remote.files["/file"] = DATA[::-1]
    with pytest.raises(SourceError, match="wrong checksum"):
        fetch()
    assert not (tmp_path / "file").exists()

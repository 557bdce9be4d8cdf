import io

import pytest

from lexdb.web.app import create_app
from lexdb.workers.work import drain


@pytest.fixture(scope="module")
def client(workspace):
    """On the shared workspace: for requests that store nothing."""
    return create_app(workspace).test_client()


@pytest.fixture
def site(fresh_workspace):
    return Site(fresh_workspace)


class Site:
    """A client on a private workspace, whose jobs run when asked."""

    def __init__(self, workspace):
        self.workspace = workspace
        self.client = create_app(workspace).test_client()

    def upload(self, files, url="/api/v1/documents", **form):
        parts = [(io.BytesIO(content), name) for name, content in files.items()]
        return self.client.post(url, data={"file": parts, **form})

    def work(self):
        drain(self.workspace, "test")

    def tagged(self, text, name="notes.txt"):
        [document] = self.upload({name: text.encode()}, method="first-sense").json["documents"]
        self.work()
        return document["id"]

import json

import pytest

from tests.web.conftest import Site


class Editor(Site):
    """Corrects by naming words, not offsets."""

    def add(self, text, collection="default", method="first-sense", **form):
        reply = self.upload({"notes.txt": text.encode()}, collection=collection, method=method, **form)
        self.work()
        return f"/api/v1/documents/{reply.json['documents'][0]['id']}"

    def span(self, document, words):
        start = self.client.get(f"{document}/text").text.index(words)
        return {"start": start, "end": start + len(words)}

    def put(self, document, words, sense_key, **more):
        body = {**self.span(document, words), "sense_key": sense_key, **more}
        return self.client.put(f"{document}/corrections", json=body)

    def undo(self, document, words, **more):
        return self.client.delete(f"{document}/corrections", query_string=self.span(document, words) | more)

    def tags(self, document):
        return [json.loads(line) for line in self.client.get(f"{document}/export").text.splitlines()]

    def tag(self, document, words):
        return next((tag for tag in self.tags(document) if tag["text"] == words), None)

    def retag(self, document, method="first-sense", *, work=True):
        assert self.client.post(f"{document}/retag", json={"method": method}).status_code == 202
        if work:
            self.work()

    def hits(self, **query):
        return self.client.get("/api/v1/search", query_string={"collection": "default", **query}).json[
            "total"
        ]


@pytest.fixture
def editor(fresh_workspace):
    return Editor(fresh_workspace)


@pytest.fixture
def each_editor(each_fresh_workspace):
    return Editor(each_fresh_workspace)

"""A small collection to draw samples from, and people to annotate them."""

import json

from lexdb.services.accounts.api_tokens import create_token
from lexdb.services.accounts.users import add_account
from tests.support.accounts import PASSWORD
from tests.web.conftest import Site

SAMPLES = "/api/v1/samples"
SHORE, FIRM, DEPOSIT = "bank%1:17:01::", "bank%1:14:00::", "bank%2:40:00::"
TEXTS = {
    "money.txt": "🦓 The bank gave her a loan. She paid money into the bank. The new bank lent money.",
    "river.txt": "They sat on the bank of the river. The steep bank was old. A dog chased a cat quickly.",
}
ROLES = {"root": "admin", "lead": "editor", "ana": "reader", "ben": "editor"}


class Project(Site):
    """`first-sense` tags each of its five banks as a river's."""

    def __init__(self, workspace):
        super().__init__(workspace)
        for name, text in TEXTS.items():
            topic = json.dumps({"Topic": name.removesuffix(".txt")})
            self.upload({name: text.encode()}, collection="books", method="first-sense", metadata=topic)
        self.work()

    def add_people(self):
        """A client for each of `ROLES`. The project's own becomes the lead's."""
        self.people = {}
        for name, role in ROLES.items():
            add_account(self.workspace, name, PASSWORD, role)
            self.people[name] = self.client_of(name)
        self.client = self.people["lead"]
        return self

    def client_of(self, name):
        client = self.client.application.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {create_token(self.workspace, name, 'test')}"
        return client

    def draw(self, **body):
        reply = self.client.post(SAMPLES, json={"collection": "books", "seed": 1, **body})
        assert reply.status_code == 201, reply.json
        return reply.json

    def banks(self, **body):
        """A sample's address, and the numbers of its five banks in reading order."""
        drawn = self.draw(lemma="bank", **body)
        items = sorted(drawn["items"], key=lambda item: (item["document_id"], item["start"]))
        return f"{SAMPLES}/{drawn['id']}", [item["number"] for item in items]

    def answer(self, name, sample, number, *sense_keys, **more):
        return self.people[name].put(f"{sample}/answers/{number}", json={"sense_keys": sense_keys, **more})

    def correct(self, item, sense_key):
        body = {"start": item["start"], "end": item["end"], "sense_key": sense_key}
        reply = self.client.put(f"/api/v1/documents/{item['document_id']}/corrections", json=body)
        assert reply.status_code == 200, reply.json

    def exported(self, query=""):
        lines = self.client.get(f"/api/v1/collections/books/export?{query}").text.splitlines()
        return [json.loads(line) for line in lines]

    def retag(self, method="first-sense"):
        assert self.client.post("/api/v1/collections/books/retag", json={"method": method}).status_code == 202
        self.work()

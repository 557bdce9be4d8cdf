"""Records `0001.lexdb.gz`, a backup made by the first release, and `0001.json`, what its API then answered.

The recording stands for what users hold, so it is never made again. It was made from a checkout of e7cc3d1:

    PYTHONPATH=CHECKOUT python tests/db/released/record_0001.py
"""

# isort: skip_file
import gzip
import importlib
import io
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from lexdb.db.migrate import upgrade
from lexdb.services import queue
from lexdb.services.accounts import add_account
from lexdb.services.api_tokens import create_token
from lexdb.services.backup import back_up
from lexdb.services.load.defaults import build_indexes
from lexdb.services.load.jobs import start_removal
from lexdb.services.load.offers import Upload, start_upload
from lexdb.services.load.parallel import load_comtrans, load_parallel
from lexdb.services.load.roget import load_roget
from lexdb.services.load.tagged import load_semcor
from lexdb.services.load.text import load_text
from lexdb.services.load.wordnet import store_wordnet
from lexdb.services.work import drain, perform
from lexdb.services.workspace import Workspace
from lexdb.settings import Settings
from lexdb.types import no_progress
from lexdb.web.app import create_app

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1] / "support"))
sys.modules["lexdb.formats.wordnets.records"] = importlib.import_module("lexdb.formats.wordnet_records")
samples, tiny_sources, toy_corpora = map(importlib.import_module, ("samples", "tiny_sources", "toy_corpora"))

PASSWORD = "a río of long words"
NOTES = "She paid the money into the bank. The café 🚗 sold ice cream.\n\nHe gave it up and bought a mouse."
FILES = {
    "notes.txt": NOTES.encode(),
    "old.txt": "The dog sat in the café.".encode("utf-16"),
    "letter.docx": samples.word_file(["The farmer sold a horse.", "He bought a truck."]),
    "report.pdf": samples.pdf([["The crane lifted a boat from the river."]]),
    "page.html": b"<html><body><h1>A new bus</h1><p>The driver saw a cat &amp; a dog.</p></body></html>",
    "book.epub": samples.epub(["The children ran to the river.", "They saw a huge bird."]),
}
TABLE = 'year,Desk,text\n1961,Law,The court opened.\n1975,"Roads, rivers",A bus chased a car to the bank.\n'


def load_resources(workspace, folder):
    upgrade(workspace.database)
    store_wordnet(workspace, tiny_sources.wordnet())
    tiny_sources.write_sources(folder)
    load_roget(workspace, folder / "roget.txt", no_progress)
    load_semcor(workspace, folder / "semcor", no_progress)
    for languages in tiny_sources.PAIRS:
        load_comtrans(workspace, folder, languages, no_progress)
    load_parallel(workspace, folder / "alignment-en-fr.txt", None, "spare", "en-fr", no_progress)
    stories = "\n\n".join(" ".join(words) + "." for _, words in toy_corpora.bank_sentences(40))
    (folder / "stories.txt").write_text(stories, encoding="utf-8")
    load_text(workspace, folder / "stories.txt", "stories", "eng", no_progress)
    build_indexes(workspace, no_progress)


class Api:
    def __init__(self, workspace, token):
        self._client, self._headers = (
            create_app(workspace).test_client(),
            {"Authorization": f"Bearer {token}"},
        )

    def __call__(self, method, path, **options):
        reply = self._client.open(f"/api/v1{path}", method=method, headers=self._headers, **options)
        assert reply.status_code < 300, (path, reply.text)
        return reply

    def upload(self, collection, files, method="first-sense"):
        parts = [(io.BytesIO(content), name) for name, content in files.items()]
        return self("POST", "/documents", data={"file": parts, "collection": collection, "method": method})

    def correct(self, words, sense_key):
        self("PUT", "/documents/3/corrections", json={**span(words), "sense_key": sense_key})


def span(words):
    return {"start": NOTES.index(words), "end": NOTES.index(words) + len(words)}


def do_finished_work(workspace, api):
    api.upload("letters", FILES)
    api.upload("news", {"news.csv": TABLE.encode()}, "neural")
    api.upload("letters", {"gone.txt": b"The old boat."})
    api(
        "POST",
        "/evaluations",
        data={"corpus": "semcor", "method": "first-sense", "folds": 2},
        content_type="multipart/form-data",
    )
    api("POST", "/parallel/comtrans-en-fr/tag", json={"method": "first-sense"})
    drain(workspace, "recorder")
    api("DELETE", "/documents/11")
    added = {"lemma": "mouse", "gloss": "a toy for a cat", "hypernym": "artifact.n.01"}
    api.correct("mouse", "mouse%1:06:00::")
    api.correct("mouse", api("POST", "/added-senses", json=added).json["sense_key"])
    api.correct("bank", "bank%1:14:00::")
    api.correct("money", None)
    api.correct("sold", "buy%2:40:00::")
    api("DELETE", "/documents/3/corrections", query_string=span("sold"))


def leave_work_unfinished(workspace, api, folder):
    api.upload("waiting", {"claimed.txt": b"The cat ate."})
    perform(workspace, queue.claim(workspace, "recorder"))
    assert queue.claim(workspace, "lost", lease=0).kind == "tag"
    api.upload("waiting", {"extracted.txt": b"The dog barked."})
    perform(workspace, queue.claim(workspace, "recorder"))
    api.upload("waiting", {"unread.docx": samples.word_file(["The horse ran."])})
    corpus = (io.BytesIO((folder / "semcor" / "river.xml").read_bytes()), "river.xml")
    api("POST", "/evaluations", data={"file": corpus, "method": "first-sense"})
    api("POST", "/inductions", json={"corpus": "stories", "word": "bank"})
    start_removal(workspace, "spare")
    pairs = Upload("later.txt", io.BytesIO(tiny_sources.PAIRS["de-en"].encode()))
    start_upload(workspace, "parallel", {"path": pairs}, lang="de-en", name="later")


def answers(api):
    paths = [
        "/documents?collection=letters",
        "/documents?collection=news",
        "/collections/letters",
        "/collections/letters/export",
        "/collections/news/export",
        "/documents/3/corrections",
        "/added-senses",
        "/search?word=bank&collection=letters",
        "/search?word=bank&collection=semcor",
        "/search?word=car&metadata=year=1975",
        "/search?synset=animal.n.01&hyponyms=true&collection=letters",
        "/parallel/comtrans-en-fr/concordance?word=bank",
        *(f"/jobs/{number}" for number in (1, 2, 4, 5)),
    ]
    for path in paths:
        reply = api("GET", path)
        yield path, list(map(json.loads, reply.text.splitlines())) if "export" in path else reply.json


def record(folder):
    workspace = Workspace(Settings.from_environment({"LEXDB_HOME": str(folder / "home")}))
    load_resources(workspace, folder)
    for name, role in {"Admin": "admin", "editor": "editor", "reader": "reader"}.items():
        add_account(workspace, name, PASSWORD, role)
    token = create_token(workspace, "editor", "scripts")
    api = Api(workspace, token)
    do_finished_work(workspace, api)
    leave_work_unfinished(workspace, api, folder)
    texts = {number: api("GET", f"/documents/{number}/text").text for number in range(3, 11)}
    found = {"password": PASSWORD, "token": token, "texts": texts, "answers": dict(answers(api))}
    (HERE / "0001.json").write_text(json.dumps(found, ensure_ascii=False) + "\n", encoding="utf-8")
    back_up(workspace, folder / "backup")
    (HERE / "0001.lexdb.gz").write_bytes(gzip.compress((folder / "backup").read_bytes(), mtime=0))


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        record(Path(name))

from contextlib import closing

import pytest

from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.workers.work import drain

TAUGHT = "The bank raised its rates. Our bank refused the loan. That bank charges high fees."
OTHER = "The bank raised its fees."
RARE = "bank%1:21:01::"  # the funds of a gambling house, which no method would choose here


def teach(editor, document):
    for tag in editor.tags(document):
        if tag["text"] == "bank":
            body = {"start": tag["start"], "end": tag["end"], "sense_key": RARE}
            assert editor.client.put(f"{document}/corrections", json=body).status_code == 200


@pytest.mark.parametrize("method", ["neural", "first-sense"])
def test_a_collection_learns_from_corrections_made_before_the_job(editor, method):
    taught, other = editor.add(TAUGHT, method=method), editor.add(OTHER, method=method)
    elsewhere = editor.add(OTHER, "elsewhere", method)
    before, before_elsewhere = editor.tags(other), editor.tags(elsewhere)

    editor.retag(other, method, work=False)
    teach(editor, taught)
    editor.work()
    assert editor.tags(other) == before

    editor.retag(other, method)
    editor.retag(elsewhere, method)
    learnt = editor.tag(other, "bank")
    assert (learnt["sense_key"], learnt["basis"]) == (RARE, "evidence")
    assert 0.4 < learnt["confidence"] < 1 if method == "neural" else learnt["confidence"] is None
    assert editor.tags(elsewhere) == before_elsewhere
    assert "3 corrected uses, such as" in editor.client.get(other.removeprefix("/api/v1") + "?at=4").text


def test_a_worker_that_is_already_running_considers_added_senses(each_editor):
    editor = each_editor
    text = "She posted a selfie. He trained a large language model. The troll posted insults on the forum."
    document = editor.add(text, method="neural")
    with closing(Workspace(editor.workspace.settings)) as worker:
        assert "selfie" not in [tag.text for tag in get_tagger(worker).tag(text)]
        added = [
            editor.client.post(
                "/api/v1/added-senses", json={"lemma": lemma, "gloss": gloss, "hypernym": kind}
            ).json
            for lemma, gloss, kind in [
                ("selfie", "a photograph that one takes of oneself", "photograph.n.01"),
                ("large language model", "a neural network trained on much text", "program.n.07"),
                ("troll", "a person who posts insults online to provoke others", "troublemaker.n.01"),
            ]
        ]
        editor.retag(document, "neural", work=False)
        drain(worker, "other")
    selfie, model, troll = (each["sense_key"] for each in added)
    assert editor.tag(document, "selfie")["sense_key"] == selfie
    assert editor.tag(document, "large language model")["sense_key"] == model
    tag = editor.tag(document, "troll")
    assert troll in [each["sense_key"] for each in (tag, *tag["alternatives"])]
    assert editor.hits(synset="representation.n.02", hyponyms="true") == editor.hits(sense_key=selfie) == 1


def test_an_added_sense_is_in_the_lexicon_and_leaves_other_methods_alone(editor):
    client, text = editor.client, "A troll took a selfie by the river bank."
    methods = ("corpus-lesk", "pagerank")
    before = [[tag.sense for tag in get_tagger(editor.workspace, name).tag(text)] for name in methods]
    models = set((editor.workspace.settings.home / "models").iterdir())
    selfie = {"lemma": "Selfie", "gloss": "a <self> portrait by phone", "hypernym": "photograph.n.01"}
    added = client.post("/api/v1/added-senses", json=selfie).json
    client.post("/api/v1/added-senses", json={**selfie, "lemma": "troll", "hypernym": added["synset"]})
    for change, status in [
        ({}, 409),
        ({"lemma": "a%b"}, 400),
        ({"gloss": " "}, 400),
        ({"hypernym": "x"}, 404),
    ]:
        assert client.post("/api/v1/added-senses", json=selfie | change).status_code == status

    for name, senses in zip(methods, before, strict=True):
        after = [tag.sense for tag in get_tagger(editor.workspace, name).tag(text)]
        assert [sense for sense in after if sense.lemma != "selfie"] == senses
        assert len(after) == len(senses) + 1
    assert set((editor.workspace.settings.home / "models").iterdir()) == models

    for path in ("/words/selfies", f"/synsets/{added['synset']}", f"/hierarchy/{added['synset']}"):
        assert "Added here" in client.get(path).text, path
    for path in ("/added-senses", "/lexicon?q=portrait+phone&in=definitions"):
        assert "a &lt;self&gt; portrait" in client.get(path).text, path
    photograph = client.get("/api/v1/synsets/photograph.n.01").json
    assert added["synset"] in [link["synset"] for link in photograph["relations"]["hyponym"]]

    def remove(sense):
        return client.delete(f"/api/v1/added-senses/{sense['sense_key'].replace('%', '%25')}").status_code

    troll, _ = client.get("/api/v1/added-senses").json["senses"]
    assert [remove(added), remove(troll), remove(added), remove(added)] == [409, 204, 204, 404]
    assert client.get("/api/v1/words/selfie").json["senses"] == []
    assert client.post("/api/v1/added-senses", json=selfie).json["sense_key"] != added["sense_key"]

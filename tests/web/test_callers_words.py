import pytest

WORDS = ["The", "interest", "rate", "rose"]


def tags(client, **body):
    reply = client.post("/api/v1/tag", json=body)
    assert reply.status_code == 200, reply.json
    return reply.json["tags"]


def test_a_span(client):
    [tag] = tags(client, text=" ".join(WORDS), span=[4, 12], pos="n")
    assert (tag["text"], tag["lemma"], "tokens" in tag) == ("interest", "interest", False)
    assert tags(client, text="A blorft", span=[2, 8]) == []


def test_tokens(client):
    found = tags(client, tokens=WORDS, pos=["DT", "NN", "NN", "NN"])
    assert [(tag["lemma"], tag["tokens"]) for tag in found] == [("interest_rate", [1, 2]), ("rose", [3])]
    assert [tag["tokens"] for tag in tags(client, tokens=WORDS, target="rate")] == [[2]]
    assert [tag["pos"] for tag in tags(client, tokens=WORDS, target="rose", pos=["n"] * 4)] == ["n"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 422),
        ({"text": "a", "tokens": ["a"]}, 422),
        ({"tokens": ["a"], "span": [0, 1]}, 422),
        ({"tokens": ["a"], "pos": "n"}, 422),
        ({"tokens": ["a"], "pos": [1]}, 422),
        ({"text": "a", "span": [0, 1], "pos": ["n"]}, 422),
        ({"text": "a", "span": [0]}, 422),
        ({"text": "a", "span": [0, 2]}, 400),
        ({"tokens": ["a"], "pos": []}, 400),
        ({"tokens": ["a"], "pos": ["noum"]}, 400),
    ],
)
def test_a_bad_request_is_refused(client, body, status):
    assert client.post("/api/v1/tag", json=body).status_code == status


def test_amuse_s_route(client):
    body = [{"text": "The dogs ate ice cream.", "lang": "EN"}, {"text": "", "lang": "EN"}]
    first, second = client.post("/api/model", json=body).json
    nothing = {"bnSynsetId": "O", "wnSynsetOffset": "O", "nltkSynset": "O"}
    dog = {"wnSynsetOffset": "2084071n", "nltkSynset": "dog.n.01"}
    assert first["tokens"][:2] == [
        {"index": 0, "text": "The", "pos": "DET", "lemma": "the"} | nothing,
        {"index": 1, "text": "dogs", "pos": "NOUN", "lemma": "dog"} | nothing | dog,
    ]
    assert [token["nltkSynset"] for token in first["tokens"][3:]] == ["ice_cream.n.01", "ice_cream.n.01", "O"]
    assert second == {"tokens": []}
    assert client.post("/api/model", json=body[1]).json == [second]
    assert client.post("/api/model", json=[{"lang": "EN"}]).status_code == 422
    assert client.post("/api/model", json=[{"text": "a", "lang": "XX"}]).status_code == 400

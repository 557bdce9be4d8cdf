from concurrent.futures import ThreadPoolExecutor

from hypothesis import given, strategies

from lexdb.services.accounts.api_tokens import create_token
from lexdb.services.accounts.users import add_account
from lexdb.services.documents.correction_log import Change, overlap, standing
from lexdb.services.install.kinds import Request, load
from lexdb.services.resources.catalogue import list_resources, remove_resource
from lexdb.types import no_progress
from tests.support.accounts import PASSWORD

TEXT = "🦓 The bank lent money. She turned the light off. A zorblax took place there."
SLOPE, FIRM, VERB = "bank%1:17:01::", "bank%1:14:00::", "bank%2:40:00::"


def test_a_correction_shows_everywhere_outlives_retagging_and_is_undone(each_editor):
    editor = each_editor
    document = editor.add(TEXT)
    before = editor.tags(document)
    made = editor.put(document, "bank", FIRM).json
    assert (made["text"], made["sense_key"], made["basis"]) == ("bank", FIRM, "corrected")
    editor.put(document, "money", None)
    editor.put(document, "zorblax", "party%1:11:00::")
    editor.put(document, "bank", VERB)
    corrected = editor.tags(document)
    assert (editor.tag(document, "bank")["pos"], editor.tag(document, "money")) == ("v", None)
    assert [editor.hits(sense_key=key) for key in (SLOPE, FIRM, VERB, "party%1:11:00::")] == [0, 0, 1, 1]

    editor.retag(document, work=False)
    editor.put(document, "lent", None)  # while the job waits
    editor.work()
    editor.undo(document, "lent")
    assert editor.tags(document) == corrected
    assert editor.client.get(document).json["tags"] == len(corrected)

    editor.undo(document, "bank")
    assert editor.tag(document, "bank")["sense_key"] == FIRM
    for word in ("bank", "money", "zorblax"):
        assert editor.undo(document, word).status_code == 200
    assert editor.tags(document) == before
    assert [editor.hits(sense_key=key) for key in (SLOPE, FIRM, VERB)] == [1, 0, 0]
    assert editor.undo(document, "bank").status_code == 404


def test_of_editors_who_saw_one_version_only_one_may_change_a_word(each_editor):
    editor = each_editor
    document = editor.add(TEXT)
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(
            lambda key: editor.put(document, "bank", key, version=0), [FIRM, VERB, SLOPE, None]
        )
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert editor.put(document, "bank lent", None, version=0).status_code == 409
    assert editor.undo(document, "bank", version=0).status_code == 409
    assert editor.put(document, "money", None, version=0).status_code == 200
    seen = editor.client.get(f"{document}/corrections").json["version"]
    assert editor.undo(document, "bank", version=seen).status_code == 200
    assert editor.put(document, "bank", FIRM, version=seen).status_code == 409


def test_multiwords_are_split_joined_and_confirmed(editor):
    document = editor.add(TEXT)
    split = editor.tag(document, "turned the light off")
    assert editor.put(document, "turned the light off", split["sense_key"]).json["parts"] == split["parts"]
    assert editor.tag(document, "light")
    editor.put(document, "turned", "turn%2:38:00::")
    assert editor.tag(document, "turned the light off") is None
    editor.put(document, "bank lent money", FIRM)
    assert editor.tags(document)[0]["text"] == "bank lent money"
    assert editor.tag(document, "lent") is None
    editor.undo(document, "turned")
    assert editor.tag(document, "turned the light off")["basis"] == "corrected"


def test_bad_requests_change_nothing_and_good_ones_are_signed(editor):
    document = editor.add(TEXT)
    before, bank = editor.tags(document), editor.span(document, "bank")
    for words, key in [("bank", "bank%9"), ("bank", ""), (" bank", FIRM), ("money. She", FIRM)]:
        assert editor.put(document, words, key).status_code == 400, words
    for change in ({"end": 3}, {"start": 900, "end": 904}, {"parts": [[0, 1]]}, {"parts": [[6, 9], [7, 10]]}):
        assert editor.put(document, "bank", FIRM, **change).status_code == 400, change
    good = {"document_id": int(document.rpartition("/")[2]), **bank}
    for other in (good, {**good, "start": 900, "end": 904}):
        reply = editor.client.put("/api/v1/corrections", json={"spans": [good, other], "sense_key": FIRM})
        assert reply.status_code == 400
    assert editor.tags(document) == before

    add_account(editor.workspace, "ada", PASSWORD, "admin")
    editor.client.environ_base["HTTP_AUTHORIZATION"] = (
        f"Bearer {create_token(editor.workspace, 'ada', 'test')}"
    )
    editor.client.put("/api/v1/corrections", json={"spans": [good], "sense_key": None})
    [logged] = editor.client.get(f"{document}/corrections").json["corrections"]
    assert (logged["author"], logged["text"], logged["sense_key"]) == ("ada", "bank", None)
    assert "ada" in editor.client.get(f"{document.removeprefix('/api/v1')}/corrections").text


def test_the_queue_has_the_least_certain_first_and_loses_what_is_corrected(each_editor):
    editor = each_editor
    document = editor.add(TEXT, method="neural")
    queue = editor.client.get("/api/v1/review?collection=default").json["tags"]
    assert [tag["confidence"] for tag in queue] == sorted(tag["confidence"] for tag in editor.tags(document))
    editor.put(document, queue[0]["text"], queue[0]["sense_key"])
    rest = editor.client.get("/api/v1/review?collection=default&cursor=1&limit=2").json
    assert ([tag["start"] for tag in rest["tags"]], rest["next"]) == ([tag["start"] for tag in queue[2:4]], 3)


def test_a_wordnet_without_keys_can_be_corrected_reloaded_and_removed(editor, tmp_path):
    tab = tmp_path / "wn-data-arb.tab"
    tab.write_text("# T\tarb\turl\tfree\n08420278-n\tarb:lemma\tبنك\n09213565-n\tarb:lemma\tبنك\n", "utf-8")
    load(editor.workspace, "omw", Request(tab), no_progress)
    document = editor.add("هذا بنك كبير.", method="pagerank", lang="arb")
    assert editor.put(document, "بنك", "بنك@09213565-n").json["synset"] == "09213565-n"
    body = {"lemma": "كبير", "gloss": "a big one", "hypernym": "08420278-n", "lang": "arb"}
    added = editor.client.post("/api/v1/added-senses", json=body).json
    load(editor.workspace, "omw", Request(tab), no_progress)
    editor.retag(document, "pagerank")
    assert [tag["synset"] for tag in editor.tags(document)] == ["09213565-n", added["synset"]]

    reader = document.removeprefix("/api/v1") + "?at=4"
    assert 'lang="ar" dir="rtl"' in editor.client.get(reader).text
    [wordnet] = (each for each in list_resources(editor.workspace, "wordnet") if each.language == "arb")
    remove_resource(editor.workspace, wordnet.selector)
    page = editor.client.get(reader).text
    assert "is not loaded" in page
    assert "Open in the lexicon" not in page
    assert editor.undo(document, "بنك").status_code == 200


@given(strategies.lists(strategies.tuples(strategies.integers(0, 12), strategies.integers(1, 4)), min_size=1))
def test_standing_corrections_never_overlap_and_an_undo_restores_them(spans):
    log = [
        Change(id_, 1, 0, ((start, start + length),), "", 1, None, None, 0.0)
        for id_, (start, length) in enumerate(spans, 1)
    ]
    found = standing(log)
    assert found[0] == log[-1]
    assert not any(overlap(a.parts, b.parts) for a in found for b in found if a != b)
    assert standing([*log, log[-1]._replace(id=len(log) + 1, undoes=len(log))]) == standing(log[:-1])

"""One person with no account: drawing, checking, and scoring methods on what was checked."""

import json
from collections import Counter

import lxml.etree
import pytest

from lexdb.services.samples.accuracy import wilson
from tests.support.annotating import FIRM, SAMPLES, SHORE, TEXTS


def places(items):
    return [(item["document_id"], item["start"], item["end"]) for item in items]


def test_a_seed_repeats_its_draw_and_a_large_size_takes_all(project):
    first, everything = project.draw(size=6)["items"], places(project.exported())
    assert first == project.draw(size=6)["items"] != project.draw(size=6, seed=2)["items"]
    assert len(set(places(first)) & set(everything)) == 6
    assert all(TEXTS[item["document"]][item["start"] : item["end"]] == item["text"] for item in first)
    assert sorted(places(project.draw(size=10**6)["items"])) == everything


@pytest.mark.parametrize(
    ("search", "words"),
    [
        ({"word": "banks", "metadata": ["Topic=river"]}, ["bank", "bank"]),
        ({"synset": "animal.n.01", "hyponyms": True, "collection": ""}, ["cat", "dog"]),
        ({"pos": "r"}, ["quickly"]),
        ({"phrase": "the steep bank"}, ["bank", "steep"]),
        ({"cql": '[pos="a"] [lemma="bank"]', "pos": "a"}, ["new", "steep"]),
        ({"lemma": "bank", "near": ["loan"]}, ["bank"]),
    ],
)
def test_any_search_can_be_drawn_from(project, search, words):
    drawn = project.draw(**search)
    assert (sorted(item["text"] for item in drawn["items"]), drawn["population"]) == (words, len(words))


def test_mistakes_name_their_cause(project):
    for body, status, words in [
        ({"size": 0}, 400, "1 or more"),
        ({"seed": -1}, 400, "seed"),
        ({"collection": "boks"}, 404, "boks"),
        ({"collection": "semcor"}, 409, "read-only"),
        ({"phrase": "no such words"}, 400, "no tag to draw"),
        ({"strata": "genre"}, 400, "Topic"),
        ({"strata": "lemma", "equal": True, "size": 2}, 400, "too many"),
        ({"annotators": ["zed"]}, 400, "zed"),
        ({"hide_suggestion": True}, 400, "annotators"),
    ]:
        reply = project.client.post(SAMPLES, json={"collection": "books", **body})
        assert (reply.status_code, words in reply.json["message"]) == (status, True), reply.json
    assert project.client.get(SAMPLES).json["samples"] == []


def test_ordinary_corrections_check_items_and_nothing_later_flatters_the_tagger(project):
    drawn = project.draw(lemma="bank")
    sample, items = f"{SAMPLES}/{drawn['id']}", sorted(drawn["items"], key=lambda item: places([item]))
    figures = project.client.get(sample).json
    assert [figures[name] for name in ("checked", "accuracy", "interval", "kappa")] == [0, None, None, None]
    for item, key in zip(items, [FIRM, FIRM, None, SHORE], strict=False):
        project.correct(item, key)
    before = project.client.get(sample).json
    assert (before["checked"], before["accuracy"], before["interval"]) == (4, 0.25, list(wilson(0.25, 4)))
    assert before["by_pos"]["noun"]["right"] == before["supersense"]["right"] == 1
    assert "4 tags of a random sample of 5 of the 5 sense tags in “books” (lemma bank)" in before["sentence"]
    assert "1 of the 5 items is still unchecked" in before["caution"]

    # The tags that were corrected away are still the tagger's answers, in a sample drawn now.
    late = project.draw(sense_key=SHORE)
    assert project.client.get(f"{SAMPLES}/{late['id']}").json["accuracy"] == 0.25
    project.retag("simplified-lesk")
    assert project.client.get(sample).json == before


def test_equal_strata_are_weighted_back(project):
    drawn = project.draw(strata="topic", equal=True, size=4, lemma="bank")
    assert Counter((item["stratum"], item["weight"]) for item in drawn["items"]) == {
        ("money", 1.5): 2,
        ("river", 1.0): 2,
    }
    for item in drawn["items"]:
        project.correct(item, FIRM if item["stratum"] == "money" else SHORE)
    figures = project.client.get(f"{SAMPLES}/{drawn['id']}").json
    assert (figures["right"], figures["accuracy"]) == (2, 0.4)
    assert figures["interval"] == pytest.approx(wilson(0.4, 25 / 6.5))
    assert {name: each["accuracy"] for name, each in figures["by_stratum"].items()} == {
        "money": 0,
        "river": 1,
    }


def test_a_note_goes_out_with_its_correction(project):
    sample, numbers = project.banks()
    project.client.put(f"{sample}/items/{numbers[0]}", json={"sense_key": FIRM, "note": '=a "loan" <b>'})
    project.client.put(f"{sample}/items/{numbers[1]}", json={"sense_key": None})
    project.retag()
    said = [
        (tag["checked"], tag["original_sense_key"], tag.get("check_note"))
        for tag in project.exported("checked=1")
    ]
    assert said == [("changed", SHORE, '=a "loan" <b>'), ("no-sense", SHORE, None)]
    export = "/api/v1/collections/books/export?checked=1&format="
    for name in ("xml", "semcor"):
        assert lxml.etree.fromstring(project.client.get(export + name).data).xpath("//@check_note") == [
            said[0][2]
        ]
    for url in (export + "csv", f"{sample}/export?format=csv"):
        assert '''"'=a ""loan"" <b>"''' in project.client.get(url).text


def evaluate(project, **form):
    data = {"corpus": "books", **form}
    return project.client.post("/api/v1/evaluations", data=data, content_type="multipart/form-data")


def evaluated(project, **form):
    reply = evaluate(project, **form)
    assert reply.status_code == 202, reply.json
    project.work()
    return project.client.get(f"/api/v1/jobs/{reply.json['job']['id']}").json


def test_methods_are_compared_on_checked_tags_without_learning_them(project, run_cli, tmp_path):
    refusal = evaluate(project, method="first-sense")
    assert "No person has checked" in refusal.json["message"]
    sample, numbers = project.banks()
    for number, key in zip(numbers, [FIRM, FIRM, None, SHORE, SHORE], strict=True):
        project.client.put(f"{sample}/items/{number}", json={"sense_key": key})
    project.retag()
    reports = evaluated(project, method=["first-sense", "most-frequent"])["result"]["reports"]
    assert [(each["corpus"], each["instances"]) for each in reports] == [("collection:books", 4)] * 2
    assert reports[0]["f1"] == 50.0

    # Each document's banks have one sense, so a method that has seen only the other gets none right.
    assert evaluated(project, method="most-frequent", folds=2)["result"]["reports"][0]["f1"] == 0
    file = tmp_path / "gold.xml"
    file.write_bytes(project.client.get("/api/v1/collections/books/export?checked=1&format=xml").data)
    settings = project.workspace.settings
    assert run_cli("load", "tagged", str(file), "--name", "mine", settings=settings).returncode == 0
    job = evaluated(project, method="most-frequent", option="most-frequent.corpus=mine")
    assert job["state"] == "failed"
    assert "scored on what it learnt" in project.client.get(f"/jobs/{job['id']}").text

    run = run_cli(
        "evaluate", "books", "-m", "first-sense", "-m", "most-frequent", "--json", settings=settings
    )
    assert [json.loads(line)["f1"] for line in run.stdout.splitlines()] == [each["f1"] for each in reports]


def test_the_command_draws_what_the_api_does(project, run_cli):
    drawn, settings = project.draw(size=3, pos="n"), project.workspace.settings
    made = run_cli(
        "samples", "draw", "-c", "books", "-n", "3", "--pos", "n", "--seed", "1", settings=settings
    )
    assert project.client.get(f"{SAMPLES}/{int(made.stdout)}/items").json["items"] == drawn["items"]
    for item in drawn["items"]:
        project.correct(item, item["sense_key"])
    shown = run_cli("samples", "show", made.stdout.strip(), settings=settings).stdout
    assert "right in 100.0% (95% Wilson interval 43.9% to 100.0%)" in shown

"""The shipped weights against the public test files, with floors just under what was measured."""

import json

import pytest

from benchmarks.measures import accuracy_figures, plain_figures
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages


def test_the_default_method_on_the_five_test_sets(workspace, shared_data):
    figures = accuracy_figures(get_tagger(workspace), shared_data / "data/wsd-eval/ALL")
    assert figures["F1, gold lemma and POS"] >= 80
    assert figures["Accuracy where gold is not the first sense"] >= 52.7
    assert figures["Accuracy on ambiguous words whose gold sense is not in SemCor"] >= 51.3
    assert figures["Gold senses recovered from plain text"] >= 74.5
    assert figures["Precision on the most confident half"] >= 96.3
    assert max(figures["Expected calibration error"], figures["The same from plain text"]) <= 0.04


def test_the_default_method_on_todays_text(workspace, shared_data):
    figures = plain_figures(get_tagger(workspace), shared_data / "data/plain")
    assert figures["classes-dev"]["right"] >= 97.4
    assert figures["classes-dev"]["untagged"] <= 3.6
    assert figures["names-dev"]["right"] >= 98.3
    assert figures["names-dev"]["untagged"] <= 61
    assert figures["masc-dev"]["right"] >= 88.5
    assert figures["unlisted uses"]["right"] >= 92
    assert figures["their listed controls"]["right"] >= 96


@pytest.mark.parametrize(("name", "count"), [("tagging", 24), ("everyday", 30)])
def test_sentences_that_other_taggers_get_wrong(workspace, shared_data, name, count):
    lines = (shared_data / f"cases/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    tagger = get_tagger(workspace)
    assert len(lines) == count
    assert [fault for case in map(json.loads, lines) for fault in faults(tagger, case)] == []


def faults(tagger, case):
    senses = {tag.text: tag.sense for tag in tagger.tag(case["text"])}
    for expected in case["expect"]:
        sense = senses.get(expected["text"])
        is_entry = sense and (sense.lemma, sense.pos) == (expected["lemma"], expected["pos"])
        if not (is_entry and sense.key in expected.get("sense_keys", [sense.key])):
            yield expected["text"], sense and sense.key
    for text, sense in senses.items():
        if text in case.get("untagged", ()) or sense.lemma in case.get("never", ()):
            yield text, sense.key
    sentences = sum(len(passage.sentences) for passage in split_passages(case["text"]))
    if sentences != case.get("sentences", sentences):
        yield case["text"], sentences

"""The shipped weights against the public test files. A change to tokenising cannot harm them unseen."""

import json

import pytest

from benchmarks.measures import accuracy_figures, word_class_accuracy
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages


def test_the_default_method_on_the_five_test_sets(workspace, shared_data):
    figures = accuracy_figures(get_tagger(workspace), shared_data / "data/wsd-eval/ALL")
    assert figures["F1, gold lemma and POS"] >= 77
    assert figures["Accuracy where gold is not the first sense"] >= 49
    assert figures["Gold senses recovered from plain text"] >= 71
    assert figures["Precision on the most confident half"] >= 94
    assert figures["Expected calibration error"] <= 0.03


def test_word_classes_on_the_treebank(workspace, shared_data):
    # The aim is 94. This guards the level reached, which the model card explains.
    treebank = shared_data / "data/treebank/en_ewt-ud-dev.conllu"
    assert word_class_accuracy(get_tagger(workspace), treebank) >= 93


@pytest.mark.parametrize("number", range(24))
def test_sentences_that_other_taggers_get_wrong(workspace, shared_data, number):
    case = json.loads((shared_data / "cases/tagging.jsonl").read_text(encoding="utf-8").splitlines()[number])
    tags = {tag.text: tag.sense for tag in get_tagger(workspace).tag(case["text"])}
    for expected in case["expect"]:
        sense = tags[expected["text"]]
        assert (sense.lemma, sense.pos) == (expected["lemma"], expected["pos"])
        assert sense.key in expected.get("sense_keys", [sense.key])
    assert not tags.keys() & set(case.get("untagged", ()))
    if "sentences" in case:
        assert sum(len(passage.sentences) for passage in split_passages(case["text"])) == case["sentences"]

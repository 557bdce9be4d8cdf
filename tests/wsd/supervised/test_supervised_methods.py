import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lexdb.services.evaluation.gold import HeldOutResources
from lexdb.services.install.kinds import Request, load
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.corpus_tokens import as_text
from lexdb.text.passages import split_passages
from lexdb.types import no_progress
from lexdb.wsd.supervised.features import LOCAL_SLOTS, Features
from lexdb.wsd.supervised.naive_bayes import NaiveBayes
from lexdb.wsd.supervised.svm import Svm
from lexdb.wsd.supervised.training import Uses
from lexdb.wsd.supervised.word_experts import Examples
from lexdb.wsd.supervised.words import Words

LEARNERS = ["naive-bayes", "knn", "svm"]


def features(tagged, at, window=5):
    tokens = [tuple(token.split("/")) for token in tagged.split()]
    return Features(
        Words.of(tokens, [0] * len(tokens), [0] * len(tokens)), np.array([at]), np.array([at]), window
    )


def described(found):
    return [text for column in np.flatnonzero(found.numbers[0]) if (text := found.describe(0, column))]


def test_the_features_of_a_verb():
    assert described(features("Soup/NN was/AUX not/RB served/VBN to/TO guests/NNS", 3)) == [
        "the form “served”",
        *("3 words before: noun", "2 words before: verb", "the word before: adverb", "the word itself: verb"),
        *("the word after: preposition", "2 words after: noun"),
        *("“was _ served”", "“not served”", "“served to”", "“served _ guests”", "“was not served”"),
        *("“not served to”", "“served to guests”", "“Soup was not served”", "“was not served to”"),
        "“not served to guests”",
        *("head word: was", "head's class: verb", "passive voice", "subject: Soup", "object: guests"),
        *("near “Soup”", "near “guests”"),
    ]


def test_tag_sets_that_differ_give_the_same_features():
    sentence = "Ann/{} has/{} given/{} up/{} lines/{} ./{}"
    tag_sets = ["NNP VBP VB RP NN ", "NNP-PERSON AUX VBN RB NNS .", "NOUN VERB VERB PRT NOUN ."]
    first, *others = (features(sentence.format(*tags.split(" ")), 2).numbers.tolist() for tags in tag_sets)
    assert others == [first, first]


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from([("was", "VBD"), ("cut", "VBN"), ("line", "NN"), ("of", "IN")]), min_size=1),
    st.data(),
)
def test_a_use_has_the_same_features_whatever_documents_lie_beside_it(tokens, data):
    at, size = np.array([data.draw(st.integers(0, len(tokens) - 1))]), len(tokens)
    alone = Features(Words.of(tokens, [0] * size, [0] * size), at, at, 4)
    numbers = [0] * size + [1] * size + [2] * size
    among = Features(Words.of(tokens * 3, numbers, numbers), at + size, at + size, 4)
    assert alone.numbers.tolist() == among.numbers.tolist()
    assert len(set(alone.numbers[0, :LOCAL_SLOTS].tolist())) == LOCAL_SLOTS


def test_naive_bayes_divides_by_the_senses_total(workspace, gold):
    resources = HeldOutResources(workspace, get_lexicon(workspace), no_progress, gold, {})
    label = np.array([0, 0, 1])
    matrix = csr_array(np.array([[1.0, 1, 0], [1, 0, 0], [0, 1, 1]]))
    model = NaiveBayes(resources, "lines", 5, smoothing=3).train(
        Examples(Uses(["a", "b"], label, label, label, True), None, matrix)
    )
    a, b = model.scores(np.array([0]))
    assert math.exp(a - b) == pytest.approx((2 / 3 * (2 / 3 + 2 / 5)) / (1 / 3 * (0 + 2 / 5)))


@pytest.mark.parametrize("method", ["naive-bayes", "knn"])
def test_semcor_teaches_two_senses_of_one_word(workspace, method):
    texts = ["The wall is about 12 feet high.", "He rubbed his bare feet."]
    tags = [tag for text in texts for tag in get_tagger(workspace, method).tag(text, target="foot")]
    assert [(tag.sense.key, tag.basis) for tag in tags] == [
        ("foot%1:23:00::", "evidence"),
        ("foot%1:08:01::", "evidence"),
    ]


@pytest.mark.parametrize("method", ["most-frequent", "knn"])
def test_a_word_that_the_corpus_lacks_falls_back(workspace, method):
    [tag] = get_tagger(workspace, method).tag("The modem has a dongle and a browser.", target="browser")
    assert (tag.basis, tag.sense.rank) == ("fallback", 1)


def test_a_users_own_labels_come_out_with_their_clues(fresh_workspace, sample, tmp_path):
    (tmp_path / "lines.xml").write_bytes(sample)
    assert load(fresh_workspace, "tagged", Request(tmp_path / "lines.xml")).counts["tagged tokens"] == 16
    [passage] = split_passages("Our operator line was dead.")
    found = {}
    for method in ("most-frequent", *LEARNERS):
        explanation = get_tagger(fresh_workspace, method, options={"corpus": "lines"}).explain(passage, 13)
        found[method] = (
            explanation.tag.sense.key,
            " | ".join(clue.text for clue in explanation.candidates[0].clues),
        )
    assert found.pop("most-frequent") == ("queue", "10 of its 16 tagged uses in lines")
    assert {label for label, _ in found.values()} == {"phone"}
    assert "dead" in found["naive-bayes"][1]
    assert "dead" in found["svm"][1]
    assert "the telephone [line] was dead" in found["knn"][1]


def test_training_in_threads_changes_no_score(workspace, gold):
    text, _ = as_text(gold.texts[0])

    def scores(_):
        resources = HeldOutResources(workspace, get_lexicon(workspace), no_progress, gold, {})
        return Svm(resources, "lines", 5, 1.0).score(text, text.words)[0].scores

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scores, range(8))) == [scores(0)] * 8

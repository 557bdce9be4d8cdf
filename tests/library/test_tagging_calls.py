import pickle
from itertools import count, islice

import lxml.html
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies

import lexdb
from lexdb.errors import InputError
from lexdb.types import NO_SENSE

pytestmark = pytest.mark.usefixtures("library")

RATE = "The interest rate rose."
TEXTS = [
    RATE,
    "Mr Bush saw the saw.",
    "",
    "She turned the light off.",
    "!",
    "We met in New York. York is old.",
]


def lemmas(tags):
    return [tag and tag.sense.lemma for tag in tags]


def test_a_word_inside_a_multiword_is_tagged_when_asked_for():
    assert "interest_rate" in lemmas(lexdb.tag(RATE))
    [tag] = lexdb.tag(RATE, span=(4, 12), pos="n")
    assert (tag.start, tag.end, tag.text, tag.sense.lemma) == (4, 12, "interest", "interest")
    assert [each.sense for each in lexdb.tag(RATE, target="interest")] == [tag.sense]
    assert lemmas(lexdb.tag("The interest rates rose.", target="rate")) == ["rate"]
    assert lemmas(lexdb.tag(RATE, span=(4, 17))) == ["interest_rate"]


def test_asking_for_a_tagged_word_changes_nothing():
    text = "She turned the light off and sat on the bank of the river."
    for tag in lexdb.tag(text):
        assert lexdb.tag(text, span=(tag.start, tag.end)) == [tag]


@pytest.mark.parametrize(
    ("text", "word"), [("They can swim well.", "can"), ("I asked Jenny Rice to come.", "rice")]
)
def test_a_word_that_would_get_no_sense_gets_one_with_low_confidence(text, word):
    assert word not in lemmas(lexdb.tag(text))
    [tag] = lexdb.tag(text, target=word)
    assert tag.sense.lemma == word and tag.confidence < 0.5


@pytest.mark.parametrize(
    ("text", "span", "found"),
    [
        ("A riverbank.", (7, 11), ["bank"]),
        ("The bank, too.", (3, 9), ["bank"]),
        ("A blorft.", (2, 8), []),
        ("a  b", (1, 2), []),
    ],
)
def test_a_span_need_not_be_a_token(text, span, found):
    assert [tag.text for tag in lexdb.tag(text, span=span)] == found


def test_the_caller_s_class_wins():
    assert [
        tag.sense.pos for pos in ("v", "NOUN", "VBZ") for tag in lexdb.tag(RATE, target="rose", pos=pos)
    ] == list("vnv")
    assert lexdb.tag("The aardvark slept.", span=(4, 12), pos="v") == []


@pytest.mark.parametrize(
    ("pos", "expected"),
    [
        (None, [None, "interest_rate", "interest_rate", "rise"]),
        (["DET", "NOUN", "NOUN", "VERB"], [None, "interest_rate", "interest_rate", "rise"]),
        (["DT", "NN", "NN", "NN"], [None, "interest_rate", "interest_rate", "rose"]),
        ([None, "n", None, None], [None, "interest", "rate", "rise"]),
        (["DET", "NOUN", "NOUN", "AUX"], [None, "interest_rate", "interest_rate", None]),
    ],
)
def test_tokens_and_their_classes(pos, expected):
    assert lemmas(lexdb.tag_tokens(["The", "interest", "rate", "rose"], pos=pos)) == expected


def test_tokens_as_people_split_them():
    tokens = ["The", "", "dogs,", "ate", " ", "ice cream", "(quickly)."]
    assert lemmas(lexdb.tag_tokens(tokens)) == [None, None, "dog", "eat", None, "ice_cream", "quickly"]
    assert lexdb.tag_tokens([]) == []


@settings(max_examples=25)
@given(
    strategies.lists(
        strategies.sampled_from([*" ".join(TEXTS).split(), "", "\n", "-", "<b>", "'s"]), max_size=9
    ),
    strategies.data(),
)
def test_any_tokens_get_an_answer_each(tokens, data):
    classes = strategies.sampled_from([None, "n", "v", "PROPN", "NUM", "DET"])
    pos = data.draw(strategies.lists(classes, min_size=len(tokens), max_size=len(tokens)))
    assert len(lexdb.tag_tokens(tokens, pos=pos)) == len(tokens)


def test_a_text_s_tags_do_not_depend_on_its_neighbours():
    texts = [*TEXTS * 3, "The bank closed. " * 500, *TEXTS]
    assert list(lexdb.tag_many(texts)) == [lexdb.tag(text) for text in texts]


def test_many_texts_are_read_lazily_and_may_be_missing():
    assert len(list(islice(lexdb.tag_many(f"{number} dogs" for number in count()), 3))) == 3
    assert list(lexdb.tag_many([None, float("nan"), np.float32("nan"), pd.NA, pd.NaT])) == [[]] * 5


def test_a_frame_keeps_its_index():
    index = pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("a", 1)], names=["shop", "day"])
    frame = pd.DataFrame({"review": ["The dog barked.", None, "A river."]}, index)
    tags = lexdb.tag_frame(frame, "review")
    assert list(tags["lemma"].items()) == [(("a", 1), "dog"), (("a", 1), "bark"), (("a", 1), "river")]
    assert tags.index.names == ["shop", "day"]
    empty = lexdb.tag_frame(frame[1:2], "review")
    assert empty.empty and list(empty) == list(tags) and empty["confidence"].dtype == float


def test_tags_pickle():
    tags = lexdb.tag(RATE)
    copy = pickle.loads(pickle.dumps(tags))
    assert (copy, copy.text, copy[0].sense.hypernyms()) == (tags, RATE, tags[0].sense.hypernyms())
    assert pickle.loads(pickle.dumps(NO_SENSE)) is NO_SENSE


def test_a_notebook_shows_the_text_as_text():
    text = "<script>alert(1)</script> The dog & the cat."
    tags = lexdb.tag(text)
    shown = lxml.html.fromstring(tags._repr_html_())[0]
    assert shown.text_content() == text and not shown.xpath("//script")
    assert [each.text for each in shown] == [tag.text for tag in tags]
    for each in (tags[-1], tags[-1].sense):
        assert tags[-1].sense.gloss in lxml.html.fromstring(each._repr_html_()).text_content()


@pytest.mark.parametrize(
    "call",
    [
        lambda: lexdb.tag(None),
        lambda: lexdb.tag(b"bank"),
        lambda: lexdb.tag(["bank"]),
        lambda: lexdb.tag("bank", target=["bank"]),
        lambda: lexdb.tag("bank", span=4),
        lambda: lexdb.tag("bank", span=(0.0, 4.0)),
        lambda: lexdb.tag("bank", min_confidence="0.5"),
        lambda: lexdb.tag("bank", lang=None),
        lambda: lexdb.tag_tokens("the bank"),
        lambda: lexdb.tag_tokens([("bank", "NN")]),
        lambda: lexdb.tag_tokens(["bank"], pos="n"),
        lambda: lexdb.tag_many("the bank"),
        lambda: lexdb.tag_many(pd.DataFrame({"a": ["bank"]})),
        lambda: list(lexdb.tag_many(["bank", 7])),
        lambda: lexdb.tag_frame(["bank"], "a"),
        lambda: lexdb.senses(7),
        lambda: lexdb.synset(None),
        lambda: lexdb.senses("dog")[0].path_similarity("cat"),
        lambda: lexdb.collection(7),
        lambda: lexdb.collection("a").add(7),
    ],
)
def test_a_wrong_type_is_named(call):
    with pytest.raises(TypeError, match=r"must be .+, not \w+\."):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lexdb.tag("bank", span=(2, 9)), "not in the text"),
        (lambda: lexdb.tag("bank", pos="n"), "for one word"),
        (lambda: lexdb.tag("bank", span=(0, 4), target="bank"), "not both"),
        (lambda: lexdb.tag("bank", span=(0, 4), pos="noum"), "not a part of speech"),
        (lambda: lexdb.tag_tokens(["a", "bank"], pos=["n"]), "2 tokens and 1 tags"),
        (lambda: lexdb.tag_frame(pd.DataFrame({"a": []}), "b"), "It has: 'a'"),
    ],
)
def test_a_wrong_value_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()

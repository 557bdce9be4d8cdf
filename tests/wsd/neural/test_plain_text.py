"""The kinds of fault that come before the sense, each on sentences of its own."""

import textwrap
import unicodedata
from dataclasses import replace

import numpy as np
import pytest

from lexdb.errors import InputError
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages
from lexdb.wsd.neural.model import shipped
from lexdb.wsd.neural.sense_vectors import SenseVectors

STORY = (
    "The miller's café stood on the bank of the river. He paid the well-known bank with a credit card, "
    "and the bank raised its interest rate. Then he turned the light off."
)


def senses(workspace, text, **arguments):
    return {tag.text: tag.sense for tag in get_tagger(workspace).tag(text, **arguments)}


@pytest.mark.parametrize(
    ("text", "lemmas", "untagged"),
    [
        (
            "They have been waiting for us, and did not know it.",
            {"waiting": "wait"},
            ["have", "been", "did", "us"],
        ),
        ("The WHO hired two IT workers.", {"WHO": "who", "IT": "it"}, []),
        ("Mrs. Cook told Sarah Jordan about Paris.", {"Paris": "paris"}, ["Cook", "Jordan", "Sarah"]),
        ("Smith admired Shakespeare.", {"Shakespeare": "shakespeare"}, ["Smith"]),
        ("We asked Little Joe about it.", {"asked": "ask"}, ["Little Joe"]),
        ("We stayed there for about ten days.", {"there": "there", "about": "about"}, []),
        ("There is a book about birds.", {"book": "book"}, ["There", "about"]),
        ("Apple released a new phone.", {"released": "release"}, ["Apple"]),
        ("The European Commission met.", {"European": "european", "Commission": "commission"}, []),
        ("He put the book on the table.", {"put": "put", "table": "table"}, []),
        ("She threw the old papers away.", {"threw the old papers away": "throw_away"}, []),
        ("We are going to do it.", {"do": "do"}, ["do it", "going to"]),
        ("Stocks Fall As Banks Cut Rates", {"Banks": "bank", "Cut": "cut"}, []),
        ("i cant believe my boss left early", {"boss": "boss", "left": "leave"}, ["i", "cant"]),
    ],
)
def test_what_is_tagged(workspace, text, lemmas, untagged):
    found = {word: sense.lemma for word, sense in senses(workspace, text).items()}
    assert lemmas.items() <= found.items()
    assert not found.keys() & set(untagged)


@pytest.mark.parametrize(
    ("text", "word", "reason"),
    [
        ("The patch is on a feature branch, ready to merge into the main repository.", "branch", "unlisted"),
        ("He stopped answering my texts and just ghosted me.", "ghosted", "unlisted"),
        ("Shares in Oracle rose after the earnings call.", "Oracle", "name"),
        ("We met Ravenhurst at the station.", "Ravenhurst", "name"),
        ("She recorded a podcast about bees.", "podcast", "unknown"),
    ],
)
def test_a_word_that_no_sense_fits_is_left_alone_with_its_reason(workspace, text, word, reason):
    [passage] = split_passages(text)
    [(tags, untagged)] = get_tagger(workspace).read_passages([passage])
    assert word not in [tag.text for tag in tags]
    assert (word, reason) in [(each.text, each.reason) for each in untagged]


def test_the_same_words_keep_their_listed_senses(workspace):
    found = senses(workspace, "An owl sat on a branch of the oak. The king asked the oracle about the war.")
    assert (found["branch"].key, found["oracle"].lemma) == ("branch%1:20:00::", "oracle")


def test_an_unlisted_word_is_explained_with_its_nearest_senses(workspace):
    [passage] = split_passages("He stopped answering my texts and just ghosted me.")
    explanation = get_tagger(workspace).explain(passage, 40)
    scores = [candidate.score for candidate in explanation.candidates]
    assert (explanation.tag, explanation.untagged.sense.lemma) == (None, "ghost")
    assert "None of the senses" in explanation.reason
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)
    assert sum(scores) < 0.5


def test_how_a_text_was_typed_does_not_change_its_senses(workspace):
    def keys(text):
        return [(tag.sense.key, tag.confidence) for tag in get_tagger(workspace).tag(text)]

    wrapped = "\r\n".join(textwrap.wrap(STORY, 21))
    typeset = unicodedata.normalize("NFD", STORY).replace("'", "’").replace("credit ", "credit\u00a0")
    assert keys(wrapped) == keys(typeset) == keys(STORY)


def test_a_tag_is_the_same_whichever_other_words_are_asked_about(workspace):
    tagger = get_tagger(workspace)
    banks = list(tagger.tag(STORY, target="bank"))
    assert banks == [tag for tag in tagger.tag(STORY) if tag.text == "bank"]
    assert (banks[0].sense.key, banks[2].sense.key) == ("bank%1:17:01::", "bank%1:14:00::")


def test_the_sentence_before_counts(workspace):
    before = ("They rowed down the river through the reeds.", "He needed a loan to pay his mortgage.")
    found = [senses(workspace, f"{each} At last he reached the bank.")["bank"].key for each in before]
    assert found[0] == "bank%1:17:01::" != found[1]


def test_doubtful_words_can_be_left_untagged(workspace):
    tagger = get_tagger(workspace)
    every, sure = list(tagger.tag(STORY)), list(tagger.tag(STORY, min_confidence=0.8))
    assert [] != sure == [tag for tag in every if tag.confidence >= 0.8] != every
    with pytest.raises(InputError, match="no confidence"):
        list(get_tagger(workspace, "first-sense").tag(STORY, min_confidence=0.8))


def test_a_sense_with_no_trained_vector_is_placed_by_its_gloss(workspace):
    lexicon = get_tagger(workspace).lexicon
    known = lexicon.senses([("bass", "n")])["bass", "n"]
    vectors = SenseVectors(lexicon, shipped("neural"))
    trained = vectors.of(known)
    for gloss, supersense in (
        ("a spiny fish of lakes and rivers", "noun.animal"),
        ("a man who sings low", "noun.person"),
    ):
        [new] = vectors.of([replace(known[0], id=gloss, synset="new", ili=None, gloss=gloss)])
        assert known[np.argmax((trained - trained.mean(axis=0)) @ new)].supersense == supersense


def test_a_word_alone_takes_its_commonest_class(workspace):
    assert [sense.pos for sense in senses(workspace, "dog\n\nbank\n\neat").values()] == ["n", "n", "v"]


def test_no_word_or_name_is_judged_across_the_end_of_a_text(workspace):
    # Each end would join the next beginning, as a name, a title, a multiword or an object.
    texts = ["I met Dr", "Lincoln", "Abraham Lincoln paid interest", "rates rose in New", "York", "<b>"]
    texts += ["She turned the light off", "the Bank of the river", "a bank", STORY]
    tagger, passages = get_tagger(workspace), [each for text in texts for each in split_passages(text)]
    assert tagger.read_passages(passages) == [tagger.read_passages([each])[0] for each in passages]

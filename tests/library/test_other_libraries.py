import inspect

import nltk.wsd
import pytest
import spacy
from nltk.corpus import wordnet
from spacy.tokens import Doc

import lexdb
import lexdb.spacy
from lexdb.nltk import lesk

pytestmark = pytest.mark.usefixtures("library")

DEPOSIT = ["I", "went", "to", "the", "bank", "to", "deposit", "money", "."]
STEPS = "hypernyms hyponyms instance_hypernyms part_holonyms substance_meronyms entailments similar_tos"
ABLE = "people should be able to marry a person of their choice".split()


def test_lesk_has_nltk_s_signature():
    def described(function):
        return [(each.name, each.default) for each in inspect.signature(function).parameters.values()]

    assert described(lesk) == described(nltk.wsd.lesk)


def test_nltk_s_examples_for_lesk():
    for found in (lesk(DEPOSIT, "bank", "n"), lesk(DEPOSIT, "bank")):
        assert found.name() in ("depository_financial_institution.n.01", "bank.n.09")
        assert found is wordnet.synset(found.name())
    assert lesk(ABLE, "able") == lesk(ABLE, "able", pos="a") == wordnet.synset("able.a.01")
    assert lesk("John loves Mary".split(), "loves", synsets=[]) is None


def test_lesk_keeps_to_what_is_offered():
    assert lesk(ABLE, "able", pos="s").pos() == "s"
    assert lesk(DEPOSIT, "bank", "v").pos() == "v"
    offered = [wordnet.synset(name) for name in ("bank.v.01", "bank.n.10", "treasury.n.05")]
    assert lesk(DEPOSIT, "bank", synsets=iter(offered)) in offered[1:]
    assert lesk(DEPOSIT, "bank", "r") is lesk(DEPOSIT, "blorft") is None


@pytest.mark.parametrize(
    ("context", "word"),
    [
        ("the interest rate rose".split(), "interest"),
        ("The banks, too.", "bank"),
        (DEPOSIT, "loan"),
        ([], "dogs"),
        (set(DEPOSIT), "go"),
    ],
)
def test_lesk_answers_whenever_nltk_s_does(context, word):
    assert lesk(context, word) in wordnet.synsets(word)


def names(synsets):
    return sorted(each.name if isinstance(each.name, str) else each.name() for each in synsets)


@pytest.mark.parametrize(
    "name", ["dog.n.01", "paris.n.01", "bread.n.01", "snore.v.01", "wet.a.01", "damp.s.01"]
)
def test_walking_agrees_with_nltk(name):
    ours = lexdb.synset(name)
    theirs = ours.to_nltk()
    assert theirs.name() == name
    for each in (ours, ours.synset):
        for step in (*STEPS.split(), "root_hypernyms"):
            assert names(getattr(each, step)()) == names(getattr(theirs, step)()), step
        for fact in ("lemma_names", "min_depth", "max_depth", "definition"):
            assert getattr(each, fact)() == getattr(theirs, fact)(), fact
        assert names(each.closure(lambda s: s.hypernyms())) == names(theirs.closure(lambda s: s.hypernyms()))


def test_a_sense_has_its_own_word_s_relations():
    good = next(sense for sense in lexdb.senses("good") if sense.name == "good.a.01")
    assert [sense.lemma for sense in good.antonyms()] == ["bad"]
    dog, cat = lexdb.senses("dog")[0], lexdb.senses("cat")[0]
    assert dog.wup_similarity(cat) == dog.to_nltk().wup_similarity(cat.to_nltk())
    assert (names(dog.lowest_common_hypernyms(cat)), dog.shortest_path_distance(cat)) == (
        ["carnivore.n.01"],
        4,
    )
    assert dog.examples() == dog.to_nltk().examples()


@pytest.fixture
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("lexdb")
    return pipeline


def test_the_component_uses_the_doc_s_tokens_and_classes(nlp):
    words = ["The", "interest", "rate", "rose"]
    doc = nlp(Doc(nlp.vocab, words, pos=["DET", "NOUN", "NOUN", "NOUN"]))
    assert [token._.sense and token._.sense.lemma for token in doc] == [None, *["interest_rate"] * 2, "rose"]
    assert [(span.text, span.label_, span.kb_id_) for span in doc.spans["senses"]] == [
        ("interest rate", doc[1]._.sense_key, doc[1]._.synset),
        ("rose", doc[3]._.sense_key, doc[3]._.synset),
    ]


def test_docs_and_pipelines_survive_as_bytes(nlp):
    texts = ["The dog  barked.\n\nShe turned the light off.", "", " "]
    again = spacy.blank("en").from_config(nlp.config).from_bytes(nlp.to_bytes())
    for text, doc in zip(texts, again.pipe(texts), strict=True):
        copy = Doc(spacy.blank("en").vocab).from_bytes(doc.to_bytes())
        assert [span.label_ for span in copy.spans["senses"]] == [tag.sense.key for tag in lexdb.tag(text)]
        assert [token._.synset for token in copy] == [token._.synset for token in nlp(text)]

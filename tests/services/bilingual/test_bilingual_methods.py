"""The bilingual methods: worked examples on a toy dictionary, and precision on real text."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.errors import InputError, NotFoundError
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.resources.parallel import get_parallel_corpus
from lexdb.services.tagging.tagger import get_tagger
from lexdb.types import Clue, Target, Text, Token
from lexdb.wsd.bilingual import METHODS, em
from lexdb.wsd.bilingual.alignment import AlignedText
from lexdb.wsd.bilingual.second_language import lower_bound
from lexdb.wsd.decide import decide
from lexdb.wsd.registry import method_info
from tests.support.toy_corpora import ToyLexicon, ToyResources

ATTENTION, SHARE = "interest@attention-n", "interest@share-n"
NAMES = [info.name for info in METHODS]
LEXICON = ToyLexicon(
    [
        ("entity-n", "entity", None),
        ("feeling-n", "feeling", "entity-n"),
        ("asset-n", "asset", "entity-n"),
        ("attention-n", "interest curiosity", "feeling-n"),
        ("share-n", "interest stake", "asset-n"),
        ("acquire-v", "acquire", None),
        ("show-v", "show", None),
        ("lose-v", "lose", None),
    ]
)
ROWS = [
    ("acquire interest", "erwerben Beteiligung", 9),
    ("acquire interest", "erwerben Interesse", 1),
    ("show interest", "zeigen Interesse", 12),
    ("lose interest", "verlieren Interesse", 3),
    ("lose interest", "verlieren Beteiligung", 2),
]
SYNONYM_ROWS = [("stake", "Beteiligung", 8), ("curiosity", "Interesse", 8)]


def verdict(name, text, rows=ROWS + SYNONYM_ROWS, linked=None, **options):
    info = method_info(name)
    method = info.build(ToyResources(LEXICON, rows, linked), info.parse_options(options))
    text = LEXICON.text(text) if isinstance(text, str) else text
    return method.score(text, text.words[-1:], explain=True)[0]


def translated(word):
    plain = LEXICON.text("show interest")
    return AlignedText(plain.tokens, plain.words, language="deu", translations={1: word})


def test_interest_in_german():
    acquired = verdict("second-language", "acquire an interest")
    assert acquired.scores == {SHARE: 9, ATTENTION: 1}
    assert acquired.clues[SHARE] == [Clue("Beteiligung erwerben", 9)]
    shown = verdict("second-language", "show interest")
    assert shown.scores == {SHARE: 0, ATTENTION: 12}
    assert shown.clues[ATTENTION] == [Clue("Interesse zeigen", 12)]


def test_second_language_abstains_unless_the_lead_is_significant():
    assert lower_bound(9, 1) == pytest.approx(0.846, abs=0.001)
    assert lower_bound(3, 2) == pytest.approx(-0.765, abs=0.001)
    assert lower_bound(12, 0) == pytest.approx(1.370, abs=0.001)  # each count gains a half
    assert not verdict("second-language", "lose interest").scores
    assert not verdict("second-language", "acquire an interest", threshold=0.9).scores
    assert not verdict("second-language", "interest").scores


def test_a_linked_wordnet_supplies_what_the_alignments_do_not():
    german = ToyLexicon([("share-n", "beteiligung", None), ("attention-n", "interesse", None)])
    assert not verdict("second-language", "acquire an interest", ROWS).scores
    assert verdict("second-language", "acquire an interest", ROWS, german).scores[SHARE] == 9


def test_a_translation_set_supports_the_senses_under_its_most_informative_ancestor():
    found = verdict("translation-sets", translated("Beteiligung"))
    assert found.scores == {SHARE: 1, ATTENTION: 0}
    assert found.clues[SHARE] == [Clue("translated as Beteiligung: like stake, under interest", 1)]
    assert not verdict("translation-sets", translated("Beteiligung"), ROWS).scores  # a set of one


@pytest.mark.parametrize("name", NAMES[1:])
def test_the_translation_is_used_where_known_and_summed_out_where_not(name):
    def best(text):
        scores = verdict(name, text).scores
        assert sum(scores.values()) == pytest.approx(1)
        return max(scores, key=scores.get)

    assert [best(translated(word)) for word in ("Beteiligung", "Interesse")] == [SHARE, ATTENTION]
    assert [best(text) for text in ("acquire interest", "show interest")] == [SHARE, ATTENTION]


@pytest.mark.parametrize("name", NAMES)
def test_scores_follow_the_senses_however_the_target_lists_them(name):
    text = LEXICON.text("acquire interest")
    verb, noun = text.words
    turned = Text(text.tokens, [verb, replace(noun, senses=noun.senses[::-1])])
    assert verdict(name, turned).scores == verdict(name, text).scores != {}


def test_one_round_of_the_sense_model_by_hand():
    # Half of "interest" starts in each sense. So Beteiligung is 5.5 + 8 of the share's 21.5 uses, and 5.5 of
    # attention's 21.5, while P(t) P(interest | t) is the same for both.
    scores = verdict("sense-model", translated("Beteiligung"), iterations=1, start="uniform").scores
    assert scores[SHARE] == pytest.approx(13.5 / (13.5 + 5.5))


def test_only_the_concept_model_learns_from_a_word_that_is_related_but_no_synonym():
    text, rows = translated("Beteiligung"), [*ROWS, ("asset", "Beteiligung", 8)]
    assert verdict("sense-model", text, rows, start="uniform").scores[SHARE] == pytest.approx(0.5)
    found = verdict("concept-model", text, rows, start="uniform")
    assert found.scores[SHARE] > 0.6
    assert found.clues[SHARE][0].text == "translated as Beteiligung: the concept asset"


@given(st.sets(st.tuples(*[st.integers(0, 3)] * 3), min_size=1), st.integers(1, 100))
def test_em_keeps_a_distribution_for_each_link(rows, rounds):
    e, f, t = np.array(sorted(rows)).T
    links = np.unique(e * 4 + f, return_inverse=True)[1]
    factors = [(t, np.zeros_like(t)), (e, t), (f, t)]
    posterior = em.fit(links, np.arange(1, 17), np.ones(len(links)), factors, rounds)
    assert np.bincount(links, posterior) == pytest.approx(1)


@pytest.mark.parametrize("name", NAMES)
def test_a_corpus_that_teaches_nothing_gives_no_answer(name):
    assert not verdict(name, "show interest", [("show interest", "zeigen Interesse", 1)]).scores


def test_a_wrong_corpus_or_option_is_named(workspace):
    with pytest.raises(NotFoundError, match="Choose from comtrans-en-fr"):
        get_tagger(workspace, "sense-model", options={"corpus": "semcor"}).prepare()
    with pytest.raises(InputError, match="counts, uniform"):
        get_tagger(workspace, "concept-model", options={"start": "random"})


def test_each_is_clearly_more_precise_than_a_random_pick(bilingual, load_pairs):
    pairs = islice(get_parallel_corpus(bilingual, "comtrans-en-fr").pairs(), 8000)
    lines = (
        f"{' '.join(english)}\n{' '.join(french)}\n{' '.join(f'{i}-{j}' for i, j in links)}\n"
        for english, french, links in pairs
    )
    corpus = load_pairs("some-comtrans", "".join(lines), "en-fr")
    documents = islice(get_tagged_corpus(bilingual).documents(), 8)
    gold = [token for document in documents for sentence in document.sentences for token in sentence]
    entries = {i: (token.lemma, token.word_class) for i, token in enumerate(gold) if token.labels}
    senses = get_tagger(bilingual, "first-sense").lexicon.senses(entries.values())
    words = [Target((i,), *entry, senses[entry]) for i, entry in entries.items() if entry in senses]
    text = Text([Token(token.text, 0, 0, 0, token.pos) for token in gold], words)
    for name in NAMES:
        verdicts = get_tagger(bilingual, name, options={"corpus": corpus}).prepare().score(text, words)
        decisions = zip(words, map(decide, words, verdicts), strict=True)
        answered = [(word, decision.sense) for word, decision in decisions if decision.basis == "evidence"]
        right = sum(sense.id in gold[word.tokens[0]].labels for word, sense in answered)
        assert len(answered) > 100, name
        assert right > 1.4 * sum(1 / len(word.senses) for word, _ in answered), name

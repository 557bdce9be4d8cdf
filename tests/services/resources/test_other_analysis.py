"""Finding the words of languages other than English."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.lang.codes import language_tag
from lexdb.services.install.kinds import Request, load
from lexdb.services.resources.crossing import get_word_forms
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.analysis import get_analyser
from lexdb.text.passages import split_passages


def analysed(workspace, lang, text):
    [passage] = split_passages(text)
    return get_analyser(workspace, get_lexicon(workspace, lang)).analyse(passage)


def words(workspace, lang, text):
    found = analysed(workspace, lang, text)
    return [
        (text[found.tokens[w.tokens[0]].start : found.tokens[w.tokens[-1]].end], w.lemma) for w in found.words
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("L’eau et jusqu'aux œufs", [("eau", "eau"), ("œufs", "oeuf")]),
        ("D'abord, des pommes de terre", [("D'abord", "d'abord"), ("pommes de terre", "pomme_de_terre")]),
        ("Cet été n'a pas été chaud", [("été", "été")]),
        ("Selon Jean Pomme, la Banque", [("Banque", "banque")]),
        ("Une pomme. De terre", [("pomme", "pomme")]),
        ("Son nom était sur la banque", [("banque", "banque")]),
    ],
)
def test_french(multilingual, text, expected):
    assert words(multilingual, "fr", text) == expected


def test_other_classes_are_rivals_and_capitals_tell_names(multilingual):
    farm, fruit, city = analysed(multilingual, "fr", "Une ferme, une grenade de Grenade").words
    assert [sense.pos for sense in (*farm.senses, *farm.rivals)] == ["n", "a"]
    assert [[sense.form for sense in word.candidates] for word in (fruit, city)] == [["grenade"], ["Grenade"]]


def test_a_conjugated_form_is_no_noun(multilingual):
    could, power = analysed(multilingual, "fr", "Il a pu, au pouvoir").words
    assert [{sense.pos for sense in word.candidates} for word in (could, power)] == [{"v"}, {"n", "v"}]


def test_look_ups_take_inflected_phrases(multilingual):
    forms = get_word_forms(multilingual, get_lexicon(multilingual, "fr"))
    assert forms.entries("Pommes de terre") == [("pomme_de_terre", "n")]
    assert forms.entries("") == []


def test_real_hindi(multilingual):
    load(multilingual, "omw", Request(lang="hi"))
    text = "ल\u095cकों ने किताबें देखीं। नदी में पानी है।"  # with a precomposed nukta
    assert {"लड़का", "किताब", "नदी", "पानी"} <= {lemma for _, lemma in words(multilingual, "hi", text)}
    found = analysed(multilingual, "hi", text)
    assert found.tokens[found.words[-1].tokens[0]].sentence == 1


@pytest.mark.parametrize(
    ("lang", "lemma", "text", "written"),
    [("heb", "מַיִם", "יש מים כאן", "מים"), ("cmn", "河水", "我看河水很清。", "河水")],
)
def test_scripts_without_vowel_points_or_spaces(multilingual, tmp_path, lang, lemma, text, written):
    path = tmp_path / "own.tab"
    path.write_text(f"# Own\t{lang}\t-\tCC0\n14845743-n\tlemma\t{lemma}\n")
    load(multilingual, "omw", Request(path))
    assert words(multilingual, language_tag(lang), text) == [(written, unicodedata.normalize("NFC", lemma))]


PIECES = [*"l' d' abord eau pommes de terre - . ' _ 水 \u093c \u0640 \u200d ´".split(), " ", "\n\n"]


@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join))
def test_each_token_is_in_one_word_or_has_a_reason(multilingual, text):
    found = analysed(multilingual, "fr", text)
    used = [index for word in found.words for index in word.tokens]
    assert sorted([*used, *found.skipped]) == list(range(len(found.tokens)))
    edges = [edge for token in found.tokens for edge in (token.start, token.end)]
    assert edges == sorted(edges)

"""From a form to all of its lemmas, and to no others."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.errors import InputError
from lexdb.lang.generic.forms import WordForms
from lexdb.lang.generic.function_words import function_words
from lexdb.lang.generic.tokeniser import Tokeniser
from lexdb.text.passages import split_passages

LISTED = {
    "fra": """cheval:nv œil:n oiseau:n porte:n porter:v pouvoir:nv fil:n fils:n filer:v prise:n prendre:v
        état:n gaz_à_effet_de_serre:n tenir_compte_de:v se_souvenir:v en_fait:r""",
    "spa": "dar:v cuenta:n contar:v vino:n venir:v quejarse:v mercado_de_trabajo:n",
    "ita": "dire:v porta:n porto:n portare:v uovo:n",
    "deu": """essen:nv haus:n klima:n konferenz:n öl:n industrie:n mitglied:n schaft:n satz:n anfangen:v
        fangen:v straße:n vereinigte_staaten:n""",
    "nld": "vraag:n vragen:v vaststellen:v wet:n weten:v mini:n mum:n",
    "hin": "लड़का:n खाता:n खाना:nv",
    "arb": "كِتاب:n مدرسة:n كتب:v",
    "heb": "!יֶלֶד:n כִּבּוּשׁ:n",
    "tur": "ışık:n i̇stanbul:n gelmek:v",
    "cmn": "银行:n 图书馆:n 美丽的:a 书:n",
    "jpn": "食べる:v 勉強する:v 銀行:n",
    "tha": "ธนาคาร:n",
    "vie": "người:n",
}


def forms_of(language):
    pairs = (item.split(":") for item in LISTED.get(language, "").split())
    entries = {(lemma, pos): 0 for lemma, classes in pairs for pos in classes}
    return WordForms(SimpleNamespace(language=language, entries=lambda: entries, irregular_forms=dict))


def tokens(language, text):
    [passage] = split_passages(text)
    document = Tokeniser(forms_of(language)).document(passage)
    assert "".join(text[token.start : token.end] for token in document) == text.replace(" ", "")
    return " ".join(document.texts)


CASES = {
    "fra": {
        "chevaux": "cheval:n",
        "yeux": "œil:n",
        "oiseaux": "oiseau:n",
        "porte": "porte:n porter:v",
        "pu": "pouvoir:v",
        "pouvoirs": "pouvoir:n",
        "fils": "fils:n fil:n",
        "prises": "prise:n prendre:v",
        "Etats": "état:n",
        "gaz à effets de serre": "gaz_à_effet_de_serre:n",
        "tient compte du": "tenir_compte_de:v",
        "souvient": "se_souvenir:v",
        "en faits": "",
    },
    "spa": {
        "dámelo": "dar:v",
        "cuenta": "cuenta:n contar:v",
        "vino": "vino:n venir:v",
        "quejó": "quejarse:v",
        "mercados del trabajo": "mercado_de_trabajo:n",
    },
    "ita": {"dirlo": "dire:v", "porta": "porta:n portare:v", "uova": "uovo:n"},
    "deu": {
        "aß": "essen:v",
        "Essens": "essen:n",
        "Häusern": "haus:n",
        "Strasse": "straße:n",
        "Vereinigten Staaten": "vereinigte_staaten:n",
        "Klimakonferenzen": "konferenz:n",
        "Ölindustrie": "industrie:n",
        "Mitgliedschaft": "",
        "Vorsatz": "",
    },
    "nld": {"vragen": "vraag:n vragen:v", "vastgesteld": "vaststellen:v", "weten": "weten:v", "minimum": ""},
    "hin": {"लड़कों": "लड़का:n", "खाते": "खाना:v खाता:n"},
    "arb": {"والكتاب": "كِتاب:n", "بمدرستهم": "مدرسة:n", "سيكتبون": "كتب:v"},
    "heb": {"והילדים": "!יֶלֶד:n", "הכיבוש": "כִּבּוּשׁ:n"},
    "tur": {"IŞIK": "ışık:n", "İstanbul'da": "i̇stanbul:n", "geliyor": "gelmek:v"},
    "cmn": {"美丽": "美丽的:a", "图书 馆": "图书馆:n"},
    "jpn": {"食べ": "食べる:v", "勉強": "勉強する:v"},
}


# Most of simplemma's dictionaries take a good part of a second to open.
@pytest.mark.parametrize(
    "language", [each if each == "fra" else pytest.param(each, marks=pytest.mark.slow) for each in CASES]
)
def test_a_form_has_all_its_lemmas_and_no_others(language):
    forms = forms_of(language)
    found = {form: {f"{lemma}:{pos}" for lemma, pos in forms.entries(form)} for form in CASES[language]}
    assert found == {form: set(entries.split()) for form, entries in CASES[language].items()}


@pytest.mark.slow
def test_german_compounds_and_separable_verbs():
    forms = forms_of("deu")
    assert forms.compound_parts("Klimakonferenzen") == ("klima", "konferenzen")
    assert forms.lemma("Häusern") == "haus"
    assert forms.compound_parts("Konferenzen") == ()
    assert forms.separable_verb("fängt heute an , aber".split()) == (2, [("anfangen", "v")])
    assert forms.separable_verb("fängt an der Küste Fische .".split()) is None


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "fra",
            "Qu’l’eau d'aujourd'hui, a-t-il dit au col.",
            "Qu' l' eau d' aujourd'hui , a - t - il dit au col.",
        ),
        ("ita", "dell'acqua un po' di vent'anni", "dell' acqua un po ' di vent' anni"),
        ("cat", "l'aigua porta'l", "l' aigua porta 'l"),
        ("cmn", "他😀在银行的书。", "他 😀 在 银行 的 书 。"),
        ("jpn", "銀行で食べなかった。", "銀行 で 食べ なかっ た 。"),
        ("tha", "เขาไปธนาคาร", "เขา ไป ธนาคาร"),
    ],
)
def test_tokens(language, text, expected):
    assert tokens(language, text) == expected


PIECES = [
    *"l' qu’ eau 书 的 食べ っ ธนาคาร ำ و ال ה ! - . _ ~ İ ㈱ ｶﾞ 😀 &amp; \u0301 \u0640 \u200b \x00".split(),
    " ",
]


@settings(max_examples=40)
@given(
    st.sampled_from(["fra", "cmn", "jpn", "heb"]), st.lists(st.sampled_from(PIECES), min_size=1).map("".join)
)
def test_any_text_has_tokens_in_order_that_can_be_looked_up(language, text):
    forms = forms_of(language)
    for passage in split_passages(text):
        document = Tokeniser(forms).document(passage)
        edges = [0, *(edge for token in document for edge in (token.start, token.end)), len(text)]
        assert edges == sorted(edges) and all(document.texts)
        for index in range(len(document)):
            assert all(size <= len(document) - index for size, _ in forms.matches(document.texts[index:]))
    assert all(f"{lemma}:" in LISTED[language] for lemma, _ in forms.entries(text))


def test_a_run_longer_than_sudachi_takes():
    assert tokens("jpn", "銀行で食" * 5000).count("銀行") == 5000


def test_a_script_without_known_word_ends_is_refused():
    with pytest.raises(InputError, match=r"where words end in Tibetan.*CoNLL-U"):
        tokens("bod", "བོད་སྐད")


@pytest.mark.slow
def test_content_words_are_no_function_words():
    assert [forms_of("ita").is_function_word(word) for word in ("della", "lavoro", "casa")] == [
        True,
        False,
        False,
    ]
    assert forms_of("arb").is_function_word("وفي")
    assert "người" in function_words("vie")  # a published list
    assert [forms_of("vie").is_function_word(word) for word in ("của", "người")] == [True, False]

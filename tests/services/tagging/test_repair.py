import unicodedata
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.measures import read_gold
from benchmarks.repair import DAMAGE, by_frequency, by_lexdb, plain_texts, share_right, without_accents
from lexdb.services.install.kinds import Request, load
from lexdb.services.tagging.repair import Repairer
from lexdb.services.workspace import Workspace
from lexdb.text.gold import running_text
from lexdb.wsd.repair.damage import words_of
from tests.support.run import copy_of_home, settings_for

WORDNETS = {
    "fra": {
        "09428293-n": "côte",
        "08649345-n": "côté",
        "10093658-n": "pêcheur",
        "10601078-n": "pécheur",
        "07751004-n": "pêche",
        "00757080-n": "péché",
    },
    "ron": {"09428293-n": "coastă"},  # which Europarl lacks
}
FRAGMENTS = [
    *"WE the Turkey iphone ETE cote a à É e\u0301 ß ẞ İ ı ſ µ ς Σ ǅ ﬁ ŉ Å ł".split(),
    *"mc o' n'T u.s. 1990S A_B x@y.fr".split(),
    *(
        "\r\n",
        "\n\n",
        "\r",
        " ",
        " ",
        " ",
        ". ",
        "\u00a0",
        "\u00ad",
        "-",
        "«",
        "<b>",
        "&AMP;",
        "\ud800",
        "घर",
    ),
]


@pytest.fixture(scope="module")
def english(workspace):
    return by_lexdb(Repairer(workspace))


@pytest.fixture(scope="module")
def abroad(encoder_workspace, tmp_path_factory):
    home = encoder_workspace.settings.home
    with copy_of_home(home) as copy, closing(Workspace(settings_for(copy))) as workspace:
        for language, words in WORDNETS.items():
            path = tmp_path_factory.mktemp("omw") / f"{language}.tab"
            rows = "".join(f"{synset}\t{language}:lemma\t{word}\n" for synset, word in words.items())
            path.write_text(f"# {language}\t{language}\thttps://example.org/\tCC0\n{rows}", encoding="utf-8")
            load(workspace, "omw", Request(path))
        yield workspace


@pytest.fixture(scope="module")
def french(abroad):
    return by_lexdb(Repairer(abroad, "fra"))


@pytest.mark.parametrize(
    "text",
    [
        "We ate turkey",
        "We flew to Turkey",
        "In May, Bill said that he may pay the bill.",
        "I don't think McDonald sold his iPhone to NASA in the 1990s.",
        "The U.S. Supreme Court heard O'Brien on Monday.\r\n\r\nIt told us nothing.\r\n",
    ],
)
def test_english_case_comes_back(english, text):
    assert (english(text.upper()), english(text.lower()), english(text)) == (text, text, text)


@pytest.mark.parametrize(
    "code",
    [
        *"HTTPS://X.ORG/A?B=C WWW.X.ORG EXAMPLE.COM JO@X.ORG @JO #TAG NOTES.TXT /USR/BIN C:\\TEMP".split(),
        *"MAX_SIZE AB-1234-XY SW1A 4X4 <BR> &AMP; `LS`".split(),
    ],
)
def test_addresses_and_codes_are_no_words(code):
    for text in (f"SEE {code} NOW", f"see ({code.lower()}) now"):
        assert [word.text.lower() for word in words_of(text)] == ["see", "now"]


def test_only_the_damaged_part_of_a_text_changes(english):
    right = (
        "TERMS OF USE\n\nThe IBM team met us at the WHO, and e. e. cummings came too. We took approx. ten "
        "of them to see a Bill of rights. They liked\n\n- the turkey\n- the china\n\nThat was the end of a "
        "long day, and nobody who was there will forget it soon. "
    )
    assert english(right) == right
    assert english(f"{right}MAIL JO@X.ORG IN PARIS.") == f"{right}Mail JO@X.ORG in Paris."
    assert english("i work for IBM in texas") == "I work for IBM in Texas"


@pytest.mark.parametrize(
    "text",
    [
        "Il a été à Paris, où il a mangé du côté de la gare.",
        "Le navire longe la côte avec Peter.",
        "Le prêtre prie pour les pécheurs et leur pardonne.",
        "Les pêcheurs rentrent au port avec leurs filets.",
        "Les pêches et les abricots sont des fruits.",
        "Les péchés sont confessés à l'église.",
    ],
)
def test_french_case_and_accents_come_back(french, text):
    bare = without_accents(text)
    assert [french(each) for each in (bare, bare.upper(), text.lower(), text)] == [text] * 4


def test_accents_that_are_there_stay(french):
    decomposed = unicodedata.normalize("NFD", "Sa cote a été élevée par le general manager.")
    assert french(decomposed) == decomposed
    assert french("Il a été reçu à l'ecole.") == "Il a été reçu à l'école."


def test_a_language_with_no_text_to_learn_from_gets_its_commonest_spellings(abroad):
    assert by_lexdb(Repairer(abroad, "ron"))("MAINE MERGEM IN ROMANIA") == "Mâine mergem în România"


def plain(text):
    letters = unicodedata.normalize("NFC", without_accents(text)).casefold()
    return without_accents(letters).translate(str.maketrans("łøđı", "lodi"))


@settings(max_examples=60)
@given(
    parts=st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=25),
    damage=st.sampled_from([str, str.upper, str.lower]),
)
def test_nothing_but_case_and_accents_changes(english, french, parts, damage):
    text = damage("".join(parts))
    for found in (english(text), french(text)):
        assert plain(found) == plain(text)
        assert list(filter(str.isspace, found)) == list(filter(str.isspace, text))


def test_english_accuracy(english, workspace, shared_data):
    texts = [running_text(each)[0] for each in read_gold(shared_data / "data/wsd-eval/semeval2013")]
    baseline = by_frequency(Repairer(workspace).lexicon)
    assert share_right(texts, str.lower, english) > 97.5 > share_right(texts, str.lower, baseline)


def test_french_accuracy(french, abroad, shared_data):
    texts, baseline = (
        plain_texts(shared_data / "data", "fra-dev"),
        by_frequency(Repairer(abroad, "fra").lexicon),
    )
    assert share_right(texts, without_accents, french) > 98.5 > share_right(texts, without_accents, baseline)
    assert share_right(texts, DAMAGE["capitals, no accents"], french) > 96
    assert share_right(texts, str, french) > 99.9

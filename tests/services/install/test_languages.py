"""Loading a language from all of its sources, and the newest release that can be fetched."""

from dataclasses import replace

import pytest

from lexdb.errors import InputError
from lexdb.services.install.kinds import Request, load
from lexdb.services.resources.wordnets import get_lexicon
from tests.services.install.test_routes import publish_package, write, zipped

RIVERSIDE, FIRM, DOG, PARIS = "09213565-n", "08420278-n", "02084071-n", "08932568-n"


def tab(title, language, licence, *rows):
    lines = [f"# {title}\t{language}\thttps://example.org/\t{licence}", *map("\t".join, rows)]
    return "\n".join(lines).encode()


def wndb(year):
    notice = f"  1 Open English Wordnet {year} Copyright by the Open English Wordnet team.\n"
    return {
        "data.noun": f"{notice}00000001 17 n 01 planet 0 000 | a body that circles a star\n",
        **dict.fromkeys(["data.verb", "data.adj", "data.adv"], ""),
        "index.sense": "planet%1:17:00:: 00000001 1 1\n",
    }


@pytest.fixture
def workspace(tiny_workspace, remote, tmp_path):
    """With the packages of conda-forge's archive in its cache."""
    bank = [(synset, "spa:lemma", "banco") for synset in (RIVERSIDE, FIRM)]
    files = {
        "omw-1.4/mcr/wn-data-spa.tab": tab("MCR", "spa", "CC BY 3.0", *bank),
        "extended_omw/wikt/wn-wikt-spa.tab": tab(
            "Wiktionary", "spa", "CC BY-SA", bank[1], (DOG, "spa:lemma", "perro"), (DOG, "als:lemma", "qen")
        ),
        "extended_omw/cldr/wn-cldr-spa.tab": tab("cldr", "spa", "MIT-like", (PARIS, "spa:lemma", "París")),
        "omw-1.4/arb/wn-data-arb.tab": tab("AWN", "arb", "CC BY SA 3.0", (DOG, "arb:lemma", "كَلْب")),
        "extended_omw/wikt/wn-wikt-arb.tab": tab(
            "Wiktionary", "arn", "CC BY-SA", (DOG, "arn:lemma", "كلب"), (FIRM, "arn:lemma", "بنك")
        ),
        "extended_omw/wikt/wn-wikt-deu.tab": tab("Wiktionary", "deu", "CC BY-SA", (DOG, "deu:lemma", "Hund")),
        **{f"wordnet2021/{name}": text.encode() for name, text in wndb("2021").items()},
    }
    for name, data in files.items():
        write(tmp_path / "cache/nltk_data/corpora" / name, data)
    tiny_workspace.settings = replace(tiny_workspace.settings, cache=tmp_path / "cache", nltk_data=())
    return tiny_workspace


def test_sources_are_joined_under_their_own_licences(workspace, remote):
    loaded = load(workspace, "omw", Request(lang="es"))
    assert loaded.selector == "omw-spa:1.4"
    assert loaded.licence == "MCR: CC BY 3.0; Wiktionary: CC BY-SA; Unicode CLDR: Unicode licence"
    assert loaded.counts["words of another language left out"] == 1
    senses = [sense.id for sense in get_lexicon(workspace, "es").all_senses()]
    assert senses == [f"banco@{FIRM}", f"banco@{RIVERSIDE}", f"parís@{PARIS}", f"perro@{DOG}"]
    assert [path for path, _ in remote.requests] == ["/index.xml"]


def test_a_word_with_and_without_vowel_points_is_one(workspace):
    load(workspace, "omw", Request(lang="ar"))
    assert {sense.lemma for sense in get_lexicon(workspace, "ar").all_senses()} == {"كَلْب", "بنك"}


def test_a_language_without_a_project_or_a_named_release_asks_no_index(workspace, remote):
    assert load(workspace, "omw", Request(lang="de")).selector == "omw-deu:wiktionary"
    assert load(workspace, "omw", Request(lang="es", name="1.4")).selector == "omw-spa:1.4"
    assert remote.requests == []
    with pytest.raises(InputError, match="Leave it out for the newest"):
        load(workspace, "omw", Request(lang="es", name="3"))


def test_release_two_is_preferred_and_leaves_the_older_in_place(workspace, remote):
    load(workspace, "omw", Request(lang="es"))
    rows = [(RIVERSIDE, "spa:lemma", "orilla"), (RIVERSIDE, "spa:count", "orilla", "3")]
    files = {"omw-2.0/mcr/wn-data-spa.tab": tab("MCR", "spa", "CC BY 3.0 ", *rows), "omw-2.0/mcr/x.tab": ""}
    publish_package(remote, "omw-2.0", zipped(files))
    assert load(workspace, "omw", Request(lang="es")).selector == "omw-spa:2.0"
    assert {("orilla", "n"), ("perro", "n")} <= {*get_lexicon(workspace, "es").entries()}
    assert get_lexicon(workspace, "omw-spa:1.4").senses_by_id([f"banco@{RIVERSIDE}"])


def test_the_newest_open_english_wordnet_where_it_can_be_fetched(workspace, remote):
    assert load(workspace, "wordnet", Request(name="oewn")).selector == "oewn:2021"
    files = {f"english_wordnet/{name}": text for name, text in wndb("2025+").items()}
    publish_package(remote, "english_wordnet", zipped(files))
    assert load(workspace, "wordnet", Request(name="oewn")).selector == "oewn:2025+"
    assert load(workspace, "wordnet", Request(name="oewn:2021")).selector == "oewn:2021"

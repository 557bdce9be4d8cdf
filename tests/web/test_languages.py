"""A text in another language leads to its tags, with no set-up to know about."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
from lxml import html

from lexdb.errors import InputError, LanguageError
from lexdb.formats.documents.language import Vocabulary, likelier_language
from lexdb.lang.offered import OFFERED
from lexdb.library.other_language import warned
from lexdb.services.accounts.api_tokens import create_token
from lexdb.services.accounts.users import add_account, add_first_admin
from lexdb.services.documents.collections import get_collection
from lexdb.services.documents.stored import get_document, list_documents
from lexdb.services.install.loaders import omw
from lexdb.services.install.setup import load_when_needed
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.method_resources import MethodResources
from lexdb.services.tagging.tagger import get_tagger
from lexdb.types import no_progress
from tests.support.accounts import PASSWORD
from tests.support.processes import served_here
from tests.web.conftest import Site

FRENCH = "Elle a déposé son argent à la banque, puis elle est rentrée chez elle avec son chien avant la nuit."
FRAGMENT = {"X-Fragment": "1"}


@pytest.fixture
def site(tiny_encoder, tiny_workspace, tmp_path):
    """French is a miniature in NLTK's folder."""
    return with_french(tiny_workspace, tmp_path)


def with_french(workspace, folder):
    for package in ("omw-2.0", "extended_omw"):
        (folder / "corpora" / package / "fra").mkdir(parents=True)
    (folder / "corpora/omw-2.0/fra/wn-data-fra.tab").write_text(
        "# Mots\tfra\thttp://example.org\tCC0\n08420278-n\tfra:lemma\tbanque\n02084071-n\tfra:lemma\tchien\n"
    )
    workspace.settings = replace(workspace.settings, nltk_data=(folder,), cache=folder / "cache")
    return Site(workspace)


def offer_in(page):
    [offer] = html.fromstring(page).xpath("//language-offer")
    return offer


def load_french(site):
    assert site.client.post("/api/v1/languages", json={"lang": "French"}).status_code == 202
    site.work()


def test_pasted_text_gets_the_offer_and_two_clicks_start_one_job(site):
    offer = offer_in(
        site.client.post("/try", data={"text": FRENCH}, headers=FRAGMENT).json["detail"]["offer"]
    )
    assert offer.xpath("string(.//button)") == "Load French and go on"
    first, again = (site.client.post(offer.get("data-load"), data={"lang": "fra"}).text for _ in range(2))
    [follow] = html.fromstring(first).xpath("//@data-follow")
    assert follow in again
    site.work()
    assert 'data-state="done"' in site.client.get(follow).text
    assert "banque" in site.client.post("/try", data={"text": FRENCH, "lang": "fra"}, headers=FRAGMENT).text
    picker = html.fromstring(site.client.get("/").text).xpath("//form[@id='paste']//select[@name='lang']")[0]
    assert picker.xpath("optgroup[1]/option/text()") == ["English", "French"]
    assert len(picker.xpath("optgroup[2]/option")) == len(OFFERED) - 1


@pytest.mark.parametrize("path", ["/words/chien?lang=fr", "/methods/compare?text=Un+chien&lang=fra"])
def test_other_pages_make_the_offer_too(site, path):
    assert offer_in(site.client.get(path).text).get("data-lang") == "fra"


def test_one_click_loads_the_language_and_sends_the_chosen_files_again(site, page):
    with served_here(site.client.application) as url:
        page.goto(f"{url}/documents")
        page.set_input_files(
            "#upload-files", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"Un chien."}
        )
        page.locator("form.upload select[name=lang]").select_option(label="French")
        page.get_by_role("button", name="Upload and tag").click()
        page.get_by_role("button", name="Load French and go on").click()
        page.locator("language-offer progress").wait_for()
        site.work()
        page.wait_for_url("**/documents/*")
    assert [each.language for each in list_documents(site.workspace).items] == ["fra"]


def test_whoever_may_not_load_is_told_whom_to_ask(site):
    add_first_admin(site.workspace, "ada", PASSWORD)
    add_account(site.workspace, "eve", PASSWORD, "editor")
    token = {"Authorization": f"Bearer {create_token(site.workspace, 'eve', 'test')}"}
    assert site.client.post("/api/v1/languages", json={"lang": "fr"}, headers=token).status_code == 403
    refusal = site.client.post("/api/v1/tag", json={"text": FRENCH}, headers=token).json
    assert refusal["detail"] == {"language": "fra", "loaded": False, "loadable": True}
    site.client.post("/login", data={"name": "eve", "password": PASSWORD})
    page = site.client.post("/try", data={"text": FRENCH}).text
    assert ("ask ada." in offer_in(page).text_content(), offer_in(page).xpath(".//button")) == (True, [])
    assert html.fromstring(page).xpath("string(//textarea[@name='text'])").strip() == FRENCH


def test_refused_files_go_on_in_a_collection_of_their_language(tiny_encoder, each_tiny_workspace, tmp_path):
    site = with_french(each_tiny_workspace, tmp_path)
    files = {"en.txt": b"The dog.", "fr.txt": FRENCH.encode(), "copy.txt": FRENCH.encode() + b" Fin."}
    sent = site.upload(files, collection="letters", metadata='{"year": 1933}').json
    site.work()
    english, french, copy = (each["id"] for each in sent["documents"])
    assert "2 documents seem" in offer_in(site.client.get(f"/jobs/{sent['job']['id']}").text).text_content()
    then = offer_in(site.client.get(f"/documents/{french}").text).get("data-then")
    load_french(site)
    there = {"fr.txt": b"Un chien.", "kept.txt": files["copy.txt"]}
    site.upload(there, collection="letters (French)", lang="fr")
    assert site.client.post(then, data={"lang": "fra"}).status_code == 303
    site.work()

    moved = get_document(site.workspace, french)
    assert (moved.collection, moved.name, moved.tags) == ("letters (French)", "fr (2).txt", 2)
    assert moved.metadata == {"year": 1933}
    assert [each.id for each in list_documents(site.workspace, collection="letters").items] == [english]
    assert site.client.get(f"/documents/{copy}").status_code == 404
    again = site.client.post(f"/api/v1/jobs/{sent['job']['id']}/language", json={"lang": "fr"})
    assert again.status_code == 409


def test_which_collection_takes_another_language(site):
    load_french(site)
    site.tagged("The dog.")
    site.upload({"a.txt": FRENCH.encode()}, collection="new")
    site.upload({"a.txt": b"The dog."}, collection="used")
    site.work()
    for name in ("", "new"):
        assert site.upload({"a.txt": FRENCH.encode()}, collection=name, lang="fr").status_code == 202
    languages = [
        get_collection(site.workspace, name).language for name in ("default", "default (French)", "new")
    ]
    assert languages == ["eng", "fra", "fra"]
    refusal = site.upload({"b.txt": FRENCH.encode()}, collection="used", lang="fr").json
    assert "in English, not French" in refusal["message"]


def test_commands_and_python_load_a_language_when_it_is_asked_for(site):
    workspace = site.workspace
    with pytest.raises(LanguageError):
        get_lexicon(workspace, "fr")
    load_when_needed(workspace, lambda: nullcontext(no_progress))
    assert MethodResources(workspace, get_lexicon(workspace), no_progress).linked_lexicon("fra") is None
    assert [tag.text for tag in get_tagger(workspace, lang="fr-CA").tag(FRENCH)] == ["banque", "chien"]
    with pytest.raises(InputError, match="lexdb load omw --lang nav"):
        get_lexicon(workspace, "nv")
    with pytest.warns(UserWarning, match='reads as French.*lang="fr"'):
        warned([], FRENCH, get_tagger(workspace))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("J'ai déposé de l'argent à la banque.", "fra"),
        ("Der Hund schläft unter dem Tisch.", "deu"),
        ("El perro duerme en la casa.", "spa"),
        ("我今天去银行存钱。", "cmn"),
        ("Собака спит под столом в комнате.", "rus"),
        ("The bank raised its rates.", None),
        ("We had crème brûlée at the café.", None),
        ("Giuseppe Verdi, Gioachino Rossini", None),
        ("teh qiuck borwn fox", None),
    ],
)
def test_a_short_text_gets_a_suggestion(workspace, text, language):
    assert likelier_language(text, Vocabulary(get_lexicon(workspace))) == language


def test_every_offered_language_can_be_fetched(loaded_settings):
    folders = [nltk_folder(loaded_settings, package) for package in ("omw-1.4", "extended_omw")]
    files = {file.stem for folder in folders for file in folder.rglob("wn-*.tab")}
    assert [
        code
        for code in OFFERED
        if not {f"wn-data-{code}", f"wn-wikt-{omw._IN_WIKTIONARY.get(code, code)}"} & files
    ] == []

"""From a user's translations to each sense's own, and away again."""

import io

import pytest
from lxml import html
from sqlalchemy import func, select

from benchmarks.alignment import error_rate
from lexdb.db.tables.jobs import job_files
from lexdb.db.tables.translations import parallel_tags
from lexdb.errors import ConflictError
from lexdb.formats.documents.records import Source, Upload
from lexdb.services.accounts.api_tokens import create_token
from lexdb.services.accounts.users import add_account, add_first_admin
from lexdb.services.bilingual.own import own_corpora, remove_corpus
from lexdb.services.bilingual.translations import sense_translations
from lexdb.services.install.loaders import translations as loader
from lexdb.services.install.translations import corpus_name, load_translations, start_alignment
from lexdb.services.resources.multilingual import get_encoder
from lexdb.services.tagging.tagger import get_tagger
from lexdb.web.app import create_app
from tests.support.accounts import PASSWORD
from tests.support.processes import served_here

FILES = {
    "walk.en.txt": b"She paid the money into the bank.\n\nThe black dog ate.\nNot yet translated.\n",
    "walk.fr.txt": "Elle a versé l'argent à la banque.\n\nLe chien noir a mangé.\n\n".encode("utf-16"),
}


@pytest.fixture
def site(tiny_site, encoder_workspace, monkeypatch):
    """It borrows the real encoder, which each home would otherwise build."""
    monkeypatch.setattr(loader, "get_encoder", lambda *_: get_encoder(encoder_workspace))
    return tiny_site


def test_an_editor_uploads_searches_and_removes_translations(site):
    add_first_admin(site.workspace, "ada", PASSWORD)
    add_account(site.workspace, "eve", PASSWORD, "editor")
    client, models = site.client, site.workspace.settings.home / "models"
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {create_token(site.workspace, 'eve', 'test')}"
    job = site.upload(FILES, "/api/v1/parallel").json["job"]
    assert "already aligning" in site.upload(FILES, "/api/v1/parallel").json["message"]
    site.work()
    counts = client.get(f"/api/v1/jobs/{job['id']}").json["result"]["counts"]
    assert (counts["sentence pairs"], counts["left out as untranslated"]) == (2, 1)
    assert "Search <bdi>walk" in client.get(f"/jobs/{job['id']}").text

    found = client.get("/api/v1/parallel/walk/concordance?word=money").json
    assert (found["lines"][0]["foreign"][3:5], found["lines"][0]["translation"]) == (
        ["l'", "argent"],
        "argent",
    )
    [dog] = sense_translations(site.workspace, "dog%1:05:00::")
    assert (dog.corpus, dog.words) == ("walk", [("chien", 1)])
    assert "These matches are in French" in client.get("/translations?corpus=walk&word=chien").text
    assert "word=money" in client.get("/translations?corpus=walk").text
    assert site.upload(FILES, "/api/v1/parallel", name="Walk").status_code == 409

    indexes = set(models.glob("alignment-*/"))
    assert client.delete("/api/v1/parallel/comtrans-en-fr").status_code == 409
    assert client.post("/translations/remove?corpus=walk").status_code == 303
    with site.workspace.database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(parallel_tags)) == 0
    assert (own_corpora(site.workspace), len(indexes - set(models.glob("alignment-*/")))) == ({}, 1)


def test_no_model_keeps_the_words_of_a_corpus_that_was_replaced_or_removed(site):
    def has(word):
        return any(
            word in file.read_bytes()
            for file in site.workspace.settings.home.glob("models/*/*.npy")
            if file.stat().st_size < 100_000
        )

    for word in (b"clebard", b"toutou"):
        pairs = Upload("pets.tsv", io.BytesIO(b"The dog\tLe %s\n" % word * 3))
        start_alignment(site.workspace, [pairs], "en-fr", None, replace=True)
        site.work()
        for method in ("sense-model", "second-language"):
            get_tagger(site.workspace, method=method, options={"corpus": "pets"}).prepare()
        assert has(word)
    assert not has(b"clebard")
    remove_corpus(site.workspace, "pets")
    models = site.workspace.settings.home / "models"
    assert not has(b"toutou") and not [*models.glob("dictionary-*/"), *models.glob("sense-model-*/")]


def test_a_cancelled_alignment_stores_nothing(site):
    def progress(activity, done, total):
        if activity.startswith("Aligning") and done:
            raise ConflictError("The job was cancelled.")

    with pytest.raises(ConflictError):
        load_translations(site.workspace, [Source(*file) for file in FILES.items()], None, "walk", progress)
    assert not own_corpora(site.workspace)


def test_a_later_upload_drops_the_files_that_a_cancelled_one_kept(tiny_site):
    client = tiny_site.client
    old = tiny_site.upload(FILES, "/api/v1/parallel").json["job"]["id"]
    client.post(f"/api/v1/jobs/{old}/cancel")
    new = tiny_site.upload(FILES, "/api/v1/parallel").json["job"]["id"]
    with tiny_site.workspace.database.read() as connection:
        assert set(connection.scalars(select(job_files.c.job_id))) == {new}
    assert client.post(f"/api/v1/jobs/{old}/retry").status_code == 409


def test_the_command_line_replaces_a_corpus_and_tags_it_again(site):
    for lang, article, word in (("en-fr", "Le", "chien"), ("en-es", "El", "perro")):
        pairs = Upload("pets.tsv", io.BytesIO(f"The dog\t{article} {word}".encode()))
        start_alignment(site.workspace, [pairs], lang, None, replace=True)
        site.work()
        assert sense_translations(site.workspace, "dog%1:05:00::")[0].words == [(word, 1)]


def test_a_fault_is_refused_before_any_job(tiny_site):
    reply = tiny_site.upload({"a.txt": b"One.\nTwo.", "b.txt": b"Un."}, "/translations")
    assert (reply.status_code, "a.txt has 2 lines" in reply.text) == (400, True)
    assert tiny_site.client.get("/api/v1/jobs").json["jobs"] == []


def test_files_dropped_on_the_form_fill_it_and_a_pair_replaces_them(tiny_workspace, page):
    drop = """(form, names) => {
      const dataTransfer = new DataTransfer();
      for (const name of names) dataTransfer.items.add(new File(["text"], name));
      form.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      return [...document.querySelectorAll("[name=file]")].map(({ files }) => files.length);
    }"""
    with served_here(create_app(tiny_workspace)) as url:
        page.goto(f"{url}/documents")
        chosen = [page.locator("#align").evaluate(drop, names) for names in (["a"], ["b"], ["c", "d"])]
    assert chosen == [[0, 1, 0], [0, 1, 1], [0, 2, 0]]


def test_a_sense_page_offers_to_tag_the_corpus_that_would_translate_it(tiny_site):
    client, path = tiny_site.client, "/senses/money%251:21:00::"
    [form] = html.fromstring(client.get(path).text).xpath("//*[@id='by-sense']/form")
    sent = {"back": form.fields["back"], "corpus": form.xpath("button/@value")[0]}
    for _ in range(2):
        back = client.post(form.action, data=sent).location
    assert "Job 1</a> is tagging" in client.get(back).text
    tiny_site.work()
    assert html.fromstring(client.get(back).text).xpath("//*[@id='by-sense']//a/bdi/text()") == ["argent"]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (["novel.en.txt", "novel.fr.txt"], "novel"),
        (["train.en-fr"], "train.en-fr"),
        (["en.txt", "es.txt"], "en-es"),
    ],
)
def test_a_corpus_is_named_after_its_files(files, name):
    assert corpus_name(None, files) == name


def test_the_command_meets_the_error_rate(run_cli, encoder_workspace, shared_data):
    folder = shared_data / "data" / "alignment"
    printed = run_cli("align", str(folder / "en-fr.src-tgt"), "--lang", "en-fr").stdout.splitlines()
    found = [[tuple(map(int, link.split("-"))) for link in line.split()] for line in printed]
    assert error_rate(found, (folder / "en-fr.gold").read_text()) <= 6.5

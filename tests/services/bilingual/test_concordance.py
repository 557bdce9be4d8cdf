"""The bilingual concordance, the job that tags a parallel corpus, and translations by sense."""

from dataclasses import replace

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from sqlalchemy import select

from lexdb.cli import main
from lexdb.db.tables.translations import parallel_runs
from lexdb.errors import ConflictError, InputError
from lexdb.services.bilingual import tagging
from lexdb.services.bilingual.concordance import search_pairs
from lexdb.services.bilingual.tagging import start_tagging
from lexdb.services.bilingual.translations import sense_translations, suggest_translations
from lexdb.services.ingest.tag_jobs import cancel_job, retry_job
from lexdb.services.jobs import queue
from lexdb.services.jobs.status import get_job, list_failures
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.workers.work import drain, perform
from tests.support.toy_corpora import BANK_PAIRS, TOPICS

RIVER, MONEY = TOPICS


def marked(line):
    return [line.english[i] for i in line.english_marks], [line.foreign[i] for i in line.foreign_marks]


def words(workspace, corpus, key):
    return next((each.words for each in sense_translations(workspace, key) if each.corpus == corpus), None)


def test_a_lemma_finds_its_forms_with_their_translations(bilingual):
    found = search_pairs(bilingual, "banks", word=" Bank ", limit=4)
    assert (found.total, found.translations) == (7, [("banque", 5), ("rive", 2)])
    assert marked(found.lines[3]) == (["banks"], ["banques"])
    rest = search_pairs(bilingual, "banks", word="bank", cursor=found.next)
    assert ([line.pair for line in rest.lines], rest.next) == ([4, 5, 6], None)
    assert search_pairs(bilingual, "banks", word="bank", translation="rive").total == 2
    assert search_pairs(bilingual, "banks", word="banks").total == 2


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("banque", (["bank"], ["banque"])),
        ("european union", (["European", "Union"], ["Union", "européenne"])),
        ("l\u2019argent", (["money"], ["l'", "argent"])),
        ("nothing", (["Nothing"], [])),
        (". the", None),  # would cross from one sentence into the next
        ("zebra", None),
    ],
)
def test_phrases_and_either_language(bilingual, query, first):
    lines = search_pairs(bilingual, "banks", word=query).lines
    assert (marked(lines[0]) if lines else None) == first


def test_searches_that_cannot_work_say_why(bilingual):
    for query in {}, {"word": "_"}, {"word": "a", "synset": "b"}, {"word": "a" * 201}, {"word": "\0"}:
        with pytest.raises(InputError):
            search_pairs(bilingual, "banks", **query)
    with pytest.raises(ConflictError, match="Tag its English side"):
        search_pairs(bilingual, "banks", sense_key=RIVER)


@pytest.mark.parametrize("fixture", ["bilingual", "fresh_postgres_workspace"], ids=["sqlite", "postgres"])
def test_the_job_works_in_steps_and_its_tags_outlive_a_reload(request, fixture, load_pairs, monkeypatch):
    workspace = request.getfixturevalue(fixture)
    monkeypatch.setattr(tagging, "PAIRS_PER_STEP", 4)
    monkeypatch.setattr(tagging, "PAIRS_PER_PASSAGE", 3)
    name, both = load_pairs("steps", workspace=workspace), [("banque", 5), ("rive", 2)]
    job = start_tagging(workspace, name, "first-sense")
    with pytest.raises(ConflictError, match="already tagging"):
        start_tagging(workspace, name, "first-sense")
    for _ in range(3):
        perform(workspace, queue.claim(workspace, "test"))
    assert words(workspace, name, RIVER) is None  # not until it is complete
    drain(workspace, "test")
    assert (get_job(workspace, job.id).state, words(workspace, name, RIVER)) == ("done", both)
    assert words(workspace, name, "european_union%1:14:00::") == [("union européenne", 1)]
    by_sense = search_pairs(workspace, name, sense_key=RIVER, translation="rive")
    assert list(map(marked, by_sense.lines)) == [(["bank"], ["rive"])] * 2

    again = start_tagging(workspace, name, "first-sense")
    for _ in range(2):
        perform(workspace, queue.claim(workspace, "test"))
    cancel_job(workspace, again.id)
    load_pairs(name, workspace=workspace)
    assert words(workspace, name, RIVER) == both
    retry_job(workspace, again.id)
    drain(workspace, "test")
    assert words(workspace, name, RIVER) == both
    with workspace.database.read() as connection:
        assert len(connection.execute(select(parallel_runs).where(parallel_runs.c.corpus == name)).all()) == 1

    last = start_tagging(workspace, name, "first-sense")
    load_pairs(name, "Un . ||| One . ||| 0-0\n" + BANK_PAIRS, workspace=workspace)
    drain(workspace, "test")
    assert "was replaced" in list_failures(workspace, last.id).items[0].reason
    assert words(workspace, name, RIVER) is None


@pytest.fixture
def senses(bilingual, load_pairs, app):
    """A corpus in which a bilingual method can tell the two banks apart by their translations alone."""
    nouns = (
        [("rive", "bank"), ("rive", "slope")] * 3 + [("banque", "bank")] * 4 + [("banque", "institution")] * 2
    )
    lines = (f"Elle voit la {french} . ||| She sees the {english} . ||| 3-3\n" for french, english in nouns)
    name = load_pairs("senses", "".join(lines))
    reply = app.test_client().post(f"/api/v1/parallel/{name}/tag", json={"method": "translation-sets"})
    assert reply.status_code == 202
    drain(bilingual, "test")
    return name


def test_each_sense_has_its_own_translations_and_suggests_them(bilingual, senses, app):
    assert [words(bilingual, senses, key) for key in TOPICS] == [[("rive", 3)], [("banque", 4)]]
    client = app.test_client()
    found = client.get(f"/api/v1/parallel/{senses}/concordance?word=bank").json
    assert [(each["sense_key"], each["uses"]) for each in found["senses"]] == [(MONEY, 4), (RIVER, 3)]
    listed = {each["name"]: each["method"] for each in client.get("/api/v1/parallel").json["corpora"]}
    assert (listed[senses], listed["banks"]) == ("translation-sets", None)

    body = {"text": "We sat on the bank.", "target": "bank", "method": "first-sense"}
    [tag] = client.post("/api/v1/translate", json=body).json["tags"]
    assert {each["corpus"]: each["word"] for each in tag["suggestions"]}[senses] == "rive"
    [synonym] = get_lexicon(bilingual).senses_by_id(["banking_company%1:14:00::"]).values()
    assert [(each.word, each.basis) for each in suggest_translations(bilingual, synonym)] == [
        ("banque", "synonyms")
    ]
    assert not suggest_translations(bilingual, replace(synonym, version="3.1"))


def test_the_command_prints_marked_pairs(bilingual, monkeypatch):
    monkeypatch.setenv("LEXDB_HOME", str(bilingual.settings.home))
    output = CliRunner().invoke(main, ["parallel", "search", "banks", "banks", "--limit", "1"]).output
    assert output == "2 matches. Aligned words: banque 2\n\nThe [banks] close .\nLes [banques] ferment .\n"


def test_the_page_highlights_aligned_words(senses, page, url):
    page.goto(f"{url}/translations?corpus=banks")
    page.get_by_label("Word or phrase").fill("bank")
    page.locator("main").get_by_role("button", name="Search").click()
    expect(page.get_by_role("heading", name="7 matches")).to_be_visible()
    page.locator(".pairs").get_by_text("money").first.hover()
    expect(page.locator(".aligned")).to_have_text(["money", "de", "l'", "argent"])
    page.get_by_role("link", name="rive 2").click()
    expect(page.locator(".pairs mark")).to_have_text(["bank", "rive"] * 2)
    expect(page.locator(".pairs p").first).to_have_text("The bank is <b> steep .")

    page.goto(f"{url}/translations?corpus={senses}&word=bank")
    page.get_by_role("complementary").get_by_role("link", name="3 uses").click()
    expect(page.locator(".lede")).to_contain_text("sloping land")
    expect(page.locator(".pairs mark")).to_have_text(["bank", "rive"] * 3)

"""HyperLex, context groups, and the job that shows what they find."""

import io
import json

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from lexdb.cli import main
from lexdb.errors import InputError, NotFoundError
from lexdb.services.evaluation.induction import start_induction
from lexdb.services.install.kinds import Request, load
from lexdb.services.jobs.status import list_failures
from lexdb.services.resources.raw_text import get_raw_corpus
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages
from lexdb.workers.work import drain
from lexdb.wsd.induction import context_groups, hyperlex
from lexdb.wsd.induction.mapping import assign
from lexdb.wsd.induction.stream import NOTHING, Stream
from tests.support.toy_corpora import TOPICS, bank_sentences

RIVER, MONEY = TOPICS
OPTIONS = {"hyperlex": {"window": 3}, "context-groups": {"window": 3, "groups": 2}}


def test_barrage():
    frequencies = {"eau": 90, "routier": 70, "frontière": 50, "match": 40, "pluie": 20, "saison": 15}
    frequencies |= dict.fromkeys("rivière crue camion route soldat milicien équipe but".split(), 10)
    edges = """eau rivière .6, eau crue .7, eau pluie .82, routier camion .5, routier route .6,
        frontière soldat .6, frontière milicien .7, match équipe .76, match but .6, équipe saison .8,
        pluie saison .89, rivière crue .75"""
    words = list(frequencies)
    weights = np.full((len(words), len(words)), np.inf)
    for first, second, weight in map(str.split, edges.split(",")):
        ends = words.index(first), words.index(second)
        weights[ends] = weights[ends[::-1]] = float(weight)
    graph = hyperlex.Graph(np.arange(len(words)), np.array(list(frequencies.values())), weights)
    tree = hyperlex.span(graph, hyperlex.root_hubs(graph, neighbours=2))

    def scores(*context):
        return tree.scores(np.array([list(map(words.index, context))]))[0].round(2).tolist()

    assert [words[hub] for hub in tree.hubs] == ["eau", "routier", "frontière", "match"]
    assert scores("pluie") == [0.55, 0, 0, 0]
    assert scores("eau", "saison", "pluie") == [1.55, 0, 0, 0.39]


def test_an_edge_weighs_one_less_the_greater_conditional_probability():
    graph = hyperlex.build_graph(np.array([[0, 1]] * 3 + [[1, NOTHING]] * 7 + [[0, 0]] + [[2, 1]]))
    assert graph.frequencies.tolist() == [4, 11]  # the word seen once is left out
    assert graph.weights[0, 1] == 1 - 3 / 4


def test_contexts_with_no_word_in_common_group_by_their_words_company():
    topics = [np.random.default_rng(seed).integers(0, 10, (40, 6)) + 10 * seed for seed in (0, 1)]
    vectors = context_groups.word_vectors(Stream(np.ravel(topics), np.arange(0, 481, 6)), 20, 5)
    contexts = np.arange(20)[:, None]
    groups = assign(context_groups.induce(contexts, vectors, 2), contexts).tolist()
    assert groups == [groups[0]] * 10 + [1 - groups[0]] * 10


@given(st.lists(st.lists(st.integers(NOTHING, 7), min_size=4, max_size=4), max_size=30))
def test_any_contexts_give_clusters_that_cover_their_own_numbers(rows):
    contexts = np.array(rows, int).reshape(-1, 4)
    words = np.append(contexts[contexts >= 0], 0)
    vectors = context_groups.word_vectors(Stream(words, np.array([0, len(words)])), 8, 2)
    for clusters in hyperlex.induce(contexts, np.ones(8, bool)), context_groups.induce(contexts, vectors, 3):
        assert np.isfinite(clusters.scores(contexts)).all()
        assert set(assign(clusters, contexts).tolist()) <= {NOTHING, *range(clusters.size)}


@pytest.fixture(scope="module")
def corpora(bilingual, app, tmp_path_factory):
    """The same sentences as a text corpus and a collection, and a few others with their senses."""
    folder = tmp_path_factory.mktemp("induction")
    sentences = list(bank_sentences(70))
    (folder / "texts").mkdir()
    for number, (_, words) in enumerate(sentences[:60]):
        (folder / "texts" / f"{number}.txt").write_text(f"{' '.join(words)}, {number}.")
    load(bilingual, "text", Request(folder / "texts"))
    files = [(io.BytesIO(path.read_bytes()), f"<i>{path.name}") for path in sorted(folder.glob("texts/*"))]
    app.test_client().post(
        "/api/v1/documents", data={"file": files, "collection": "mine", "method": "first-sense"}
    )
    drain(bilingual, "test")

    def wf(word, key):
        sense = f' lemma="bank" lexsn="{key[5:]}"' if word == "bank" else ""
        return f'<wf cmd="done" pos="NN"{sense}>{word}</wf>'

    documents = (
        f'<context filename="d{n}"><p><s>{"".join(wf(word, key) for word in words)}</s></p></context>'
        for n, (key, words) in enumerate(sentences[60:])
    )
    (folder / "few.xml").write_text(f"<contextfile>{''.join(documents)}</contextfile>")
    load(bilingual, "tagged", Request(folder / "few.xml"))
    return bilingual


@pytest.mark.parametrize("method", OPTIONS)
@pytest.mark.parametrize("corpus", ["texts", "mine"])
def test_induced_senses_tag_text(corpora, method, corpus):
    tagger = get_tagger(corpora, method, options={"corpus": corpus, "mapping": "few", **OPTIONS[method]})
    for text, key in ("Boats lay in the mud by the bank.", RIVER), ("I got a loan from the bank.", MONEY):
        [tag] = tagger.tag(text, target="bank")
        assert (tag.sense.key, tag.basis) == (key, "evidence")
    assert [tag.basis for tag in tagger.tag("A purple bank.", target="bank")] == ["fallback"]
    name, word = tagger.explain(next(split_passages(text)), 23).candidates[0].clues
    assert name.text.endswith(": 5 of its 5 tagged uses")
    assert word.text == "loan"


@pytest.mark.parametrize("method", OPTIONS)
def test_the_job_finds_both_senses_in_a_collection(corpora, app, method):
    client = app.test_client()
    body = {"corpus": "collection:mine", "word": "Bank", "method": method, "options": OPTIONS[method]}
    url = f"/api/v1/inductions/{client.post('/api/v1/inductions', json=body).json['job']['id']}"
    assert client.get(url).status_code == 409
    drain(corpora, "test")
    found = client.get(url).json
    assert (found["uses"], [sense["uses"] for sense in found["senses"]]) == (60, [30, 30])
    assert sorted(sorted(sense["key_words"]) for sense in found["senses"]) == sorted(
        map(sorted, TOPICS.values())
    )
    example = found["senses"][0]["examples"][0]
    assert (
        client.get(f"/api/v1/documents/{example['document_id']}/text").text[example["start"] :][:4] == "bank"
    )


def test_the_page_shows_key_words_examples_and_the_tree(corpora, page, url):
    page.goto(f"{url}/induction")
    page.get_by_label("Word", exact=True).fill("bank")
    page.locator("select[name=corpus]").select_option("collection:mine")
    page.get_by_role("button", name="Find senses").click()
    page.wait_for_url("**/jobs/*")
    drain(corpora, "test")
    page.get_by_role("link", name="See them").click()
    expect(page.locator(".hub-tree .hub")).to_have_count(2)
    assert set(page.locator(".hub text").all_text_contents()) == {"river", "money"}
    expect(page.locator("main mark")).to_have_text(["bank"] * 10)
    expect(page.locator("main i")).to_have_count(0)


def test_other_languages_and_the_command(bilingual, tmp_path, monkeypatch):
    sentences = [
        "Les barrages retiennent les eaux de la rivière en crue.",
        "Le barrage des soldats à la frontière du pays.",
    ]
    for number in range(12):
        (tmp_path / f"{number}.txt").write_text(sentences[number % 2], encoding="cp1252")
    load(bilingual, "text", Request(tmp_path, "fr", "presse"))
    monkeypatch.setenv("LEXDB_HOME", str(bilingual.settings.home))
    found = json.loads(CliRunner().invoke(main, ["induce", "barrage", "presse", "--json"]).stdout)
    water, border = sorted((set(sense["key_words"]) for sense in found["senses"]), key=len, reverse=True)
    assert {"eau", "rivière"} < water
    assert border == {"soldat", "frontière", "pays"}


def test_requests_that_cannot_work_say_why(corpora):
    for arguments, message in [
        (("texts", "two words"), "one word"),
        (("texts", "bank", "lesk"), "Choose from hyperlex"),
        (("texts", "bank", "hyperlex", {"window": 0}), "from 1 to 50"),
        (("texts", "bank", "hyperlex", {"mapping": "few"}), "only to tagging"),
    ]:
        with pytest.raises(InputError, match=message):
            start_induction(corpora, *arguments)
    with pytest.raises(NotFoundError, match="lexdb load text"):
        start_induction(corpora, "nowhere", "bank")
    job = start_induction(corpora, "texts", "zebra")
    drain(corpora, "test")
    assert "has 0 uses of 'zebra'" in list_failures(corpora, job.id).items[0].reason


def test_text_loads_whole_and_a_failed_load_keeps_the_old(each_empty_workspace, tmp_path):
    workspace, folder = each_empty_workspace, tmp_path / "notes"
    (folder / "sub").mkdir(parents=True)
    (folder / "sub" / "a.TXT").write_text("Café au lait. " * 700, encoding="utf-16")
    (folder / "._a.txt").write_bytes(b"\0\5\26\7")
    assert load(workspace, "text", Request(folder)).counts == {"documents": 1, "words": 2100}
    (folder / "b.txt").write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match=r"b\.txt: The content is binary"):
        load(workspace, "text", Request(folder))
    passages = list(get_raw_corpus(workspace, "notes").passages())
    assert [passage.document for passage in passages] == ["sub/a.TXT"] * 2
    assert "".join(passage.text for passage in passages) == "Café au lait. " * 700

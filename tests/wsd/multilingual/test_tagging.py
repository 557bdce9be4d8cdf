"""`neural` outside English, with floors just under what was measured."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import homonyms, plain
from lexdb.errors import InputError
from lexdb.services.install.kinds import Request, load
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages
from tests.web.conftest import Site


def senses(workspace, lang, text):
    return [(tag.text, tag.sense.name) for tag in get_tagger(workspace, lang=lang).tag(text)]


@pytest.mark.parametrize(("language", "floor"), [("fra", 66), ("spa", 66.5), ("deu", 55.5)])
def test_news(languages, shared_data, language, floor):
    judged = list(
        plain.judge(get_tagger(languages, lang=language), shared_data / f"data/plain/{language}-dev.jsonl.gz")
    )
    assert plain.shares(judged)["right"] >= floor
    assert plain.calibration_error(judged) <= 0.12


def test_homonyms(languages):
    marks = homonyms.judge(languages, "neural", ("fra", "spa", "deu", "hin"))
    assert len(marks) == 98 and sum(marks.values()) >= 80


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("fr", "Les chevaux ont de grands yeux.", {("chevaux", "horse.n.01"), ("yeux", "eye.n.01")}),
        ("fr", "Nous avons acheté des pommes de terre.", {("pommes de terre", "potato.n.01")}),
        ("fr", "L’eau est froide cet été.", {("eau", "water.n.01"), ("été", "summer.n.01")}),
        ("de", "Der Zug kommt um acht an.", {("Zug", "train.n.01"), ("kommt um acht an", "arrive.v.01")}),
        ("hi", "किसान रात को खेत में काम करता है।", {("किसान", "farmer.n.01"), ("रात", "night.n.01")}),
    ],
)
def test_everyday_sentences(languages, lang, text, expected):
    assert set(senses(languages, lang, text)) >= expected


def test_the_context_chooses_the_word_class(languages):
    tags = get_tagger(languages, lang="fr").tag("Elle porte une robe. On frappe à la porte. Il a été malade.")
    found = [(tag.sense.lemma, tag.sense.pos) for tag in tags if tag.text in ("porte", "été")]
    assert found == [("porter", "v"), ("porte", "n")]


def test_words_with_no_sense_have_a_reason(languages):
    passages = list(split_passages("Frau Zbrodzki kaufte gestern ein flurbiges Auto."))
    [(_, untagged)] = get_tagger(languages, lang="de").read_passages(passages)
    assert {(tag.text, tag.reason) for tag in untagged} >= {("Zbrodzki", "name"), ("flurbiges", "unknown")}


def test_a_single_letter_is_no_word(languages):
    tagged = {word for word, _ in senses(languages, "fr", "Pour déplacer le curseur, tapez h, j, k ou l.")}
    assert "curseur" in tagged and tagged.isdisjoint("hjkl")


def test_a_word_that_is_asked_for_gets_a_sense_in_the_given_class(languages):
    tagger, text = get_tagger(languages, lang="fr"), "On frappe à la porte."
    assert [tagger.tag_span(text, (15, 20), pos=pos)[0].sense.lemma for pos in "nv"] == ["porte", "porter"]
    assert [tag.sense.lemma for tag in tagger.tag("Des pommes de terre.", target="terre")] == ["terre"]


@settings(max_examples=30)
@given(
    st.lists(
        st.sampled_from("le chat l' eau - . porte de terre 12 \n\n 银 ́ Paris".split(" "))
        | st.text(max_size=4)
    )
)
def test_tags_index_the_text_and_do_not_depend_on_other_texts(languages, parts):
    tagger, text = get_tagger(languages, lang="fr"), " ".join(parts)
    passages = list(split_passages(text))
    alone = tagger.read_passages(passages)
    assert tagger.read_passages([*split_passages("La porte est fermée."), *passages])[1:] == alone
    for tag in (tag for each in alone for tag in each.tags):
        assert text[tag.start : tag.end] == tag.text and 0 <= tag.confidence <= 1


def test_a_concept_that_the_wordnet_lacks_for_a_word_is_explained_and_can_be_confirmed(languages):
    site, text = Site(languages), "Die Instabilität der Märkte bereitet der Regierung große Sorgen."
    [document] = site.upload({"a.txt": text.encode()}, collection="märkte", lang="de").json["documents"]
    site.work()
    path = f"/documents/{document['id']}"
    tag = json.loads(site.client.get(f"/api/v1{path}/export").text.splitlines()[0])
    assert (tag["lemma"], tag["name"], tag["method"]) == ("instabilität", "instability.n.01", "neural")
    page = site.client.get(f"{path}?at=4").text
    assert "not listed for this word" in page and "All senses" not in page
    assert "All senses" in site.client.get(f"{path}?at={text.index('Regierung')}").text
    assert "does not list" in site.client.get(f"/senses/instabilität@{tag['synset']}?lang=de").text
    body = {"start": 4, "end": 16, "sense_key": f"instabilität@{tag['synset']}"}
    assert site.client.put(f"/api/v1{path}/corrections", json=body).status_code == 200


def test_a_collection_learns_from_corrections(languages):
    site, rare = Site(languages), "banque@02787772-n"  # the building
    texts = {
        "a.txt": "La banque refuse le prêt. La banque baisse ses taux. La banque prête.",
        "b.txt": "La banque accorde le prêt.",
    }
    reply = site.upload({name: text.encode() for name, text in texts.items()}, collection="prêts", lang="fr")
    site.work()
    taught, other = (f"/api/v1/documents/{each['id']}" for each in reply.json["documents"])

    def first_synset():
        return json.loads(site.client.get(f"{other}/export").text.splitlines()[0])["synset"]

    assert first_synset() == "08420278-n"
    for start in (3, 29, 56):
        body = {"start": start, "end": start + 6, "sense_key": rare}
        assert site.client.put(f"{taught}/corrections", json=body).status_code == 200
    site.client.post(f"{other}/retag", json={})
    site.work()
    assert first_synset() == "02787772-n"


def test_a_glossary_tags_only_its_words_and_an_unknown_language_needs_no_model(languages, tmp_path):
    for language, word in (("ita", "cane"), ("eus", "txakur")):
        (tmp_path / "own.tab").write_text(f"# Own\t{language}\t-\tCC0\n02084071-n\tlemma\t{word}\n")
        load(languages, "omw", Request(tmp_path / "own.tab"))
    assert senses(languages, "it", "Il cane dorme in giardino.") == [("cane", "dog.n.01")]
    assert get_tagger(languages, lang="eu").method == "pagerank"
    with pytest.raises(InputError, match=r"cannot read this language\. Use pagerank"):
        get_tagger(languages, "neural", lang="eu")
    with pytest.raises(InputError, match=r"for English only\. Use neural"):
        get_tagger(languages, "neural-large", lang="fr")

import csv
import io
import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies

from lexdb.db.portable import snapshot
from lexdb.errors import InputError, NotFoundError
from lexdb.services.documents.export import stored_tags
from lexdb.services.documents.reader import document_text, read_page
from lexdb.services.documents.stored import list_documents
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.search.concordance import all_hits, download, rank_documents, search
from lexdb.services.search.hits import CONTEXT, passage_starts, read_lines
from lexdb.services.search.profile import get_profile
from lexdb.services.search.query import Query


def texts(workspace, **conditions):
    return [hit.text for hit in search(workspace, Query(**conditions)).hits]


def every_page(workspace, query, **options):
    page = search(workspace, query, **options)
    hits = list(page.hits)
    while page.next:
        page = search(workspace, query, cursor=page.next, **options)
        hits += page.hits
    return hits


@pytest.fixture(scope="module")
def brown(library):
    """A SemCor document that has all its word classes tagged."""
    documents = list_documents(library, collection="semcor", limit=1000).items
    return next(document for document in documents if "a01" in document.name)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"word": "Courts"}, ["court", "courts", "court", "court"]),
        ({"lemma": "automobile"}, ["automobile"]),
        ({"sense_key": "car%1:06:00::"}, ["car", "cars", "car"]),
        ({"synset": "car.n.01", "collection": "news"}, ["car", "automobile", "cars"]),
        ({"synset": "vehicle.n.01"}, []),
        ({"synset": "vehicle.n.01", "hyponyms": True, "collection": "farm"}, ["cart", "car"]),
        ({"supersense": "Noun.Animal", "document": "farm.txt"}, ["dog", "cat", "horse", "dog", "dog"]),
        ({"word": "court", "pos": "v"}, []),
        ({"word": "court", "metadata": ["YEAR = 1975"]}, ["court"]),
        ({"synset": "02958343-n", "metadata": ["year=1961", "year=1975", "desk=law"]}, []),
        ({"lemma": "car", "metadata": ["year=1961", "year=1975", "desk=roads"]}, ["car", "cars"]),
    ],
)
def test_each_way_to_search(library, conditions, expected):
    assert texts(library, **conditions) == expected


@pytest.mark.parametrize(
    ("conditions", "error", "message"),
    [
        ({}, InputError, "Say what to find"),
        ({"word": "car", "hyponyms": True}, InputError, "synset"),
        ({"sense_key": "car%1:99:00::"}, NotFoundError, "no sense"),
        ({"supersense": "noun.beast"}, InputError, "noun.animal"),
        ({"roget": "5000"}, NotFoundError, "no head"),
        ({"word": "car", "metadata": ["author=x"]}, InputError, "'desk', 'year'"),
        ({"word": "car", "document": "gone.txt"}, NotFoundError, "gone.txt"),
        ({"word": "car", "min_confidence": float("nan")}, InputError, "0 to 1"),
    ],
)
def test_a_search_that_cannot_be_answered_says_why(library, conditions, error, message):
    with pytest.raises(error, match=message):
        search(library, Query(**conditions))


def test_hyponyms_and_roget_heads_agree_with_a_scan_of_the_tags(library, brown):
    tags = list(stored_tags(library, [brown.id]))
    acts = level = {"00030358-n"}
    while level:
        links = (link for links in get_lexicon(library).related(level).values() for link in links)
        level = {target for name, target in links if name in ("hyponym", "instance_hyponym")} - acts
        acts = acts | level
    heads = get_thesaurus(library).heads_of({tag.sense.synset for tag in tags})
    linked = {id_ for id_, [(number, _, score), *_] in heads.items() if number == "967" and score >= 0.5}
    for query, matches in [
        (Query(synset="act.n.02", hyponyms=True), acts.__contains__),
        (Query(roget="967"), linked.__contains__),
    ]:
        hits = every_page(library, replace(query, document_id=brown.id), limit=40)
        assert [hit.start for hit in hits] == [tag.start for tag in tags if matches(tag.sense.synset)] != []


@pytest.mark.parametrize("sort", ["position", "left", "right"])
def test_pages_join_up(library, sort):
    query = Query(sense_key="court%1:14:00::", collection="semcor")
    hits = every_page(library, query, sort=sort, limit=7)
    assert hits == list(all_hits(library, query, sort))
    assert len({(hit.document_id, hit.start) for hit in hits}) == search(library, query).total > 14


def test_sorting_ignores_case_and_accents(library):
    def neighbours(sort):
        hits = search(library, Query(word="court"), sort=sort).hits
        return [hit.left.split()[-1] if sort == "left" else hit.right.strip(", ").split()[0] for hit in hits]

    assert neighbours("left") == ["angry", "élite", "The", "Two"]
    assert neighbours("right") == ["and", "fined", "had", "heard"]


def test_any_number_of_lines_can_be_sorted(library):
    found = search(library, Query(synset="entity.n.01", hyponyms=True, collection="semcor"), sort="word")
    assert (
        found.total == search(library, Query(synset="entity.n.01", hyponyms=True, collection="semcor")).total
    )
    words = [re.findall(r"\w+", (hit.text + hit.right).lower())[0] for hit in found.hits]
    assert found.total > 70_000 and words == sorted(words) and words[-1] < "ab"


def test_a_tag_counts_under_its_best_head_only(library):
    for lemma, head in {"man": "Man", "again": "Repetition"}.items():
        rows = get_profile(library, Query(lemma=lemma, collection="semcor"), by="roget").items
        assert (rows[0].title, rows[0].words) == (head, [(lemma, rows[0].uses)])
        assert not {row.title for row in rows} & {"Marriage", "Duplication"}


def test_context_is_a_slice_of_the_text_even_across_passages(library, brown):
    text, border = "".join(document_text(library, brown.id)), read_page(library, brown.id, 1).passage.start

    @settings(max_examples=60)
    @given(strategies.sampled_from([0, border - 120, len(text) - 270]), strategies.integers(0, 240))
    def check(base, shift):
        start, end = base + shift, base + shift + 30
        [(left, word, right)] = read_lines(connection, brown.id, starts, [(start, end)])
        assert (word, left + word + right) == (text[start:end], text[start - len(left) : end + len(right)])
        assert min(start, CONTEXT - 31) <= len(left) <= CONTEXT
        assert min(len(text) - end, CONTEXT - 31) <= len(right) <= CONTEXT

    with snapshot(library.database) as connection:
        starts = passage_starts(connection, [brown.id])[brown.id]
        check()


def test_tags_without_confidence_are_left_out_by_a_filter_and_counted(library):
    found = search(library, Query(word="court", min_confidence=0.5))
    assert (found.total, found.unrated) == (0, 4)
    assert texts(library, word="court", collection="semcor", min_confidence=0.5)
    assert not texts(library, word="court", collection="semcor", max_confidence=0.5)


def test_documents_are_ranked(library):
    ranked = rank_documents(library, Query(synset="vehicle.n.01", hyponyms=True)).items
    assert [document.hits for document in ranked] == [2, 2, 1, 1]
    rates = [each.per_thousand for each in rank_documents(library, Query(word="dog"), order="rate").items]
    assert rates == sorted(set(rates), reverse=True) and len(rates) == 2


def test_downloads_hold_every_hit_and_no_formula(library):
    query = Query(lemma="car")
    records = [json.loads(line) for line in "".join(download(library, query, "jsonl").pieces).splitlines()]
    rows = list(csv.DictReader(io.StringIO("".join(download(library, query, "csv").pieces)[1:])))
    assert [row["text"] for row in rows] == [record["text"] for record in records] == ["car", "cars", "car"]
    assert (records[1]["left"], rows[1]["left"]) == ("=1+1 <x>", "'=1+1 <x>")


def test_the_command(library, run_cli):
    lines = run_cli(
        "search", "vehicle.n.01", "--hyponyms", "-c", "farm", "-f", "table", settings=library.settings
    )
    assert "pulled the [cart] past" in lines.stdout and "Hits: 2." in lines.stderr
    senses = run_cli("search", "courts", "--senses", settings=library.settings)
    assert senses.stdout.startswith("4\tcourt%1:14:00::\t")

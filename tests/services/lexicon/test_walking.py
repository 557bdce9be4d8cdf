"""Relations in both directions, the tree, comparisons, Roget, and what a sense is joined to."""

import io
import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import pairwise

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from lexdb.cli import lookup as lookup_command
from lexdb.errors import InputError, NotFoundError
from lexdb.services.ingest.submit import Upload, submit
from lexdb.services.install.kinds import Request, load
from lexdb.services.lexicon.compare import compare
from lexdb.services.lexicon.headwords import complete
from lexdb.services.lexicon.lookup import look_up, look_up_sense, look_up_synset, look_up_word
from lexdb.services.lexicon.roget_heads import roget_classes, roget_head
from lexdb.services.lexicon.search import search
from lexdb.services.lexicon.taxonomy import Taxonomy
from lexdb.services.lexicon.walking import hyponyms, related
from lexdb.services.paging import every_item
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import no_progress
from lexdb.web.app import create_app
from lexdb.workers.work import drain


@pytest.mark.parametrize(
    ("source", "relation", "target"),
    [
        ("sleep.v.01", "is_entailed_by", "snore.v.01"),
        ("die.v.01", "is_caused_by", "kill.v.01"),
        ("tooth.n.01", "has_pertainym", "dental.a.01"),
        ("elapse.v.01", "has_participle", "elapsed.a.01"),
    ],
)
def test_a_one_way_pointer_is_found_from_its_far_end(workspace, source, relation, target):
    links = look_up_synset(workspace, source).as_json()["relations"][relation]
    assert {link["inferred"] for link in links if link["name"] == target} == {True}


def test_a_misnamed_relation_is_an_error_and_an_absent_one_is_empty(workspace):
    assert related(workspace, "entity.n.01", "hypernym") == []
    with pytest.raises(InputError, match="It has: hypernym"):
        related(workspace, "dog.n.01", "hypernyms")


def test_the_tree_pages_through_a_large_level(workspace):
    branches = list(every_item(partial(hyponyms, workspace, "person.n.01")))
    expected = [related(workspace, "person.n.01", name) for name in ("hyponym", "instance_hyponym")]
    assert {branch.synset for branch in branches} == {*expected[0], *expected[1]}
    sizes = [branch.descendants for branch in branches]
    assert len(sizes) > 400 and sizes == sorted(sizes, reverse=True)
    assert hyponyms(workspace, "person.n.01", cursor=50).items == branches[50:100]


def test_words_are_compared_in_their_nearest_senses(workspace):
    found = compare(workspace, "mice", "keyboard")
    assert found.first.name == "mouse.n.04"
    assert [step.words[0] for step in found.path] == ["mouse", "electronic_device", "device", "keyboard"]
    assert found.path[found.turn] == found.lowest_common_hypernyms[0]


@pytest.mark.parametrize("pair", [("dog.n.01", "run.v.01"), ("good.a.01", "bad.a.01")])
def test_without_one_hierarchy_there_is_no_similarity(workspace, pair):
    found = compare(workspace, *pair)
    assert (found.path, set(found.similarities.values())) == ((), {None})


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), max_size=12))
def test_a_hierarchy_with_loops_can_be_climbed(edges):
    taxonomy = Taxonomy(edges, [(synset, "n", 1) for synset in "abcdef"])
    for ancestor, steps in taxonomy.ancestors("a").items():
        way = taxonomy.climb("a", ancestor)
        assert len(way) == steps + 1 and set(pairwise(way)) <= set(edges)
        assert 0 <= taxonomy.information_content(ancestor, "n") <= taxonomy.information_content("a", "n")


def test_roget_s_outline_holds_every_head_in_order(workspace):
    classes = roget_classes(workspace)
    numbers = [int(head.number.rstrip("abcd")) for category in classes for head in category.all_heads()]
    assert (len(classes), len(numbers)) == (6, 1044)
    assert numbers == sorted(numbers)


def test_a_roget_word_leads_to_senses_that_lead_back(workspace):
    head = roget_head(workspace, "Money")
    assert head == roget_head(workspace, "#800")
    [cash, *_] = next(word.senses for word in head.words if word.text == "cash")
    assert "800" in [link.number for link in look_up_sense(workspace, cash.key).joins.roget]
    assert "800" in look_up_word(workspace, "cash").roget
    with pytest.raises(NotFoundError):
        roget_head(workspace, "1001")


def test_semcor_sentences_are_those_of_the_sense(workspace):
    uses = look_up_sense(workspace, "jury%1:14:00::").joins.semcor
    assert {use.text.lower() for use in uses} <= {"jury", "juries"}
    assert (uses[0].left, uses[0].right[:13]) == ("The ", " further said")
    assert "“deserves the praise and thanks of the City of Atlanta” for" in uses[0].right


def test_a_sense_is_joined_to_documents_and_other_languages(each_fresh_workspace, tmp_path):
    workspace = each_fresh_workspace
    text = "🦓 It was late. " * 400 + "At dawn the zebra drank."
    submit(workspace, [Upload("zoo.txt", io.BytesIO(text.encode()))], method="first-sense")
    drain(workspace, "test")
    words = tmp_path / "wn-data-fra.tab"
    words.write_text("# Test\tfra\turl\tCC0\n02391049-n\tfra:lemma\tzèbre\n02374451-n\tfra:lemma\tcheval\n")
    load(workspace, "omw", Request(words), no_progress)

    joins = look_up_synset(workspace, "zebra.n.01").joins
    [use], [french] = joins.uses, joins.languages
    assert (use.start, use.text, use.right) == (text.index("zebra"), "zebra", " drank.")
    assert (french.language, french.words) == ("fra", ("zèbre",))

    view = look_up_synset(workspace, french.synset, french.lang)
    assert (view.joins.roget, view.joins.languages[0].words, view.joins.uses) == (joins.roget, ("zebra",), ())
    assert related(workspace, view.synset.id, "hyponym", "fr") == related(workspace, "zebra.n.01", "hyponym")
    assert look_up_word(workspace, "Chevaux", "fr").entries[0].lemma == "cheval"
    assert [completion.text for completion in complete(workspace, "zeb", "fr")] == ["zèbre"]
    page = create_app(workspace).test_client().get("/synsets/02391049-n?lang=fr").text
    assert 'href="/synsets/02374149-n?lang=fr"' in page


def test_eight_threads_get_the_answers_of_one(workspace, loaded_settings):
    senses = get_lexicon(workspace).senses(random.Random(0).sample(list(get_lexicon(workspace).entries()), 8))
    asks = [
        ask
        for sense, *_ in senses.values()
        for ask in (
            partial(look_up, query=sense.lemma),
            partial(look_up, query=sense.key),
            partial(complete, text=sense.lemma[:3]),
            partial(search, query=sense.gloss[:40], limit=5),
            partial(compare, first=sense.key, second="dog"),
            partial(hyponyms, identifier=sense.synset),
        )
    ] * 2
    with closing(Workspace(loaded_settings)) as cold, ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda ask: ask(cold), asks)) == [ask(workspace) for ask in asks]


@pytest.mark.parametrize(
    ("arguments", "path", "shown"),
    [
        ("teach%2:32:00::", "senses/teach%252:32:00::", "In SemCor"),
        ("--definitions fear of spiders", "lexicon/search?q=fear of spiders", "arachnophobia"),
        ("--complete zebr", "lexicon/complete?q=zebr", "zebra  (noun)"),
        ("--hyponyms dog.n.01", "lexicon/hyponyms/dog.n.01", "hunting dog"),
        ("dog.n.01 --compare cat.n.01", "lexicon/compare?first=dog.n.01&second=cat.n.01", "0.8571"),
        ("--roget", "roget", "#16a"),
        ("--roget existence", "roget/1", "reality"),
    ],
)
def test_the_command_gives_what_the_api_gives(workspace, client, monkeypatch, arguments, path, shown):
    monkeypatch.setattr(lookup_command, "ready_workspace", lambda: workspace)
    run = partial(CliRunner().invoke, lookup_command.command, catch_exceptions=False)
    assert json.loads(run([*arguments.split(), "--json"]).stdout) == client.get(f"/api/v1/{path}").json
    assert shown in run(arguments.split()).stdout

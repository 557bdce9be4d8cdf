from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, strategies
from scipy.stats import power_divergence

from lexdb.errors import ConflictError, InputError, NotFoundError
from lexdb.services.documents.collections import get_collection, list_collections
from lexdb.services.documents.export import stored_tags
from lexdb.services.documents.stored import delete_collection, delete_document, list_documents
from lexdb.services.ingest.tag_jobs import retag_collection, retag_document
from lexdb.services.install.loaders.tagged import load_tagged
from lexdb.services.lexicon.lookup import look_up_sense
from lexdb.services.resources.catalogue import remove_resource
from lexdb.services.search.concordance import search
from lexdb.services.search.fields import save_field
from lexdb.services.search.groupings import GROUPINGS
from lexdb.services.search.keyness import keyness
from lexdb.services.search.profile import get_profile
from lexdb.services.search.query import Query
from lexdb.types import no_progress
from lexdb.workers.work import drain
from tests.support.search_texts import add, add_texts
from tests.support.tiny_framenet import load_miniature_framenet

CORPUS = """<contextfile><context filename="one"><p pnum="1"><s snum="1">
<wf cmd="done" pos="NNP" lemma="person" wnsn="1" lexsn="1:03:00::" pn="person" rdf="person">Ann_Lee</wf>
<wf cmd="done" pos="VB" lemma="see" wnsn="1" lexsn="2:39:00::">saw</wf>
<wf cmd="ignore" pos="DT">the</wf>
<wf cmd="done" pos="NN" lemma="court" wnsn="4" lexsn="1:06:00::">court</wf><punc>.</punc>
</s></p></context></contextfile>"""


def uses(workspace, **conditions):
    return {row.key: row.uses for row in get_profile(workspace, Query(**conditions), limit=1000).items}


def scanned(workspace, collection=None):
    ids = [document.id for document in list_documents(workspace, collection=collection).items]
    return Counter(tag.sense.id for tag in stored_tags(workspace, ids))


def test_counts_follow_uploads_retagging_and_deletion(each_fresh_workspace):
    space = add_texts(each_fresh_workspace)
    assert uses(space) == scanned(space) != uses(space, collection="news") == scanned(space, "news")
    save_field(space, "traffic", ["vehicle.n.01"])
    load_miniature_framenet(space)
    for by, field in GROUPINGS.items():
        top = get_profile(space, Query(collection="news"), by=by, reference="semcor").items[0]
        assert search(space, Query(collection="news", **{field: top.key}), sort="left").total == top.uses
    assert (
        search(space, Query(synset="vehicle.n.01", hyponyms=True, min_confidence=0.1), limit=1).unrated == 6
    )

    retag_collection(space, "news", method="lesk")
    assert uses(space) == scanned(space)
    before = uses(space)
    drain(space, "test")
    assert before != uses(space) == scanned(space)

    first = list_documents(space, collection="news").items[0]
    assert uses(space, document_id=first.id) == Counter(
        tag.sense.id for tag in stored_tags(space, [first.id])
    )
    delete_document(space, first.id)
    delete_collection(space, "farm")
    assert uses(space) == scanned(space) == scanned(space, "news")


def test_a_loaded_corpus_is_searchable_read_only_and_gone_with_its_resource(each_fresh_workspace, tmp_path):
    space = each_fresh_workspace
    (tmp_path / "mine.xml").write_text(CORPUS)
    for _ in range(2):
        load_tagged(space, tmp_path / "mine.xml", "mine", "eng", no_progress)
    [hit] = search(space, Query(word="court", collection="mine")).hits
    assert (hit.left, hit.right, hit.method, hit.read_only) == ("Ann Lee saw the ", ".", "gold", True)
    assert uses(space, collection="mine") == {"court%1:06:00::": 1, "see%2:39:00::": 1}

    assert not (list_collections(space).items or list_documents(space).items or uses(space))
    assert not look_up_sense(space, "court%1:06:00::").joins.uses
    for change, target in [
        (delete_document, hit.document_id),
        (retag_document, hit.document_id),
        (delete_collection, "corpus:mine"),
        (retag_collection, "mine"),
    ]:
        with pytest.raises(ConflictError, match="read-only"):
            change(space, target)
    with pytest.raises(InputError, match="loaded corpora"):
        add(space, "corpus:mine", "a.txt", "The court rose.")

    add(space, "mine", "a.txt", "The court rose.")
    assert not get_collection(space, "mine").read_only
    remove_resource(space, "mine")
    with pytest.raises(NotFoundError):
        get_collection(space, "corpus:mine")
    assert search(space, Query(word="court")).total == 1


def test_a_word_lists_its_unused_senses_after_the_others(library):
    rows = get_profile(library, Query(word="courts", pos="n")).items
    assert [(row.sense.rank, row.uses, row.share) for row in rows[:3]] == [(1, 4, 1), (2, 0, 0), (3, 0, 0)]


def test_keyness_against_another_collection(library):
    sizes = [scanned(library, name).total() for name in ("farm", "news")]
    top = get_profile(library, Query(collection="farm"), reference="news").items
    dog = next(row for row in top if row.key == "dog%1:05:00::")
    assert dog.keyness == keyness({"": 3}, {"": sizes[0]}, {"": 1}, {"": sizes[1]})
    rarer = get_profile(library, Query(collection="farm"), reference="news", rarer=True).items[0]
    assert (rarer.title, rarer.uses, rarer.keyness.reference_uses) == ("court", 0, 4)
    with pytest.raises(InputError, match="itself"):
        get_profile(library, Query(collection="farm"), reference="farm")


def test_part_of_a_collection_is_compared_with_the_rest(library):
    rows = get_profile(library, Query(collection="news", metadata=["desk=law"]), reference="news").items
    assert [(row.uses, row.keyness.reference_uses) for row in rows if row.title == "court"] == [(3, 1)]


def test_a_word_that_one_side_never_tags_is_not_rarer_there(fresh_workspace):
    add(fresh_workspace, "denials", "no.txt", "The dog did not bark loudly. The cat did not eat. " * 40)
    query = Query(collection="denials")
    assert search(fresh_workspace, replace(query, phrase="not")).total == 80
    assert not search(fresh_workspace, replace(query, lemma="not")).total
    rarer = get_profile(fresh_workspace, query, reference="semcor", rarer=True, limit=None).items
    assert rarer and "not" not in [row.title for row in rarer]


def test_a_reference_with_extra_verbs_does_not_make_nouns_key():
    result = keyness({"n": 10}, {"n": 100, "v": 50}, {"n": 100}, {"n": 1000, "v": 9000})
    assert result[1:] == pytest.approx((0, 0))


@given(*[strategies.integers(0, 500)] * 2, *[strategies.integers(501, 10**7)] * 2)
def test_log_likelihood_agrees_with_scipy(here, there, size, other_size):
    here += not there
    result = keyness({"": here}, {"": size}, {"": there}, {"": other_size})
    expected = [(here + there) * each / (size + other_size) for each in (size, other_size)]
    assert result.log_likelihood == pytest.approx(
        power_divergence([here, there], expected, lambda_=0)[0], abs=1e-6
    )
    assert 2**result.log_ratio == pytest.approx(((here or 0.5) / size) / ((there or 0.5) / other_size))

"""Every knowledge-based method on WordNet, Roget and the default text, and the stored link."""

from dataclasses import replace

import pytest

from lexdb.db.bulk import insert_rows
from lexdb.db.tables.thesaurus import roget_categories, roget_heads, roget_words
from lexdb.formats.wordnets.records import SynsetRecord, WordnetRecord, WordRecord
from lexdb.services.install.loaders.wordnet import store_wordnet
from lexdb.services.resources.catalogue import own_resource, replace_resource
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages
from lexdb.wsd.knowledge import METHODS

TEXT = (
    "She took her savings deposit to the bank, a financial institution that lends money on a mortgage. "
    "The company paid the interest on the loan in cash, and the treasury checked each account."
)


@pytest.mark.parametrize("method", [info.name for info in METHODS])
def test_a_method_gives_reasons_and_the_same_answer_when_targeted(workspace, method):
    tagger = get_tagger(workspace, method)
    [passage] = split_passages(TEXT)
    chosen = [tag for tag in tagger.read_passages([passage])[0].tags if tag.basis == "evidence"]
    assert chosen
    for tag in chosen[:3]:
        explanation = tagger.explain(passage, tag.start)
        assert explanation.tag == tag
        assert explanation.candidates[0].clues
    assert [[tag.basis for tag in tagger.tag(text)] for text in ("?", "the bank")] == [[], ["fallback"]]


def test_pagerank_overrules_the_first_sense(workspace):
    [tag] = get_tagger(workspace, "pagerank").tag(TEXT, target="bank")
    assert (tag.sense.key, tag.sense.rank) == ("bank%1:14:00::", 2)


def test_the_senses_of_bank_lie_under_their_own_heads(workspace):
    thesaurus = get_thesaurus(workspace)
    slope, firm = "09213565-n", "08420278-n"
    titles = {
        synset: {link.title for link in links} for synset, links in thesaurus.heads_of([slope, firm]).items()
    }
    assert "Land" in titles[slope] - titles[firm]
    assert "Treasury" in titles[firm] - titles[slope]
    assert firm in thesaurus.synsets_under("802")


def store_thesaurus(workspace, title):
    """Two heads of one word each. The title is that of "mosque"."""
    info = replace(own_resource("roget", "roget", "eng", []), checksum=title)
    with replace_resource(workspace, info) as load:
        insert_rows(load.connection, roget_categories, [(1, load.resource_id, None, "class", "I", "All")])
        for key, (head, word) in enumerate([(title, "mosque"), ("Food", "bread")], 1):
            insert_rows(load.connection, roget_heads, [(key, load.resource_id, 1, str(key), head, None)])
            insert_rows(load.connection, roget_words, [(key, 0, "n", 0, 0, word, word, False, None, None)])


def store_dictionary(workspace, synset):
    synsets = [SynsetRecord(synset, "n", [WordRecord("mosque", "mosque-1")], gloss="a temple; a shrine")]
    store_wordnet(workspace, WordnetRecord("words", "1", "Words", "eng", "CC0", "", synset, synsets=synsets))


def test_the_link_follows_a_reload_of_either_side(each_empty_workspace):
    workspace = each_empty_workspace

    def links():
        found = get_thesaurus(workspace).heads_of(["old", "new"])
        return [(synset, link.title) for synset, heads in found.items() for link in heads]

    store_thesaurus(workspace, "Temple")
    store_dictionary(workspace, "old")
    assert links() == [("old", "Temple")]
    store_dictionary(workspace, "new")
    assert links() == [("new", "Temple")]
    store_thesaurus(workspace, "Shrine")
    assert links() == [("new", "Shrine")]

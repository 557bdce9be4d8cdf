"""The supplement of current senses, from loading to removal."""

import pytest

from lexdb.errors import InputError
from lexdb.lang.en.modern import modern_synsets
from lexdb.services.documents.export import FORMATS
from lexdb.services.documents.stored import get_document
from lexdb.services.install.kinds import Request, load
from lexdb.services.install.offers import start_download
from lexdb.services.lexicon.added_senses import add_sense, list_added_senses
from lexdb.services.lexicon.compare import compare
from lexdb.services.lexicon.definitions import search_definitions
from lexdb.services.lexicon.lookup import look_up
from lexdb.services.lexicon.walking import related
from lexdb.services.resources.catalogue import remove_resource
from lexdb.services.resources.wordnets import get_lexicon, run_selector
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages
from lexdb.workers.work import drain

TEXT = "I listen to a history podcast on my commute."
PODCAST = "podcast%modern:614"


def test_its_senses_join_wordnet(fresh_workspace):
    workspace = fresh_workspace
    before = compare(workspace, "dog.n.01", "cat.n.01").similarities
    assert load(workspace, "modern", Request()).counts["synsets"] == len(modern_synsets())
    lexicon = get_lexicon(workspace)
    ids = [each.id for each in modern_synsets()]
    synsets, links = lexicon.synsets(ids), lexicon.related(ids)
    above = lexicon.synsets({each.hypernym for each in modern_synsets()})
    for each in modern_synsets():
        synset = synsets[each.id]
        assert (synset.words, synset.ili) == (each.words, None)
        assert synset.supersense == above[each.hypernym].supersense
        assert synset.gloss == f"{each.gloss} [model-written]"
        assert "[" not in "".join(synset.examples)
        assert links[each.id] == (("hypernym" if each.pos in "nv" else "similar", each.hypernym),)

    [tweet] = [entry for entry in look_up(workspace, "tweets").entries if entry.pos == "n"]
    assert [(each.sense.key, each.sense.rank) for each in tweet.senses][1:] == [("tweet%modern:899", 2)]
    view = look_up(workspace, "Podcast%25modern:614")
    assert view.hypernym_path[0].name == "entity.n.01"
    assert view.synset in related(workspace, view.hypernym_path[-2].id, "hyponym")
    assert "98000003-a" in [each.id for each in related(workspace, "01834304-a", "similar")]
    several = next(each for each in modern_synsets() if each.words[1:])
    assert tuple(member.form for member in look_up(workspace, several.id).members) == several.words
    assert search_definitions(workspace, "spoken programs downloaded").items[0] == view.synset
    assert compare(workspace, "dog.n.01", "cat.n.01").similarities == before

    assert list_added_senses(workspace) == []
    own = add_sense(workspace, "sleepcast", "a podcast to fall asleep to", PODCAST)
    assert (own.sense.key, list_added_senses(workspace)) == ("sleepcast%1:10:50::", [own])


def test_tags_have_its_senses_only_once_it_is_loaded_and_outlive_it(editor):
    document = editor.add(TEXT, method="neural")
    assert not any("modern" in tag["sense_key"] for tag in editor.tags(document))
    start_download(editor.workspace, "modern")
    editor.work()
    for method in ("simplified-lesk", "neural"):
        editor.retag(document, method)
        assert editor.tag(document, "podcast")["sense_key"] == PODCAST
    assert editor.hits(synset="broadcast.n.02", hyponyms=True) == editor.hits(sense_key=PODCAST) == 1
    assert editor.hits(synset="show.n.03", hyponyms=True) == 1
    assert editor.hits(synset="animal.n.01", hyponyms=True) == 0
    found = editor.client.get("/search", query_string={"q": PODCAST}, follow_redirects=True)
    assert "<mark>podcast</mark>" in found.text
    assert editor.put(document, "commute", "app%modern:20").status_code == 200

    remove_resource(editor.workspace, "modern")
    assert editor.tag(document, "podcast")["gloss"].endswith("[model-written]")
    assert editor.hits(sense_key=PODCAST) == 1
    for name in FORMATS.keys() - {"ssml"}:  # which names no senses
        assert "modern:614" in editor.client.get(f"{document}/export?format={name}").text, name
    panel = editor.client.get(f"{document.removeprefix('/api/v1')}?at={TEXT.index('podcast')}").text
    assert "the supplement, which is not loaded" in panel
    editor.retag(document, "neural")
    assert [tag["text"] for tag in editor.tags(document) if "modern" in tag["sense_key"]] == ["commute"]


def test_a_classical_method_leaves_a_word_alone_where_it_cannot_weigh_the_sense(editor):
    load(editor.workspace, "modern", Request())
    text = "She posted an angry tweet online, and her followers shared it. The mouse ate the cheese."
    document = editor.add(text, method="neural")
    assert editor.tag(document, "tweet")["sense_key"] == "tweet%modern:899"
    editor.retag(document, "first-sense")
    assert "tweet" not in [tag["text"] for tag in editor.tags(document)]
    assert editor.tag(document, "mouse")["sense_key"] == "mouse%1:05:00::"
    [(_, untagged)] = get_tagger(editor.workspace, "first-sense").read_passages(list(split_passages(text)))
    assert ("tweet", "unlisted") in [(each.text, each.reason) for each in untagged]
    versions = get_document(editor.workspace, int(document.rpartition("/")[2])).versions
    assert versions["modern supplement"] == "1.0"
    assert run_selector(dict(sorted(versions.items()))) == "wordnet:3.0"


def test_it_loads_and_goes_on_each_database(each_tiny_workspace, tmp_path):
    with pytest.raises(InputError, match="comes with lexdb"):
        load(each_tiny_workspace, "modern", Request(tmp_path))
    start_download(each_tiny_workspace, "modern")
    drain(each_tiny_workspace, "test")
    assert look_up(each_tiny_workspace, PODCAST).sense.lemma == "podcast"
    remove_resource(each_tiny_workspace, "modern")
    assert ("podcast", "n") not in get_lexicon(each_tiny_workspace).entries()

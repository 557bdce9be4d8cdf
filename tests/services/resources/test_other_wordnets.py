"""Loading, choosing, linking, mapping and removing wordnets."""

import pytest

from lexdb.errors import ConflictError, InputError, NotFoundError
from lexdb.formats.wordnets.records import RelationRecord, SynsetRecord, WordnetRecord, WordRecord
from lexdb.services.documents.export import export_document
from lexdb.services.documents.reader import read_page
from lexdb.services.ingest.submit import Upload, submit
from lexdb.services.install.jobs import start_load, start_removal
from lexdb.services.install.kinds import Request, load
from lexdb.services.install.loaders.omw import load_omw
from lexdb.services.install.loaders.wordnet import store_wordnet
from lexdb.services.jobs.status import get_job
from lexdb.services.resources.catalogue import list_resources, remove_resource
from lexdb.services.resources.crossing import concept_words, map_senses
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.workers.work import drain

BANK, RIVERSIDE = "08420278-n", "09213565-n"


def entry(lemma, sense, synset):
    return (
        f'<LexicalEntry id="e-{sense}"><Lemma writtenForm="{lemma}" partOfSpeech="n"/>'
        f'<Sense id="{sense}" synset="{synset}"/></LexicalEntry>'
    )


def test_a_linked_language_has_english_ids_glosses_and_relations(fresh_workspace, french_file):
    workspace = fresh_workspace
    assert load(workspace, "omw", Request(french_file)).licence == "CC0"
    french, english = get_lexicon(workspace, "fr"), get_lexicon(workspace)
    company, building = french.senses([("banque", "n")])["banque", "n"]
    assert (company.synset, company.key, company.gloss) == (BANK, None, "établissement financier")
    assert building.gloss == english.synsets([building.synset])[building.synset].gloss
    assert set(french.related([BANK])[BANK]) == set(english.related([BANK])[BANK])
    assert french.synsets(["00001740-n"])["00001740-n"].words == ("entity",)
    assert french.concepts is english
    [other] = concept_words(workspace, company.ili)
    assert (other.language_name, other.words, other.synset) == ("French", ("banque",), BANK)
    assert "bank" in concept_words(workspace, company.ili, "fra")[0].words
    remove_resource(workspace, "omw-fra")
    assert concept_words(workspace, company.ili) == []


def test_linking_on_both_databases(each_empty_workspace):
    workspace = each_empty_workspace
    words = [WordRecord("bank", "bank%1:14:00::", is_key=True)]
    synsets = [
        SynsetRecord(
            BANK, "n", words, "a firm", ili="i2", relations=[RelationRecord("hypernym", "00001740-n")]
        ),
        SynsetRecord("00001740-n", "n", [WordRecord("entity", "entity%1:03:00::", is_key=True)], ili="i1"),
    ]
    store_wordnet(workspace, WordnetRecord("wordnet", "3.0", "WordNet", "eng", "", "", "0", synsets))
    path = workspace.settings.home / "small.tab"
    path.write_text(f"# Mots\tfra\t-\tCC0\n{BANK}\tfra:lemma\tbanque\n{RIVERSIDE}\tfra:lemma\trive\n")
    load_omw(workspace, path, None)
    [sense] = get_lexicon(workspace, "fr").all_senses()
    assert (sense.gloss, map_senses([sense], get_lexicon(workspace, "fr"))) == ("a firm", {sense: sense})
    assert [each.words for each in concept_words(workspace, "i2")] == [("banque",)]
    assert remove_resource(workspace, "omw-fra").counts["synsets unknown to WordNet 3.0 left out"] == 1
    assert concept_words(workspace, "i2") == []


def test_lmf_links_by_interlingual_id_and_keeps_concepts_of_its_own(multilingual, shared_data, lmf_file):
    load(multilingual, "lmf", Request(shared_data / "data/wordnets/kurdnet-lmf-1.0.xml"))
    [kurdish] = concept_words(
        multilingual, get_lexicon(multilingual).synsets(["00002684-n"])["00002684-n"].ili
    )
    assert (kurdish.synset, kurdish.right_to_left) == ("00002684-n", True)
    body = entry("banca", "a", "s1") + entry("banco", "b", "s2") + entry("cassa", "c", "s3")
    body += '<Synset id="s1" ili="i81364"/><Synset id="s2" ili="i81364"/>'
    body += '<Synset id="s3" ili=""><SynsetRelation relType="hypernym" target="s1"/></Synset>'
    load(multilingual, "lmf", Request(lmf_file(body, "parole", "it")))
    italian = get_lexicon(multilingual, "it")
    assert [sense.synset for sense in italian.all_senses()] == [BANK, "s2", "s3"]
    assert ("hyponym", "s3") in italian.related([BANK])[BANK]
    assert italian.concepts is italian


def test_senses_map_by_key_then_interlingual_id(multilingual, lmf_file):
    body = entry("bank", "next-bank__1.14.00..", "s1") + entry("bank", "next-bank__1.17.09..", "s2")
    english = get_lexicon(multilingual)
    senses = english.senses([("bank", "n")])["bank", "n"]
    body += f'<Synset id="s1" ili=""/><Synset id="s2" ili="{senses[0].ili}"/>'
    load(multilingual, "lmf", Request(lmf_file(body, "next")))
    later = get_lexicon(multilingual, "next")
    assert later is get_lexicon(multilingual, "NEXT:1") is not get_lexicon(multilingual, "en")
    assert {old.synset: new.key for old, new in map_senses(senses, later).items()} == {
        BANK: "bank%1:14:00::",
        RIVERSIDE: "bank%1:17:09::",
    }


def test_another_folder_gets_interlingual_ids_from_its_keys(multilingual, tmp_path):
    for name in ("verb", "adj", "adv"):
        (tmp_path / f"data.{name}").touch()
    (tmp_path / "data.noun").write_text("09213565 14 n 01 bank 0 000 | a firm\n")
    (tmp_path / "index.sense").write_text("bank%1:14:00:: 09213565 1 0\n")
    resource = load(multilingual, "wordnet", Request(tmp_path))
    [sense] = get_lexicon(multilingual, resource.selector).all_senses()
    assert map_senses([sense], get_lexicon(multilingual))[sense].synset == BANK
    assert sense.ili == "i81364"


def test_indowordnet_links_by_words_and_gloss(multilingual, tmp_path):
    files = {
        "synsets/all.marathi": '1\tबँक,पेढी\tपैशाची संस्था:"एक"  /  "दोन"\tNOUN\n'
        "2\tसंस्था\tमंडळ\tNOUN\n3\tnull\tnull\tNOUN",
        "synset_relations/hypernymy.noun": "1\t2,3\n",
        "links.tsv": "marathi_id\tenglish_id\tenglish_category_x\tenglish_synset_words\tenglish_gloss\n"
        "1\t9213565\tNOUN\tbank, banking_company\ta financial institution that accepts deposits and channels "
        "money into lending\n2\t1\tNOUN\tbank\tnothing alike\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    load(multilingual, "indowordnet", Request(tmp_path, "mr", links=tmp_path / "links.tsv"))
    marathi = get_lexicon(multilingual, "mr")
    assert {sense.synset for sense in marathi.all_senses()} == {BANK, "iwn-2"}
    assert marathi.synsets([BANK])[BANK].examples == ("एक", "दोन")
    assert ("hypernym", "iwn-2") in marathi.related([BANK])[BANK]


def test_a_refused_load_or_removal_changes_nothing(multilingual, french_file, lmf_file, tmp_path):
    before = list_resources(multilingual)
    good = entry("a", "a", "s") + '<Synset id="s"/>'
    second = '</Lexicon><Lexicon id="b" language="en" version="1">\n' + entry("a", "a", "s")
    impostor = lmf_file(good, "wordnet")
    impostor.write_text(impostor.read_text().replace('version="1"', 'version="3.0"'))
    shifted = tmp_path / "shifted.tab"
    shifted.write_text(french_file.read_text().replace("\n0", "\n3"))
    for kind, request, message in [
        ("lmf", Request(lmf_file(good + second)), "line 5"),
        ("lmf", Request(impostor), "is taken"),
        ("lmf", Request(), "Give the PATH"),
        ("omw", Request(shifted), "line 2: WordNet 3.0 lacks"),
        ("omw", Request(french_file, "es"), "is in fra"),
        ("omw", Request(), "--lang"),
    ]:
        with pytest.raises(InputError, match=message):
            load(multilingual, kind, request)
    with pytest.raises(ConflictError, match="not removed"):
        remove_resource(multilingual, "wordnet:3.0")
    with pytest.raises(NotFoundError):
        start_removal(multilingual, "nothing")
    assert list_resources(multilingual) == before


def test_jobs_load_and_remove_and_tags_outlive_both(fresh_workspace, french_file, tmp_path):
    workspace = fresh_workspace

    def finished(job):
        drain(workspace, "test")
        return get_job(workspace, job.id)

    def stored():
        return read_page(workspace, document.id).tags, list(
            export_document(workspace, document.id, "csv").pieces
        )

    [loaded] = finished(start_load(workspace, "omw", Request(french_file))).result["resources"]
    text = tmp_path / "note.txt"
    text.write_text("Les banques de la rive.")
    submission = submit(
        workspace, [Upload(text.name, text)], collection="fr", lang="fr", method="first-sense"
    )
    assert finished(submission.job).state == "done"
    [document] = submission.documents
    before = stored()
    assert [tag.sense.synset for tag in before[0]] == [BANK, RIVERSIDE]
    load(workspace, "omw", Request(french_file))
    assert stored() == before
    assert finished(start_removal(workspace, loaded["selector"])).state == "done"
    with pytest.raises(InputError, match="lexdb load omw --lang fra"):
        get_lexicon(workspace, "fr")
    assert stored() == before

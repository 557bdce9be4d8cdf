"""The stored WordNet 3.0, against its own files and published counts."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from sqlalchemy import func, select

from lexdb.db.tables import wordnets as tables
from lexdb.services.resources.catalogue import list_resources
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace


def test_counts_are_the_published_ones(workspace, lexicon):
    with workspace.database.read() as connection:
        stored = {
            "synsets": connection.scalar(select(func.count()).select_from(tables.synsets)),
            "senses": connection.scalar(select(func.count()).select_from(tables.senses)),
            "lemmas": len({lemma for lemma, _ in lexicon.entries()}),
            "relations": connection.scalar(select(func.count()).select_from(tables.relations)),
        }
    assert stored == {"synsets": 117_659, "senses": 206_941, "lemmas": 147_306, "relations": 377_592}
    assert list_resources(workspace, "wordnet")[0].counts == stored


def test_every_sense_key_round_trips(lexicon, wordnet_folder):
    lines = (wordnet_folder / "index.sense").read_text().splitlines()
    found = lexicon.senses_by_id([line.split()[0] for line in lines])
    assert len(found) == 206_941
    assert [f"{s.key} {s.synset[:8]} {s.rank} {s.count}" for _, s in sorted(found.items())] == sorted(lines)
    for key, sense in found.items():
        lemma, kind = key.split("%")
        assert (sense.lemma, sense.pos) == (lemma, " nvara"[int(kind[0])])


def test_every_pointer_is_stored_with_its_inverse(lexicon):
    triples = list(lexicon.all_relations())
    counts = Counter(name for _, name, _ in triples)
    assert (counts["hypernym"], counts["instance_hypernym"], counts["derivation"]) == (89_089, 8_577, 74_717)
    inverses = {"hypernym": "hyponym", "mero_part": "holo_part", "exemplifies": "is_exemplified_by"}
    known = set(triples)
    one_way = {
        source
        for source, name, target in known
        if name in inverses and (target, inverses[name], source) not in known
    }
    assert one_way <= {"02423762-v"}  # NLTK's copy moves "inhibit" out of a loop, in one direction only


def test_synsets_have_unique_names_and_the_whole_interlingual_index(lexicon):
    synsets = {synset.ili: synset for synset in lexicon.all_synsets()}
    assert set(synsets) == {f"i{number}" for number in range(1, 117_660)}
    assert len({synset.name for synset in synsets.values()}) == 117_659
    assert all(synset.words and synset.gloss and synset.supersense for synset in synsets.values())
    assert synsets["i1"].name == "able.a.01"
    bank = synsets["i81364"]
    assert (bank.id, bank.name) == ("08420278-n", "depository_financial_institution.n.01")
    assert bank.examples[0] == "he cashed a check at the bank"


def test_a_sense_prefers_its_lower_case_twin(lexicon):
    senses = lexicon.senses([("earth", "n"), ("paris", "n"), ("no_such_word", "n")])
    assert set(senses) == {("earth", "n"), ("paris", "n")}
    earth, paris = senses["earth", "n"][0], senses["paris", "n"][0]
    assert (earth.form, paris.form, paris.instance) == ("earth", "Paris", True)
    assert lexicon.synsets([earth.synset])[earth.synset].words[:2] == ("Earth", "earth")
    assert lexicon.entries()["earth", "n"] == sum(sense.count for sense in senses["earth", "n"]) == 94


def test_irregular_forms_keep_every_lemma(lexicon):
    assert lexicon.irregular_forms()["axes", "n"] == ("ax", "axis")
    assert lexicon.irregular_forms()["went", "v"] == ("go",)


def test_threads_get_the_answers_of_one(lexicon, loaded_settings):
    generator = random.Random(0)
    pool = generator.sample(list(lexicon.entries()), 600)
    batches = [generator.sample(pool, 60) for _ in range(32)]
    with closing(Workspace(loaded_settings)) as cold, ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda batch: get_lexicon(cold).senses(batch), batches))
    assert answers == [lexicon.senses(batch) for batch in batches]
    assert all(len(answer) == 60 for answer in answers)

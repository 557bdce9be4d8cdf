"""Relations, paths and similarities, against NLTK's reader of the same files.

Relations are compared for a seeded sample, or for all 117,659 synsets if ALL_SYNSETS=1 is set.
"""

import os
import random
import warnings
from collections import Counter, defaultdict

import nltk
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexdb.db.bulk import batched
from lexdb.services.lexicon.compare import compare
from lexdb.services.lexicon.relations import pointers
from lexdb.services.lexicon.walking import paths_to
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.wordnets import get_lexicon

METHODS = {
    "hypernym": ["hypernyms"],
    "instance_hypernym": ["instance_hypernyms"],
    "hyponym": ["hyponyms"],
    "instance_hyponym": ["instance_hyponyms"],
    "holo_member": ["member_holonyms"],
    "holo_substance": ["substance_holonyms"],
    "holo_part": ["part_holonyms"],
    "mero_member": ["member_meronyms"],
    "mero_substance": ["substance_meronyms"],
    "mero_part": ["part_meronyms"],
    "domain_topic": ["topic_domains"],
    "has_domain_topic": ["in_topic_domains"],
    "domain_region": ["region_domains"],
    "has_domain_region": ["in_region_domains"],
    "exemplifies": ["usage_domains"],
    "is_exemplified_by": ["in_usage_domains"],
    "attribute": ["attributes"],
    "entails": ["entailments"],
    "causes": ["causes"],
    "also": ["also_sees"],
    "similar": ["similar_tos", "verb_groups"],
    "antonym": ["antonyms"],
    "derivation": ["derivationally_related_forms"],
    "pertainym": ["pertainyms"],
}


class Reader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        """Skips NLTK's slow mapping to WordNet 3.0, which these files are."""


@pytest.fixture(scope="module")
def folder(loaded_settings):
    return nltk_folder(loaded_settings, "wordnet")


@pytest.fixture(scope="module")
def reader(folder):
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="ignore"):
        patch.setattr(nltk.data, "path", [str(folder.parents[1])])
        yield Reader(str(folder), None)


@pytest.fixture(scope="module")
def counts(folder):
    """Every synset's id, with the sum of its senses' counts."""
    found = Counter()
    for line in (folder / "index.sense").read_text().splitlines():
        key, offset, _, count = line.split()
        found[f"{offset}-{' nvara'[int(key[key.index('%') + 1])]}"] += int(count)
    return found


def id_of(synset):
    return f"{synset.offset():08}-{synset.pos().replace('s', 'a')}"


def synset_of(reader, id_):
    return reader.synset_from_pos_and_offset(id_[-1], int(id_[:8]))


def relations_of(synset):
    for name, methods in METHODS.items():
        for method in methods:
            for target in getattr(synset, method, list)():
                yield id_of(synset), name, id_of(target), None, None
    for word in synset.lemmas():
        found = [(name, getattr(word, method)()) for name, methods in METHODS.items() for method in methods]
        # NLTK reads participles, but has no public method for them.
        for name, targets in [*found, ("participle", word._related("<"))]:
            for target in targets:
                yield id_of(synset), name, id_of(target.synset()), word.name(), target.name()


def test_relations_agree(workspace, reader, counts):
    assert len(counts) == 117_659
    ids = list(counts) if os.environ.get("ALL_SYNSETS") else random.Random(0).sample(sorted(counts), 1500)
    lexicon, stored, inferred = get_lexicon(workspace), set(), Counter()
    for batch in batched(ids, 500):
        for row, is_inferred in pointers(lexicon, batch).items():
            if is_inferred:
                inferred[row.name] += 1
            else:
                stored.add((*row[:3], row.source_word, row.target_word))
    expected = {relation for id_ in ids for relation in relations_of(synset_of(reader, id_))}
    print(f"{len(ids):,} synsets, {len(expected):,} relations; inferred besides: {dict(inferred)}")
    assert len(expected) > 3 * len(ids)
    assert (sorted(stored - expected, key=str), sorted(expected - stored, key=str)) == ([], [])


def test_hypernym_paths_agree(workspace, reader, counts):
    for id_ in random.Random(1).sample(sorted(counts), 150):
        expected = [[*map(id_of, path)] for path in synset_of(reader, id_).hypernym_paths()]
        assert sorted([step.id for step in path] for path in paths_to(workspace, id_)) == sorted(expected)


def information_counts(reader, counts):
    """NLTK's table for information content: each count plus one, added once to every hypernym."""
    table = {pos: defaultdict(float) for pos in "nv"}
    for id_, count in counts.items():
        if id_[-1] in table:
            synset = synset_of(reader, id_)
            for offset in (0, *(above.offset() for above in synset.common_hypernyms(synset))):
                table[id_[-1]][offset] += count + 1
    return table


def seeded_pairs(reader, counts):
    """600 of nouns and 400 of verbs. Random synsets are far apart, so half the pairs are a short walk."""
    generator = random.Random(2)
    for pos, number in (("n", 600), ("v", 400)):
        ids = sorted(id_ for id_ in counts if id_[-1] == pos)
        for index in range(number):
            first, second = (synset_of(reader, id_) for id_ in generator.sample(ids, 2))
            if index % 2:
                second = first
                for _ in range(generator.randint(1, 5)):
                    near = second.hypernyms() + second.instance_hypernyms() + second.hyponyms()
                    second = generator.choice(sorted(near) or [second])
            yield first, second


def test_similarities_agree_on_a_thousand_pairs(workspace, reader, counts):
    table = information_counts(reader, counts)
    pairs = list(seeded_pairs(reader, counts))
    assert len(pairs) == 1000
    for first, second in pairs:
        found = compare(workspace, id_of(first), id_of(second))
        expected = {
            "path": first.path_similarity(second),
            "wup": first.wup_similarity(second),
            "lch": first.lch_similarity(second),
            "res": first.res_similarity(second, table),
            "lin": first.lin_similarity(second, table),
            "jcn": None if first == second else first.jcn_similarity(second, table),  # NLTK gives 1e300
        }
        assert found.similarities == pytest.approx(expected), (first, second)
        assert found.as_json()["distance"] == first.shortest_path_distance(second)
        lowest = {id_of(synset) for synset in first.lowest_common_hypernyms(second)}
        assert {synset.id for synset in found.lowest_common_hypernyms} == lowest

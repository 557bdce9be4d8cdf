import re
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, func, select

from lexdb.db.tables.words import passage_words
from lexdb.errors import InputError, LexdbError, LimitError
from lexdb.services.documents import words
from lexdb.services.documents.reader import document_text
from lexdb.services.documents.stored import delete_document, list_documents
from lexdb.services.install.backup import back_up, restore
from lexdb.services.search import stored_blocks
from lexdb.services.search.concordance import all_hits, search
from lexdb.services.search.query import Query
from lexdb.services.workspace import Workspace
from tests.services.search.test_search import every_page
from tests.support.run import settings_for
from tests.support.search_texts import add
from tests.support.speeches import STORY
from tests.web.conftest import Site


def texts(workspace, **conditions):
    return [hit.text for hit in all_hits(workspace, Query(**{"collection": "stories"} | conditions))]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("we the people", ["We the people"]),
        ("WE, the people", ["We, the people"]),
        ("free*", ["free", "Freedom"]),
        ("the * car", ["The old car"]),
        ("b?s|dog", ["bus", "Dog"]),
        ("don’t sell", ["don't sell"]),
        ("n't", ["n't"]),
        ("cream", ["cream"]),
        ("why ?", ["Why?"]),
        ("(", []),
    ],
)
def test_phrases(speeches, phrase, expected):
    assert texts(speeches, phrase=phrase) == expected


@pytest.mark.parametrize(
    ("cql", "expected"),
    [
        ('[word="the"] [hypernym="vehicle.n.01"]', ["the bus"]),
        ('[word="the"%c] [pos="a"]{1,3} [hypernym="vehicle.n.01"]', ["The old car", "the new big truck"]),
        ('"(?i)dog|BUS"', ["bus", "Dog"]),
        ('[lemma="sell"] [supersense="noun.food"]', ["sell ice cream"]),
        ('[lemma="ice"] [word="cream"]', ["ice cream"]),
        ('[lemma="ice cream"]', ["ice cream"]),
        ('[lemma="be"]', ["are", "is"]),
        ('[supersense="noun.*" & !(field="rides" | lemma="ice_cream")]', []),
        ('[hypernym="vehicle.n.01" & synset!="car.n.01|bus.n.01"]', ["truck"]),
        ('[sense_key="car%1:06:00::" | supersense="pets"]', ["car", "Dog"]),
        ('[roget="Vehicle"] ("," | "and") “the”', ["car, the", "truck and the"]),
        ('"we" []{0,2} "people"', ["we. The people"]),
        ('"we" []{0,2} "people" within <s/>', []),
        ('"Why" "\\?" []', []),
    ],
)
def test_cql(speeches, cql, expected):
    assert texts(speeches, cql=cql) == expected


@pytest.mark.parametrize(
    ("cql", "error", "message"),
    [
        ('[word="the"', InputError, "needs ] at character 12"),
        ("[word=the]", InputError, "between two quotes"),
        ('[tag="NN"]', InputError, "an attribute .word, lemma"),
        ('[pos="NN"]', InputError, "n, v, a and r"),
        ('[word="("]', InputError, "no regular expression"),
        ('"a" []* "b"', InputError, "needs a limit"),
        ('"a" []{2,} "b"', InputError, "upper limit"),
        ('"a"{3,1}', InputError, "backwards"),
        ('"a"?', InputError, "no word at all"),
        ('"a" []{0,100000}', LimitError, "40 tokens"),
        ("((([]{9}){9}){9})", LimitError, "40 tokens"),
        ("(" * 500, LimitError, "nest"),
        ('"((a{999}){999}){999}"', LimitError, "repeats too much"),
    ],
)
def test_a_malformed_or_runaway_pattern_is_refused(speeches, cql, error, message):
    with pytest.raises(error, match=message):
        texts(speeches, cql=cql)


def test_plain_words_are_found_as_their_regular_expressions_are(tiny_workspace):
    add(tiny_workspace, "stories", "a.txt", "Mr. Weiß saw the Élan of élan, Free freedom (a|b) and mr Weiss.")
    assert texts(tiny_workspace, phrase="mr weiss") == ["Mr. Weiß", "mr Weiss"]
    for value in ("élan", "É.*", "free.*", "Free|the|zz", r"Mr\.", r"\(|\|", ".*", "a|"):
        for flag in ("", "%c"):
            plain = texts(tiny_workspace, cql=f'"{value}"{flag}')
            assert plain == texts(tiny_workspace, cql=f'"(?:{value})"{flag}') != []


def test_an_expression_that_backtracks_without_end_is_stopped(tiny_workspace):
    add(tiny_workspace, "stories", "a.txt", f"The dog said {'a' * 60}.")
    with pytest.raises(LimitError, match="takes too long"):
        texts(tiny_workspace, cql='"(a|aa|a?)+(?:b|c)\\1"')


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*'[]()|&!=?{},"\\ 1.*', "word", "synset", "roget", '"a"', '""', "%c"])))
def test_any_text_is_matched_or_refused(speeches, pieces):
    for name in ("cql", "phrase"):
        try:
            texts(speeches, **{name: "".join(pieces)})
        except LexdbError as error:
            assert "\n" not in str(error)


LETTERS = {"The": "T", "a": "a", "old": "o", "big": "b", "car": "c", ".": "s"}


@st.composite
def elements(draw):
    """A token with its repeat, as CQL and as a regular expression over a letter for each token."""
    chosen = draw(st.lists(st.sampled_from(sorted(LETTERS)), max_size=2))
    negated, least = draw(st.booleans()) and bool(chosen), draw(st.integers(0, 2))
    repeat = f"{{{least},{max(least + draw(st.integers(0, 2)), 1)}}}"
    tests = " | ".join(f'word=="{word}"' for word in chosen)
    letters = f"[{'^' * negated}{''.join(map(LETTERS.get, chosen))}]" if chosen else "."
    return (f"[!({tests})]" if negated else f"[{tests}]") + repeat, letters + repeat + "?" * (not chosen)


def test_patterns_agree_with_regular_expressions(speeches):
    ids = sorted(document.id for document in list_documents(speeches, collection="speeches").items)
    tokens = {id_: list(re.finditer(r"\w+|\S", "".join(document_text(speeches, id_)))) for id_ in ids}

    @settings(max_examples=40)
    @given(st.lists(elements(), min_size=1, max_size=3))
    def check(parts):
        cql, expression = (
            " ".join(part[0] for part in parts) + ' "a"',
            "".join(part[1] for part in parts) + "a",
        )
        expected = []
        for id_, its in tokens.items():
            letters, reached = "".join(LETTERS.get(token[0], "x") for token in its), 0
            for found in re.finditer(f"(?=({expression}))", letters):
                if found.end(1) > reached:
                    expected.append(
                        (id_, its[found.start(1)].start(), its[(reached := found.end(1)) - 1].end())
                    )
        hits = all_hits(speeches, Query(cql=cql, collection="speeches"))
        assert [(hit.document_id, hit.start, hit.end) for hit in hits] == expected

    check()


def test_a_hit_has_a_sense_only_if_it_is_one_tag(speeches):
    tag, phrase = (
        search(speeches, Query(phrase=each, collection="stories")).hits[0] for each in ("car", "we")
    )
    assert tag == search(speeches, Query(word="car", collection="stories")).hits[0]
    assert [phrase.as_json()[name] for name in ("sense_key", "pos", "basis", "sentence")] == [
        None,
        None,
        None,
        0,
    ]
    assert texts(speeches, phrase="the *", supersense="noun.artifact") == ["the bus"]


@pytest.mark.parametrize("sort", ["position", "left", "word", "right"])
@pytest.mark.parametrize("meaning", [{"phrase": "a *"}, {"supersense": "noun.food"}])
def test_sorted_pages_join_up_in_the_order_of_their_words(speeches, meaning, sort):
    def key(hit):
        left, own, right = (
            re.findall(r"\w+", side.lower().replace("n't", " n")) for side in (hit.left, hit.text, hit.right)
        )
        return (
            {"position": [], "left": left[::-1], "word": own + right, "right": right}[sort][:6],
            hit.document_id,
            hit.start,
        )

    hits = every_page(speeches, Query(**meaning), sort=sort, limit=17)
    assert hits == sorted(all_hits(speeches, Query(**meaning)), key=key) and len(hits) > 34


def test_a_sample_is_the_same_until_its_seed_changes(speeches):
    query = Query(phrase="the")
    drawn = every_page(speeches, query, sample=30, limit=7)
    assert len(drawn) == 30 and set(drawn) < set(all_hits(speeches, query))
    assert (
        set(drawn)
        == set(all_hits(speeches, query, "left", sample=30))
        != set(all_hits(speeches, query, sample=30, seed=1))
    )
    assert len({hit.document_id for hit in drawn}) > 10


def test_the_index_follows_every_change(each_tiny_workspace, monkeypatch, tmp_path):
    monkeypatch.setattr(words, "CHARACTERS_AT_ONCE", 1)
    monkeypatch.setattr(stored_blocks, "BLOCK_CHARACTERS", 100)
    space, site = each_tiny_workspace, Site(each_tiny_workspace)
    [story] = add(space, "stories", "story.txt", STORY)
    [long] = add(space, "stories", "long.txt", ("It is so, is it? " * 130 + "\n\n") * 2 + "The bank shut.")
    pattern, text = '"The" [supersense="noun.group"]', "".join(document_text(space, long))

    def found(workspace=space):
        tags, query = [], Query(synset="entity.n.01", hyponyms=True)
        for sort in ("position", "word"):
            tags.append(set(all_hits(workspace, query, sort)))
        assert tags[0] == tags[1]
        return texts(workspace, cql=pattern)

    assert (found(), len(texts(space, phrase="is it"))) == ([], 260)
    url, span = f"/api/v1/documents/{long}", {"start": text.index("bank"), "end": text.index("bank") + 4}
    site.client.put(f"{url}/corrections", json=span | {"sense_key": "bank%1:14:00::"})
    assert found() == ["The bank"]
    site.client.post(f"{url}/retag", json={"method": "first-sense"})
    site.work()
    assert found() == ["The bank"]
    back_up(space, tmp_path / "backup")
    site.client.delete(f"{url}/corrections", query_string=span)
    assert found() == []
    inside = {
        "start": STORY.index("Freedom") + 4,
        "end": STORY.index("Freedom") + 7,
        "sense_key": "dog%1:05:00::",
    }
    if site.client.put(f"/api/v1/documents/{story}/corrections", json=inside).status_code == 200:
        assert texts(space, cql='[synset="dog.n.01"]') == ["Dog", "dom"]

    with space.database.write() as connection:  # as an earlier lexdb left it
        connection.execute(delete(passage_words))
    assert texts(space, phrase="we the people") == ["We the people"]
    for id_ in (story, long):
        delete_document(space, id_)
    assert (found(), texts(space, phrase="the")) == ([], [])
    with space.database.read() as connection:
        assert not connection.scalar(select(func.count()).select_from(passage_words))
    with closing(Workspace(settings_for(tmp_path / "restored"))) as restored:
        restore(restored, tmp_path / "backup")
        assert found(restored) == ["The bank"]


def test_a_loaded_corpus_is_indexed_when_it_is_first_searched(speeches):
    query = Query(collection="semcor")
    assert (
        list(all_hits(speeches, replace(query, cql='[lemma="bank"]')))
        == list(all_hits(speeches, replace(query, lemma="bank")))
        != []
    )

import pytest
from sqlalchemy import select

from lexdb.db.tables.thesaurus import roget_categories, roget_heads, roget_words
from lexdb.errors import InputError
from lexdb.formats.thesaurus.outline import read_thesaurus
from lexdb.formats.thesaurus.words import Word, read_words
from lexdb.services.install.kinds import Request, load
from lexdb.text.decode import decode


def outline(workspace, number):
    with workspace.database.read() as connection:
        categories = {row.id: row for row in connection.execute(select(roget_categories))}
        head = connection.execute(select(roget_heads).where(roget_heads.c.number == number)).one()
    titles, key = [head.title], head.category_id
    while key:
        titles.insert(0, categories[key].title)
        key = categories[key].parent_id
    return titles


@pytest.fixture(scope="module")
def ebooks(shared_data):
    files = [shared_data / f"data/roget/gutenberg-{number}.txt" for number in (22, 10681)]
    return [read_thesaurus(file.name, decode(file.read_bytes())) for file in files]


def test_words_keep_their_paragraph_group_and_marks():
    body = """ N. being, ens[Lat]; truth &c. (fact, reality)
494, unideal[obs3]; self-
existence &c. Adj.
     [Science of existence], id_ee fixe|.
     Adj. real &c. v. Phr. "to be, or not" [Hamlet]."""
    assert list(read_words(body)) == [
        Word("n", 0, 0, "being", False, None, None),
        Word("n", 0, 0, "ens", False, "Lat", None),
        Word("n", 0, 1, "truth", False, None, "494"),
        Word("n", 0, 1, "unideal", True, None, None),
        Word("n", 0, 2, "self-existence", False, None, None),
        Word("n", 1, 3, "idée fixe", True, None, None),
        Word("a", 2, 4, "real", False, None, None),
        Word("phr", 3, 5, "to be, or not", False, "Hamlet", None),
    ]


def test_both_ebooks_have_the_whole_outline(ebooks):
    for thesaurus in ebooks:
        levels = [category.level for category in thesaurus.categories]
        assert [levels.count(level) for level in ("class", "division", "section")] == [6, 4, 39]
        heads = {head.number: head for head in thesaurus.heads}
        assert len(heads) == 1044
        assert all(head.title and head.words for head in heads.values())
        assert [heads[number].title for number in ("2", "156", "252a")] == ["Inexistence", "Chance", "Sponge"]
        assert [heads[n].category.title for n in ("390", "488")] == ["Taste", "Results of reasoning"]
        assert ("v", "lend") in {(word.pos, word.text) for word in heads["787"].words}
        assert heads["451"].words[-1].pos == "phr"
        assert {word.pos for word in heads["108a"].words} == {"r"}


def test_the_two_layouts_give_the_same_words(ebooks):
    first, second = ({(h.number, w.pos, w.text) for h in book.heads for w in h.words} for book in ebooks)
    assert len(first & second) > 0.97 * len(first | second) > 90_000


def test_the_default_is_in_tables(workspace):
    assert outline(workspace, "1") == [
        "Words expressing abstract relations",
        "Existence",
        "Being, in the abstract",
        "Existence",
    ]
    assert outline(workspace, "413")[2:-1] == ["Sensation", "Special sensation", "Sound", "Musical sounds"]
    query = select(roget_heads.c.title).join(roget_words).where(roget_words.c.lemma == "bank")
    with workspace.database.read() as connection:
        assert {"Land", "Treasury"} <= set(connection.scalars(query))


def test_ebook_22_loads_with_its_own_terms(each_empty_workspace, shared_data):
    resource = load(each_empty_workspace, "roget", Request(shared_data / "data/roget/gutenberg-22.txt"))
    assert (resource.licence, resource.counts["heads"]) == ("Public domain in the USA", 1044)
    assert outline(each_empty_workspace, "1000")[-2:] == ["Religious institutions", "Temple"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("Call me Ishmael.", "not Roget's"), ("CLASS I\nWORDS\n\n1. Existence -- N. being, en", "stops before")],
)
def test_another_or_a_cut_file_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_thesaurus("book.txt", text)

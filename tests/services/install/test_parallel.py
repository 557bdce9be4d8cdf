import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select

from lexdb.db.tables.corpora import sentence_pairs, word_links
from lexdb.errors import InputError
from lexdb.formats.corpora.parallel import SentencePair, read_pairs, read_pairs_and_links
from lexdb.services.install.kinds import Request, load
from lexdb.services.resources.catalogue import get_resource, list_resources


def linked_words(workspace, name, position):
    pair = sentence_pairs.c
    query = (
        select(pair.source, pair.target, word_links.c.source_position, word_links.c.target_position)
        .join(word_links)
        .where(pair.resource_id == get_resource(workspace, "parallel", name).id, pair.position == position)
    )
    with workspace.database.read() as connection:
        return {(left.split(" ")[i], right.split(" ")[j]) for left, right, i, j in connection.execute(query)}


@st.composite
def pairs(draw):
    words = st.lists(st.text("aé漢.,'-0", min_size=1, max_size=3), min_size=1, max_size=4)
    source, target = draw(words), draw(words)
    links = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    return SentencePair(source, target, sorted(draw(st.sets(links))))


@given(
    st.lists(pairs(), min_size=1, max_size=4),
    st.sampled_from([" ||| ", "\t", "\n"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_every_layout_reads_back(expected, separator, line_end):
    rows = [(" ".join(s), " ".join(t), " ".join(f"{i}-{j}" for i, j in links)) for s, t, links in expected]

    def file(lines):
        return "".join(f"{line}\n" for line in lines).replace("\n", line_end)

    assert list(read_pairs("a", file(map(separator.join, rows)))) == expected
    sides, links = file(f"{s} ||| {t}" for s, t, _ in rows), file(row[2] for row in rows)
    assert list(read_pairs_and_links("a", sides, "b", links)) == expected


@pytest.mark.parametrize("links", ["0-0\n\n\n0-1\n", "0-0\n\n0-1\n"], ids=["line by line", "pair by pair"])
def test_empty_lines_do_not_shift_the_links(links):
    read = read_pairs_and_links("a", "a ||| b\n\nc ||| d\ne ||| f g\n\n", "b", links)
    assert [pair.links for pair in read] == [[(0, 0)], [], [(0, 1)]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "is empty"),
        ("a ||| b\n", "--links"),
        ("a ||| b ||| 0-0\na ||| b ||| 1-1\n", "line 2: the link 1-1 is outside"),
        ("a ||| b ||| 0-0\n ||| b ||| \n", "line 2: expected"),
        ("a\nb\nc\n", "line 3: expected word links"),
        ("a\nb\n0-0\nc\n", "line 4: no translation"),
    ],
)
def test_a_bad_file_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        list(read_pairs("pairs.txt", text))


def test_a_spreadsheets_header_quoting_and_empty_rows():
    saved = 'English\tFrench\tLinks\n\t\t\n""" yes """\t"« oui »"\t"1-1"\t\n'
    clean = '" yes "\t« oui »\t1-1\n'
    expected = [SentencePair(['"', "yes", '"'], ["«", "oui", "»"], [(1, 1)])]
    assert list(read_pairs("a", saved)) == list(read_pairs("a", clean)) == expected


def test_links_from_other_pairs_are_refused():
    with pytest.raises(InputError, match="2 pairs, but the links file has 1"):
        list(read_pairs_and_links("a", "a ||| b\nc ||| d\n", "b", "0-0\n"))


def test_comtrans_is_there(workspace):
    loaded = {r.language: r.counts["sentence pairs"] for r in list_resources(workspace, "parallel")}
    assert loaded == {"eng-fra": 33_334, "deu-eng": 33_334}
    assert ("declare", "déclare") in linked_words(workspace, "comtrans-en-fr", 1)
    assert ("erkläre", "declare") in linked_words(workspace, "comtrans-de-en", 1)


def test_a_reload_replaces_and_a_failed_one_keeps_the_old(each_empty_workspace, tmp_path):
    workspace, path = each_empty_workspace, tmp_path / "mine.txt"
    for text in ("old ||| vieux ||| 0-0", "red wine ||| vin rouge ||| 0-1 1-0"):
        path.write_text(text)
        load(workspace, "parallel", Request(path, "en-fr"))
    path.write_text("a ||| b ||| 0-0\n" * 1500 + "broken")
    with pytest.raises(InputError, match="line 1501"):
        load(workspace, "parallel", Request(path, "en-fr"))
    assert linked_words(workspace, "mine", 0) == {("red", "rouge"), ("wine", "vin")}
    with workspace.database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(word_links)) == 2


def test_the_command_loads_an_aligners_two_files(run_cli, empty_workspace, tmp_path):
    (tmp_path / "train.en-fr").write_text("the tea ||| le thé\r\n", encoding="utf-16")
    (tmp_path / "forward.align").write_text("0-0 1-1\n")
    arguments = [
        "load",
        "parallel",
        str(tmp_path / "train.en-fr"),
        "--links",
        str(tmp_path / "forward.align"),
    ]
    result = run_cli(*arguments, "--lang", "en-fr", settings=empty_workspace.settings)
    assert "2 word links" in result.stdout
    assert ("tea", "thé") in linked_words(empty_workspace, "train.en-fr", 0)


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("parallel", {}, "--lang en-fr"),
        ("parallel", {"lang": "en-fr", "name": "comtrans-en-fr"}, "--name"),
        ("roget", {"lang": "en"}, "--lang does not apply"),
        ("thesaurus", {}, "Choose from wordnet"),
    ],
)
def test_a_request_that_does_not_fit_is_refused(empty_workspace, tmp_path, kind, options, message):
    (tmp_path / "pairs").write_text("a ||| b ||| 0-0")
    with pytest.raises(InputError, match=message):
        load(empty_workspace, kind, Request(tmp_path / "pairs", **options))

"""Reading database folders."""

import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.errors import InputError
from lexdb.formats.wordnets.wndb import read_wndb
from lexdb.formats.wordnets.wndb_gloss import split_gloss
from lexdb.formats.wordnets.wndb_lines import parse_data


@pytest.mark.parametrize(
    ("gloss", "definition", "examples"),
    [
        ("soil; dirt", "soil; dirt", []),
        ('rest; "sit; stay"; "lie down"', "rest", [("sit; stay", None), ("lie down", None)]),
        ('rest: "sit" or "stay";', "rest", [("sit", None), ("stay", None)]),
        ('rest, "sit"- A. Poet; "stay" (British)', "rest", [("sit", "A. Poet"), ("stay", "(British)")]),
        ('rest (as in "at ease"); "sit"', 'rest (as in "at ease")', [("sit", None)]),
        ('rest (e.g., "at ease")', 'rest (e.g., "at ease")', []),
        ('rest; "kip" is informal; "sit"', 'rest; "kip" is informal', [("sit", None)]),
        ('rest; "sit"; (`kip\' is informal)', "rest; (`kip' is informal)", [("sit", None)]),
        ('dryly; "No," he said', "dryly", [('"No," he said', None)]),
        ('rest; "sit"; lie down"', "rest", [("sit", None), ("lie down", None)]),
        ('rest; lie down"', "rest", [("lie down", None)]),
    ],
)
def test_a_gloss_is_parted_from_its_examples(gloss, definition, examples):
    assert split_gloss(gloss) == (definition, examples)


@given(st.lists(st.text("abc ;,(", min_size=1).map("x{}x".format), min_size=1, max_size=5))
def test_a_regular_gloss_round_trips(parts):
    definition, *examples = parts
    gloss = "; ".join([definition, *(f'"{example}"' for example in examples)])
    assert split_gloss(gloss) == (definition, [(example, None) for example in examples])


@given(st.integers(0, 16), st.sampled_from(["", "-1", "00", "ff", "999", "²", "x", "+", "|", "@ @"]))
def test_a_damaged_line_is_refused_or_stays_within_its_words(index, field):
    fields = "00000001 35 v 01 sit 0 001 + 00000002 n 0101 01 + 02 01 | rest".split(" ")
    fields[index] = field
    try:
        line = parse_data(" ".join(fields))
    except ValueError as error:
        assert "literal" not in str(error) and "unpack" not in str(error)
    else:
        assert {relation.source_word for relation in line.relations} <= {None, 0}


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("data.noun", "000 | soil", "000 soil", r"data\.noun, line 5: expected an offset"),
        ("data.noun", "001 ~i", "002 ~i", r"data\.noun, line 3: the number of pointers"),
        ("data.noun", "~i", "??", r"data\.noun, line 3: .* is not a pointer"),
        ("data.noun", "@i 00000001", "@i 00000009", r"data\.noun, line 4: it points to '00000009-n'"),
        ("data.noun", "00000003 27", "00000002 27", r"data\.noun, line 5: .* twice"),
        ("data.adj", "0102", "0103", r"data\.adj, line 1: it points to a word of"),
        ("data.verb", "+ 08", "+ 77", r"data\.verb, line 1: .* is not a verb frame"),
        ("data.verb", "ground 0", "bury 0", r"data\.verb, line 1: index.sense has no key for 'bury'"),
        (
            "data.noun",
            "00000003 27 n 01 earth 0 000 | soil",
            "",
            r"index\.sense, line 2: the data files lack",
        ),
        ("index.sense", "00000003 1 7", "00000003", r"index\.sense, line 2: expected a sense key"),
        ("verb.exc", " ground", "", r"verb\.exc, line 1: expected"),
    ],
)
def test_a_malformed_line_is_named(small_folder, name, old, new, message):
    path = small_folder / name
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_wndb(small_folder)


def test_a_missing_file_is_named(small_folder):
    (small_folder / "index.sense").unlink()
    with pytest.raises(InputError, match=r"lacks index\.sense"):
        read_wndb(small_folder)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("ascii", "\r")])
def test_encodings_and_line_ends_change_nothing(small_folder, encoding, newline):
    clean = read_wndb(small_folder)
    for path in small_folder.iterdir():
        path.write_text(path.read_text() + "\n\n", encoding=encoding, newline=newline)
    assert dataclasses.replace(read_wndb(small_folder), checksum=clean.checksum) == clean


def test_the_folder_above_dict_will_do(small_folder):
    folder = small_folder.rename(small_folder.with_name("dict"))
    assert read_wndb(folder.parent) == read_wndb(folder)


def test_a_patched_copy_is_not_taken_for_the_release(small_folder):
    wordnet = read_wndb(small_folder)
    assert wordnet.version.startswith("3.0+")
    assert not any(synset.ili for synset in wordnet.synsets)


def test_case_twins_may_have_a_key_each(small_folder):
    with (small_folder / "index.sense").open("a") as index:
        index.write("earth%1:17:02:: 00000002 3 0\n")
    words = read_wndb(small_folder).synsets[1].words
    assert [word.sense_id for word in words] == ["earth%1:17:00::", "earth%1:17:02::"]

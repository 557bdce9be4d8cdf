"""The formats that hold many documents: tables, and tokenised corpora."""

import csv
import io
import json

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.formats.documents.read import read_passages
from lexdb.services.tagging.tagger import get_tagger

A, B = "The bank, sadly, was shut.", "We sat by the river, and fished."


@pytest.mark.parametrize(
    "table",
    [
        f'id,text\n1,"{A}"\n2,"{B}"',
        f"id;Story\r\n1;{A}\r\n\r\n;\r\n2;{B}\r\n",
        f"sep=;\nid;story;\n1;{A};\n2;{B};",
        f'Survey, 2024\n\nid, TEXT ,year\n1, "{A}",2020\n2, "{B}",2021',
        f'My survey,,\n,,\nid,story,year\n1,"{A}",2020\n2,"{B}",2021',
        f'Comments\nid,story,year\n1,"{A}",2020\n2,"{B}",2021',
        f"id\ttitle\tbody\n1\tA day in town\t{A}\n2\tA day of rest\t{B}",
        f"ham\t{A}\nspam\t{B}",
        f"text\n{A}\n{B}",
        f'story\n"{A}"\n"{B}"',
        f"story\n{A}\n{B}",
        f"{A}\n{B}",
        f'who,What did you do there?\nAnn,"{A}"\nBo,"{B}"',
    ],
)
def test_tables_as_people_save_them(texts, table):
    assert texts("a.csv", table) == [A, B]


def test_a_script_leaves_quotes_in_a_tsv_unescaped(texts):
    assert texts("a.tsv", 'n\ttext\n1\t"Go," he said.\n') == ['"Go," he said.']
    assert texts("a.tsv", 'n\ttext\n1\t"Go away\n2\tand stay"\n') == ['"Go away', 'and stay"']


cells = st.text('ab ,;\t"\né', min_size=1).map(lambda cell: f"x{cell}x")


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.sampled_from(",;"))
def test_rows_keep_their_text_and_other_columns(texts, sources, rows, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("note", "text"), *rows])
    lines = "\n".join(json.dumps({"note": note, "text": text}) for note, text in rows)
    for file in (("a.csv", table.getvalue()), ("a.jsonl", lines)):
        assert texts(*file) == [text for _, text in rows]
        assert [source.metadata for source in sources(*file)] == [{"note": note} for note, _ in rows]


def test_an_ambiguous_table_names_its_columns(texts):
    table = f"id;question;answer\n1;{A};{B}"
    assert "'question', 'answer'" in texts("a.csv", table)[0]
    assert texts("a.csv", table, "Answer") == [B]
    assert "no column 'reply'. Its columns are 'id'" in texts("a.csv", table, "reply")[0]


def test_a_heading_that_is_a_sentence_can_be_named(texts):
    assert texts("a.csv", f"who;Describe your day.\nAnn;{A}", "Describe your day.") == [A]


def test_a_bad_row_fails_alone(texts):
    wide, *good = texts("a.csv", f'id,text\n1,\n2,{A}\n3,"{B}"\n4,"{B}"')
    assert ("Line 3" in wide, good) == (True, [B, B])
    first, bad, last = texts("a.jsonl", f'{{"text": "{A}"}}\n{{"text": "cut\n{{"text": "{B}"}}')
    assert (first, "Line 2" in bad, last) == (A, True, B)
    assert "line 2" in texts("a.csv", f'id,text\n1,"{A}\n2,"{B}"')[0]


def test_json_that_no_database_takes_is_made_storable(texts, sources):
    array = '[\n {"text": "a\\u0000b\\ud800",\n  "score": NaN, "more": [1e999]}\n]'
    assert texts("a.json", array) == ["a\ufffdb\ufffd"]
    assert sources("a.json", array)[0].metadata == {"score": None, "more": [None]}


def tokens(source, lexicon):
    return [passage.slice(*span) for passage in read_passages(source, lexicon) for span in passage.tokens]


def test_a_treebank_keeps_its_documents_and_tokens(shared_data, sources, lexicon):
    text = (shared_data / "data/treebank/en_ewt-ud-dev.conllu").read_text()
    text = text[: text.index("# newdoc", 150_000)]
    found = sources("ewt.conllu", text)
    assert len(found) == text.count("# newdoc")
    sentences = conllu.parse(text)
    expected = [token["form"] for sentence in sentences for token in sentence if isinstance(token["id"], int)]
    assert [token for source in found for token in tokens(source, lexicon)] == expected
    passages = [passage for source in found for passage in read_passages(source, lexicon)]
    written = [passage.slice(*span) for passage in passages for span in passage.sentences]
    assert written == [sentence.metadata["text"] for sentence in sentences]


def test_bad_conllu_names_the_sentence(texts):
    assert "Sentence 1 is not valid" in texts("a.conllu", "1 Dogs dog NOUN")[0]


def test_unified_xml_keeps_its_texts_and_tokens(workspace, sources, lexicon):
    def text(name, words):
        return (
            f'<text id="{name}"><sentence>{"".join(f"<wf>{word}</wf>" for word in words)}</sentence></text>'
        )

    first, second = sources(
        "a.xml",
        f"<corpus>{text('d0', ['e.g.', 'A/B'])}{text('d1', ['The', 'interest rate', 'rose'])}</corpus>",
    )
    assert (first.name, tokens(first, lexicon)) == ("a (d0).xml", ["e.g.", "A/B"])
    [passage] = read_passages(second, lexicon)
    assert (
        get_tagger(workspace, "first-sense").read_passages([passage])[0].tags[0].sense.lemma
        == "interest_rate"
    )

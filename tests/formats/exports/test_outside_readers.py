"""Each format, read back by someone else's reader where there is one."""

import io
import re

import conllu
import nltk
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from nltk.corpus.reader.semcor import SemcorCorpusReader

from lexdb.formats.corpora.tagged import CorpusFile, read_tagged
from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.services.documents.export import FORMATS
from lexdb.text.passages import split_passages
from lexdb.types import Sense, Tag

TEXT = "🎸 She turned the light off.\r\nA <b>credit\ncard</b> & a_b [x|y]."
WORDS = "🎸 She turned the light off . A <b> credit card </b> & a _ b [ x | y ] .".split()
KEYS = ["turn_off%2:35:00::", "light%1:06:00::", "credit_card%1:21:00::"]


def tag(text, sentence, start, end, key, parts=None):
    lemma, pos = key.split("%")[0], "v" if "%2" in key else "n"
    sense = Sense("wordnet", "3.0", key, key, lemma, pos, f"00000001-{pos}", None, None, "a; b", None)
    return Tag("a & b", sentence, start, end, text[start:end], sense, "neural", "evidence", 0.5, (), parts)


def export(format, copies=1):
    [passage] = split_passages(TEXT)
    tags = [tag(TEXT, 0, 6, 26, KEYS[0], ((6, 12), (23, 26))), tag(TEXT, 0, 17, 22, KEYS[1])]
    tags.append(tag(TEXT, 1, 34, 45, KEYS[2]))
    return "".join(FORMATS[format].write([TaggedPassage("a & b", passage, tags)] * copies))


def test_pandas_reads_json_lines_and_csv():
    for frame in (
        pd.read_json(io.StringIO(export("jsonl")), lines=True),
        pd.read_csv(io.BytesIO(export("csv").encode())),
    ):
        assert list(frame["text"]) == ["turned the light off", "light", "credit\ncard"]
        assert list(frame["sense_key"]) == KEYS


def test_conllu():
    first, second = conllu.parse(export("conllu"))
    assert [word["form"] for word in first + second] == WORDS
    assert [word["misc"]["Sense"] for word in first + second if "Sense" in word["misc"]] == KEYS
    assert (first[5]["form"], first[5]["misc"]["SensePartOf"]) == ("off", "3")
    assert second.metadata["text"] == "A <b>credit card</b> & a_b [x|y]."


def test_nltk_reads_semcor(tmp_path, monkeypatch):
    (tmp_path / "a.xml").write_text(export("semcor"), encoding="utf-8")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])

    class KeysAsLemmas:
        lemma_from_key = str

    reader = SemcorCorpusReader(str(tmp_path), ["a.xml"], KeysAsLemmas)
    chunks = [chunk for chunk in reader.tagged_chunks(tag="sem") if isinstance(chunk, nltk.Tree)]
    assert [chunk.label() for chunk in chunks] == KEYS
    assert chunks[2].leaves() == ["credit", "card"]
    assert list(reader.sents()[0]) == WORDS[:7]


@pytest.mark.parametrize("formats", [("xml", "key"), ("xml",), ("semcor",)])
def test_an_export_loads_back_as_a_tagged_corpus(formats):
    files = [CorpusFile(f"a.{FORMATS[name].extension}", export(name, copies=2).encode()) for name in formats]
    documents = read_tagged(files)
    assert len(documents) == 2
    tagged = [token for sentence in documents[1].sentences for token in sentence if token.labels]
    assert [(token.text, *token.labels) for token in tagged] == [
        *zip(["turned", "light", "credit_card"], KEYS, strict=True)
    ]


def as_inception_reads(lines):
    """Its `Escaping.unescapeText` undoes only the escapes of a backslash and of controls."""
    controls = dict(zip("tnfrb\\", "\t\n\f\r\b\\", strict=True))
    text = "\n".join(line.removeprefix("#Text=") for line in lines if line.startswith("#Text="))
    return re.sub(r"\\([tnfrb\\])", lambda found: controls[found[1]], text)


@given(st.text(r";[]_*|->\tn .😀"))
def test_webanno_tags_stay_on_their_words_in_inception(before):
    text = f"{before} light"
    [passage] = split_passages(text)
    tags = [tag(text, 0, len(text) - 5, len(text), KEYS[1])]
    lines = "".join(FORMATS["webanno"].write([TaggedPassage("a", passage, tags)] * 2)).splitlines()
    read = as_inception_reads(lines).encode("utf-16-le")
    spans = [map(int, line.split("\t")[1].split("-")) for line in lines if KEYS[1] in line]
    assert [read[2 * start : 2 * end].decode("utf-16-le") for start, end in spans] == ["light"] * 2


def test_webanno_offsets_are_utf_16_and_spans_are_numbered():
    lines = export("webanno").splitlines()
    text = as_inception_reads(lines)
    rows = [line.split("\t") for line in lines if line[:1].isdigit()]
    spans = [[2 * int(offset) for offset in row[1].split("-")] for row in rows]
    assert [text.encode("utf-16-le")[start:end].decode("utf-16-le") for start, end in spans] == WORDS
    assert rows[9][2:5] == ["credit", r"a\; b[1]", r"credit\_card%1:21:00::[1]"]
    assert rows[10][4] == rows[9][4]


@given(st.text(), st.text())
def test_any_text_and_name_make_well_formed_files(name, rest):
    text = f"bank {rest}"
    passages = [TaggedPassage(name, each, [tag(text, 0, 0, 3, KEYS[1])]) for each in split_passages(text)]
    for format in ("xml", "semcor"):
        root = etree.fromstring("".join(FORMATS[format].write(passages)).encode())
        assert [word.text for word in root.iter("wf", "instance")][:2] == ["ban", "k"]
    assert [word["form"] for word in conllu.parse("".join(FORMATS["conllu"].write(passages)))[0]][:2] == [
        "ban",
        "k",
    ]

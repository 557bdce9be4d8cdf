import io
import zipfile

import pytest

from lexdb.errors import InputError, LimitError
from lexdb.formats.corpora import tagged
from lexdb.formats.corpora.tagged import CorpusFile, files_at, read_tagged, unpacked
from lexdb.services.evaluation.scoring import instances_in
from lexdb.types import TaggedToken

UNIFIED = """<corpus><text id="d000"><sentence><wf pos="DET">The</wf>
<instance id="d000.t0" lemma="bank" pos="NOUN">bank</instance></sentence></text></corpus>"""
KEY = "d000.t0 bank%1:14:00::\n"
SAMPLE = """<?xml version="1.0"?><!DOCTYPE corpus SYSTEM "lexical-sample.dtd">
<corpus><lexelt item="art.n"><instance id="art.1">{}<context>{}</context></instance></lexelt></corpus>"""
ANSWER = '<answer instance="art.1" senseid="craft"/>'


def labels(documents):
    return {token.instance: token.labels for token in instances_in(documents)}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_unified_corpus_is_the_same_as_a_file_a_folder_or_a_zip(tmp_path):
    files = {"mine.data.xml": UNIFIED, "mine.gold.key.txt": KEY, "other.key": "d000.t0 wrong", "README": "Hi"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "mine.zip").write_bytes(zipped({**files, "__MACOSX/._mine.data.xml": "\0"}))
    for path in (tmp_path / "mine.data.xml", tmp_path, tmp_path / "mine.zip"):
        assert labels(read_tagged(files_at(path))) == {"d000.t0": ("bank%1:14:00::",)}


def test_several_test_sets_keep_their_own_keys():
    files = {"a.xml": UNIFIED, "a.key": KEY, "b.xml": UNIFIED, "b.key": "d000.t0 bank%1:17:01::"}
    documents = read_tagged(unpacked([CorpusFile("sets.zip", zipped(files))]))
    assert labels(documents) == {"a.d000.t0": ("bank%1:14:00::",), "b.d000.t0": ("bank%1:17:01::",)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_senseval_text_is_tokenised_whatever_its_encoding(encoding):
    text = SAMPLE.format(ANSWER, "Food & the caf&eacute;’s décor. An <head>art</head>, too.")
    [document] = read_tagged([CorpusFile("art.xml", text.encode(encoding))])
    assert [[token.text for token in sentence] for sentence in document.sentences] == [
        ["Food", "&", "the", "café", "’s", "décor", "."],
        ["An", "art", ",", "too", "."],
    ]
    assert document.sentences[1][1] == TaggedToken("art", "", "art", "n", ("craft",), instance="art.1")


@pytest.mark.parametrize(
    "context",
    [
        '<wf pos="JJ">fine</wf> <head> <wf pos="NNS">arts</wf></head>',
        'fine <p="JJ"/> <head>arts <p="NNS"/></head>',
        'fine <p="JJ"/> <head>arts</head> <p="NNS"/>',
    ],
)
def test_senseval_parts_of_speech_and_key_files(context):
    files = [CorpusFile("test.xml", SAMPLE.format("", context).encode()), CorpusFile("k", b"art.n art.1 a b")]
    [document] = read_tagged(files)
    assert [(token.text, token.pos, token.labels) for token in document.sentences[0]] == [
        ("fine", "JJ", ()),
        ("arts", "NNS", ("a", "b")),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (UNIFIED, "one named bad.key"),
        (SAMPLE.format(ANSWER, "no head"), "line 2 needs an id and a <context> with a <head>"),
        (SAMPLE.format("", "<head>art</head>"), "no sense tags"),
        (SAMPLE.format(ANSWER, "<head>art"), "not well-formed"),
        (SAMPLE.format(ANSWER, "<head>art</head>").replace("art.n", "art"), "a word and its class"),
        ("PK\3\4 and no more", "damaged"),
        ("", "not in SemCor's"),
    ],
)
def test_a_bad_corpus_is_refused_with_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        read_tagged(unpacked([CorpusFile("bad.xml", content.encode())]))


def test_a_zip_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tagged, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(LimitError):
        unpacked([CorpusFile("big.zip", zipped({"big.xml": " " * 1001}))])

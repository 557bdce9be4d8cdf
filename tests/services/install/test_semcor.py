import pytest
from sqlalchemy import func, select

from lexdb.db.tables.corpora import corpus_labels
from lexdb.errors import ConflictError, InputError, NotFoundError
from lexdb.formats.corpora.semcor import read_documents
from lexdb.services.install.kinds import Request, load
from lexdb.services.resources.catalogue import get_resource
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.types import TaggedToken

XML = """<contextfile concordance="mine">
<context filename="one" paras="yes">
<p pnum="1">
<s snum="1">
<wf cmd="done" pos="JJ" lemma="each" lexsn="5:00:00:all(a):00">Each</wf>
<wf cmd="done" pos="JJ" lemma="only" lexsn="5:00:00:single:00">only</wf>
<wf cmd="done" pos="NN" lemma="bank" lexsn="1:14:00::;1:99:00::">bank</wf>
<punc>&amp;</punc>
<wf cmd="done" pos="NNP" lemma="person" lexsn="1:03:00::" pn="person">Zoë_Café</wf>
</s>
</p>
</context>
</contextfile>
"""


def test_all_of_semcor_is_there(workspace):
    documents = list(get_tagged_corpus(workspace).documents())
    sentences = [sentence for document in documents for sentence in document.sentences]
    assert (len(documents), len(sentences)) == (352, 37_176)
    assert sum(bool(token.labels) for sentence in sentences for token in sentence) == 234_136
    assert documents[0].name == "br-a01"
    assert sentences[0][:3] == [
        TaggedToken("The", "DT"),
        TaggedToken("Fulton_County_Grand_Jury", "NNP", "group", "n", ("group%1:03:00::",), "group"),
        TaggedToken("said", "VB", "say", "v", ("say%2:32:00::",)),
    ]


def test_semcors_unknown_keys_are_repaired_or_kept_and_counted(workspace):
    counts = get_resource(workspace, "tagged", "semcor").counts
    assert (counts["tokens with repaired keys"], counts["tokens with unknown keys"]) == (766, 7_999)
    marked = select(func.count()).where(
        corpus_labels.c.repaired_from.contains("("), corpus_labels.c.in_wordnet
    )
    with workspace.database.read() as connection:
        assert connection.scalar(marked) >= 621


def test_the_sentences_of_a_sense(workspace):
    examples = get_tagged_corpus(workspace).examples("bank%1:14:00::", 5)
    assert [example.tokens[example.position].labels for example in examples] == [("bank%1:14:00::",)] * 5


def test_a_users_corpus_loads_beside_semcor(each_fresh_workspace, tmp_path):
    workspace, path = each_fresh_workspace, tmp_path / "mine.xml"
    path.write_text(XML, encoding="utf-8")
    load(workspace, "tagged", Request(path))
    counts = load(workspace, "tagged", Request(path)).counts
    assert (counts["tokens with repaired keys"], counts["tokens with unknown keys"]) == (2, 1)
    corpus = get_tagged_corpus(workspace, "mine")
    [document] = corpus.documents()
    assert [token.labels for token in document.sentences[0]] == [
        ("each%5:00:00:all:00",),
        ("only%5:00:00:single:05",),
        ("bank%1:14:00::", "bank%1:99:00::"),
        (),
        ("person%1:03:00::",),
    ]
    [example] = corpus.examples("bank%1:14:00::", 10)
    assert (example.document, example.sentence, example.position) == ("one", 0, 2)

    (tmp_path / "pairs").write_text("a ||| b ||| 0-0")
    with pytest.raises(ConflictError, match="--name"):
        load(workspace, "parallel", Request(tmp_path / "pairs", "en-fr", "mine"))


def test_princetons_sgml_reads_like_the_xml():
    sgml = XML.replace('"', "").replace("&amp;", "&")
    assert list(read_documents(sgml.encode(), "")) == list(read_documents(XML.encode(), ""))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (XML.replace("</s>", ""), "line 11"),
        ("<corpus/>", "not in SemCor's"),
        ("<context><s><wf>plain</wf></s></context>", "no sense tags"),
        (f"<all>{XML}{XML}</all>", "Two documents are named 'one'"),
    ],
)
def test_a_bad_corpus_is_refused(workspace, tmp_path, content, message):
    (tmp_path / "bad.xml").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load(workspace, "tagged", Request(tmp_path))
    with pytest.raises(NotFoundError):
        get_tagged_corpus(workspace, tmp_path.name)

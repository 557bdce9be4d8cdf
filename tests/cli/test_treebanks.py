import io
import re

import conllu
import pytest

from lexdb.formats.documents.conllu import read_treebank
from lexdb.formats.documents.kinds import kind_of
from lexdb.formats.documents.records import Upload
from lexdb.formats.exports import conllu as export
from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.services.documents.export import export_collection
from lexdb.services.ingest.submit import submit
from lexdb.services.tagging.tagger import get_tagger
from lexdb.workers.work import drain

TREEBANK = """\
# newdoc id = a
# a remark
1 Dogs dog NOUN NNS Number=Plur 4 nsubj 4:nsubj Gloss=hounds
2-3 don't _ _ _ _ _ _ _ _
2 do do AUX VBP _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 bank bank VERB VB _ 0 root _ Sense=mine
4.1 eat eat VERB VB _ _ _ 4:conj _
5 ice ice NOUN NN _ 6 compound _ _
6 cream cream NOUN NN _ 4 obj _ SpaceAfter=No
7 . . PUNCT . _ 4 punct _ _

"""
TREEBANK = re.sub(r"(?m)^\d.*", lambda line: line[0].replace(" ", "\t"), TREEBANK)
ADDED = re.compile(r"\|?(?:Basis=|LexdbBasis=|SensePartOf=)[^\r\n]*")


def without_senses(text):
    return re.sub(r"\t(?=\r?\n)", "\t_", ADDED.sub("", text))


def annotated(workspace, text):
    tagger, content = get_tagger(workspace, "first-sense"), text.encode()
    passages = read_treebank(content).tokenised.passages()
    return "".join(
        export.write(
            TaggedPassage("a", each, tagger.read_passages([each])[0].tags, treebank=content)
            for each in passages
        )
    )


@pytest.mark.parametrize("text", [TREEBANK, TREEBANK.replace("\n", "\r\n")], ids=["lf", "crlf"])
def test_only_misc_is_added_to(workspace, text):
    assert kind_of("-", text.encode()) == "conllu"
    output = annotated(workspace, text)
    assert without_senses(output) == text
    assert annotated(workspace, output) == output
    misc = {word["form"]: word["misc"] for word in conllu.parse(output)[0]}
    assert (misc["Dogs"]["Gloss"], misc["Dogs"]["Sense"]) == ("hounds", "dog%1:05:00::")
    assert (misc["bank"]["Sense"], misc["bank"]["LexdbSense"][:6]) == ("mine", "bank%2")
    assert (misc["ice"]["Sense"], misc["cream"]["SensePartOf"], misc["do"]) == (
        "ice_cream%1:13:00::",
        "5",
        None,
    )


def test_an_uploaded_treebank_is_exported_whole(tiny_workspace):
    upload = Upload("a.conllu", io.BytesIO(TREEBANK.encode()))
    submit(tiny_workspace, [upload], collection="trees", method="first-sense")
    drain(tiny_workspace, "test")
    output = "".join(export_collection(tiny_workspace, "trees", "conllu").pieces)
    assert "Sense=dog%1:05:00::" in output and without_senses(output) == TREEBANK


def test_an_upload_is_read_in_the_files_word_classes(tiny_workspace):
    words = enumerate(["The\t_\tDET", "dog\t_\tNOUN", "saw\t_\tADP", "a\t_\tDET", "car\t_\tNOUN"], 1)
    text = "".join(f"{number}\t{word}" + "\t_" * 6 + "\n" for number, word in words) + "\n"
    upload = Upload("a.conllu", io.BytesIO(text.encode()))
    submit(tiny_workspace, [upload], collection="trees", method="first-sense")
    drain(tiny_workspace, "test")
    output = "".join(export_collection(tiny_workspace, "trees", "conllu").pieces)
    assert output == annotated(tiny_workspace, text)
    assert re.findall(r"Sense=(\w+)", output) == ["dog", "car"]
    assert "Sense=see" in annotated(tiny_workspace, text.replace("ADP", "_"))


def test_the_last_sentence_is_closed(workspace):
    assert without_senses(annotated(workspace, TREEBANK.rstrip())) == TREEBANK


def test_a_real_treebank_comes_back_whole_from_any_number_of_processes(shared_data, run_cli):
    text = (shared_data / "data/treebank/en_ewt-ud-dev.conllu").read_text()
    text = text[: text.index("# newdoc", 100_000)]
    one, two = (run_cli("tag", "--format", "conllu", "-j", count, input=text) for count in (1, 2))
    assert (one.returncode, two.returncode, one.stdout) == (0, 0, two.stdout), two.stderr
    assert without_senses(one.stdout) == text
    words = [word for sentence in conllu.parse(one.stdout) for word in sentence if word["upos"] == "VERB"]
    assert sum(bool({"Sense", "SensePartOf"} & set(word["misc"] or ())) for word in words) > 0.97 * len(words)

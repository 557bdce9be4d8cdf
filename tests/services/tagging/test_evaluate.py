import json

import pytest

from lexdb.errors import InputError
from lexdb.formats.corpora import unified
from lexdb.services.evaluation.scoring import Score, answer_corpus
from lexdb.services.tagging.tagger import get_tagger

CORPUS = b"""<corpus><text id="d"><sentence><wf pos="DET">The</wf>
<instance id="a" lemma="bank" pos="NOUN">bank</instance></sentence></text>
<text id="e"><sentence><wf pos="DET">An</wf>
<instance id="b" lemma="aardvark" pos="NOUN">aardvark</instance></sentence></text></corpus>"""
KEYS = b"a bank%1:14:00::\r\n\r\nb aardvark%1:05:00::\r\n"


def test_first_sense_scores_the_published_figure(run_cli, shared_data, tmp_path):
    stem, predictions = shared_data / "data/wsd-eval/ALL/ALL", tmp_path / "answers.key"
    files = [f"{stem}.data.xml", f"{stem}.gold.key.txt"]
    result = run_cli(
        "evaluate", *files, "--method", "first-sense", "--json", "--predictions", str(predictions)
    )
    assert json.loads(result.stdout)["f1"] == 65.2
    assert len(predictions.read_text().splitlines()) == 7253


def test_without_back_off_precision_and_coverage_part(workspace):
    documents = unified.read_corpus(CORPUS, unified.read_keys(KEYS))
    tagger = get_tagger(workspace, "corpus-lesk")
    assert Score.of(answer_corpus(tagger, documents)) == Score(instances=2, answered=2, right=1)
    assert Score.of(answer_corpus(tagger, documents, backoff=False)) == Score(
        instances=2, answered=1, right=1
    )


def test_a_key_file_for_another_corpus_is_refused(workspace):
    with pytest.raises(InputError, match="key file"):
        answer_corpus(get_tagger(workspace), unified.read_corpus(CORPUS, {"z": ["bank%1:14:00::"]}))


def test_broken_xml_names_its_line():
    with pytest.raises(InputError, match="line 4"):
        unified.read_corpus(CORPUS[:-5], {})

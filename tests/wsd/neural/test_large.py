from contextlib import closing
from dataclasses import replace

import pytest

from benchmarks.measures import accuracy_figures
from lexdb.errors import LexdbError
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace


@pytest.mark.parametrize(
    ("content", "message"), [(None, "has no model.safetensors"), (b"x", "is not the model")]
)
def test_a_wrong_folder_is_named(loaded_settings, tmp_path, content, message):
    if content:
        (tmp_path / "model.safetensors").write_bytes(content)
    with (
        closing(
            Workspace(replace(loaded_settings, home=tmp_path, model_folders={"LEXDB_LARGE_MODEL": tmp_path}))
        ) as workspace,
        pytest.raises(LexdbError, match=message),
    ):
        get_tagger(workspace, "neural-large").prepare()


def test_its_accuracy_on_the_five_test_sets(workspace, shared_data):
    figures = accuracy_figures(get_tagger(workspace, "neural-large"), shared_data / "data/wsd-eval/ALL")
    assert figures["F1, gold lemma and POS"] >= 81.7
    assert figures["Accuracy on ambiguous words whose gold sense is not in SemCor"] >= 60
    assert figures["Gold senses recovered from plain text"] >= 76
    assert figures["Expected calibration error"] <= 0.025

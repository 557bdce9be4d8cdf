from contextlib import closing
from dataclasses import replace

import pytest

from benchmarks.measures import read_gold
from lexdb.errors import LexdbError
from lexdb.services.evaluation.scoring import Score, answer_corpus
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace


@pytest.mark.parametrize(
    ("content", "message"), [(None, "has no model.safetensors"), (b"x", "is not the model")]
)
def test_a_wrong_folder_is_named(loaded_settings, tmp_path, content, message):
    if content:
        (tmp_path / "model.safetensors").write_bytes(content)
    with (
        closing(Workspace(replace(loaded_settings, home=tmp_path, large_model=tmp_path))) as workspace,
        pytest.raises(LexdbError, match=message),
    ):
        get_tagger(workspace, "neural-large").prepare()


def test_it_beats_the_default_on_the_development_set(workspace, shared_data):
    documents = read_gold(shared_data / "data/wsd-eval/semeval2007")
    small, large = (
        Score.of(answer_corpus(get_tagger(workspace, name), documents)) for name in ("neural", "neural-large")
    )
    assert large.right > small.right

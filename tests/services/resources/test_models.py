import json
import shutil

import numpy as np

from lexdb.services.resources.models import ModelCache
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.types import no_progress


def build(workspace, name, numbers=(1, 2)):
    cache = ModelCache(workspace, get_lexicon(workspace), no_progress)
    return cache.model(name, [], lambda: {"numbers": np.array(numbers)})["numbers"].tolist()


def test_a_model_is_built_once(tiny_workspace):
    assert build(tiny_workspace, "first") == [1, 2]
    build(tiny_workspace, "second")
    assert build(tiny_workspace, "first", [3]) == [1, 2]


def test_models_go_when_the_version_that_built_them_does(tiny_workspace, tmp_path):
    models, environment = tiny_workspace.settings.home / "models", tmp_path / "site-packages"
    released, other = models / "svm-0123456789abcdef", models / "svm-0.0.7-0123456789abcdef"
    lock, users = models / f"{released.name}.lock", models / "my-own-weights"
    for folder in (released, other, users, environment / "lexdb-0.0.7.dist-info"):
        folder.mkdir(parents=True)
    lock.touch()
    (environment / "lexdb-0.0.7.dist-info" / "METADATA").write_text("Name: lexdb\nVersion: 0.0.7\n")
    (other / "built-by.json").write_text(json.dumps({"version": "0.0.7", "installed_in": str(environment)}))

    build(tiny_workspace, "first")
    assert [path.exists() for path in (released, lock, other, users)] == [False, False, True, True]
    shutil.rmtree(environment)
    build(tiny_workspace, "second")
    assert [path.exists() for path in (other, users)] == [False, True]

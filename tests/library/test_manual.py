import doctest
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.processes import environment

ROOT = Path(__file__).parents[2]
RECIPES = ROOT / "docs/guide/python.md"

# One process serves all the recipes, as each would load WordNet again.
AS_INSTALLED = """
import doctest, sys, threading

import lexdb

if __name__ == "__main__":
    site, recipes = sys.argv[1:]
    assert lexdb.__file__.startswith(site), lexdb.__file__
    assert threading.active_count() == 1 and not {"numpy", "sqlalchemy"} & sys.modules.keys()
    lexdb.tag("A first use.")
    assert not {"nltk", "pandas", "spacy", "flask", "celery", "sklearn"} & sys.modules.keys()

    result = doctest.testfile(recipes, module_relative=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    assert result.attempted and not result.failed

    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("lexdb", config={"min_confidence": 0.1})
    nlp.to_disk("pipeline")
    texts = ["The dog barked.", "", "She ate ice cream.", "A river."]
    said = [
        [([word._.sense_key for word in doc], [span.label_ for span in doc.spans["senses"]]) for doc in docs]
        for docs in (nlp.pipe(texts), spacy.load("pipeline").pipe(texts, n_process=2, batch_size=1))
    ]
    assert said[0] == said[1] and said[0][0][0][1] == "dog%1:05:00::", said
"""


def test_the_manual_s_examples_run(library):
    result = doctest.testfile(str(ROOT / "docs/reference/python.md"), module_relative=False)
    assert result.attempted and not result.failed


def run(*arguments, **options):
    result = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, timeout=600, **options
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_recipes_run_from_a_built_wheel(loaded_settings, tmp_path):
    source, site, work = tmp_path / "source", tmp_path / "site", tmp_path / "work"
    for folder in ("lexdb", "migrations", "web", "workers"):
        shutil.copytree(
            ROOT / folder, source / folder, symlinks=True, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    run(
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--skip-dependency-check",
        "--outdir",
        tmp_path,
        source,
        cwd=tmp_path,
    )
    [wheel] = tmp_path.glob("*.whl")
    run("-m", "pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site, wheel)
    work.mkdir()
    (work / "check.py").write_text(AS_INSTALLED)
    # NLTK finds no data of the user's own.
    variables = environment(loaded_settings) | {"PYTHONPATH": os.fspath(site), "HOME": os.fspath(work)}
    run("check.py", site, RECIPES, cwd=work, env=variables)
    shutil.rmtree(source)

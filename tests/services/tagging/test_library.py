import doctest
from pathlib import Path

from lexdb import library


def test_the_manual_s_examples_run(workspace, monkeypatch):
    monkeypatch.setattr(library, "_workspace", lambda: workspace)
    result = doctest.testfile(
        str(Path(__file__).parents[3] / "docs/reference/python.md"), module_relative=False
    )
    assert result.attempted and not result.failed

import pytest

from lexdb.library import installation


@pytest.fixture
def library(workspace, monkeypatch):
    """`import lexdb` then works on all of WordNet. Store nothing there."""
    monkeypatch.setattr(installation, "_opened", workspace)


@pytest.fixture
def tiny_library(tiny_workspace, monkeypatch):
    monkeypatch.setattr(installation, "_opened", tiny_workspace)

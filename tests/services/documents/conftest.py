import pytest

from tests.services.review.conftest import Editor


@pytest.fixture
def editor(tiny_workspace):
    return Editor(tiny_workspace)


@pytest.fixture
def each_editor(each_tiny_workspace):
    return Editor(each_tiny_workspace)

from contextlib import closing

import pytest

from lexdb.services.workspace import Workspace
from lexdb.web.app import create_app
from tests.support.run import copy_of_home, settings_for
from tests.support.search_texts import add_texts
from tests.support.speeches import add_speeches


@pytest.fixture(scope="package")
def library(loaded_settings):
    """The sample texts, beside SemCor. Tests share it, so change nothing there."""
    with copy_of_home(loaded_settings.home) as home, closing(Workspace(settings_for(home))) as workspace:
        yield add_texts(workspace)


@pytest.fixture(scope="package")
def client(library):
    return create_app(library).test_client()


@pytest.fixture(scope="package")
def speeches(tiny_settings):
    """The texts of `support/speeches.py`. Tests share it, so change nothing there."""
    with copy_of_home(tiny_settings.home) as home, closing(Workspace(settings_for(home))) as workspace:
        yield add_speeches(workspace)

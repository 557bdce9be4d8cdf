from contextlib import closing

import pytest

from lexdb.services.install.kinds import Request, load
from lexdb.services.workspace import Workspace
from lexdb.web.app import create_app
from tests.support.processes import served_here
from tests.support.run import copy_of_home, settings_for
from tests.support.toy_corpora import BANK_PAIRS


@pytest.fixture(scope="session")
def bilingual(loaded_settings, tmp_path_factory):
    """One writable workspace for this folder, with the small corpus `banks`. Each test adds its own names."""
    path = tmp_path_factory.mktemp("pairs") / "banks.txt"
    path.write_text(BANK_PAIRS, encoding="utf-8")
    with copy_of_home(loaded_settings.home) as home, closing(Workspace(settings_for(home))) as workspace:
        load(workspace, "parallel", Request(path, "fr-en"))
        yield workspace


@pytest.fixture(scope="session")
def app(bilingual):
    return create_app(bilingual)


@pytest.fixture
def load_pairs(bilingual, tmp_path):
    def load_as(name, text=BANK_PAIRS, lang="fr-en", workspace=bilingual):
        (tmp_path / "pairs").write_text(text, encoding="utf-8")
        load(workspace, "parallel", Request(tmp_path / "pairs", lang, name))
        return name

    return load_as


@pytest.fixture
def url(app):
    with served_here(app) as url:
        yield url

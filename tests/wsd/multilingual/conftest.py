from contextlib import closing

import pytest

from lexdb.services.install.kinds import Request, load
from lexdb.services.workspace import Workspace
from tests.support.run import copy_of_home, settings_for


@pytest.fixture(scope="module")
def languages(encoder_workspace):
    """With the real wordnets of four languages."""
    with (
        copy_of_home(encoder_workspace.settings.home) as home,
        closing(Workspace(settings_for(home))) as workspace,
    ):
        for language in ("fra", "spa", "deu", "hin"):
            load(workspace, "omw", Request(lang=language, name="1.4"))
        yield workspace

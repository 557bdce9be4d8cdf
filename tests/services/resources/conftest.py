from contextlib import closing

import pytest

from lexdb.services.install.kinds import Request, load
from lexdb.services.workspace import Workspace
from tests.support.run import copy_of_home, settings_for

FRENCH = """\
# Mots\tfra\thttps://example.org/\tCC0
09213565-n\tfra:lemma\trive
08420278-n\tfra:lemma\tbanque
08420278-n\tfra:def\t0\tétablissement financier
02787772-n\tfra:lemma\tbanque
02787772-n\tfra:lemma\tla banque
14845743-n\tfra:lemma\teau
07710616-n\tfra:lemma\tpomme de terre
07739125-n\tfra:lemma\tpomme
07840804-n\tfra:lemma\toeuf
03322099-n\tfra:lemma\tferme
01151740-s\tfra:lemma\tferme
00103194-r\tfra:lemma\td'abord
07768694-n\tfra:lemma\tgrenade
09027089-n\tfra:lemma\tGrenade
15237250-n\tfra:lemma\tété
05190804-n\tfra:lemma\tpouvoir
02402825-v\tfra:lemma\tpouvoir
07371293-n\tfra:lemma\tson
02604760-v\tfra:lemma\têtre
"""


@pytest.fixture(scope="session")
def french_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("omw") / "mots.tab"
    path.write_text(FRENCH)
    return path


@pytest.fixture(scope="module")
def multilingual(loaded_settings, encoder_workspace, french_file):
    """The default resources and a little French, shared by one module's tests."""
    with copy_of_home(loaded_settings.home) as home, closing(Workspace(settings_for(home))) as workspace:
        load(workspace, "omw", Request(french_file))
        yield workspace


@pytest.fixture
def lmf_file(tmp_path):
    """Writes a WN-LMF file whose lexicon holds the given XML, from line 4 on."""

    def write(body, name="own", language="en", doctype='<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">'):
        path = tmp_path / f"{name}.xml"
        path.write_text(
            f'{doctype}\n<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
            f'<Lexicon id="{name}" label="Own" language="{language}" license="CC0" version="1">\n'
            f"{body}\n</Lexicon></LexicalResource>\n"
        )
        return path

    return write

import pytest

from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.wordnets import get_lexicon

SMALL = {
    "data.noun": """\
  1 WordNet 3.0 Copyright 2006 by Princeton University.
  2
00000001 17 n 01 planet 0 001 ~i 00000002 n 0000 | a body that circles a star; "the planets wander"- Anon
00000002 17 n 02 Earth 0 earth 2 002 @i 00000001 n 0000 + 00000001 a 0201 | the third planet
00000003 27 n 01 earth 0 000 | soil
""",
    "data.verb": "00000001 35 v 02 earth 0 ground 0 000 02 + 08 00 + 02 02 | connect to the ground\n",
    "data.adj": "00000001 00 a 01 earthly(a) 0 001 + 00000002 n 0102 | of this world\n",
    "data.adv": "",
    "index.sense": """\
earth%1:17:00:: 00000002 2 5
earth%1:27:00:: 00000003 1 7
earth%2:35:00:: 00000001 1 0
earthly%3:00:00:: 00000001 1 0
ground%2:35:00:: 00000001 1 0
planet%1:17:00:: 00000001 1 1
""",
    "verb.exc": "grounden ground\n",
}


@pytest.fixture
def small_folder(tmp_path):
    """A database folder with five synsets, which claims to be WordNet 3.0."""
    folder = tmp_path / "small"
    folder.mkdir()
    for name, text in SMALL.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="session")
def lexicon(workspace):
    return get_lexicon(workspace)


@pytest.fixture(scope="session")
def wordnet_folder(loaded_settings):
    return nltk_folder(loaded_settings, "wordnet")

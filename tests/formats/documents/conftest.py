import io

import pytest

from lexdb.errors import InputError
from lexdb.formats.documents.read import read_passages
from lexdb.formats.documents.records import Rejected, Upload
from lexdb.formats.documents.unpack import unpack
from lexdb.services.resources.wordnets import get_lexicon


@pytest.fixture(scope="session")
def lexicon(workspace):
    return get_lexicon(workspace)


@pytest.fixture(scope="session")
def sources():
    def find(name, content, text_column=None):
        content = content.encode() if isinstance(content, str) else content
        return list(unpack([Upload(name, io.BytesIO(content))], text_column))

    return find


@pytest.fixture(scope="session")
def texts(lexicon, sources):
    """The text of each document in a file or, after "!", why there is none."""

    def text(source):
        if isinstance(source, Rejected):
            return f"!{source.reason}"
        try:
            return "".join(passage.text for passage in read_passages(source, lexicon))
        except InputError as error:
            return f"!{error}"

    return lambda *file: [text(source) for source in sources(*file)]

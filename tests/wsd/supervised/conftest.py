import pytest

from lexdb.formats.corpora.tagged import CorpusFile, read_tagged
from lexdb.services.evaluation.gold import GoldCorpus

FRAMES = {
    "phone": "{} dialled the operator but the telephone <head>line</head> was dead .",
    "queue": "{} waited for hours in a long <head>line</head> outside the shop .",
}
PEOPLE = "Ann Bob Cal Dee Eve Fay Gus Hal Ida Joe".split()


@pytest.fixture(scope="session")
def sample():
    """A lexical sample with its own labels: ten uses of `queue` and six of `phone`."""
    uses = [("queue", name) for name in PEOPLE] + [("phone", name) for name in PEOPLE[:6]]
    instances = "\n".join(
        f'<instance id="i{n}"><answer senseid="{label}"/>\n'
        f"<context>{FRAMES[label].format(name)}</context></instance>"
        for n, (label, name) in enumerate(uses)
    )
    return f'<corpus><lexelt item="line-n">\n{instances}\n</lexelt></corpus>'.encode()


@pytest.fixture(scope="session")
def gold(sample):
    return GoldCorpus("lines", "toy", read_tagged([CorpusFile("lines.xml", sample)]))

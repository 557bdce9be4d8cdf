"""A whole installation in miniature."""

from pathlib import Path
from tempfile import TemporaryDirectory

from lexdb.db.migrate import upgrade
from lexdb.services.install.defaults import build_indexes
from lexdb.services.install.loaders.parallel import load_comtrans
from lexdb.services.install.loaders.tagged import load_semcor
from lexdb.services.install.loaders.thesaurus import load_roget
from lexdb.services.install.loaders.wordnet import store_wordnet
from lexdb.services.install.setup import missing_parts
from lexdb.types import no_progress
from tests.support import tiny_sources


def load_tiny(workspace):
    """Set up a workspace with the real loaders, from the miniature of each default resource."""
    upgrade(workspace.database)
    store_wordnet(workspace, tiny_sources.wordnet())
    with TemporaryDirectory() as name:
        folder = Path(name)
        tiny_sources.write_sources(folder)
        load_roget(workspace, folder / "roget.txt", no_progress)
        load_semcor(workspace, folder / "semcor", no_progress)
        for languages in tiny_sources.PAIRS:
            load_comtrans(workspace, folder, languages, no_progress)
    assert not missing_parts(workspace), "each default resource needs a miniature here"
    build_indexes(workspace, no_progress)

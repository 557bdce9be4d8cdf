"""Fetching and loading each part of a default installation."""

from lexdb.errors import InputError
from lexdb.services.install.loaders.omw import load_omw
from lexdb.services.install.loaders.parallel import load_comtrans
from lexdb.services.install.loaders.tagged import load_semcor
from lexdb.services.install.loaders.thesaurus import load_roget
from lexdb.services.install.loaders.wordnet import load_wordnet
from lexdb.services.lexicon.definitions import definition_index
from lexdb.services.resources.catalogue import LANGUAGE_PART, missing_parts
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.sources.roget_wheel import roget_file
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import Progress


def load_default(workspace: Workspace, part: str, progress: Progress) -> None:
    """Load a part that `missing_parts` can name, or a language."""
    settings = workspace.settings
    if part == "wordnet":
        folder = nltk_folder(settings, "wordnet", progress)
        load_wordnet(workspace, folder, progress)
        if part in missing_parts(workspace):
            raise InputError(f"{folder} is not WordNet 3.0. Unset NLTK_DATA, or put WordNet 3.0 there.")
    elif part.startswith(LANGUAGE_PART):
        load_omw(workspace, None, part.removeprefix(LANGUAGE_PART), progress)
    elif part == "roget":
        load_roget(workspace, roget_file(settings, progress), progress)
        get_thesaurus(workspace, progress=progress)
    elif part == "semcor":
        load_semcor(workspace, nltk_folder(settings, "semcor", progress), progress)
    else:
        folder = nltk_folder(settings, "comtrans", progress)
        load_comtrans(workspace, folder, part.removeprefix("comtrans-"), progress)


def build_indexes(workspace: Workspace, progress: Progress) -> None:
    """Build now what someone's first look-up would otherwise wait for."""
    if "roget" not in missing_parts(workspace):
        get_thesaurus(workspace, progress=progress)
    progress("Indexing the definitions", 0, None)
    definition_index(workspace, get_lexicon(workspace))

"""WordNet 3.0's synsets for the senses of any wordnet, which is how other programs name them."""

from collections.abc import Iterable

from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named
from lexdb.services.workspace import Workspace
from lexdb.types import Synset


def synsets_of_concepts(workspace: Workspace, ilis: Iterable[str | None]) -> dict[str | None, Synset]:
    """By interlingual id, for those that it has."""
    english = get_lexicon_named(workspace, *WORDNET_30)
    found = english.synsets_by_ili(set(filter(None, ilis)))
    synsets = english.synsets([ids[0] for ids in found.values()])
    return {ili: synsets[ids[0]] for ili, ids in found.items()}

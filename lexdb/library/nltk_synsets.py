"""NLTK's own objects for lexdb's meanings."""

import threading
from functools import cache
from typing import Any

import nltk.data
from nltk.corpus import wordnet

from lexdb.library.installation import workspace
from lexdb.library.walking import synset_of
from lexdb.services.install.progress_bars import terminal_progress
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.tagging.wordnet_30 import synsets_of_concepts
from lexdb.types import Sense
from lexdb.walkable import Walkable

_lock = threading.Lock()  # NLTK's reader seeks in files that all threads share


def to_nltk(meaning: Walkable) -> Any:
    ili = meaning.ili if isinstance(meaning, Sense) else synset_of(meaning).ili
    if not (synset := synsets_of_concepts(workspace(), [ili]).get(ili)):
        return None
    with _lock:
        return _wordnet().synset(synset.name)


@cache
def _wordnet() -> Any:
    """`nltk.corpus.wordnet`. If the user has not downloaded its data, it reads lexdb's copy."""
    try:
        wordnet.ensure_loaded()
    except LookupError:
        with terminal_progress() as progress:
            folder = nltk_folder(workspace().settings, "wordnet", progress)
        nltk.data.path.append(str(folder.parents[1]))
        wordnet.ensure_loaded()
    return wordnet

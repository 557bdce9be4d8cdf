"""The analyser that finds the words of a language."""

from typing import Protocol

from lexdb.lang.languages import language_of
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.workspace import Workspace
from lexdb.types import Passage, Text


class Analyser(Protocol):
    def analyse(self, passage: Passage) -> Text: ...


def get_analyser(workspace: Workspace, lexicon: StoredLexicon) -> Analyser:
    name = ("analyser", lexicon.inventory, lexicon.version)
    return workspace.keep(name, lexicon, lambda: _build(workspace, lexicon))


def _build(workspace: Workspace, lexicon: StoredLexicon) -> Analyser:
    # Each is slow to import, and most processes need only one.
    if model := language_of(lexicon.language).model:
        from lexdb.wsd.neural import analyser
        from lexdb.wsd.neural.model import shipped

        return analyser.Analyser(lexicon, shipped(model))
    from lexdb.lang.generic.analyser import OtherLanguageAnalyser
    from lexdb.services.resources.crossing import get_word_forms

    return OtherLanguageAnalyser(lexicon, get_word_forms(workspace, lexicon))

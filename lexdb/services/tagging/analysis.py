"""The analyser that finds the words of a language."""

from collections.abc import Collection, Sequence
from typing import Protocol

from lexdb.lang.languages import language_of
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.workspace import Workspace
from lexdb.types import Passage, Pos, Target, Text


class Analysis(Protocol):
    """An analysed passage, which can also be asked for a word that the analyser did not choose."""

    @property
    def text(self) -> Text: ...

    def lemmas(self, token: int) -> Collection[str]:
        """All that a token may be a form of."""

    def word(self, tokens: tuple[int, ...], written: str | None, pos: Pos | None) -> Target | None:
        """These tokens as one word, if the wordnet has it. `written` is None for one whole token."""


class Analyser(Protocol):
    def analyse(self, passage: Passage) -> Text: ...

    def analyses(self, passages: Sequence[Passage]) -> Sequence[Analysis]:
        """Quicker than one at a time, with the same results."""


def get_analyser(workspace: Workspace, lexicon: StoredLexicon) -> Analyser:
    name = ("analyser", lexicon.inventory, lexicon.version)
    return workspace.keep(name, lexicon, lambda: _build(workspace, lexicon))


def _build(workspace: Workspace, lexicon: StoredLexicon) -> Analyser:
    # Each is slow to import, and most processes need only one.
    if model := language_of(lexicon.language).model:
        from lexdb.wsd.neural.asking import AskableAnalyser
        from lexdb.wsd.neural.model import shipped

        return AskableAnalyser(lexicon, shipped(model))
    from lexdb.lang.generic.asking import AskableOtherAnalyser
    from lexdb.services.resources.crossing import get_word_forms

    return AskableOtherAnalyser(lexicon, get_word_forms(workspace, lexicon))

"""The analyser that finds the words of a language."""

from collections.abc import Collection, Sequence
from typing import Protocol

from lexdb.services.resources.crossing import get_word_forms
from lexdb.services.resources.multilingual import get_evidence
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Passage, Pos, Target, Text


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


def get_analyser(workspace: Workspace, lexicon: StoredLexicon, *, with_model: bool = False) -> Analyser:
    """English is always read by its model. Other languages need theirs only for the methods that use it."""
    with_model = with_model or lexicon.language == ENGLISH
    name = ("analyser", lexicon.inventory, lexicon.version, with_model)
    return workspace.keep(name, lexicon, lambda: _build(workspace, lexicon, with_model))


def _build(workspace: Workspace, lexicon: StoredLexicon, with_model: bool) -> Analyser:
    # Each is slow to import, and most processes need only one.
    if lexicon.language == ENGLISH:
        from lexdb.wsd.neural.asking import AskableAnalyser
        from lexdb.wsd.neural.model import shipped

        return AskableAnalyser(lexicon, shipped("neural"))
    if with_model:
        from lexdb.wsd.multilingual.analyser import MultilingualAnalyser

        return MultilingualAnalyser(get_evidence(workspace, lexicon))
    from lexdb.lang.generic.asking import AskableOtherAnalyser

    return AskableOtherAnalyser(lexicon, get_word_forms(workspace, lexicon))

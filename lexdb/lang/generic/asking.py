"""Reading a word that a user asks for, in a language other than English."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lexdb.lang.generic.analyser import OtherLanguageAnalyser, _target
from lexdb.lang.generic.forms import WordForms
from lexdb.types import Lexicon, Passage, Pos, Target, Text


@dataclass(frozen=True, slots=True)
class OtherAnalysis:
    text: Text
    lexicon: Lexicon
    forms: WordForms

    def lemmas(self, token: int) -> Collection[str]:
        return [entry.lemma for entry in self.forms.entries(self.text.tokens[token].text)]

    def word(self, tokens: tuple[int, ...], written: str | None, pos: Pos | None) -> Target | None:
        entries = self.forms.entries(written or self.text.tokens[tokens[0]].text)
        found = self.lexicon.senses([entry for entry in entries if pos in (None, entry.pos)])
        return _target(tokens, [sense for senses in found.values() for sense in senses]) if found else None


class AskableOtherAnalyser(OtherLanguageAnalyser):
    def analyses(self, passages: Sequence[Passage]) -> list[OtherAnalysis]:
        return [OtherAnalysis(self.analyse(passage), self._lexicon, self._forms) for passage in passages]

"""Reading a word of English that a user asks for, whatever the analyser made of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lexdb.lang.en.morphology import base_forms
from lexdb.lang.en.multiwords import Match
from lexdb.lang.en.tags import CLASS_OF_TAG, NAMES, TAGS
from lexdb.types import POS_NAMES, Entry, Passage, Pos, Target, Text
from lexdb.wsd.neural.analyser import Analyser, Word
from lexdb.wsd.neural.evidence import Encoded

_TAGS_OF = {pos: [TAGS.index(tag) for tag, own in CLASS_OF_TAG.items() if own == pos] for pos in POS_NAMES}
_CONTENT_TAGS = [tag for tags in _TAGS_OF.values() for tag in tags]


class AskableAnalyser(Analyser):
    def analyses(self, passages: Sequence[Passage]) -> list["EnglishAnalysis"]:
        return [EnglishAnalysis(text, self, encoded) for text, encoded in self._analysed(passages)]

    def word(
        self, encoded: Encoded, tokens: tuple[int, ...], written: str | None, pos: Pos | None
    ) -> Target | None:
        options = [
            option
            for each in ([pos] if pos else POS_NAMES)
            if (option := self._in_class(encoded, tokens, written, each))
        ]
        if not options:
            return None
        word = max(options, key=lambda each: each.certainty)
        if len(tokens) > 1:
            [offer] = self._offers.of([word.entries])
            [chance] = self._multiword_chances(encoded, [Match(tokens, word.entries[0])], [offer])
            return Target(tokens, *word.entries[0], offer.senses, offer.rivals, chance)
        if pos:  # the class is then certain, unless the word seems to be a function word
            word = word._replace(certainty=min(float(encoded.chances[word.token, _CONTENT_TAGS].sum()), 1))
        is_name = word.entries[0].pos == "n" and encoded.reading.document.tags[word.token] in NAMES
        return next(self._names(encoded, [word], set()) if is_name else self._words(encoded, [word]))[0]

    def _in_class(
        self, encoded: Encoded, tokens: tuple[int, ...], written: str | None, pos: Pos
    ) -> Word | None:
        head, types = tokens[0 if pos == "v" else -1], self._reader.types
        chances, type_ = encoded.chances[head, _TAGS_OF[pos]], encoded.reading.types[head]
        entries = () if written else types.readings(type_, TAGS[_TAGS_OF[pos][chances.argmax()]])
        entries = entries or tuple(
            Entry(lemma, pos) for lemma in base_forms(written or type_.word, pos, types.lexicon)
        )
        return Word(head, entries, min(float(chances.sum()), 1)) if entries else None


@dataclass(frozen=True, slots=True)
class EnglishAnalysis:
    text: Text
    analyser: AskableAnalyser
    encoded: Encoded | None  # none if the text has no token

    def lemmas(self, token: int) -> Collection[str]:
        assert self.encoded
        type_ = self.encoded.reading.types[token]
        return (type_.word, *(lemma for found in type_.lemmas.values() for lemma in found))

    def word(self, tokens: tuple[int, ...], written: str | None, pos: Pos | None) -> Target | None:
        assert self.encoded
        return self.analyser.word(self.encoded, tokens, written, pos)

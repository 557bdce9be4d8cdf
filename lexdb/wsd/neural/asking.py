"""Reading a word of English that a user asks for, whatever the analyser made of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lexdb.lang.en.morphology import base_forms
from lexdb.lang.en.multiwords import Match
from lexdb.lang.en.tags import CLASS_OF_TAG, NAMES, TAGS
from lexdb.types import POS_NAMES, Entry, Passage, Pos, Target, Text
from lexdb.wsd.neural.analyser import Analyser
from lexdb.wsd.neural.encoded import Encoded
from lexdb.wsd.neural.fit import Entries

_TAGS_OF = {pos: [TAGS.index(tag) for tag, own in CLASS_OF_TAG.items() if own == pos] for pos in POS_NAMES}
_CONTENT_TAGS = [tag for tags in _TAGS_OF.values() for tag in tags]


class AskableAnalyser(Analyser):
    def analyses(self, passages: Sequence[Passage]) -> list["EnglishAnalysis"]:
        return [EnglishAnalysis(self, *each) for each in self._analysed(passages)]

    def word(
        self, encoded: Encoded, places: tuple[int, ...], written: str | None, pos: Pos | None
    ) -> Target | None:
        options = [
            option
            for each in ([pos] if pos else POS_NAMES)
            if (option := self._in_class(encoded, places, written, each))
        ]
        if not options:
            return None
        head, entries, certainty = max(options, key=lambda each: each[2])
        [offer] = self._offers.of([entries])
        if len(places) > 1:
            return next(self._judging.multiwords(encoded, [(Match(places, offer.entry), offer)]))[1]
        if pos:  # the class is then certain, unless the word seems to be a function word
            certainty = min(float(encoded.chances[head, _CONTENT_TAGS].sum()), 1)
        is_name = offer.entry.pos == "n" and encoded.tags[head] in NAMES
        judge = self._judging.names if is_name else self._judging.words
        return next(judge(encoded, [(head, offer, certainty)]))[1]

    def _in_class(
        self, encoded: Encoded, places: tuple[int, ...], written: str | None, pos: Pos
    ) -> tuple[int, Entries, float] | None:
        """The place of its head, its entries, and the chance of the class."""
        head, types = places[0 if pos == "v" else -1], self._reader.types
        chances, type_ = encoded.chances[head, _TAGS_OF[pos]], encoded.types[head]
        entries = () if written else types.readings(type_, TAGS[_TAGS_OF[pos][chances.argmax()]])
        entries = entries or tuple(
            Entry(lemma, pos) for lemma in base_forms(written or type_.word, pos, types.lexicon)
        )
        return (head, entries, min(float(chances.sum()), 1)) if entries else None


@dataclass(frozen=True, slots=True)
class EnglishAnalysis:
    analyser: AskableAnalyser
    text: Text
    encoded: Encoded | None  # none if the text has no token
    start: int  # the place of its first token there

    def lemmas(self, token: int) -> Collection[str]:
        assert self.encoded
        type_ = self.encoded.types[self.start + token]
        return (type_.word, *(lemma for found in type_.lemmas.values() for lemma in found))

    def word(self, tokens: tuple[int, ...], written: str | None, pos: Pos | None) -> Target | None:
        assert self.encoded
        return self.analyser.word(self.encoded, tuple(self.start + token for token in tokens), written, pos)

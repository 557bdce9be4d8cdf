"""The tags of a passage's words, with offsets into its document."""

from lexdb.text.document import places_of
from lexdb.types import Gap, Passage, Sense, Tag, Target, Text
from lexdb.types.frozen import quick_maker
from lexdb.wsd.decide import decide
from lexdb.wsd.method import Verdict

_make_tag, _make_sense = quick_maker(Tag), quick_maker(Sense)


class Report:
    def __init__(self, passage: Passage, text: Text, method: str, document: str | None = None) -> None:
        self.passage = passage
        self.text = text
        self._method = method
        self._document = document
        self._starts, self._ends, self._sentences = places_of(text.tokens)

    def tag(self, word: Target, verdict: Verdict) -> Tag:
        first, last = word.tokens[0], word.tokens[-1]
        start, end = self._starts[first], self._ends[last]
        sense, basis, confidence, alternatives = decide(word, verdict)
        is_split = last - first >= len(word.tokens)
        return _make_tag(
            self._document,
            self._sentences[first],
            start,
            end,
            self.passage.slice(start, end),
            sense,
            self._method,
            basis,
            confidence,
            alternatives,
            tuple((self._starts[index], self._ends[index]) for index in word.tokens) if is_split else None,
        )

    def untagged(self, gap: Gap) -> Tag:
        start, end = self._starts[gap.tokens[0]], self._ends[gap.tokens[-1]]
        place = self._sentences[gap.tokens[0]], start, end, self.passage.slice(start, end)
        word = _make_sense("", "", "", None, gap.lemma, gap.pos, "", None, None, "", None)
        return _make_tag(self._document, *place, word, self._method, "fallback", reason=gap.reason)

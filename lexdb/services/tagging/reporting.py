"""The tags of a passage's words, with offsets into its document."""

from dataclasses import dataclass

from lexdb.types import Gap, Passage, Sense, Tag, Target, Text
from lexdb.wsd.decide import decide
from lexdb.wsd.method import Verdict


@dataclass(slots=True)
class Report:
    passage: Passage
    text: Text
    method: str
    document: str | None = None

    def tag(self, word: Target, verdict: Verdict) -> Tag:
        tokens, decision = self.text.tokens, decide(word, verdict)
        first, last = tokens[word.tokens[0]], tokens[word.tokens[-1]]
        is_split = word.tokens[-1] - word.tokens[0] >= len(word.tokens)
        return Tag(
            self.document,
            first.sentence,
            first.start,
            last.end,
            self.passage.slice(first.start, last.end),
            decision.sense,
            self.method,
            decision.basis,
            decision.confidence,
            decision.alternatives,
            tuple((tokens[i].start, tokens[i].end) for i in word.tokens) if is_split else None,
        )

    def untagged(self, gap: Gap) -> Tag:
        first, last = self.text.tokens[gap.tokens[0]], self.text.tokens[gap.tokens[-1]]
        place = first.sentence, first.start, last.end, self.passage.slice(first.start, last.end)
        word = Sense("", "", "", None, gap.lemma, gap.pos, "", None, None, "", None)
        return Tag(self.document, *place, word, self.method, "fallback", reason=gap.reason)

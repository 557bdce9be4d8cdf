"""Why a word got its sense, or none."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexdb.services.tagging.reporting import Report
from lexdb.types import Clue, Gap, Reason, Sense, Tag, Target
from lexdb.wsd.learning import Teacher, teach
from lexdb.wsd.method import Method, Verdict

REASONS: dict[Reason, str] = {
    "unlisted": "None of the senses that the wordnet lists for it fits here.",
    "name": "It is a name, and not of a person, place or body that the wordnet lists.",
    "unknown": "The wordnet has no entry for it as this part of speech.",
}


@dataclass(frozen=True)
class Candidate:
    sense: Sense
    score: float | None
    clues: Sequence[Clue]


@dataclass(frozen=True)
class Explanation:
    start: int
    end: int
    text: str
    tag: Tag | None = None
    reason: str | None = None  # why the word has no tag
    candidates: Sequence[Candidate] = ()  # best first
    untagged: Tag | None = None  # for a noun, verb, adjective or adverb with no tag


def explain(
    report: Report, method: Method, offset: int, teacher: Teacher | None, *, ranks_unlisted: bool
) -> Explanation:
    """`ranks_unlisted` says that the method can rank the senses of a word that none of them fits."""
    text = report.text
    index = next((i for i, token in enumerate(text.tokens) if token.start <= offset < token.end), None)
    if index is None:
        return Explanation(offset, offset, "", reason="There is no word here.")
    words = [word for word in text.words if index in word.tokens]
    gaps: Sequence[Gap] = [gap for gap in text.gaps if index in gap.tokens]
    scored = list(zip(words, method.score(text, words, explain=True), strict=True))
    if teacher:
        scored, gaps = teach(text, scored, gaps, teacher)
    for word, verdict in scored:
        tag = report.tag(word, verdict)
        return Explanation(tag.start, tag.end, tag.text, tag, None, _ranked(word, verdict, tag.sense))
    for gap in gaps:
        found, nearest = report.untagged(gap), []
        if gap.word and ranks_unlisted:
            [verdict] = method.score(text, [gap.word], explain=True)
            nearest = _ranked(gap.word, verdict)
        return Explanation(found.start, found.end, found.text, None, REASONS[gap.reason], nearest, found)
    start, end = text.tokens[index].start, text.tokens[index].end
    return Explanation(start, end, report.passage.slice(start, end), reason=text.skipped.get(index))


def _ranked(word: Target, verdict: Verdict, chosen: Sense | None = None) -> list[Candidate]:
    candidates = [
        Candidate(sense, verdict.scores.get(sense.id), verdict.clues.get(sense.id, ()))
        for sense in verdict.senses or word.candidates
    ]
    return sorted(candidates, key=lambda each: (each.sense != chosen, each.score is None, -(each.score or 0)))

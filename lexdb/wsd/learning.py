"""Learning from corrections: a use of a word leans to the senses of the corrected uses that are like it.

Each corrected use votes for its sense, with a weight that falls quickly as its meaning in context departs
from this one's. A sense's votes multiply the method's probability, and their square is added to it. So a few
close uses that agree can carry a sense to which the method gave no chance, while a stray one cannot.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lexdb.text.gold import tokens_under
from lexdb.types import Clue, Entry, Gap, Sense, Span, Target, Text, Vectors
from lexdb.wsd.decide import decide
from lexdb.wsd.method import Verdict


class Weights(NamedTuple):
    sharpness: float
    multiplying: float
    adding: float


# Fitted by `python -m benchmarks.learning --tune`.
WEIGHTS = Weights(sharpness=6.8, multiplying=11.97, adding=3.25)

_TRUST = 0.6  # in the choice of a method that gives no probabilities
_BLIND_VOTE = 0.21  # of a use where there are no meanings to compare: two outweigh that trust
_QUOTED = 30  # characters on each side of a corrected word, in a clue


@dataclass(frozen=True)
class Lesson:
    sense: Sense | None  # None where no sense fitted
    read_as: Entry | None  # what the analyser took the corrected word for
    meaning: "Vectors | None"
    quotation: str

    def bears_on(self, word: Target) -> bool:
        is_candidate = any(self.sense and self.sense.id == sense.id for sense in word.candidates)
        return is_candidate or self.read_as == (word.lemma, word.pos)


# Gives the lessons that bear on a word.
Teacher = Callable[[Text, Target], Sequence[Lesson]]


def read_lesson(text: Text, parts: Sequence[Span], sense: Sense | None, quotation: str) -> Lesson:
    """`text` is the corrected word's sentence."""
    tokens = tuple(index for part in parts for index in tokens_under(text.tokens, *part))
    span = (parts[0][0], parts[-1][1])
    found: tuple[Target | Gap, ...] = (*text.words, *text.gaps)
    read_as = next((Entry(word.lemma, word.pos) for word in found if span == _span(text, word)), None)
    return Lesson(sense, read_as, meaning_of(text, tokens), quotation)


def quote(before: str, word: str, after: str) -> str:
    left = "… " + before[-_QUOTED:].partition(" ")[2] if len(before) > _QUOTED else before
    right = after[:_QUOTED].rpartition(" ")[0] + " …" if len(after) > _QUOTED else after
    return " ".join(f"{left}{word}{right}".split())


def meaning_of(text: Text, tokens: Sequence[int]) -> "Vectors | None":
    if text.meanings is None or not tokens:
        return None
    total = text.meanings[list(tokens)].sum(axis=0)
    unit: Vectors = total / np.linalg.norm(total)
    return unit


def teach(
    text: Text, scored: Sequence[tuple[Target, Verdict]], gaps: Sequence[Gap], teacher: Teacher
) -> tuple[list[tuple[Target, Verdict]], list[Gap]]:
    """The words and gaps after the lessons, which can give a gap a sense or take a word's away."""
    words, left = [], []
    for word, verdict in scored:
        lessons = teacher(text, word)
        word, verdict = taught(text, word, verdict, lessons)
        if any(lesson.sense is None for lesson in lessons) and not _has_sense(verdict):
            left.append(Gap(word.tokens, word.lemma, word.pos, "unlisted", word))
        else:
            words.append((word, verdict))
    for gap in gaps:
        word = gap.word or Target(gap.tokens, gap.lemma, gap.pos, ())
        share = (1 - word.unlisted) / max(len(word.candidates), 1)
        doubt = Verdict({sense.id: share for sense in word.candidates}, calibrated=True)
        lessons = teacher(text, word)
        word, verdict = taught(text, word, doubt, lessons)
        if any(lesson.sense for lesson in lessons) and _has_sense(verdict):
            words.append((word, verdict))
        else:
            left.append(gap)
    return sorted(words, key=lambda pair: pair[0].tokens), sorted(left, key=lambda gap: gap.tokens)


def _has_sense(verdict: Verdict) -> bool:
    return bool(verdict.senses) or sum(verdict.scores.values()) > 0.5


def taught(text: Text, word: Target, verdict: Verdict, lessons: Sequence[Lesson]) -> tuple[Target, Verdict]:
    """The word with any senses that the lessons add, and the verdict with their votes and clues."""
    if not lessons or verdict.senses:
        return word, verdict
    senses, chances, chosen = ballot(word, verdict, lessons)
    meaning = meaning_of(text, word.tokens)
    votes = np.array([_vote(meaning, lesson.meaning) for lesson in lessons])
    totals = np.bincount(chosen, votes, len(chances)).astype(np.float32)
    blended = blend(chances, totals, WEIGHTS).tolist()
    clues = dict(verdict.clues)
    for index in sorted(set(chosen) - {len(senses)}):
        agreeing = [number for number, each in enumerate(chosen) if each == index]
        nearest = lessons[max(agreeing, key=votes.__getitem__)]
        uses = "a corrected use:" if len(agreeing) == 1 else f"{len(agreeing)} corrected uses, such as"
        clues[senses[index].id] = [Clue(f"{uses} “{nearest.quotation}”"), *clues.get(senses[index].id, ())]
    scores = {sense.id: chance for sense, chance in zip(senses, blended, strict=False)}
    return replace(word, rivals=senses[len(word.senses) :]), replace(verdict, scores=scores, clues=clues)


def ballot(
    word: Target, verdict: Verdict, lessons: Sequence[Lesson]
) -> tuple[tuple[Sense, ...], Vectors, list[int]]:
    """The senses at stake, the method's chance of each and lastly of none, and each lesson's choice."""
    by_id = {each.id: each for each in (*word.candidates, *(lesson.sense for lesson in lessons)) if each}
    if verdict.calibrated and (verdict.scores or not word.candidates):
        given = verdict.scores
    else:
        given = dict.fromkeys((each.id for each in word.candidates), (1 - _TRUST) / len(word.candidates))
        given[decide(word, verdict).sense.id] += _TRUST
    chances = [given.get(id_, 0.0) for id_ in by_id]
    chosen = [list(by_id).index(lesson.sense.id) if lesson.sense else len(by_id) for lesson in lessons]
    return tuple(by_id.values()), np.array([*chances, max(1 - sum(chances), 0)]), chosen


def vote(cosine: Vectors, weights: Weights) -> Vectors:
    weight: Vectors = np.exp(weights.sharpness * (cosine - 1))
    return weight


def blend(chances: Vectors, votes: Vectors, weights: Weights) -> Vectors:
    odds = chances * (1 + weights.multiplying * votes) + weights.adding * votes**2
    shares: Vectors = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def _vote(meaning: "Vectors | None", corrected: "Vectors | None") -> float:
    if meaning is None or corrected is None:
        return _BLIND_VOTE
    return float(vote(meaning @ corrected, WEIGHTS))


def _span(text: Text, word: Target | Gap) -> Span:
    return text.tokens[word.tokens[0]].start, text.tokens[word.tokens[-1]].end

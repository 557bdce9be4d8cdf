"""What stands around a target, and the step from a sense's reasons to a verdict."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from lexdb.types import Clue, Target, Text
from lexdb.wsd.method import Verdict
from lexdb.wsd.stems import stems

MAX_CLUES = 8

Reasons = Mapping[str, Mapping[str, float]]  # by sense id, the weight of each clue


def is_ambiguous(word: Target) -> bool:
    return len(word.senses) > 1


def written(text: Text, word: Target) -> str:
    return " ".join(text.tokens[index].text for index in word.tokens)


def neighbours(words: Sequence[Target], target: Target, window: int) -> list[Target]:
    """Up to `window` words on each side: each entry once, and never the target's own lemma."""
    place = bisect_left(words, target.tokens, key=lambda word: word.tokens)
    nearby = words[max(place - window, 0) : place + window + 1]
    return list({(word.lemma, word.pos): word for word in nearby if word.lemma != target.lemma}.values())


def sentences(text: Text) -> Iterator[list[Target]]:
    for _, words in groupby(text.words, key=lambda word: text.tokens[word.tokens[0]].sentence):
        yield list(words)


def stems_around(
    text: Text, targets: Sequence[Target], window: int, split: Callable[[str], list[str]] = stems
) -> list[dict[str, str]]:
    """For each target, the stems within `window` tokens, without its own, and how each is written."""
    of_token = [[(stem, token.text) for stem in split(token.text)] for token in text.tokens]
    contexts = []
    for target in targets:
        nearby = of_token[max(target.tokens[0] - window, 0) : target.tokens[-1] + window + 1]
        context = {stem: word for token in nearby for stem, word in token}
        for stem in split(f"{target.lemma} {written(text, target)}"):
            context.pop(stem, None)
        contexts.append(context)
    return contexts


def as_in_gloss(stem: str, gloss: str) -> str:
    """A stem as a reader knows it: the word of the gloss that has it."""
    return next((word for word in re.findall(r"\w+", gloss) if stems(word) == [stem]), stem)


def strongest(weights: Mapping[str, float]) -> list[Clue]:
    ranked = sorted(weights.items(), key=lambda clue: (-clue[1], clue[0]))
    return [Clue(text, weight) for text, weight in ranked[:MAX_CLUES] if weight > 0]


def tally(reasons: Reasons, explain: bool) -> Verdict:
    """Each sense scores the sum of its clues. With no clue at all, the method abstains."""
    scores = {sense: float(sum(weights.values())) for sense, weights in reasons.items()}
    if not any(scores.values()):
        return Verdict()
    return Verdict(scores, {sense: strongest(weights) for sense, weights in reasons.items() if explain})

"""Which of the runs of words that the dictionary lists are really used as one word here."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from lexdb.lang.en.grammar import word_class
from lexdb.lang.en.multiwords import Match
from lexdb.lang.en.names import follows_title, is_name
from lexdb.types import Token

_OPENS_OBJECT = ("DT", "PRP", "NN", "JJ", "CD", "VBG", "WP", "WDT")
# SemCor marks split verbs too seldom to learn from, so they go by rule.
_SPLIT_CHANCE = 0.9
# A false idiom is worse than a missed one. A compound noun is seldom false even where SemCor parts it.
_LEAST_CHANCE = {"n": 0.5, "v": 0.65, "a": 0.6, "r": 0.6}


@dataclass(frozen=True)
class MultiwordModel:
    """A logistic model over `features`."""

    coefficients: Mapping[str, float]
    # By `usage_key`: how often SemCor took the run as one word, and how often word by word.
    usage: Mapping[str, Sequence[int]]

    def choose(self, tokens: Sequence[Token], matches: Iterable[Match]) -> list[tuple[Match, float]]:
        """The likely matches that do not overlap, each with its chance. Longer ones go first."""
        likely = [
            (match, chance)
            for match in matches
            if (chance := self._chance(tokens, match)) > _LEAST_CHANCE[match.entry.pos]
        ]
        chosen = []
        taken: set[int] = set()
        for match, chance in sorted(
            likely, key=lambda pair: (pair[0].is_split, -len(pair[0].tokens), -pair[1])
        ):
            if taken.isdisjoint(match.tokens):
                taken.update(match.tokens)
                chosen.append((match, chance))
        return chosen

    def _chance(self, tokens: Sequence[Token], match: Match) -> float:
        if match.is_split:
            return _SPLIT_CHANCE * _ends_in_particle(tokens, match)
        first = tokens[match.tokens[0]]
        if match.entry.pos == "n" and first.pos in ("VB", "VBD", "VBZ") and first.certainty > 0.8:
            return 0  # a verb and its object: "banks cut rates"
        evidence = features(tokens, match, self.usage)
        return 1 / (1 + math.exp(-sum(self.coefficients[name] * value for name, value in evidence.items())))


def usage_key(match: Match) -> str:
    return ".".join(match.entry)


def features(tokens: Sequence[Token], match: Match, usage: Mapping[str, Sequence[int]]) -> dict[str, float]:
    as_one, apart = usage.get(usage_key(match), (0, 0))
    inside = [tokens[index] for index in match.tokens]
    first, last, pos = inside[0], inside[-1], match.entry.pos
    following = tokens[match.tokens[-1] + 1 : match.tokens[-1] + 2]
    hyphenated = inside[1].text == "-"
    if pos in ("n", "v"):
        wrong_class = word_class(last if pos == "n" else first) != pos
    else:
        wrong_class = word_class(first) == "v" and not hyphenated
    return {
        f"is {pos}": 1,
        f"joins {pos}": sum(token.joins for token in inside[1:]) / (len(inside) - 1),
        "joins what is before": 0 if follows_title(tokens, match.tokens[0]) else max(first.joins, 0),
        "joins what is after": max([0, *(token.joins for token in following)]),
        "ends in the to of an infinitive": last.text == "to"
        and any(token.pos in ("VB", "AUX") for token in following),
        "used as one": math.log1p(as_one),
        "used apart": math.log1p(apart),
        "hyphenated": hyphenated,
        "length": min(len(inside), 4) - 2,
        "wrong class": wrong_class and not hyphenated,
        "name": is_name(first) and is_name(last),
        "opens with a function word": pos == "n" and word_class(first) is None,
    }


def _ends_in_particle(tokens: Sequence[Token], match: Match) -> bool:
    """As in "put the hat on", and not in "put the hat on the table"."""
    particle, following = tokens[match.tokens[-1]], tokens[match.tokens[-1] + 1 : match.tokens[-1] + 2]
    if not following or following[0].sentence != particle.sentence:
        return True
    if following[0].text.lower() == "of":
        return False
    return not following[0].pos.startswith(_OPENS_OBJECT) or particle.pos == "RB"

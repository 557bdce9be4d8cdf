"""Simulated annealing (Cowie, Guthrie and Guthrie 1992): Lesk for all the words of a sentence together.

A state is one sense for each word. Its redundancy R counts the repeats of stems in the chosen glosses, and
its energy is 1 / (1 + R). The search starts at the first senses and changes one word at a time; it accepts a
rise in energy with probability exp(-rise / temperature).
"""

import math
import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from lexdb.types import Target, Text
from lexdb.wsd.knowledge.context import as_in_gloss, sentences, tally
from lexdb.wsd.knowledge.glosses import GlossSets
from lexdb.wsd.method import Resources, Verdict

TRIALS_PER_SENSE = 2  # at each temperature
MIN_TRIALS = 40
FROZEN = 8  # stop once the loss of one repeat is accepted with a probability under exp(-FROZEN)

Words = Sequence[Sequence[Collection[str]]]  # the stems of each sense of each word


class Annealing:
    def __init__(self, resources: Resources, examples: bool, cooling: float, seed: int) -> None:
        self._glosses = GlossSets(resources, examples)
        self._cooling, self._seed = cooling, seed

    def score(self, text: Text, targets: Sequence[Target], *, explain: bool = False) -> list[Verdict]:
        glosses = self._glosses.of(text.words)
        wanted = {target.tokens for target in targets}
        verdicts = {}
        for words in sentences(text):
            if any(word.tokens in wanted for word in words):
                verdicts.update(self._score_sentence(words, glosses, explain))
        return [verdicts[target.tokens] for target in targets]

    def _score_sentence(
        self, words: Sequence[Target], glosses: Mapping[str, frozenset[str]], explain: bool
    ) -> dict[tuple[int, ...], Verdict]:
        """Each sense scores the repeats that it would bring to the best state."""
        # A repeated word is one variable, or it would agree with itself on its longest gloss.
        entries = {(word.lemma, word.pos): word.senses for word in words}
        bags = [[glosses[sense.id] for sense in senses] for senses in entries.values()]
        state = anneal(bags, self._cooling, self._seed)
        used = Counter(stem for senses, sense in zip(bags, state, strict=True) for stem in senses[sense])
        verdicts = {}
        for (entry, senses), chosen in zip(entries.items(), state, strict=True):
            own = glosses[senses[chosen].id]
            reasons = {
                sense.id: {
                    as_in_gloss(stem, sense.gloss) if explain else stem: 1
                    for stem in glosses[sense.id]
                    if used[stem] > (stem in own)
                }
                for sense in senses
            }
            verdicts[entry] = tally(reasons, explain)
        return {word.tokens: verdicts[word.lemma, word.pos] for word in words}


def anneal(words: Words, cooling: float, seed: int) -> list[int]:
    """The best state that the search meets: the index of a sense for each word."""
    state = _State(words)
    moves = [(word, sense) for word, senses in enumerate(words) if senses[1:] for sense in range(len(senses))]
    best, most = list(state.senses), state.redundancy
    chance = random.Random(seed)
    temperature = 1.0
    while moves and _energy(most) - _energy(most + 1) < FROZEN * temperature:
        for word, sense in chance.choices(moves, k=max(TRIALS_PER_SENSE * len(moves), MIN_TRIALS)):
            before, energy = state.senses[word], _energy(state.redundancy)
            state.choose(word, sense)
            rise = _energy(state.redundancy) - energy
            if rise > 0 and chance.random() >= math.exp(-rise / temperature):
                state.choose(word, before)
            elif state.redundancy > most:
                best, most = list(state.senses), state.redundancy
        temperature *= cooling
    return state.settle(best)


def _energy(redundancy: int) -> float:
    return 1 / (1 + redundancy)


class _State:
    def __init__(self, words: Words) -> None:
        # A stem that only one word has can never repeat.
        spread = Counter(stem for senses in words for stem in set().union(*senses))
        self._words = [[[stem for stem in bag if spread[stem] > 1] for bag in senses] for senses in words]
        self._used = dict.fromkeys(spread, 0) | Counter(stem for senses in self._words for stem in senses[0])
        self.senses = [0] * len(words)
        self.redundancy = sum(count - 1 for count in self._used.values() if count)

    def choose(self, word: int, sense: int) -> None:
        used = self._used
        for stem in self._words[word][self.senses[word]]:
            used[stem] -= 1
            self.redundancy -= used[stem] > 0
        for stem in self._words[word][sense]:
            self.redundancy += used[stem] > 0
            used[stem] += 1
        self.senses[word] = sense

    def settle(self, senses: Sequence[int]) -> list[int]:
        """From these senses, move each word to its earliest best one, so that chance settles no tie."""
        for word, sense in enumerate(senses):
            self.choose(word, sense)
        before = None
        while before != self.senses:
            before = list(self.senses)
            for word, bags in enumerate(self._words):
                redundancies = []
                for sense in range(len(bags)):
                    self.choose(word, sense)
                    redundancies.append(self.redundancy)
                self.choose(word, redundancies.index(max(redundancies)))
        return self.senses

"""Parts of speech from the small encoder, in the same pass that gives each token its meaning."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexdb.lang.en.grammar import FUNCTION_WORDS, PREPOSITIONS
from lexdb.lang.en.morphology import uninflect
from lexdb.text.tokens import fold
from lexdb.types import Lexicon, Pos, Token, Vectors
from lexdb.wsd.neural.outputs import JOINS, MEANING, TAG_LOGITS, TAGS
from lexdb.wsd.neural.shipped import small_encoder
from lexdb.wsd.neural.tag_rules import apply_rules

_CLASSES: dict[Pos, tuple[str, ...]] = {
    "n": ("NN", "NNS"),
    "v": ("VB", "VBD", "VBG", "VBN", "VBZ"),
    "a": ("JJ", "JJR"),
    "r": ("RB",),
}
# Taken from a class's logit when the dictionary knows the word, but not in that class.
_UNLISTED_PENALTY = 3.0
_RARITY_PENALTY = 0.3  # times the log of how much commoner the word's commonest class is
_COLUMNS = {pos: [TAGS.index(tag) for tag in tags] for pos, tags in _CLASSES.items()}
_SAME_CLASS = np.array([[first[:2] == second[:2] for second in TAGS] for first in TAGS], np.float32)


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._encoder = small_encoder()
        self._penalties = lru_cache(maxsize=100_000)(self._find_penalties)

    def __call__(self, tokens: Sequence[Token]) -> Vectors:
        outputs = self._encoder.encode(tokens)
        penalties = np.stack([self._penalties(token.text) for token in tokens])
        penalties[_lone_words(tokens)] *= 10  # with no context, the dictionary knows best
        logits = outputs[:, TAG_LOGITS] - penalties
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        # The class is chosen first, so that a verb's five tags do not split its vote.
        by_class = np.einsum("ij,jk->ik", chances, _SAME_CLASS)
        chosen = np.where(_SAME_CLASS[by_class.argmax(axis=1)], chances, 0).argmax(axis=1)
        read = zip(chosen.tolist(), by_class.max(axis=1).tolist(), outputs[:, JOINS].tolist(), strict=True)
        for token, (tag, certainty, joins) in zip(tokens, read, strict=True):
            token.pos, token.certainty, token.joins = TAGS[tag], min(certainty, 1.0), joins
        apply_rules(tokens, self._lexicon.entries())
        return outputs[:, MEANING]

    def _find_penalties(self, text: str) -> Vectors:
        """What the dictionary holds against each tag for this word."""
        word, entries = fold(text), self._lexicon.entries()
        counts = {
            pos: sum(
                entries[form, pos] + 1
                for form in (word, *uninflect(word, pos, self._lexicon))
                if (form, pos) in entries
            )
            for pos in _CLASSES
        }
        penalties = np.zeros(len(TAGS), np.float32)
        for pos, count in counts.items():
            if word in PREPOSITIONS or word in FUNCTION_WORDS:
                # WordNet lists many as nouns or adjectives, which they hardly ever are.
                penalties[_COLUMNS[pos]] = 0 if pos == "r" else 3 * _UNLISTED_PENALTY
            elif count:
                penalties[_COLUMNS[pos]] = _RARITY_PENALTY * math.log(max(counts.values()) / count)
            elif any(counts.values()):
                penalties[_COLUMNS[pos]] = _UNLISTED_PENALTY
        return penalties


def _lone_words(tokens: Sequence[Token]) -> list[int]:
    """The indexes of words that are a sentence by themselves."""
    words = [index for index, token in enumerate(tokens) if token.text[:1].isalnum()]
    sizes = Counter(tokens[index].sentence for index in words)
    return [index for index in words if sizes[tokens[index].sentence] == 1]

"""From a passage of English to the words worth tagging."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from lexdb.lang.en.grammar import readings, reason_to_skip
from lexdb.lang.en.multiword_choice import MultiwordModel
from lexdb.lang.en.multiwords import Multiwords
from lexdb.lang.en.names import is_name, settle_names
from lexdb.text.tokens import fold, tokenise
from lexdb.types import Entry, Lexicon, Passage, Target, Text, Token, Vectors

# The entries that some tokens may belong to, likeliest first, and the chance that one of them is right.
_Reading = tuple[tuple[Entry, ...], float]

_UNLISTED_NAME = "It is a name, and nothing shows that it means a person or place that the wordnet lists."
_UNLISTED_WORD = "The wordnet has no entry for it as this part of speech."


class EnglishAnalyser:
    """`read` fills in each token's part of speech and gives the tokens' meanings."""

    def __init__(
        self,
        lexicon: Lexicon,
        read: Callable[[Sequence[Token]], Vectors],
        multiword_model: MultiwordModel,
    ) -> None:
        self._lexicon = lexicon
        self._read = read
        self._multiwords = Multiwords(lexicon)
        self._multiword_model = multiword_model
        self._readings = lru_cache(maxsize=100_000)(partial(readings, lexicon=lexicon))

    def analyse(self, passage: Passage) -> Text:
        tokens = tokenise(passage)
        if not tokens:
            return Text([], [])
        if passage.tokens is None:
            tokens = self._multiwords.join_broken_words(tokens)
        meanings = self._read(tokens)

        found = self._find_multiwords(tokens)
        taken = {index for indexes in found for index in indexes}
        skipped = {}
        for index, token in enumerate(tokens):
            token.lemma = fold(token.text)
            if index in taken:
                continue
            if reason := reason_to_skip(tokens, index):
                skipped[index] = reason
            elif entries := self._readings(token.text, token.pos):
                found[index,] = entries, token.certainty
                token.lemma = entries[0].lemma
            else:
                skipped[index] = _UNLISTED_NAME if is_name(token) else _UNLISTED_WORD

        senses = self._lexicon.senses({entry for entries, _ in found.values() for entry in entries})
        words = [
            Target(indexes, *first, senses[first], sum((senses[other] for other in others), ()), certainty)
            for indexes, ((first, *others), certainty) in sorted(found.items())
        ]
        words = settle_names(tokens, words, self._lexicon)
        for indexes in found.keys() - {word.tokens for word in words}:
            skipped.update(dict.fromkeys(indexes, _UNLISTED_NAME))
        return Text(tokens, words, skipped, meanings)

    def _find_multiwords(self, tokens: Sequence[Token]) -> dict[tuple[int, ...], _Reading]:
        matches = list(self._multiwords.matches(tokens))
        # One run can spell several entries: "lay down" is also a form of "lie down".
        spelled = defaultdict(list)
        for match in matches:
            spelled[match.tokens, match.entry.pos].append(match.entry)
        return {
            match.tokens: (
                tuple(dict.fromkeys([match.entry, *spelled[match.tokens, match.entry.pos]])),
                chance,
            )
            for match, chance in self._multiword_model.choose(tokens, matches)
        }

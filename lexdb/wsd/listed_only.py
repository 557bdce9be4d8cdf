"""Hiding added senses from a method whose model knows only the wordnet's own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from lexdb.types import Gap, Target, Text
from lexdb.wsd.method import Method, Verdict


@dataclass(frozen=True)
class ListedOnly:
    """Abstains on a word that has none but added senses, which then gets the first."""

    method: Method
    added: Collection[str]  # sense ids

    def score(self, text: Text, targets: Sequence[Target], *, explain: bool = False) -> list[Verdict]:
        words = {word.tokens: self._listed(word) for word in (*text.words, *targets)}
        listed = replace(text, words=[word for each in text.words if (word := words[each.tokens])])
        asked = [word for each in targets if (word := words[each.tokens])]
        verdicts = iter(self.method.score(listed, asked, explain=explain))
        return [next(verdicts) if words[each.tokens] else Verdict() for each in targets]

    def within_reach(self, text: Text) -> Text:
        """A word that needs an added sense becomes a gap, where the method would give it a listed one."""
        lost = {word.tokens: word for word in text.words if word.needs_added and self._listed(word)}
        gaps = [
            *text.gaps,
            *(Gap(word.tokens, word.lemma, word.pos, "unlisted", word) for word in lost.values()),
        ]
        words = [word for word in text.words if word.tokens not in lost]
        return replace(text, words=words, gaps=sorted(gaps, key=attrgetter("tokens")))

    def _listed(self, word: Target) -> Target | None:
        if not any(sense.id in self.added for sense in word.candidates):
            return word
        left = [sense for sense in word.candidates if sense.id not in self.added]
        if not left:
            return None
        own = tuple(sense for sense in left if (sense.lemma, sense.pos) == (left[0].lemma, left[0].pos))
        rivals = tuple(sense for sense in left if sense not in own)
        return replace(word, lemma=own[0].lemma, pos=own[0].pos, senses=own, rivals=rivals)

"""Where spellings are different words, as tache and tâche are, the one whose senses suit best gains."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

import numpy as np

from lexdb.lang.generic.forms import WordForms
from lexdb.types import Lexicon, Vectors
from lexdb.wsd.repair.others import Line

if TYPE_CHECKING:
    from lexdb.wsd.multilingual.encoder import MultilingualEncoder

_WEIGHT = 18  # of a cosine, against the log chances that the neighbouring words give
_SHARPNESS = 20  # how much more a word's best sense counts than its others
_WITHIN_REACH = 5.5  # the senses seldom make up for more than this
_IN_MULTIWORD = 3
_CONTEXT = 14  # tokens on each side
_MOST_SENSES = 8  # of an entry
_GLOSS_WORDS = 16


class SenseJudge:
    def __init__(self, lexicon: Lexicon, forms: WordForms) -> None:
        self._lexicon, self._forms = lexicon, forms
        self._glosses = lru_cache(maxsize=20_000)(self._find_glosses)
        self._vector = lru_cache(maxsize=20_000)(_vector)

    def rescored(
        self, line: Line, at: int, scores: Vectors, encoder: Callable[[], "MultilingualEncoder"]
    ) -> Vectors:
        """The encoder is asked for only if two spellings with different senses are both likely enough."""
        close = np.flatnonzero(scores > scores.max() - _WITHIN_REACH)
        texts = [line.types[at].spellings[index].text for index in close]
        if len(texts) < 2 or any(map(self._is_grammatical, texts)):
            return scores
        scores = scores.copy()
        scores[close] += [_IN_MULTIWORD * self._is_in_multiword(line, at, text) for text in texts]
        glosses = {
            index: found for index, text in zip(close, texts, strict=True) if (found := self._glosses(text))
        }
        if len(set(glosses.values())) < 2 or not (words := _context(line, at)):
            return scores
        model = encoder()
        context = _vector(model, " ".join(words))
        fits = []
        for index, found in glosses.items():
            senses = np.array([self._vector(model, gloss) @ context for gloss in sorted(found)])
            by_sense = np.log(np.exp(_SHARPNESS * senses).mean()) / _SHARPNESS
            fits.append((by_sense + self._vector(model, line.types[at].spellings[index].text) @ context) / 2)
        gains = np.zeros_like(scores)
        gains[list(glosses)] = _WEIGHT * (np.array(fits) - np.mean(fits))
        return scores + gains

    def _is_in_multiword(self, line: Line, at: int, spelling: str) -> bool:
        """Such as tache de vin. Wordnets also list fragments, such as "la côte", which do not count."""
        words = [*line.written[at - 2 : at], spelling, *line.written[at + 1 : at + 4]]
        return any(
            size > 1
            and first + size > 2
            and not any(map(self._is_grammatical, (words[first], words[first + size - 1])))
            for first in range(3)
            for size, _ in self._forms.matches(words[first:])
        )

    def _is_grammatical(self, word: str) -> bool:
        return len(word) < 3 or self._forms.is_function_word(word) or self._forms.is_auxiliary(word)

    def _find_glosses(self, word: str) -> frozenset[str]:
        """Each sense as its concept's words and definition, which are mostly English."""
        entries = self._lexicon.senses(self._forms.entries(word)).values()
        ids = {sense.synset for senses in entries for sense in senses[:_MOST_SENSES]}
        synsets = {**self._lexicon.synsets(ids), **self._lexicon.concepts.synsets(ids)}.values()
        texts = (f"{', '.join(each.words[:3])}: {each.gloss}".replace("_", " ") for each in synsets)
        return frozenset(" ".join(text.split()[:_GLOSS_WORDS]) for text in texts)


def _context(line: Line, at: int) -> Sequence[str]:
    """The words of its sentence around a token, without the token itself."""
    sides = range(at - 1, at - 1 - _CONTEXT, -1), range(at + 1, at + 1 + _CONTEXT)
    places = sorted(each for side in sides for each in takewhile(lambda place: line.keys[place] != ".", side))
    return [line.written[place] for place in places]


def _vector(encoder: "MultilingualEncoder", text: str) -> Vectors:
    mean: Vectors = encoder.states(text.split())[0][:, -1].mean(axis=0)
    return mean / np.linalg.norm(mean)

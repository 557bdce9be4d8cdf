"""Whether a listed sense fits a multiword, a name or another word."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from lexdb.lang.en.multiwords import Match
from lexdb.lang.en.reading import means_again
from lexdb.lang.en.tags import TAGS
from lexdb.lang.en.words import FUNCTION_WORDS
from lexdb.types import Sense, Target
from lexdb.wsd.neural import evidence
from lexdb.wsd.neural.encoded import Encoded
from lexdb.wsd.neural.evidence import Columns
from lexdb.wsd.neural.fit import Fits, Offer, Offers
from lexdb.wsd.neural.flat import pooled
from lexdb.wsd.neural.model import Model
from lexdb.wsd.neural.outputs import LITERAL, UNLISTED

# Given the name of a logistic model, what it judges and their features: the chance of each.
Judge = Callable[[str, Iterable[Match], Columns], list[float]]
# A token's place, its senses, and the chance that its word class is right.
Word = tuple[int, Offer, float]

# The number of a passage, a word whose tokens count from its start, and whether a listed sense fits.
Judged = tuple[int, Target, bool]

_FINITE_TAGS = [TAGS.index(tag) for tag in ("VB", "VBD", "VBZ")]
_ACRONYM_CHANCE = 0.9
_ADDED_CHANCE = 0.99  # whoever adds a multiword wants it found


class Judging:
    def __init__(self, model: Model, offers: Offers, judge: Judge | None = None) -> None:
        self._model = model
        self._offers = offers
        self._least: dict[str, float] = model.manifest["least chance"]
        self._judge = judge or (lambda name, _, columns: evidence.chances(columns, model.coefficients(name)))

    def multiwords(self, encoded: Encoded, runs: Sequence[tuple[Match, Offer]]) -> Iterator[Judged]:
        listed = [run for run in runs if not run[1].has_added]
        fitting = iter(self._of_multiwords(encoded, *zip(*listed, strict=True)) if listed else ())
        for (places, entry), offer in runs:
            best, chance = (None, _ADDED_CHANCE) if offer.has_added else next(fitting)
            passage = encoded.passages[places[0]]
            tokens = tuple(place - encoded.starts[passage] for place in places)
            target = Target(tokens, *entry, offer.senses, offer.rivals, chance, needs_added=_is_modern(best))
            yield passage, target, chance > self._least["multiwords"]

    def words(self, encoded: Encoded, words: Sequence[Word]) -> Iterator[Judged]:
        fitting: Iterator[tuple[Sense, float]] = iter(())
        if trained := [word for word in words if word[1].trained]:
            places, offers, fits = self._fits(encoded, trained)
            columns = evidence.of_words(encoded, places, offers, fits)
            fitting = zip(fits.best, self._chances("words", encoded, trained, columns), strict=True)
        for place, offer, certainty in words:
            best, chance = next(fitting) if offer.trained else (None, 0.0)
            passage, is_listed = encoded.passages[place], chance > self._least["words"]
            token = place - encoded.starts[passage]
            needs_added = _is_modern(best) if is_listed else offer.has_added
            target = Target(
                (token,), *offer.entry, offer.senses, offer.rivals, certainty, 1 - chance, needs_added
            )
            if offer.has_instances and encoded.types[place].spelling.islower():
                target = _narrowed(target, lambda sense: not sense.instance)
            if token in encoded.readings[passage].repeated:
                target = _narrowed(target, means_again)
            yield passage, target, is_listed or offer.has_added

    def names(
        self, encoded: Encoded, names: Sequence[Word], in_full: Collection[tuple[int, str]] = ()
    ) -> Iterator[Judged]:
        """`in_full` holds the synsets of multiwords, each after the number of its passage."""
        fitting: Iterator[tuple[Sense, float, float]] = iter(())
        if trained := [name for name in names if name[1].trained]:
            places, _, fits = self._fits(encoded, trained)
            columns = evidence.of_names(encoded, places, fits, in_full)
            chances = self._chances("names", encoded, trained, columns)
            fitting = zip(fits.best, fits.shares.tolist(), chances, strict=True)
        for place, offer, certainty in names:
            best, share, chance = next(fitting) if offer.trained else (None, 0.0, 0.0)
            passage = encoded.passages[place]
            token = place - encoded.starts[passage]
            target = Target(
                (token,), *offer.entry, offer.senses, offer.rivals, certainty, 1 - chance, _is_modern(best)
            )
            added = (
                [each for each in target.candidates if each not in offer.trained] if offer.has_added else []
            )
            # Many people share a surname, and to take one for another is a bad mistake.
            if best and evidence.is_a_person(best) and (passage, best.synset) not in in_full:
                chance *= share
            is_listed = chance > self._least["names"] or any(not sense.form.islower() for sense in added)
            if is_listed and best:
                # The classical methods cannot tell Turkey from turkey.
                alike = [sense for sense in offer.trained if sense.form.islower() == best.form.islower()]
                target = _narrowed(target, (alike + added).__contains__)
            yield passage, target, is_listed or not offer.trained

    def _of_multiwords(
        self, encoded: Encoded, matches: Sequence[Match], offers: Sequence[Offer]
    ) -> Iterator[tuple[Sense, float]]:
        """The best sense of each, and the chance that it is one word."""
        fits = self._offers.fits(pooled(encoded.outputs, [each.tokens for each in matches]), offers, LITERAL)
        columns = evidence.of_multiwords(encoded, matches, fits, self._model.multiword_usage)
        # What spells a compound noun may be a verb and its object: "banks cut rates".
        finite = encoded.chances[[each.tokens[0] for each in matches]][:, _FINITE_TAGS].sum(axis=1)
        is_open = np.logical_and(columns["is n"], np.logical_not(columns["hyphenated"]))
        chances = (1 - finite * is_open) * self._judge("multiwords", matches, columns)
        return zip(fits.best, chances.tolist(), strict=True)

    def _fits(self, encoded: Encoded, words: Sequence[Word]) -> tuple[Sequence[int], Sequence[Offer], Fits]:
        places, offers, _ = zip(*words, strict=True)
        return places, offers, self._offers.fits(encoded.outputs.take(places, axis=0), offers, UNLISTED)

    def _chances(
        self, model: str, encoded: Encoded, words: Sequence[Word], columns: Columns
    ) -> Iterator[float]:
        matches = (Match((place,), offer.entry) for place, offer, _ in words)
        for (place, _, _), chance in zip(words, self._judge(model, matches, columns), strict=True):
            # The encoder's vocabulary has no capitals, so to it the WHO is a pronoun.
            yield _ACRONYM_CHANCE if encoded.types[place].word in FUNCTION_WORDS else chance


def _is_modern(trained: Sense | None) -> bool:
    """Of the senses with a trained vector, only the supplement's have no interlingual id."""
    return trained is not None and trained.ili is None


def _narrowed(word: Target, is_wanted: Callable[[Sense], bool]) -> Target:
    """With only the wanted senses, if there are any."""
    wanted = list(filter(is_wanted, word.candidates))
    if not 0 < len(wanted) < len(word.candidates):
        return word
    own = tuple(sense for sense in wanted if sense.lemma == wanted[0].lemma)
    return replace(word, lemma=own[0].lemma, senses=own, rivals=tuple(wanted[len(own) :]))

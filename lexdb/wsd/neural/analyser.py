"""From a passage of English to the words worth tagging, by one pass of the small encoder."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from lexdb.lang.en.multiwords import Match
from lexdb.lang.en.reading import Reader, Reading, means_again
from lexdb.lang.en.tags import CLASS_OF_TAG, NAMES, TAGS
from lexdb.lang.en.word_types import FUNCTION_WORD, WordType
from lexdb.lang.en.words import FUNCTION_WORDS
from lexdb.types import Gap, Lexicon, Passage, Reason, Sense, Target, Text, Vectors
from lexdb.wsd.neural import evidence
from lexdb.wsd.neural.evidence import Columns, Encoded
from lexdb.wsd.neural.fit import Entries, Offer, Offers
from lexdb.wsd.neural.model import Model
from lexdb.wsd.neural.outputs import LITERAL, MEANING, TAG_LOGITS, UNLISTED
from lexdb.wsd.neural.sense_vectors import SenseVectors

# Given the name of a logistic model, what it judges and their features: the chance of each.
Judge = Callable[[str, Sequence[Match], Columns], list[float]]

_SAME_CLASS = np.array([[first[:2] == second[:2] for second in TAGS] for first in TAGS], np.float32)
_CONTENT_TAGS = [index for index, tag in enumerate(TAGS) if tag in CLASS_OF_TAG and tag not in NAMES]
# A word that the dictionary lacks in its likeliest class may be read in another that is this likely.
_LEAST_CLASS_CHANCE = 0.05
_FINITE_TAGS = [TAGS.index(tag) for tag in ("VB", "VBD", "VBZ")]
_ACRONYM_CHANCE = 0.9
_ADDED_CHANCE = 0.99  # whoever adds a multiword wants it found


class Word(NamedTuple):
    token: int
    entries: Entries
    certainty: float


class Analyser:
    def __init__(self, lexicon: Lexicon, model: Model, judge: Judge | None = None) -> None:
        self._model = model
        self._reader = Reader(lexicon)
        self._offers = Offers(lexicon, SenseVectors(lexicon, model))
        self._judge = judge or (lambda name, _, columns: evidence.chances(columns, model.coefficients(name)))

    def analyse(self, passage: Passage) -> Text:
        return self._analysed([passage])[0][0]

    def _analysed(self, passages: Sequence[Passage]) -> list[tuple[Text, Encoded | None]]:
        """Each by itself, but a step at a time for all, which keeps that step's data in the CPU's cache."""
        readings = list(map(self._reader.read, passages))
        worded = [reading for reading in readings if len(reading.document)]
        outputs = list(map(self._encode, worded))
        tagged = list(map(_with_tags, worded, outputs))
        if len(tagged) > 1:
            self._fetch_senses([encoded.reading for encoded, _ in tagged])
        found = iter([(self._text(encoded, certainties), encoded) for encoded, certainties in tagged])
        return [next(found) if len(reading.document) else (Text([], []), None) for reading in readings]

    def _fetch_senses(self, readings: Sequence[Reading]) -> None:
        """One query for many short texts, each of which would make its own."""
        wanted = {
            self._reader.types.readings(type_, tag)
            for reading in readings
            for type_, tag in zip(reading.types, reading.document.tags, strict=True)
            if tag in CLASS_OF_TAG and not type_.barred
        }
        wanted.update(
            (match.entry,)
            for reading in readings
            for match in self._reader.multiwords.matches(reading.document, reading.types)
        )
        self._offers.of(wanted - {()})

    def _text(self, encoded: Encoded, certainties: Sequence[float]) -> Text:
        reading = encoded.reading
        multiwords = self._multiwords(encoded)
        taken = {index for word in multiwords for index in word.tokens}
        skipped: dict[int, str] = {}
        gaps: list[Gap] = []
        words: list[Word] = []
        names: list[Word] = []
        tags, readings = encoded.reading.document.tags, self._reader.types.readings
        for index, (type_, tag) in enumerate(zip(reading.types, tags, strict=True)):
            if index in taken:
                continue
            if reason := type_.barred or reading.barred.get(index) or _reason_to_skip(type_, tag):
                skipped[index] = reason
            elif entries := readings(type_, tag):
                (names if tag in NAMES else words).append(Word(index, entries, certainties[index]))
            elif tag not in NAMES and (word := self._in_another_class(type_, index, encoded.chances[index])):
                words.append(word)
            else:
                gaps.append(
                    Gap((index,), type_.word, CLASS_OF_TAG[tag], "name" if tag in NAMES else "unknown")
                )
        in_full = {sense.synset for word in multiwords for sense in word.senses}
        found = list(multiwords)
        reasons: tuple[Reason, ...] = ("unlisted", "name")
        for reason, judged in zip(
            reasons, (self._words(encoded, words), self._names(encoded, names, in_full)), strict=True
        ):
            for target, is_listed in judged:
                if is_listed:
                    found.append(target)
                else:
                    gaps.append(Gap(target.tokens, target.lemma, target.pos, reason, target))
        found.sort(key=attrgetter("tokens"))
        gaps.sort(key=lambda gap: gap.tokens)
        return Text(encoded.reading.document, found, skipped, encoded.outputs[:, MEANING], gaps)

    def _encode(self, reading: Reading) -> Vectors:
        return self._model.encoder.encode(reading.document, [each.kind for each in reading.types])

    def _in_another_class(self, type_: WordType, index: int, chances: Vectors) -> Word | None:
        options = [
            (chances[tag], entries)
            for tag in _CONTENT_TAGS
            if (entries := self._reader.types.readings(type_, TAGS[tag]))
        ]
        chance, entries = max(options, default=(0, ()))
        return Word(index, entries, float(chance) ** 0.25) if chance > _LEAST_CLASS_CHANCE else None

    def _multiwords(self, encoded: Encoded) -> list[Target]:
        """The likely ones that do not overlap. Longer ones go first."""
        reading = encoded.reading
        # One run can spell several entries: "lay down" is also a form of "lie down".
        spelt = defaultdict(list)
        for match in self._reader.multiwords.matches(reading.document, reading.types):
            if reading.barred.keys().isdisjoint(match.tokens[1:]):
                spelt[match.tokens, match.entry.pos].append(match.entry)
        matches = [Match(tokens, entries[0]) for (tokens, _), entries in spelt.items()]
        offers = self._offers.of([tuple(dict.fromkeys(entries)) for entries in spelt.values()])
        chances = self._multiword_chances(encoded, matches, offers)
        least = self._model.manifest["least chance"]["multiwords"]
        likely = [each for each in zip(matches, offers, chances, strict=True) if each[2] > least]
        chosen: list[Target] = []
        taken: set[int] = set()
        for (tokens, entry), offer, chance in sorted(
            likely, key=lambda each: (-len(each[0].tokens), -each[2])
        ):
            if taken.isdisjoint(tokens):
                taken.update(tokens)
                chosen.append(Target(tokens, *entry, offer.senses, offer.rivals, chance))
        return chosen

    def _multiword_chances(
        self, encoded: Encoded, matches: Sequence[Match], offers: Sequence[Offer]
    ) -> list[float]:
        chances = [_ADDED_CHANCE] * len(matches)
        if listed := [number for number, offer in enumerate(offers) if not offer.has_added]:
            judged = [matches[number] for number in listed]
            spans = [match.tokens for match in judged]
            fits = self._offers.fits(encoded.outputs, spans, [offers[number] for number in listed], LITERAL)
            columns = evidence.of_multiwords(encoded, judged, fits, self._model.multiword_usage)
            for number, chance in zip(listed, self._judge("multiwords", judged, columns), strict=True):
                chances[number] = chance * _no_clause(encoded, matches[number])
        return chances

    def _words(self, encoded: Encoded, words: Sequence[Word]) -> Iterator[tuple[Target, bool]]:
        reading, least = encoded.reading, self._model.manifest["least chance"]["words"]
        for word, offer, _, _, chance in self._judged("words", encoded, words, set()):
            target = Target(
                (word.token,), *word.entries[0], offer.senses, offer.rivals, word.certainty, 1 - chance
            )
            if offer.has_instances and reading.types[word.token].spelling.islower():
                target = _narrowed(target, lambda sense: not sense.instance)
            if word.token in reading.repeated:
                target = _narrowed(target, means_again)
            yield target, chance > least or offer.has_added

    def _names(
        self, encoded: Encoded, names: Sequence[Word], in_full: set[str]
    ) -> Iterator[tuple[Target, bool]]:
        least = self._model.manifest["least chance"]["names"]
        for word, offer, best, share, chance in self._judged("names", encoded, names, in_full):
            target = Target(
                (word.token,), *word.entries[0], offer.senses, offer.rivals, word.certainty, 1 - chance
            )
            added = (
                [sense for sense in target.candidates if sense not in offer.trained]
                if offer.has_added
                else []
            )
            # Many people share a surname, and to take one for another is a bad mistake.
            is_surname = best and evidence.is_a_person(best) and best.synset not in in_full
            is_listed = chance * (share if is_surname else 1) > least or any(
                not sense.form.islower() for sense in added
            )
            if is_listed and best:
                # The classical methods cannot tell Turkey from turkey.
                alike = [sense for sense in offer.trained if sense.form.islower() == best.form.islower()]
                target = _narrowed(target, (alike + added).__contains__)
            yield target, is_listed or not offer.trained

    def _judged(
        self, model: str, encoded: Encoded, words: Sequence[Word], in_full: set[str]
    ) -> Iterator[tuple[Word, Offer, Sense | None, float, float]]:
        """Each word with its best trained sense, its share among them, and the chance that any fits."""
        offered = list(zip(words, self._offers.of([word.entries for word in words]), strict=True))
        yield from ((word, offer, None, 0.0, 0.0) for word, offer in offered if not offer.trained)
        words, offers = (
            [word for word, offer in offered if offer.trained],
            [offer for _, offer in offered if offer.trained],
        )
        if words:
            tokens = [word.token for word in words]
            matches = [Match((word.token,), word.entries[0]) for word in words]
            fits = self._offers.fits(encoded.outputs, [match.tokens for match in matches], offers, UNLISTED)
            if model == "names":
                columns = evidence.of_names(encoded, tokens, fits, in_full)
            else:
                columns = evidence.of_words(encoded, tokens, offers, fits)
            # The encoder's vocabulary has no capitals, so to it the WHO is a pronoun.
            chances = [
                _ACRONYM_CHANCE if encoded.reading.types[token].word in FUNCTION_WORDS else chance
                for token, chance in zip(tokens, self._judge(model, matches, columns), strict=True)
            ]
            yield from zip(words, offers, fits.best, fits.shares.tolist(), chances, strict=True)


def _no_clause(encoded: Encoded, match: Match) -> float:
    """The chance that what spells a compound noun is not a verb and its object: "banks cut rates"."""
    if match.entry.pos != "n" or encoded.reading.document.texts[match.tokens[1]] == "-":
        return 1
    return 1 - float(encoded.chances[match.tokens[0], _FINITE_TAGS].sum())


def _with_tags(reading: Reading, outputs: Vectors) -> tuple[Encoded, list[float]]:
    """With each token's part of speech, and the chance that its word class is right."""
    logits = outputs[:, TAG_LOGITS]
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    # The class is chosen first, so that a verb's five tags do not split its vote.
    by_class = np.einsum("ij,jk->ik", chances, _SAME_CLASS)
    chosen = (_SAME_CLASS[by_class.argmax(axis=1)] * chances).argmax(axis=1)
    document = replace(reading.document, tags=[TAGS[tag] for tag in chosen.tolist()])
    certainties = by_class.max(axis=1).clip(max=1).tolist()
    return Encoded(reading._replace(document=document), outputs, chances), certainties


def _reason_to_skip(type_: WordType, tag: str) -> str | None:
    if tag not in CLASS_OF_TAG:
        return "It is an auxiliary verb." if tag in ("AUX", "MD") else FUNCTION_WORD
    return FUNCTION_WORD if type_.word in FUNCTION_WORDS and not tag.startswith("NN") else None


def _narrowed(word: Target, is_wanted: Callable[[Sense], bool]) -> Target:
    """With only the wanted senses, if there are any."""
    wanted = list(filter(is_wanted, word.candidates))
    if not 0 < len(wanted) < len(word.candidates):
        return word
    own = tuple(sense for sense in wanted if sense.lemma == wanted[0].lemma)
    return replace(word, lemma=own[0].lemma, senses=own, rivals=tuple(wanted[len(own) :]))

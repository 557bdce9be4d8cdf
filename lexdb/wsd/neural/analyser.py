"""From passages of English to the words worth tagging, by one pass of the small encoder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from lexdb.lang.en.multiwords import Match
from lexdb.lang.en.reading import Reader
from lexdb.lang.en.tags import CLASS_OF_TAG, NAMES, TAGS
from lexdb.lang.en.word_types import FUNCTION_WORD, WordType
from lexdb.lang.en.words import FUNCTION_WORDS
from lexdb.types import Gap, Lexicon, Passage, Reason, Target, Text, Vectors
from lexdb.wsd.neural.encoded import Encoded
from lexdb.wsd.neural.fit import Entries, Offers
from lexdb.wsd.neural.judging import Judge, Judged, Judging, Word
from lexdb.wsd.neural.model import Model
from lexdb.wsd.neural.outputs import MEANING
from lexdb.wsd.neural.sense_vectors import SenseVectors

_CONTENT_TAGS = [index for index, tag in enumerate(TAGS) if tag in CLASS_OF_TAG and tag not in NAMES]
# A word that the dictionary lacks in its likeliest class may be read in another that is this likely.
_LEAST_CLASS_CHANCE = 0.05


@dataclass(slots=True)
class _Findings:
    """What has been made of one passage's tokens so far."""

    skipped: dict[int, str] = field(default_factory=dict)
    gaps: list[Gap] = field(default_factory=list)
    words: list[Target] = field(default_factory=list)
    taken: set[int] = field(default_factory=set)  # by multiwords


class Analyser:
    def __init__(self, lexicon: Lexicon, model: Model, judge: Judge | None = None) -> None:
        self._model = model
        self._reader = Reader(lexicon)
        self._offers = Offers(lexicon, SenseVectors(lexicon, model))
        self._judging = Judging(model, self._offers, judge)

    def analyse(self, passage: Passage) -> Text:
        return self._analysed([passage])[0][0]

    def _analysed(self, passages: Sequence[Passage]) -> list[tuple[Text, Encoded | None, int]]:
        """Each as if it were alone, with the place of its first token among those that were encoded."""
        readings = list(map(self._reader.read, passages))
        found: Iterator[tuple[Text, Encoded | None, int]] = iter(())
        if worded := [reading for reading in readings if reading.types]:
            encoded = Encoded(worded, self._model.encoder)
            found = (
                (text, encoded, start)
                for text, start in zip(self._texts(encoded), encoded.starts, strict=False)
            )
        return [next(found) if reading.types else (Text([], []), None, 0) for reading in readings]

    def _texts(self, encoded: Encoded) -> Iterator[Text]:
        findings = [_Findings() for _ in encoded.readings]
        runs, singles = list(self._runs(encoded)), list(self._singles(encoded, findings))
        # All in one go, as the senses of each new word have to be fetched.
        offers = self._offers.of([run[1] for run in runs] + [single[1] for single in singles])
        matches = [Match(places, entries[0]) for places, entries in runs]
        _take_multiwords(
            self._judging.multiwords(encoded, list(zip(matches, offers, strict=False))), findings
        )
        taken = {
            start + token for start, own in zip(encoded.starts, findings, strict=False) for token in own.taken
        }
        in_full = {
            (number, sense.synset)
            for number, own in enumerate(findings)
            for word in own.words
            for sense in word.senses
        }
        words: list[Word] = []
        names: list[Word] = []
        for (place, _, certainty), offer in zip(singles, offers[len(runs) :], strict=True):
            if place not in taken:
                (names if encoded.tags[place] in NAMES else words).append((place, offer, certainty))
        _take_words(self._judging.words(encoded, words), "unlisted", findings)
        _take_words(self._judging.names(encoded, names, in_full), "name", findings)
        for own, reading, start in zip(findings, encoded.readings, encoded.starts, strict=False):
            own.words.sort(key=attrgetter("tokens"))
            gaps = sorted(
                (gap for gap in own.gaps if gap.tokens[0] not in own.taken), key=attrgetter("tokens")
            )
            meanings = encoded.outputs[start : start + len(reading.types), MEANING]
            yield Text(reading.document, own.words, own.skipped, meanings, gaps)

    def _runs(self, encoded: Encoded) -> Iterator[tuple[tuple[int, ...], Entries]]:
        """The places of all that may be multiwords, with their entries."""
        for reading, start in zip(encoded.readings, encoded.starts, strict=False):
            # One run can spell several entries: "lay down" is also a form of "lie down".
            spelt = defaultdict(list)
            for match in self._reader.multiwords.matches(reading.document, reading.types):
                if reading.barred.keys().isdisjoint(match.tokens[1:]):
                    spelt[match.tokens, match.entry.pos].append(match.entry)
            for (tokens, _), entries in spelt.items():
                yield tuple(start + token for token in tokens), tuple(dict.fromkeys(entries))

    def _singles(
        self, encoded: Encoded, findings: Sequence[_Findings]
    ) -> Iterator[tuple[int, Entries, float]]:
        """The place, entries and certainty of each token that has senses. The others go to the findings."""
        readings = self._reader.types.readings
        for own, reading, start in zip(findings, encoded.readings, encoded.starts, strict=False):
            for token, (type_, tag) in enumerate(zip(reading.types, reading.document.tags, strict=True)):
                place = start + token
                if reason := type_.barred or reading.barred.get(token) or _reason_to_skip(type_, tag):
                    own.skipped[token] = reason
                elif entries := readings(type_, tag):
                    yield place, entries, encoded.certainties[place]
                elif tag not in NAMES and (other := self._in_another_class(type_, encoded.chances[place])):
                    yield place, *other
                else:
                    own.gaps.append(
                        Gap((token,), type_.word, CLASS_OF_TAG[tag], "name" if tag in NAMES else "unknown")
                    )

    def _in_another_class(self, type_: WordType, chances: Vectors) -> tuple[Entries, float] | None:
        options = [
            (chances[tag], entries)
            for tag in _CONTENT_TAGS
            if chances[tag] > _LEAST_CLASS_CHANCE
            and (entries := self._reader.types.readings(type_, TAGS[tag]))
        ]
        chance, entries = max(options, default=(0, ()))
        return (entries, float(chance) ** 0.25) if entries else None


def _take_multiwords(judged: Iterable[Judged], findings: Sequence[_Findings]) -> None:
    """The likely ones that do not overlap. Longer ones go first."""
    likely = [(word, findings[passage]) for passage, word, is_likely in judged if is_likely]
    for word, own in sorted(likely, key=lambda each: (-len(each[0].tokens), -each[0].certainty)):
        if own.taken.isdisjoint(word.tokens):
            own.taken.update(word.tokens)
            own.words.append(word)
            for token in word.tokens:
                own.skipped.pop(token, None)


def _take_words(judged: Iterable[Judged], reason: Reason, findings: Sequence[_Findings]) -> None:
    for passage, word, is_listed in judged:
        if is_listed:
            findings[passage].words.append(word)
        else:
            findings[passage].gaps.append(Gap(word.tokens, word.lemma, word.pos, reason, word))


def _reason_to_skip(type_: WordType, tag: str) -> str | None:
    if tag not in CLASS_OF_TAG:
        return "It is an auxiliary verb." if tag in ("AUX", "MD") else FUNCTION_WORD
    return FUNCTION_WORD if type_.word in FUNCTION_WORDS and not tag.startswith("NN") else None

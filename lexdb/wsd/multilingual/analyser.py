"""From a passage outside English to the words worth tagging, with the context choosing each one's class."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexdb.lang.generic.matching import FUNCTION_WORD
from lexdb.lang.generic.tokeniser import Tokeniser
from lexdb.text.document import Document
from lexdb.types import POS_NAMES, Gap, Passage, Pos, Target, Text
from lexdb.wsd.multilingual.evidence import Columns, Evidence, Offer, Weighed, weighted
from lexdb.wsd.multilingual.features import CLASSES, NAME, OTHER
from lexdb.wsd.multilingual.head import Reading
from lexdb.wsd.multilingual.proposals import Word
from lexdb.wsd.neural.flat import pooled
from lexdb.wsd.neural.sense_vectors import UNTRAINED, row

# How sure the model must be to tag a listed grammatical word as a noun, or to leave another alone.
_SURELY_A_NOUN = 0.7
_SURELY_GRAMMATICAL = 0.9


class Options(NamedTuple):
    """What competes for each match: its senses, and none of them."""

    offers: list[Offer]
    senses: Weighed
    none: Columns


class MultilingualAnalyser:
    def __init__(self, evidence: Evidence) -> None:
        self.forms = evidence.forms
        self._tokeniser = Tokeniser(self.forms)
        self._matcher = evidence.matcher
        self._evidence = evidence
        self._model = evidence.head.model

    def analyse(self, passage: Passage) -> Text:
        return self.analyses([passage])[0].text

    def analyses(self, passages: Sequence[Passage]) -> list["Analysis"]:
        found = []
        for document in map(self._tokeniser.document, passages):
            reading = self._evidence.head.read(document) if len(document) else None
            found.append(Analysis(self._text(document, reading) if reading else Text([], []), self, reading))
        return found

    def options(self, document: Document, reading: Reading, matches: Sequence[Word]) -> Options:
        offers = self._evidence.offers(matches)
        spans = [match.tokens for match in matches]
        weighed = self._evidence.weigh(document, reading.meanings, spans, offers)
        content = [self._matcher.content_tokens(document, tokens) for tokens in spans]
        classes = pooled(reading.classes, content).clip(min=1e-4)
        is_name, owners = classes[:, NAME].copy(), weighed.groups.owners
        is_phrase = np.array([len(tokens) > 1 for tokens in spans], np.float32)
        classes[:, CLASSES.index("n")] += is_name
        columns = {
            **weighed.columns,
            "class": np.log(classes[owners, np.concatenate([offer.classes for offer in offers])]),
            "is proposed for a name": weighed.columns["is proposed"] * is_name[owners],
            "is proposed for a phrase": weighed.columns["is proposed"] * is_phrase[owners],
        }
        none = {
            "none": np.ones(len(spans), np.float32),
            "none, for a name": is_name,
            "none, for a grammatical word": classes[:, OTHER],
            "none, for a phrase": is_phrase,
        }
        return Options(offers, weighed._replace(columns=columns), none)

    def targets(self, document: Document, reading: Reading, matches: Sequence[Word]) -> Iterator[Target]:
        """Each match in its likeliest class."""
        if not matches:
            return
        offers, (groups, columns, is_trained, for_homonyms), of_none = self.options(
            document, reading, matches
        )
        logits, none = (weighted(each, self._model.coefficients("senses")) for each in (columns, of_none))
        weights, doubt = self._model.coefficients("homonyms"), "benefit of the doubt"
        is_plain = (1 - of_none["none, for a name"] - of_none["none, for a grammatical word"]) * (
            1 - of_none["none, for a phrase"]
        )
        fits = logits + weighted({doubt: for_homonyms[doubt]}, weights) * is_plain[groups.owners]
        odds = groups.log_sums(np.where(is_trained, fits, np.float32(-1e3))) - none
        logits += weighted({**for_homonyms, "class": columns["class"]}, weights)
        # A sense with no trained vector gets the chance that none of the others fits.
        chances = groups.softmax(np.where(is_trained, logits, none[groups.owners] + columns["class"]))
        by_class = np.zeros((len(matches), NAME))
        np.add.at(by_class, (groups.owners, np.concatenate([offer.classes for offer in offers])), chances)
        unlisted = np.exp(-np.logaddexp(0, odds)).tolist()
        for match, offer, shares, none_fits in zip(matches, offers, by_class.tolist(), unlisted, strict=True):
            pos = _likeliest(shares)
            senses = [sense for sense in offer.senses if sense.pos == pos]
            if document.texts[match.tokens[0]].islower():  # grenade is not Grenada
                senses = [sense for sense in senses if not sense.instance] or senses
            own = tuple(sense for sense in senses if sense.lemma == senses[0].lemma)
            rivals = tuple(sense for sense in senses if sense.lemma != senses[0].lemma)
            yield Target(match.tokens, own[0].lemma, pos, own, rivals, min(max(shares), 1), none_fits)

    def _text(self, document: Document, reading: Reading) -> Text:
        targets = list(self.targets(document, reading, self._evidence.proposer.words(document, reading)))
        words = self._multiwords(targets)
        taken = {index for word in words for index in word.tokens}
        singles = {word.tokens[0]: word for word in targets if len(word.tokens) == 1}
        skipped: dict[int, str] = {}
        gaps = []
        for index, classes in enumerate(reading.classes.tolist()):
            if index in taken:
                continue
            written, word = document.texts[index], singles.get(index)
            is_name = classes[NAME] > 0.5 and not written.islower()
            if reason := self._reason_to_skip(written, classes, word):
                skipped[index] = reason
            elif word and self._has_a_sense(word, "names" if is_name else "words"):
                words.append(word)
            elif word and not self._is_proposed(word):
                gaps.append(Gap((index,), word.lemma, word.pos, "name" if is_name else "unlisted", word))
            elif is_name:
                gaps.append(Gap((index,), written.lower(), "n", "name"))
            else:
                gaps.append(Gap((index,), self.forms.lemma(written), _likeliest(classes), "unknown"))
        return Text(document, sorted(words, key=lambda word: word.tokens), skipped, reading.meanings, gaps)

    def _multiwords(self, targets: Sequence[Target]) -> list[Target]:
        """The likely ones that do not overlap. Longer ones go first."""
        likely = [word for word in targets if len(word.tokens) > 1 and self._has_a_sense(word, "multiwords")]
        chosen, taken = [], set[int]()
        for word in sorted(likely, key=lambda word: (-len(word.tokens), word.unlisted)):
            if taken.isdisjoint(word.tokens):
                taken.update(word.tokens)
                chosen.append(word)
        return chosen

    def _has_a_sense(self, word: Target, kind: str) -> bool:
        kinds = [kind, *["proposals"] * self._is_proposed(word)]
        # The model cannot tell one Pierre from another.
        if kind == "names" and {each.supersense for each in word.candidates if each.instance} == {
            "noun.person"
        }:
            kinds.append("people")
        least: float = max(self._model.manifest["least chance"][each] for each in kinds)
        return 1 - word.unlisted > least or any(row(sense) == UNTRAINED for sense in word.candidates)

    def _is_proposed(self, word: Target) -> bool:
        return self._evidence.source(word.senses[0]) == "proposed"

    def _reason_to_skip(self, written: str, classes: Sequence[float], word: Target | None) -> str | None:
        reason = self._matcher.reason_to_skip(written)
        if reason == FUNCTION_WORD:
            is_noun = word and classes[CLASSES.index("n")] > _SURELY_A_NOUN and word.unlisted < 0.5
            return None if is_noun else reason
        if not reason and len(written) == 1 and written.isascii():
            return "It is a single letter."
        return reason or (FUNCTION_WORD if classes[OTHER] > (_SURELY_GRAMMATICAL if word else 0.5) else None)


def _likeliest(chances: Sequence[float]) -> Pos:
    """Of the four word classes, which come first in `CLASSES`."""
    return max(zip(chances, POS_NAMES, strict=False))[1]


@dataclass(frozen=True, slots=True)
class Analysis:
    text: Text
    analyser: MultilingualAnalyser
    reading: Reading | None  # none if the text has no token

    def lemmas(self, token: int) -> Collection[str]:
        return [entry.lemma for entry in self.analyser.forms.entries(self.text.tokens[token].text)]

    def word(self, tokens: tuple[int, ...], written: str | None, pos: Pos | None) -> Target | None:
        document = self.text.tokens
        assert self.reading and isinstance(document, Document)
        entries = self.analyser.forms.entries(written or document.texts[tokens[0]])
        wanted = tuple(entry for entry in entries if pos in (None, entry.pos))
        matches = [Word(tokens, wanted)] if wanted else []
        return next(self.analyser.targets(document, self.reading, matches), None)

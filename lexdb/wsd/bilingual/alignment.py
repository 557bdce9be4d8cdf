"""A parallel corpus as arrays, with one partner for each word in place of an aligner's many noisy links."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from lexdb.lang.en.words import STOP_WORDS
from lexdb.text.corpora import ParallelCorpus
from lexdb.text.tokens import normalise
from lexdb.types import Lexicon, Progress, Text
from lexdb.wsd.method import Arrays, Models
from lexdb.wsd.vocabulary import (
    Numbers,
    Vocabulary,
    number_words,
    pack_words,
    pair_keys,
    possible_entries,
    unpack_words,
)

# Aligners attach articles and prepositions to everything. A link is dropped if it is under this share of
# its foreign word's links, unless it is also this many times commoner than chance.
MIN_SHARE = 0.01
MIN_LIFT = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class AlignedText(Text):
    """English text whose translation is known."""

    language: str
    translations: dict[int, str]  # the foreign lemma that each token is aligned to, if any


@dataclass(frozen=True)
class Side:
    """One language's tokens, end to end."""

    forms: dict[str, int]  # numbered, in lower case
    lemmas: list[str]
    lemma_of_form: Numbers
    tokens: Numbers  # the form of each
    starts: Numbers  # the first token of each pair, and then the end
    partners: Numbers  # for each token, the place of its translation in the other side, or -1

    def pair_of(self, places: Numbers) -> Numbers:
        return self.starts.searchsorted(places, "right") - 1

    def lemma_at(self, places: Numbers) -> Numbers:
        """The lemma of the token at each place, or -1 for the place -1."""
        return np.where(places < 0, -1, self.lemma_of_form[self.tokens[places]])

    def forms_of(self, word: str) -> Numbers:
        """For each form, whether it is this lower-case word or has it as its lemma."""
        matching = np.isin(self.lemma_of_form, self._lemma_numbers.get(word, []))
        if word in self.forms:
            matching[self.forms[word]] = True
        return matching

    @cached_property
    def _lemma_numbers(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for number, lemma in enumerate(self.lemmas):
            numbers.setdefault(lemma.lower(), []).append(number)
        return numbers

    @cached_property
    def _spellings(self) -> list[str]:
        return list(self.forms)

    def phrase(self, places: Iterable[int]) -> str | None:
        """The tokens at these places as a translation: the lemma of one, or the forms of several."""
        forms = self.tokens[sorted({place for place in places if place >= 0})].tolist()
        if len(forms) == 1:
            return self.lemmas[int(self.lemma_of_form[forms[0]])]
        return " ".join(self._spellings[form] for form in forms) or None


class Alignment:
    def __init__(self, resources: Models, corpus: ParallelCorpus) -> None:
        self.key = [corpus.fingerprint]
        model = resources.model(
            "alignment", self.key, partial(_build, corpus, resources.lexicon, resources.progress)
        )
        self.language = corpus.language
        self.english, self.foreign = (
            Side(
                number_words(model[f"{side}_forms"]),
                unpack_words(model[f"{side}_lemmas"]),
                *(model[f"{side}_{part}"] for part in ("lemma_of_form", "tokens", "starts", "partners")),
            )
            for side in ("english", "foreign")
        )


def as_form(word: str) -> str:
    return normalise(word).lower()


def _build(corpus: ParallelCorpus, lexicon: Lexicon, progress: Progress) -> Arrays:
    from lexdb.lang.generic.forms import lemmatise

    spellings = Vocabulary(), Vocabulary()
    tokens, starts, links = ((array("i"), array("i")) for _ in range(3))
    for done, pair in enumerate(corpus.pairs()):
        if done % 2000 == 0:
            progress(f"Reading the alignments of {corpus.name}", done, corpus.size)
        for side, words in enumerate((pair.english, pair.foreign)):
            start = len(tokens[side])
            starts[side].append(start)
            links[side].extend([start + link[side] for link in pair.links])
            tokens[side].extend(map(spellings[side].__getitem__, words))

    model: dict[str, Numbers] = {}
    is_word = []
    lemmatisers = partial(_english_lemma, lexicon), partial(lemmatise, language=corpus.language)
    for side, name in enumerate(("english", "foreign")):
        forms = Vocabulary()
        model[f"{name}_tokens"] = np.array([forms[as_form(each)] for each in spellings[side]], "i")[
            tokens[side]
        ]
        model[f"{name}_forms"] = pack_words(forms)
        model[f"{name}_starts"] = np.array([*starts[side], len(tokens[side])])
        is_word.append(np.array([any(map(str.isalpha, each)) for each in spellings[side]])[tokens[side]])
        lemmas, usual = Vocabulary(), _usual_spellings(list(spellings[side]), np.bincount(tokens[side]))
        model[f"{name}_lemma_of_form"] = np.array([lemmas[lemmatisers[side](word)] for word in usual], "i")
        model[f"{name}_lemmas"] = pack_words(lemmas)

    english, foreign = np.array(links[0], "i"), np.array(links[1], "i")
    between_words = is_word[0][english] & is_word[1][foreign]
    english, foreign = english[between_words], foreign[between_words]
    dice, sound = _association(
        model["english_tokens"][english], model["foreign_lemma_of_form"][model["foreign_tokens"][foreign]]
    )
    model["english_partners"] = _strongest(len(tokens[0]), english[sound], foreign[sound], dice[sound])
    model["foreign_partners"] = _strongest(len(tokens[1]), foreign, english, dice)
    progress(f"Reading the alignments of {corpus.name}", corpus.size, corpus.size)
    return model


def _english_lemma(lexicon: Lexicon, word: str) -> str:
    """The likeliest. A name keeps its capital."""
    entries = [] if word.lower() in STOP_WORDS else possible_entries(word.lower(), lexicon)
    return entries[0].lemma if entries and word.islower() else word


def _usual_spellings(spellings: list[str], counts: Numbers) -> list[str]:
    """The commonest spelling of each form, in the forms' order: German nouns keep their capital."""
    by_form: dict[str, Counter[str]] = {}
    for spelling, count in zip(spellings, counts.tolist(), strict=True):
        by_form.setdefault(as_form(spelling), Counter())[normalise(spelling)] += count
    return [seen.most_common(1)[0][0] for seen in by_form.values()]


def _association(english: Numbers, foreign: Numbers) -> tuple[Numbers, Numbers]:
    """For each link, the Dice coefficient of its two words, and whether it is worth keeping."""
    _, which, counts = np.unique(pair_keys(english, foreign), return_inverse=True, return_counts=True)
    both, left, right = counts[which], np.bincount(english)[english], np.bincount(foreign)[foreign]
    sound = (both >= MIN_SHARE * right) | (both * len(english) >= MIN_LIFT * left * right)
    return 2 * both / (left + right), sound


def _strongest(size: int, places: Numbers, others: Numbers, strength: Numbers) -> Numbers:
    order = np.argsort(-strength, kind="stable")
    linked, first = np.unique(places[order], return_index=True)
    partners = np.full(size, -1, "i")
    partners[linked] = others[order][first]
    return partners

"""The bilingual dictionary that word alignments imply, and which translation a context calls for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexdb.lang.en.words import STOP_WORDS
from lexdb.types import POS_NAMES, Entry, Lexicon, Sense, Target, Text
from lexdb.wsd.bilingual.alignment import AlignedText, Alignment, as_form
from lexdb.wsd.method import Arrays, Resources
from lexdb.wsd.vocabulary import Numbers, Vocabulary, number_words, pack_words, pair_keys, possible_entries

MIN_COUNT = 2  # a pair of words that was aligned once is too often the aligner's mistake
CONTEXT = 3  # tokens on each side that help to guess a translation
SMOOTHING = 10.0

# How much likelier a verb is after these words.
_VERB_ODDS = {
    **dict.fromkeys("a an the this its their our his my your of in on for with by from no any".split(), 0.02),
    **dict.fromkeys("to not we i you they he she can could will would shall should must may".split(), 20.0),
}


class Link(NamedTuple):
    """An English entry and a foreign lemma that it is aligned to."""

    entry: Entry
    senses: tuple[Sense, ...]
    foreign: int
    times: int


class Dictionary:
    """Links are numbered by entry, so that an entry's translations are one range of them."""

    def __init__(self, resources: Resources, corpus: str) -> None:
        self._lexicon = resources.lexicon
        self.alignment = Alignment(resources, resources.parallel_corpus(corpus))
        self.key = self.alignment.key
        self._model = resources.model("dictionary", self.key, lambda: _build(self.alignment, self._lexicon))
        self._entries = number_words(self._model["entries"])
        self.foreign, self.counts = self._model["foreign"], self._model["counts"]

    def links(self) -> Iterator[Link]:
        """Every link, in order."""
        entries = [Entry(name[:-2], name[-1]) for name in self._entries]  # type: ignore[arg-type]
        senses = self._lexicon.senses(entries)
        for entry in entries:
            for link in self.links_of(*entry):
                yield Link(entry, senses[entry], int(self.foreign[link]), int(self.counts[link]))

    def links_of(self, lemma: str, pos: str) -> range:
        entry = self._entries.get(f"{lemma} {pos}")
        return range(0) if entry is None else range(*self._model["starts"][entry : entry + 2])

    def senses_of(self, target: Target) -> tuple[Sense, ...]:
        """All the senses of a linked word, in the tables' order. The target itself may have only some."""
        return self._lexicon.senses([(target.lemma, target.pos)])[target.lemma, target.pos]

    def spelling(self, link: int) -> str:
        return self.alignment.foreign.lemmas[int(self.foreign[link])]

    def aligned_link(self, text: Text, target: Target) -> int | None:
        """The link that the text's own translation makes, if it has one that the dictionary knows."""
        if not isinstance(text, AlignedText) or text.language != self.alignment.language:
            return None
        given = {text.translations.get(index) for index in target.tokens}
        links = self.links_of(target.lemma, target.pos)
        return next((link for link in links if self.spelling(link) in given), None)

    def guess(self, text: Text, target: Target) -> Numbers:
        """P(link | word, context) for each of the target's links, by naive Bayes on the nearby words."""
        links = self.links_of(target.lemma, target.pos)
        prior: Numbers = self.counts[links.start : links.stop] / self.counts[links.start : links.stop].sum()
        first, last = target.tokens[0], target.tokens[-1]
        nearby = (*text.tokens[max(first - CONTEXT, 0) : first], *text.tokens[last + 1 : last + 1 + CONTEXT])
        forms = self.alignment.english.forms
        context = [
            forms[form]
            for token in nearby
            if token.sentence == text.tokens[first].sentence and (form := as_form(token.text)) in forms
        ]
        wanted = pair_keys(np.array(links)[:, None], np.array(context, "q"))
        seen = look_up(self._model["context_keys"], self._model["context_counts"], wanted)
        ratios = (seen + SMOOTHING * prior[:, None]) / (seen.sum(axis=0) + SMOOTHING) / prior[:, None]
        odds: Numbers = prior * ratios.prod(axis=1)
        return odds / float(odds.sum())


def look_up(keys: Numbers, counts: Numbers, wanted: Numbers) -> Numbers:
    """The count of each wanted key among the sorted keys, or 0."""
    if not len(keys):
        return np.zeros(wanted.shape, "q")
    places = keys.searchsorted(wanted) % len(keys)
    return np.where(keys[places] == wanted, counts[places], 0)


def _build(alignment: Alignment, lexicon: Lexicon) -> Arrays:
    english = alignment.english
    names, entries = _likeliest_entries(alignment, lexicon)
    places = np.flatnonzero((entries >= 0) & (english.partners >= 0))
    keys = pair_keys(entries[places], alignment.foreign.lemma_at(english.partners[places]))
    _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
    repeated = counts[which] >= MIN_COUNT
    places = places[repeated]
    keys, links, counts = np.unique(keys[repeated], return_inverse=True, return_counts=True)
    used, starts = np.unique(keys >> 32, return_index=True)

    pairs, contexts = english.pair_of(places), []
    for offset in (*range(-CONTEXT, 0), *range(1, CONTEXT + 1)):
        inside = (english.starts[pairs] <= places + offset) & (places + offset < english.starts[pairs + 1])
        contexts.append(pair_keys(links[inside], english.tokens[places[inside] + offset]))
    context_keys, context_counts = np.unique(np.concatenate(contexts), return_counts=True)
    return {
        "entries": pack_words(names[entry] for entry in used),
        "starts": np.append(starts, len(keys)),
        "foreign": keys & 0xFFFFFFFF,
        "counts": counts,
        "context_keys": context_keys,
        "context_counts": context_counts.astype("i"),
    }


def _likeliest_entries(alignment: Alignment, lexicon: Lexicon) -> tuple[list[str], Numbers]:
    """Each English token's entry or -1, by the wordnet's counts and the word before."""
    forms, tokens = alignment.english.forms, alignment.english.tokens
    names, classes = Vocabulary(), list(POS_NAMES)
    entries, weights = np.full((len(forms), len(classes)), -1, "i"), np.zeros((len(forms), len(classes)), "f")
    for form, number in forms.items():
        if form not in STOP_WORDS and len(form) > 1:
            for entry in reversed(possible_entries(form, lexicon)):  # the commonest of a class stays
                entries[number, classes.index(entry.pos)] = names[f"{entry.lemma} {entry.pos}"]
                weights[number, classes.index(entry.pos)] = lexicon.entries()[entry] + 1
    odds = weights[tokens]
    odds[1:, classes.index("v")] *= np.array([_VERB_ODDS.get(form, 1) for form in forms])[tokens[:-1]]
    return list(names), entries[tokens, odds.argmax(axis=1)]

"""Senses that a linked wordnet does not list for a word, but that the word's English translations suggest.

Small wordnets give a word one of several close concepts: Jahr is a planet's year, and not one of 365 days.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from lexdb.types import Lexicon, Pos, Sense
from lexdb.types.senses import UNLISTED_RANK

_LEAST_CHANCE = 0.02
_MOST = 8

_Entry = tuple[str, Pos]


class Implied(NamedTuple):
    sense: Sense
    chance: float  # that an English translation of the word has this sense, by WordNet's counts


class ImpliedSenses:
    """Keeps what it has worked out, which cannot outgrow the wordnet. Safe to share between threads."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._found: dict[_Entry, tuple[Implied, ...]] = {}

    def of(self, entries: Collection[_Entry]) -> Mapping[_Entry, tuple[Implied, ...]]:
        """For each entry, the likeliest first. None, where the wordnet has concepts of its own."""
        missing = [entry for entry in entries if entry not in self._found]
        if missing and (english := self._lexicon.concepts).inventory != self._lexicon.inventory:
            listed = self._lexicon.senses(missing)
            synsets = english.synsets({sense.synset for senses in listed.values() for sense in senses})
            members = {
                id_: dict.fromkeys((word.lower(), synset.pos) for word in synset.words)
                for id_, synset in synsets.items()
            }
            in_english = english.senses({entry for each in members.values() for entry in each})
            translations = {id_: [in_english[entry] for entry in each] for id_, each in members.items()}
            self._found.update({entry: _implied(senses, translations) for entry, senses in listed.items()})
        return {entry: self._found.get(entry, ()) for entry in entries}


def _implied(
    listed: Sequence[Sense], translations: Mapping[str, Sequence[Sequence[Sense]]]
) -> tuple[Implied, ...]:
    """`translations` has, for each synset, all the senses of each of its English words."""
    chances: dict[str, float] = defaultdict(float)
    sources: dict[str, tuple[Sense, Sense]] = {}
    known = {sense.synset for sense in listed}
    for own in listed:
        words = [
            (same, senses)
            for senses in translations.get(own.synset, ())
            for same in senses
            if same.synset == own.synset
        ]
        total = sum(_weight(same) for same, _ in words) * len(listed)
        for same, senses in words:
            share = _weight(same) / total / sum(map(_weight, senses))
            for other in senses:
                # A capital parts bush from Bush, which no translation of the one suggests.
                if other.count and other.synset not in known and other.form.islower() == same.form.islower():
                    chances[other.synset] += share * _weight(other)
                    sources.setdefault(other.synset, (own, other))
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST]
    return tuple(
        Implied(borrowed(*sources[synset]), chances[synset])
        for synset in likeliest
        if chances[synset] >= _LEAST_CHANCE
    )


def _weight(sense: Sense) -> float:
    return sense.count + 1 / sense.rank


def borrowed(own: Sense, english: Sense) -> Sense:
    return replace(
        english,
        inventory=own.inventory,
        version=own.version,
        id=f"{own.lemma}@{english.synset}",
        key=None,
        lemma=own.lemma,
        form=own.form,
        rank=UNLISTED_RANK,
        count=0,
    )

"""Completing a word or identifier, and suggesting words for a misspelling."""

import heapq
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass

from lexdb.services.lexicon.queries import find_entries, find_identifier, tidy
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import fold, normalise
from lexdb.types import ENGLISH, POS_NAMES, Pos

COMPLETIONS = 10
SUGGESTIONS = 5

_BEGUN_IDENTIFIER = re.compile(r"(.+?)(?:%.*|\.(?:[nvasr](?:\.[0-9]*)?)?)")


@dataclass(frozen=True, slots=True)
class Completion:
    text: str  # what to look up
    note: str  # a word's parts of speech, or an identifier's gloss


class _Headwords:
    """The lemmas, by a key that ignores accents and the difference between a hyphen and a space."""

    def __init__(self, lexicon: StoredLexicon) -> None:
        self._counts: Counter[str] = Counter()
        for (lemma, _), count in lexicon.entries().items():
            self._counts[lemma] += count
        self._lemmas = sorted(self._counts, key=_key)
        self._keys = [_key(lemma) for lemma in self._lemmas]
        self._initials = {key[:1] for key in self._keys}

    def beginning(self, text: str) -> list[str]:
        """The commonest first, and then the shortest."""
        found = self._lemmas[self._beginning_with(_key(text))]
        return heapq.nsmallest(COMPLETIONS, found, key=lambda lemma: (-self._counts[lemma], len(lemma)))

    def resembling(self, text: str) -> list[str]:
        """Within a slip or two of the text. Of equally near ones, the commonest first."""
        from rapidfuzz import distance, process

        key = _key(text)
        slips = 1 if len(key) < 5 else 2
        # Misspellings seldom begin with the wrong letter, so that counts only as a word's single slip.
        candidates = [
            *self._keys[self._beginning_with(key[:1])],
            key[1:],
            key[1:2] + key[:1] + key[2:],
            *(initial + rest for initial in self._initials for rest in (key, key[1:])),
        ]
        near = process.extract(key, candidates, scorer=distance.OSA.distance, score_cutoff=slips, limit=None)
        ranked = sorted(
            (edits, found[:1] != key[:1], -self._counts[lemma], lemma)
            for found, edits in {each[:2] for each in near}
            for lemma in self._lemmas[bisect_left(self._keys, found) : bisect_right(self._keys, found)]
        )
        return [lemma for *_, lemma in ranked[:SUGGESTIONS]]

    def _beginning_with(self, key: str) -> slice:
        return slice(bisect_left(self._keys, key), bisect_left(self._keys, key + "\U0010ffff"))


def complete(workspace: Workspace, text: str, lang: str = ENGLISH) -> list[Completion]:
    """What the text is a form of, then what it begins, or else what it may be a misspelling of."""
    lexicon, typed = get_lexicon(workspace, lang), tidy(text)
    if not typed:
        return []
    headwords = _headwords(workspace, lexicon)
    begun = typed + "_" if text[-1].isspace() else typed
    lemmas = [lemma for lemma, _ in find_entries(workspace, lexicon, text)] + headwords.beginning(begun)
    words = [_word(lexicon, lemma) for lemma in dict.fromkeys(lemmas)]
    return (
        words[:COMPLETIONS]
        or _identifiers(lexicon, text)[:COMPLETIONS]
        or [_word(lexicon, lemma) for lemma in headwords.resembling(typed)]
    )


def suggestions(workspace: Workspace, lexicon: StoredLexicon, text: str) -> list[str]:
    typed = tidy(text)
    lemmas = _headwords(workspace, lexicon).resembling(typed) if typed else []
    return [lemma.replace("_", " ") for lemma in lemmas]


def _identifiers(lexicon: StoredLexicon, text: str) -> list[Completion]:
    typed = tidy(text)
    if match := _BEGUN_IDENTIFIER.fullmatch(typed):
        entries: list[tuple[str, Pos]] = [(match[1], pos) for pos in POS_NAMES]
        found = [
            Completion(name, sense.gloss)
            for senses in lexicon.senses(entries).values()
            for sense in senses
            for name in (sense.id, f"{sense.lemma}.{sense.pos}.{sense.rank:02}")
            if name.startswith(typed)
        ]
        if found:
            return found
    if named := find_identifier(lexicon, text):
        return [Completion(text.strip(), lexicon.synsets([named[0]])[named[0]].gloss)]
    return []


def _word(lexicon: StoredLexicon, lemma: str) -> Completion:
    classes = (name for pos, name in POS_NAMES.items() if (lemma, pos) in lexicon.entries())
    return Completion(lemma.replace("_", " "), ", ".join(classes))


def _headwords(workspace: Workspace, lexicon: StoredLexicon) -> _Headwords:
    return workspace.keep(("headwords", lexicon.selector), lexicon, lambda: _Headwords(lexicon))


def _key(text: str) -> str:
    return (text if text.isascii() else fold(normalise(text))).replace("-", "_")

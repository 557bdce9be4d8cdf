"""Concepts that the model itself proposes for a word, as most wordnets lack many everyday words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lexdb.lang.generic.forms import WordForms
from lexdb.lang.generic.matching import FUNCTION_WORD, Matcher
from lexdb.text.document import Document
from lexdb.types import Entry, Lexicon, Sense
from lexdb.wsd.multilingual.features import CLASSES, NAME, OTHER
from lexdb.wsd.multilingual.head import Head, Reading

_LEAST_ENTRIES = 1000  # a smaller wordnet is a glossary, whose maker wants just its words
_MOST_PARTS = 3  # of a multiword, besides its grammatical words
_MOST_KEPT = 50_000


class Word(NamedTuple):
    """A run of tokens that may be one word."""

    tokens: tuple[int, ...]
    entries: tuple[Entry, ...]  # that it spells
    proposed: tuple[Sense, ...] = ()


class Proposer:
    def __init__(self, lexicon: Lexicon, forms: WordForms, matcher: Matcher, head: Head) -> None:
        self._lexicon = lexicon
        self._forms = forms
        self._matcher = matcher
        self._head = head
        self._senses: dict[str, Sense] = {}

    def words(self, document: Document, reading: Reading) -> list[Word]:
        """All that the wordnet lists or the model knows. They overlap."""
        listed = dict(self._matcher.matches(document))
        if len(self._lexicon.entries()) < _LEAST_ENTRIES:
            return [Word(*match) for match in listed.items()]
        reasons = list(map(self._matcher.reason_to_skip, document.texts))
        classes = reading.classes.argmax(axis=1).tolist()
        content = [index for index, reason in enumerate(reasons) if not reason and classes[index] != OTHER]
        compounds = self._head.nearest(reading.meanings[content], only_compounds=True)
        wanted = dict(_multiwords(document, reasons, dict(zip(content, compounds, strict=True))))
        # For a listed word, the wordnet's senses and those that they imply do better alone.
        others = [
            at for at in content if (at,) not in listed or self._forms.compound_parts(document.texts[at])
        ]
        nearest = self._head.nearest(reading.meanings[others], only_compounds=False)
        for index, synsets in zip(others, nearest, strict=True):
            pos = "n" if classes[index] == NAME else CLASSES[classes[index]]
            lemma = self._forms.lemma(document.texts[index])
            wanted[index,] = [f"{lemma}@{synset}" for synset in synsets if synset[-1] == pos]
        proposed = self._resolved(wanted)
        return [
            Word(tokens, listed.get(tokens, ()), proposed.get(tokens, ())) for tokens in listed | proposed
        ]

    def _resolved(
        self, ids: Mapping[tuple[int, ...], Sequence[str]]
    ) -> dict[tuple[int, ...], tuple[Sense, ...]]:
        known = self._senses = self._senses if len(self._senses) < _MOST_KEPT else {}
        if missing := {id_ for each in ids.values() for id_ in each}.difference(known):
            known.update(self._lexicon.senses_by_id(missing))
        found = {tokens: tuple(known[id_] for id_ in each if id_ in known) for tokens, each in ids.items()}
        return {tokens: senses for tokens, senses in found.items() if senses}


def _multiwords(
    document: Document, reasons: Sequence[str | None], compounds: Mapping[int, Sequence[str]]
) -> Iterator[tuple[tuple[int, ...], list[str]]]:
    """The short phrases around a word that reads like a compound noun of English."""
    content = list(compounds)
    for at, first in enumerate(content):
        for size, last in enumerate(content[at + 1 : at + _MOST_PARTS], 2):
            between = range(content[at + size - 2] + 1, last)
            is_joined = all(reasons[each] == FUNCTION_WORD or document.texts[each] == "-" for each in between)
            if len(between) > 2 or not is_joined or document.sentences[first] != document.sentences[last]:
                break
            parts = content[at : at + size]
            if synsets := [synset for index in parts for synset in compounds[index]]:
                lemma = (
                    "_".join(document.texts[first : last + 1]).lower().replace("_-_", "-").replace("'_", "'")
                )
                yield (
                    tuple(range(first, last + 1)),
                    [f"{lemma}@{synset}" for synset in dict.fromkeys(synsets)],
                )

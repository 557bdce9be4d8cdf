"""The features of Lee and Ng (2002), for many uses of words at once.

Each use gets a row of slots: the word's form, seven parts of speech, eleven collocations, five syntactic
relations and the surrounding words. A feature is a number that joins a slot and a hash of what fills it.
"""

import numpy as np
from numpy.typing import NDArray

from lexdb.wsd.supervised.words import Tag, Words, hashed

Places = NDArray[np.int64]  # indexes of tokens; -1 where there is none

OFFSETS = range(-3, 4)
COLLOCATIONS = (
    *((-2, -2), (-1, -1), (1, 1), (2, 2), (-2, -1), (-1, 1)),
    *((1, 2), (-3, -1), (-2, 1), (-1, 2), (1, 3)),
)
RELATIONS = ("head word", "head's class", "voice", "noun before", "noun after")
LOCAL_SLOTS = 1 + len(OFFSETS) + len(COLLOCATIONS) + len(RELATIONS)
REACH = 6  # how many tokens away a relation is looked for

_SLOT_BITS = 5
# A collocation's hash is the sum of its words' hashes, each times a large odd number for its offset.
_MIXERS = np.array(
    [
        [
            pow(0x9E3779B97F4A7C15, offset + 4, 2**64) * (a <= offset <= b and offset != 0)
            for a, b in COLLOCATIONS
        ]
        for offset in OFFSETS
    ],
    np.uint64,
)
_BE = np.array([hashed(form) for form in "be am is are was were been being get gets got".split()])


class Features:
    """`numbers` has a row for each use, which runs from token `first` to token `last`. 0 is no feature."""

    def __init__(self, words: Words, first: Places, last: Places, window: int) -> None:
        self._words, self._first, self._last = words, first, last
        before, after = self._around(REACH, words.sentence)
        self._near = np.hstack([before[:, 2::-1], first[:, None], after[:, :3]])
        self._surrounding = np.hstack(self._around(window, words.document))

        # There is no parser, so patterns of parts of speech stand in for one.
        tag = words.tag[first]
        noun_before = self._nearest(before, Tag.NOUN, Tag.PRONOUN)
        noun_after = self._nearest(after, Tag.NOUN, Tag.PRONOUN)
        verb_before = self._nearest(before, Tag.VERB)
        head = np.where(tag == Tag.ADJECTIVE, noun_after, self._nearest(before, Tag.VERB, Tag.PREPOSITION))
        self._passive = self._is_passive(np.where(tag == Tag.VERB, first, verb_before))
        self._related = np.column_stack([head, head, verb_before, noun_before, noun_after])

        forms = _at(words.form, self._near)
        related = _at(words.stem, self._related)
        related = np.where(related == 0, _at(words.form, self._related), related)
        related[:, 1], related[:, 2] = _at(words.tag, head), self._passive
        local = np.hstack([forms[:, 3:4], _at(words.tag, self._near), forms @ _MIXERS, related])
        stems = _at(words.stem, self._surrounding)
        self.numbers = np.hstack(
            [
                local << _SLOT_BITS | np.arange(1, LOCAL_SLOTS + 1, dtype=np.uint64),
                stems << _SLOT_BITS,  # all in one slot, since a surrounding word counts wherever it stands
            ]
        )

    def describe(self, row: int, column: int) -> str:
        """One feature of one use, as a reader would name it; empty if it only says that a word is absent."""
        near = [self._spelling(place) for place in self._near[row]]
        word = near[3] = self._words.text(self._first[row], self._last[row] + 1)
        if column == 0:
            return f"the form “{word}”"
        if (column := column - 1) < len(OFFSETS):
            place = self._near[row, column]
            return f"{_position(OFFSETS[column])}: {self._class(place)}" if place >= 0 else ""
        if (column := column - len(OFFSETS)) < len(COLLOCATIONS):
            a, b = COLLOCATIONS[column]
            shown = (near[k + 3] if a <= k <= b or k == 0 else "_" for k in range(min(a, 0), max(b, 0) + 1))
            return f"“{' '.join(shown)}”" if self._near[row, a + 3 : b + 4].min() >= 0 else ""
        if (column := column - len(COLLOCATIONS)) < len(RELATIONS):
            return self._relation(row, column)
        return f"near “{self._spelling(self._surrounding[row, column - len(RELATIONS)])}”"

    def _relation(self, row: int, column: int) -> str:
        name, place = RELATIONS[column], self._related[row, column]
        if name == "voice":
            return "passive voice" if self._passive[row] else "active voice"
        if self._words.tag[self._first[row]] == Tag.VERB:
            name = {"noun before": "subject", "noun after": "object"}.get(name, name)
        if place < 0:
            return ""
        return f"{name}: {self._class(place) if column == 1 else self._spelling(place)}"

    def _around(self, reach: int, unit: NDArray[np.int32]) -> tuple[Places, Places]:
        """The tokens before and after each use, nearest first, as far as its sentence or document goes."""
        steps = np.arange(1, reach + 1)
        places = np.hstack([self._first[:, None] - steps, self._last[:, None] + steps])
        inside = (places >= 0) & (places < len(unit))
        places = np.where(inside & (unit.take(places, mode="clip") == unit[self._first, None]), places, -1)
        return places[:, :reach], places[:, reach:]

    def _nearest(self, places: Places, *tags: Tag) -> Places:
        fits = (_at(self._words.tag, places)[..., None] == tags).any(axis=2)
        return np.where(fits.any(axis=1), places[np.arange(len(places)), fits.argmax(axis=1)], -1)

    def _is_passive(self, verb: Places) -> NDArray[np.bool_]:
        words = self._words
        helper = verb - 1 - (_at(words.tag, verb - 1) == Tag.ADVERB)
        helper[words.sentence.take(helper, mode="clip") != words.sentence[verb]] = -1
        follows_be = (_at(words.form, helper)[:, None] == _BE).any(axis=1)
        passive: NDArray[np.bool_] = follows_be & ~np.char.endswith(
            words.spellings[words.spelling[verb]], "ing"
        )
        return passive

    def _spelling(self, place: int) -> str:
        return self._words.text(place, place + 1)

    def _class(self, place: int) -> str:
        return Tag(self._words.tag[place]).name.lower()


def _position(offset: int) -> str:
    if abs(offset) > 1:
        return f"{abs(offset)} words {'before' if offset < 0 else 'after'}"
    return ("the word before", "the word itself", "the word after")[offset + 1]


def is_local(numbers: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Which features are not surrounding words."""
    local: NDArray[np.bool_] = (numbers % 2**_SLOT_BITS).astype(np.bool_)
    return local


def _at(column: NDArray[np.unsignedinteger], places: Places) -> NDArray[np.uint64]:
    return np.where(places >= 0, column.take(places, mode="clip"), 0).astype(np.uint64)

"""Matching a pattern at every token of a block at once, in a time that only the pattern's length decides."""

import re
import time
from collections.abc import Sequence
from functools import reduce
from typing import Protocol

import numpy as np

from lexdb.db.packed_blocks import LEADS
from lexdb.db.packed_words import JOINED, Array
from lexdb.errors import InputError, LimitError
from lexdb.services.search.blocks import Block
from lexdb.services.search.cql import Choice, Logic, Node, Pattern, Repeat, Series, Test, Token, tests_in
from lexdb.services.search.groupings import Labels
from lexdb.services.search.query import Query
from lexdb.services.search.vocabulary import Names, Vocabulary
from lexdb.types import POS_NAMES

_SECONDS_FOR_EXPRESSIONS = 1.0
_SECONDS_FOR_A_NAME = 2e-6
_OF_FORMS = {"word", "lower"}


class Searched(Protocol):
    """What a pattern may need to know of the text. Each costs time, so it asks for no more than it needs."""

    @property
    def labels(self) -> Labels: ...

    def vocabulary(self) -> Vocabulary: ...

    def lemmas(self) -> Names: ...

    def having(self, query: Query) -> Array: ...


class Matcher:
    def __init__(self, pattern: Pattern, searched: Searched) -> None:
        self.pattern, self._searched = pattern, searched
        self._seconds = _SECONDS_FOR_EXPRESSIONS
        tests = dict.fromkeys(tests_in(pattern.root))
        # For each test, whether each label, lemma or form passes it. A block finds plain words by itself.
        self.labels = {test: self._of_labels(test) for test in tests if test.attribute not in _OF_FORMS}
        self.lemmas = {
            test: self._passing(test, searched.lemmas()) for test in tests if test.attribute == "lemma"
        }
        self.forms = {
            test: self._of_forms(test) for test in tests if test.attribute in _OF_FORMS and not test.stems
        }

    def find(self, block: Block) -> tuple[Array, Array]:
        """The starts and ends of the matches, but for any that lies within an earlier one."""
        reach = _Scan(self, block).before(self.pattern.root, np.ones(len(block.tokens), np.uint16))
        starts = np.flatnonzero(reach)
        ends = starts + reach[starts] - 1
        is_new = np.diff(np.maximum.accumulate(ends), prepend=0) > 0
        return starts[is_new], ends[is_new]

    def _of_forms(self, test: Test) -> Array:
        vocabulary = self._searched.vocabulary()
        if test.attribute == "word":
            return self._passing(test, vocabulary.forms)
        numbers = vocabulary.lower.of_forms()
        return np.asarray(self._passing(test, vocabulary.lower.names)[numbers])

    def _of_labels(self, test: Test) -> Array:
        if test.attribute == "pos":
            chosen = [pos for pos, name in POS_NAMES.items() if self._fits(test, [pos, name]).any()]
            if not chosen:
                raise InputError(f"No part of speech is {test.value[:60]!r}. Choose from n, v, a and r.", "q")
            column = self._searched.labels.columns["pos"]
            return np.isin(column.names.all(), chosen)[column.of_labels]
        is_name = test.attribute != "lemma" and re.fullmatch(r"[\w%:@.'\- ]+", test.value.replace("\\", ""))
        if test.attribute in ("lemma", "sense_key", "supersense") and not is_name:
            column = self._searched.labels.columns[test.attribute]
            spaced = Test(test.attribute, test.value.replace(" ", "_"), test.ignore_case)
            return self._passing(spaced, column.names)[column.of_labels]
        found = []
        for name in re.sub(r"\\(.)", r"\1", test.value).split("|"):
            if not name.strip():
                raise InputError(f"The value of {test.attribute} is empty. Name one.", "q")
            is_kind = test.attribute == "hypernym"
            query = Query(synset=name, hyponyms=True) if is_kind else Query().narrowed(test.attribute, name)
            found.append(self._searched.having(query))
        return reduce(np.logical_or, found)

    def _passing(self, test: Test, names: Names) -> Array:
        if test.is_literal and not test.ignore_case:
            passing = np.arange(len(names)) == names.find(test.value)
        else:
            passing = self._fits(test, names.all())
        passing[0] = False
        return np.asarray(passing)

    def _fits(self, test: Test, names: Sequence[str]) -> Array:
        fits, found = test.compiled().fullmatch, []
        allowed = self._seconds + _SECONDS_FOR_A_NAME * len(names)
        due, deadline = time.monotonic() + allowed, time.thread_time() + allowed
        try:
            for name in names:
                found.append(fits(name, concurrent=False, timeout=0.25) is not None)
                if time.monotonic() > due and time.thread_time() > deadline:  # the first clock is cheaper
                    raise TimeoutError
        except (TimeoutError, MemoryError):
            raise LimitError(
                f"The expression {test.value[:60]!r} takes too long. Simplify it.", "q"
            ) from None
        self._seconds = min(self._seconds, deadline - time.thread_time())
        return np.array(found)


class _Scan:
    """Works from the pattern's end to its start, with an array that says what matches from each token.

    There, 0 means that the rest of the pattern does not match, and otherwise it is 1 more than the length.
    """

    def __init__(self, matcher: Matcher, block: Block) -> None:
        self._matcher, self._block = matcher, block
        self._passed: dict[Token, tuple[Array, Array, Array]] = {}

    def before(self, node: Node, rest: Array) -> Array:
        match node:
            case Token():
                return self._step(node, rest)
            case Series(parts):
                return reduce(lambda later, part: self.before(part, later), reversed(parts), rest)
            case Choice(parts):
                return reduce(np.maximum, (self.before(part, rest) for part in parts))
            case Repeat(part, least, most):
                # A gap is as short as it can be, and any other repeat as long.
                is_gap, reach = part == Token(None) and not rest[-1], rest
                for _ in range(most - least):
                    longer = self.before(part, reach)
                    first, second = (rest, longer) if is_gap else (longer, rest)
                    reach = first + second * (first == 0)
                return self.before(Series((part,) * least), reach)

    def _step(self, token: Token, rest: Array) -> Array:
        if token not in self._passed:
            self._passed[token] = self._pass(token)
        single, starts, ends = self._passed[token]
        if self._matcher.pattern.in_sentence:
            rest = rest.copy()
            rest[self._block.sentences] = rest[-1]  # which is 1 if the rest may be empty
        reach = np.zeros_like(rest)
        np.multiply(rest[1:] + 1, single[:-1] & (rest[1:] > 0), out=reach[:-1])
        reach[starts] = np.maximum(reach[starts], (rest[ends] + ends - starts) * (rest[ends] > 0))
        return reach

    def _pass(self, token: Token) -> tuple[Array, Array, Array]:
        """The tokens that pass by themselves, and the starts and ends of the multiwords that pass whole."""
        block, nowhere = self._block, np.zeros(0, int)
        is_token = np.arange(len(block.labels)) > 0
        if token.test is None:
            return block.of_tokens(is_token), nowhere, nowhere
        attributes = {test.attribute for test in tests_in(token)}
        if attributes <= _OF_FORMS:
            return block.of_tokens(self._truth(token.test, block.labels) & is_token), nowhere, nowhere
        is_long = block.marks & LEADS > 0
        single = self._truth(token.test, block.labels * ~is_long) & is_token
        if attributes - {"lemma", *_OF_FORMS}:  # the words of a multiword have no sense of their own
            single &= block.marks & (JOINED | LEADS) == 0
        starts = np.flatnonzero(block.of_tokens(self._truth(token.test, block.labels) & is_long))
        return block.of_tokens(single), starts, block.tag_ends(starts)

    def _truth(self, test: Test | Logic, labels: Array) -> Array:
        """For each type, if it had these labels."""
        if isinstance(test, Logic):
            operands = (self._truth(each, labels) for each in test.operands)
            if test.operator == "!":
                return ~next(operands)
            return reduce(np.logical_and if test.operator == "&" else np.logical_or, operands)
        if test.attribute in _OF_FORMS:
            if not test.stems:
                return self._matcher.forms[test].take(self._block.forms)
            return self._block.spelt(test.stems, test.ignore_case or test.attribute == "lower")
        found = self._matcher.labels[test].take(labels)
        if test.attribute == "lemma":
            found |= self._matcher.lemmas[test].take(self._block.lemmas) & (labels == 0)
        return found

"""Case and accents outside English: a choice among each word's spellings, by the words around it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import NamedTuple

import regex

from lexdb.wsd.method import Arrays
from lexdb.wsd.repair.letters import MIXED, bare, case_of
from lexdb.wsd.repair.ranker import Option, Question, learn, numbered
from lexdb.wsd.repair.spellings import Spellings, WordType

REACH = 3

# Without apostrophes, which corpora space in several ways. A blank line counts as a full stop.
_TOKEN = regex.compile(r"\p{L}[\p{L}\p{M}]{0,99}|\d+|\n[^\S\n]*\n|[^\s'’\p{Cs}]")
_MARKS = dict.fromkeys("«»“”„", '"') | dict.fromkeys("!?…", ".") | dict.fromkeys("–—", "-")
# Of one word. The first keeps the common words from taking all the time, the second from crowding out names.
_MOST_ACCENT_USES, _MOST_CASE_USES = 16_000, 12
_TOPICAL_LETTERS = 4  # shorter words are grammatical, and as common on any topic
_PRIOR_USES = 10


class Line(NamedTuple):
    """A text's tokens, with `REACH` full stops on each side."""

    starts: list[int]
    written: list[str]
    keys: list[str]
    types: list[WordType]

    @classmethod
    def of(cls, text: str, spellings: Spellings) -> "Line":
        matches = list(_TOKEN.finditer(text))
        written = [*"." * REACH, *(match[0] for match in matches), *"." * REACH]
        keys = [
            "0" if word.isdigit() else "." if word[0] == "\n" else _MARKS.get(word) or bare(word)
            for word in written
        ]
        starts = [*[-1] * REACH, *(match.start() for match in matches), *[len(text)] * REACH]
        return cls(starts, written, keys, list(map(spellings.of, keys)))

    def case_question(self, at: int) -> Question:
        *_, far, before, _, after, _, _ = self.keys[at - REACH : at + REACH + 1]
        left, own, right = self.types[at - 1 : at + 2]
        listing = own.case_clues[-1]
        clues = numbered(
            *own.case_clues,
            before,
            after,
            (far, before),
            (listing, before),
            (listing, after),
            (listing, left.kind),
            (listing, right.kind),
            (own.kind, before),
            (own.look, left.look, before.isalpha()),
            (own.look, right.look, after.isalpha()),
            (own.look, left.look, right.look),
        )
        return Question(clues, own.cases)

    def accent_question(self, at: int) -> Question:
        farthest, far, before, _, after, later, last = self.keys[at - REACH : at + REACH + 1]
        far_left, left, own, right, far_right = self.types[at - 2 : at + 3]
        is_capital = [word[0].isupper() for word in self.written[at - 1 : at + 2]]
        clues = numbered(
            None,
            before,
            after,
            far,
            later,
            farthest,
            last,
            (far, before),
            (after, later),
            (before, after),
            left.kind,
            right.kind,
            far_right.kind,
            (far_left.kind, before),
            (after, far_right.kind),
            (left.kind, right.kind),
            left.form,
            right.form,
            (right.form, ":" in far_right.form),
            ":" in right.form,
            before[-3:],
            after[-3:],
            (is_capital[1], before == "."),
            (is_capital[0], is_capital[2]),
        )
        return Question(clues, own.accents)


def learn_from(texts: Iterable[str], spellings: Spellings) -> Arrays:
    """The weights for case and for accents, from text that has both."""
    lines = [Line.of(text, spellings) for text in texts]
    return {"cases": learn(_cases_in(lines)), "accents": learn(_accents_in(lines))}


def _cases_in(lines: Sequence[Line]) -> Iterator[tuple[Question, int]]:
    for line, at in _sample(lines, _MOST_CASE_USES):
        if "." not in line.keys[at - 2 : at] and (case := case_of(line.written[at])) != MIXED:
            yield line.case_question(at), case


def _accents_in(lines: Sequence[Line]) -> Iterator[tuple[Question, int]]:
    counts = Counter(word.lower() for line in lines for word in line.written)
    for line, at in _sample(lines, _MOST_ACCENT_USES):
        word, spellings = line.written[at].lower(), line.types[at].spellings
        texts = [each.text for each in spellings]
        if len(texts) < 2 or word not in texts:
            continue
        question = line.accent_question(at)
        if len(word) >= _TOPICAL_LETTERS:
            # A parliament has many a tâche and no tache. Its own counts as the prior keep that unlearnt.
            uses = [counts[each.text] - (each.text == word) + _PRIOR_USES * each.share for each in spellings]
            options = [Option(log(n), each.traits) for n, each in zip(uses, question.options, strict=True)]
            question = question._replace(options=options)
        yield question, texts.index(word)


def _sample(lines: Sequence[Line], most: int) -> Iterator[tuple[Line, int]]:
    """About that many uses of each word at most, evenly spread."""
    totals, seen = Counter(key for line in lines for key in line.keys), Counter[str]()
    for line in lines:
        for at, key in enumerate(line.keys):
            seen[key] += 1
            if seen[key] % (totals[key] // most + 1) == 0 and key.isalpha():
                yield line, at

"""One passage outside English, restored: first its case, and then its accents, which case is a clue to."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Sequence

import numpy as np

from lexdb.types import Passage, Vectors
from lexdb.wsd.method import Arrays
from lexdb.wsd.repair.damage import Word
from lexdb.wsd.repair.letters import CAPITAL, LOWER, has_accent, with_accents
from lexdb.wsd.repair.others import Line
from lexdb.wsd.repair.ranker import scores
from lexdb.wsd.repair.spellings import Spellings

# Given a line, a token and its spellings' scores so far: those scores, with what the senses say.
BySense = Callable[[Line, int, Vectors], Vectors]


def restored(
    text: str,
    capitals: Passage,
    words: Sequence[Word],
    caseless: Collection[int],
    spellings: Spellings,
    weights: Arrays,
    by_sense: BySense,
) -> list[str]:
    """How to write each word. `capitals` is the same passage in capitals, and gives the sentences."""
    line = Line.of(text, spellings)
    place = {start: at for at, start in enumerate(line.starts)}
    own = [place[word.start] for word in words if word.start in place]
    sentence_starts = [start - capitals.start for start, _ in capitals.sentences]
    sentence = {at: bisect_right(sentence_starts, line.starts[at]) for at in own}
    unsure = [at for at in own if line.starts[at] in caseless]
    firsts = _first_words(line, sentence_starts)
    for at, row in zip(unsure, scores(list(map(line.case_question, unsure)), weights["cases"]), strict=True):
        if at in firsts:
            row[LOWER], row[CAPITAL] = -np.inf, np.logaddexp(row[LOWER], row[CAPITAL])
        line.written[at] = spellings.in_case(line.written[at], int(row.argmax()))

    names = {at for at in own if line.types[at].is_foreign_name and line.written[at].istitle()} - firsts
    unaccented = [at for at in _unaccented(line, sentence) if at not in names]
    asked = [at for at in unaccented if len(line.types[at].spellings) > 1]
    rows = dict(zip(asked, scores(list(map(line.accent_question, asked)), weights["accents"]), strict=True))
    plain = list(line.written)

    def write(at: int, spelling: int) -> None:
        line.written[at] = with_accents(plain[at], line.types[at].spellings[spelling].text)

    for at in unaccented:
        write(at, int(rows[at].argmax()) if at in rows else 0)
    for at, row in rows.items():  # the encoder reads a sentence better once it has its accents
        write(at, int(by_sense(line, at, row).argmax()))

    for at in unsure:
        start = line.starts[at]
        if "ss" in line.written[at] and text[start].isupper():
            line.written[at] = spellings.with_sharp_s(line.written[at])
    return [line.written[place[word.start]] if word.start in place else word.text for word in words]


def _first_words(line: Line, sentence_starts: Sequence[int]) -> set[int]:
    """The first word or number of each sentence."""
    firsts = (bisect_left(line.starts, start) for start in sentence_starts)
    return {
        next((at for at in range(first, len(line.keys)) if line.keys[at].isalnum()), 0) for first in firsts
    }


def _unaccented(line: Line, sentence: dict[int, int]) -> list[int]:
    """The words that surely lack an accent, and every bare word where those outnumber the accents."""
    bare = [at for at in sentence if not has_accent(line.written[at])]
    sure = {at for at in bare if line.types[at].needs_accent and line.written[at].islower()}
    present = Counter(sentence.values()) - Counter(sentence[at] for at in bare)
    missing = Counter(sentence[at] for at in sure)
    is_bare = missing.total() >= present.total()
    return [
        at
        for at in bare
        if at in sure
        or missing[sentence[at]] > present[sentence[at]]
        or (is_bare and not present[sentence[at]])
    ]

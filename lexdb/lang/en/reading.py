"""English as people type it, read as standard words. Offsets still index the untouched text."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import regex

from lexdb.lang.en.multiwords import Multiwords, is_bound
from lexdb.lang.en.word_types import HESITATION, WordType, WordTypes, listed_classes
from lexdb.lang.en.words import PREFIXES, SUBJECTS, WITH_THOU
from lexdb.text.document import Document
from lexdb.text.sentences import SPEAKER
from lexdb.types import Lexicon, Passage, Sense

_CLOCK = frozenset(("am", "pm", "AM", "PM", "Am", "Pm"))
_HOUR = regex.compile(r"(?:[01]?\d|2[0-4])(?:[:.]\d\d){0,2}")
_NEEDS_CONTEXT = frozenset(("-", "'d", "'", "mm", "Mm", *_CLOCK, *WITH_THOU, *map(str.capitalize, WITH_THOU)))


class Reading(NamedTuple):
    document: Document
    types: list[WordType]
    barred: dict[int, str]  # by token: why its place in the text rules out a tag
    repeated: set[int]  # the verbs whose "re-" says that they mean doing something again


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.types = WordTypes(lexicon)
        self.multiwords = Multiwords(lexicon.entries())

    def read(self, passage: Passage) -> Reading:
        document = Document.of(passage)
        texts = document.texts
        barred = dict.fromkeys(_speakers(passage, document), "It names the speaker.")
        repeated = set()
        for index in [index for index, text in enumerate(texts) if text in _NEEDS_CONTEXT]:
            word = texts[index].lower()
            before = texts[index - 1] if index else ""
            after = texts[index + 1] if index + 1 < len(texts) else ""
            if word in WITH_THOU:
                texts[index] = WITH_THOU[word] if "thou" in (before.lower(), after.lower()) else texts[index]
            elif texts[index] in _CLOCK:
                barred |= {index: "It is part of a time of day."} if _HOUR.fullmatch(before) else {}
            elif word == "mm":
                barred |= {} if before[:1].isdigit() else {index: HESITATION}
            elif not (before.isalpha() and is_bound(document, index)):
                continue
            elif passage.tokens is None and (size := self._parts_of_one_word(document, index, before, after)):
                whole = before + (after if word == "-" else word)
                if before.lower() == "re" and is_bound(document, index + 1):
                    repeated.add(index - 1)
                document.ends[index - 1] = document.ends[index + size - 2]
                texts[index - 1 : index + size - 1] = [whole, *[""] * (size - 1)]
            elif word == "'" and self.types.of(before).word == f"{before.lower()}g":
                texts[index] = ""
            elif word == "-" and before.lower() in PREFIXES:
                barred[index - 1] = "It is a prefix."
        if barred or repeated:
            places = list(accumulate(map(bool, texts), initial=-1))[1:]
            barred = {places[index]: reason for index, reason in barred.items()}
            repeated = {places[index] for index in repeated}
        document = document.without_blanks()
        types = list(map(self.types.of, document.texts))
        document.texts[:] = [each.spelling for each in types]
        return Reading(document, types, barred, repeated)

    def _parts_of_one_word(self, document: Document, index: int, before: str, after: str) -> int:
        """How many tokens around this one make a word: danc'd, to-day, or one cut at a line end."""
        if document.texts[index] == "'d":
            elided = before.islower() and before not in SUBJECTS
            return 2 * (elided and "v" in listed_classes(self.types.of(f"{before}'d").kind))
        if document.texts[index] != "-" or not after.isalpha():
            return 0
        if document.sentences[index - 1] != document.sentences[index + 1]:
            return 0
        whole = self.types.of(before + after)
        if self.multiwords.is_hyphenated(before.lower(), self.types.of(after)) or not listed_classes(
            whole.kind
        ):
            return 0
        # People write "re-sign" just because it is not "resign".
        if before.lower() == "re" and is_bound(document, index + 1) and after[0] not in "aeiou":
            senses = self._lexicon.senses(self.types.readings(whole, "VB")).values()
            return 3 * any(means_again(sense) for each in senses for sense in each)
        return 3


def means_again(sense: Sense) -> bool:
    """Whether the gloss of a verb in "re" says so, as "cover anew" and "pay back" do."""
    words = set(regex.findall(r"\w+", sense.gloss))
    return not words.isdisjoint(("again", "anew")) or {"back", sense.lemma[2:]} <= words


def _speakers(passage: Passage, document: Document) -> Iterator[int]:
    """The tokens of the labels that open the turns of a dialogue. One alone is more likely a heading."""
    text, offset = passage.text, passage.start
    starts = [start - offset for start, _ in passage.sentences]
    lines = (start for start in starts if not start or text[start - 1] == "\n")
    labels = [label for start in lines if (label := SPEAKER.match(text, start))]
    for label in labels if len(labels) > 1 else ():
        yield from range(*np.searchsorted(document.starts, [label.start() + offset, label.end() + offset]))

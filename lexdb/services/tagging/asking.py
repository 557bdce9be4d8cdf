"""Finding the words that a user asks for: by name, by place or by word class.

Such a word has a sense whenever the wordnet has the word. Where the analyser found the same word, its
reading is kept, so that asking changes no answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import regex

from lexdb.lang.en.tags import CLASS_OF_TAG
from lexdb.services.tagging.analysis import Analysis
from lexdb.text.gold import tokens_under
from lexdb.text.tokens import fold, normalise
from lexdb.text.word_classes import content_class
from lexdb.types import Gap, GivenClass, Passage, Pos, Sense, Span, Target, Text

_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?", regex.DOTALL)


class Words(NamedTuple):
    words: Sequence[Target]
    gaps: Sequence[Gap]


def at_span(analysis: Analysis, passage: Passage, span: Span, pos: Pos | None) -> tuple[Target, Span] | None:
    """The word, and the span less any spaces or punctuation at its ends."""
    text, first = analysis.text, max(span[0], passage.start)
    core = _CORE.search(passage.slice(first, span[1]))
    for start, end in [span, (first + core.start(), first + core.end())] if core else ():
        if not (tokens := tokens_under(text.tokens, start, end)):
            continue
        if (start, end) == (text.tokens[tokens[0]].start, text.tokens[tokens[-1]].end):
            word = _found(text, tokens, pos) or _asked(analysis, passage, tokens, pos)
        elif core and core[0] == passage.slice(start, end):
            word = analysis.word(tokens, core[0], pos)
        else:
            continue
        if word:
            return word, (start, end)
    return None


def with_senses(analysis: Analysis, span: Span, senses: Sequence[Sense]) -> tuple[Target, Span] | None:
    """Whatever is at the span, as a word that has these senses."""
    tokens = tokens_under(analysis.text.tokens, *span)
    return (Target(tokens, senses[0].lemma, senses[0].pos, tuple(senses)), span) if tokens else None


def uses_of(analysis: Analysis, passage: Passage, target: str, pos: Pos | None) -> Words:
    """Each use of a word, named by its lemma or as it is written."""
    text, given = analysis.text, _given(analysis.text, passage)

    def class_of(tokens: tuple[int, ...]) -> Pos | None:
        return pos or (None if tokens[1:] else content_class(given.get(tokens[0])))

    read = [word for word in _all_words(text) if _is_only(word, class_of(word.tokens))]
    found = [word for word in read if _is_named(text, word, target)]
    taken = {index for word in found for index in word.tokens}
    # A word that stands alone has been read already: the noun "saw" is no use of "see".
    settled = {word.tokens for word in read}
    for tokens in _runs(analysis, _spelling(target)):
        if taken.isdisjoint(tokens) and tokens not in settled:
            word = _asked(analysis, passage, tokens, class_of(tokens))
            if word and _is_named(text, word, target):
                found.append(word)
                taken.update(tokens)
    gaps = [
        gap
        for gap in text.gaps
        if taken.isdisjoint(gap.tokens)
        and _is_named(text, Target(gap.tokens, gap.lemma, gap.pos, ()), target)
    ]
    return Words(sorted(found, key=lambda word: word.tokens), gaps)


def in_given_classes(analysis: Analysis, passage: Passage) -> Words:
    """The passage's words, read in the classes that came with its tokens."""
    text, given = analysis.text, _given(analysis.text, passage)
    words = [word for word in text.words if _agrees(word, given)]
    gaps = [gap for gap in text.gaps if _is_open(gap, given)]
    taken = {index for word in words for index in word.tokens}
    taken.update(index for gap in gaps for index in gap.tokens)
    doubted = {gap.word.tokens: gap.word for gap in text.gaps if gap.word}
    freed = {index for word in text.words for index in word.tokens}
    for index, token in enumerate(text.tokens):
        said = given.get(index)
        if index in taken:
            continue
        if pos := content_class(said):
            word = doubted.get((index,))
            word = word if word and word.pos == pos else analysis.word((index,), None, pos)
            if word:
                words.append(word)
            elif any(map(str.isalpha, token.text)):
                gaps.append(Gap((index,), fold(token.text), pos, "unknown"))
        elif said == "name" and token.text[0].isalpha():
            gaps.append(Gap((index,), fold(token.text), "n", "name"))
        elif said is None and index in freed and token.pos in CLASS_OF_TAG:
            words += filter(None, [analysis.word((index,), None, CLASS_OF_TAG[token.pos])])
    return Words(sorted(words, key=lambda word: word.tokens), sorted(gaps, key=lambda gap: gap.tokens))


def _given(text: Text, passage: Passage) -> dict[int, GivenClass]:
    """By the index of the token."""
    if not (passage.tokens and passage.classes):
        return {}
    by_start = {start: each for (start, _), each in zip(passage.tokens, passage.classes, strict=True)}
    return {index: each for index, token in enumerate(text.tokens) if (each := by_start.get(token.start))}


def _agrees(word: Target, given: Mapping[int, GivenClass]) -> bool:
    """A class for just a part of a multiword asks for that part."""
    said = [given.get(index) for index in word.tokens]
    if not any(said) or (said == ["number"] and word.pos in "na"):
        return True
    if not all(said):
        return False
    if len(said) > 1 and word.pos in "ar":  # the class of "of course" is not that of its words
        return True
    if len(said) == 1 and (pos := content_class(said[0])):
        return _is_only(word, pos)
    return word.pos in said or (word.pos == "n" and "name" in said)


def _is_open(gap: Gap, given: Mapping[int, GivenClass]) -> bool:
    """Whether the user's class leaves it to the analyser, as it does for a name, whether it has a sense."""
    said = given.get(gap.tokens[0])
    return said is None or (said == "name" and gap.reason == "name")


def _is_only(word: Target, pos: Pos | None) -> bool:
    """Outside English, a word's senses of every class compete."""
    return not pos or all(sense.pos == pos for sense in word.candidates)


def _all_words(text: Text) -> Iterator[Target]:
    return chain(text.words, (gap.word for gap in text.gaps if gap.word))


def _found(text: Text, tokens: tuple[int, ...], pos: Pos | None) -> Target | None:
    for word in _all_words(text):
        if (word.tokens[0], word.tokens[-1]) == (tokens[0], tokens[-1]) and _is_only(word, pos):
            return word
    return None


def _asked(analysis: Analysis, passage: Passage, tokens: tuple[int, ...], pos: Pos | None) -> Target | None:
    first, last = analysis.text.tokens[tokens[0]], analysis.text.tokens[tokens[-1]]
    return analysis.word(tokens, passage.slice(first.start, last.end) if tokens[1:] else None, pos)


def _runs(analysis: Analysis, parts: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """The runs of tokens that may be forms of these words, with any hyphens between them."""
    tokens = analysis.text.tokens
    words = [index for index, token in enumerate(tokens) if token.text != "-"]

    def spells(index: int, part: str) -> bool:
        return any(fold(form) == part for form in (tokens[index].text, *analysis.lemmas(index)))

    for first in range(len(words) - len(parts) + 1) if parts else ():
        run = words[first : first + len(parts)]
        if all(map(spells, run, parts)) and tokens[run[0]].sentence == tokens[run[-1]].sentence:
            yield tuple(range(run[0], run[-1] + 1))


def _is_named(text: Text, word: Target, target: str) -> bool:
    written = " ".join(text.tokens[index].text for index in word.tokens)
    names = {written, word.lemma, *(sense.lemma for sense in word.candidates)}
    return _spelling(target) in map(_spelling, names)


def _spelling(phrase: str) -> list[str]:
    return fold(normalise(phrase)).replace("_", " ").replace("-", " ").split()

"""English case, from the tagger's reading of the text in lower case and from each word's usage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from safetensors.numpy import load_file

from lexdb.lang.en.tags import TAGS
from lexdb.text.tokens import token_spans
from lexdb.types import Passage, Sense, Target, Text, Token, Vectors
from lexdb.wsd.decide import decide
from lexdb.wsd.method import Arrays, Method
from lexdb.wsd.repair.letters import CAPITAL, LOWER, MIXED, UPPER, case_of, in_case
from lexdb.wsd.repair.usage import MODELS, Usage

REACHES = (1, 2, 1)  # how far away the two neighbours are that each layer reads

_FOR_LOWER_CASE = 0.3  # set on held-out text
_MARKS = (".", ",", ":", ";", "?", "!", '"', "'", "(", ")", "-", "--", "/", "&", "...", "'s")
_SHAPES = [
    regex.compile(each) for each in (r"\d", r".\.$", r"(.\.){2}", r"mc|o'", r"[^aeiouy]+$", r".+&", r".+s$")
]
_GAPS = ("unlisted", "name", "unknown")
_NAME_PREFIX = regex.compile(r"(?:Mc|O['’])\p{Ll}(?=\p{L}{2})")


class Evidence(NamedTuple):
    features: Vectors  # a row for each token
    types: NDArray[np.intp]  # the same for the uses of one word


def for_tagger(capitals: Passage) -> Passage:
    """Text in capitals is cut best, as initials show; the encoder has read more in lower case."""
    spans = tuple(token_spans(capitals.text, capitals.start))
    return replace(capitals, text=in_case(capitals.text, LOWER), tokens=spans)


def evidence(passage: Passage, text: Text, method: Method, usage: Usage) -> Evidence:
    assert text.meanings is not None
    tokens = list(text.tokens)
    words = [passage.slice(token.start, token.end).replace("’", "'") for token in tokens]
    spellings, types = np.unique(np.array(words, object), return_inverse=True)
    tags = np.eye(len(TAGS))[[TAGS.index(token.pos) for token in tokens]]
    columns = [
        text.meanings / np.linalg.norm(text.meanings, axis=1, keepdims=True) * 8,
        tags,
        _of_spellings(spellings.tolist(), usage)[types],
        _of_senses(text, method),
        np.array(list(_of_places(passage, tokens))),
    ]
    return Evidence(np.hstack(columns, dtype=np.float32), types)


def case_scores(found: Evidence, weights: Arrays) -> Vectors:
    """A small convolutional network, whose last layer also reads the word's other uses in the passage."""

    def linear(name: str, *parts: Vectors) -> Vectors:
        result: Vectors = np.hstack(parts) @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
        return result

    hidden = linear("first", found.features).clip(0)
    for layer, reach in enumerate(REACHES):
        padded = np.pad(hidden, ((reach, reach), (0, 0)))
        parts = [padded[: -2 * reach], hidden, padded[2 * reach :]]
        if layer == len(REACHES) - 1:
            sums = np.zeros_like(hidden)
            np.add.at(sums, found.types, hidden)
            parts.append(sums[found.types] / np.bincount(found.types)[found.types, None].astype(np.float32))
        hidden = hidden + linear(f"layers.{layer}", *parts).clip(0)
    return linear("last", hidden)


def recased(passage: Passage, text: Text, method: Method, usage: Usage) -> str:
    """The text of a passage from `for_tagger`, with its capitals. Each letter keeps its place."""
    if not text.tokens:
        return passage.text
    scores = case_scores(evidence(passage, text, method, usage), _weights())
    scores[:, LOWER] += _FOR_LOWER_CASE
    letters = list(passage.text)
    for index, (token, row) in enumerate(zip(text.tokens, scores, strict=True)):
        word = passage.slice(token.start, token.end)
        if index == 0 and not passage.start:
            row[LOWER] = -np.inf
        if (case := int(row.argmax())) != LOWER:
            letters[token.start - passage.start : token.end - passage.start] = _spelt(word, case, usage)
    return "".join(letters)


def _spelt(word: str, case: int, usage: Usage) -> str:
    if case == UPPER:
        return in_case(word, UPPER)
    if case == MIXED and (mixed := usage.mixed(word)) and len(mixed) == len(word):
        return mixed
    name = in_case(word, CAPITAL)
    return _NAME_PREFIX.sub(lambda prefix: prefix[0][:-1] + in_case(prefix[0][-1], UPPER), name)


def _of_spellings(words: Sequence[str], usage: Usage) -> Vectors:
    levels = usage.levels([word.removesuffix(".") if word.count(".") == 1 else word for word in words])
    best = levels.max(axis=2, keepdims=True)
    shapes = [
        [word == mark for mark in _MARKS]
        + [shape.match(word) is not None for shape in _SHAPES]
        + [min(len(word), 6) == size for size in range(1, 7)]
        for word in words
    ]
    parts = [levels > 0, np.where(levels > 0, np.exp((levels - best) / 2), 0), best / 10]
    return np.hstack([*(part.reshape(len(words), -1) for part in parts), shapes], dtype=np.float32)


def _of_senses(text: Text, method: Method) -> Vectors:
    """The case in which the wordnet writes each token's sense, and the senses that lost."""
    chosen, offered = np.zeros((2, len(text.tokens), 2, MIXED + 1))
    gaps = np.zeros((len(text.tokens), len(_GAPS)))
    for word, verdict in zip(text.words, method.score(text, text.words), strict=True):
        decision = decide(word, verdict)
        for place, case in _cases(word, decision.sense):
            chosen[place][case] = 0.5 + (decision.confidence or 0) / 2
    for word in (*text.words, *(gap.word for gap in text.gaps if gap.word)):
        for sense in {sense.form: sense for sense in word.candidates}.values():
            for place, case in _cases(word, sense):
                offered[place][case] = 1
    for gap in text.gaps:
        gaps[list(gap.tokens), _GAPS.index(gap.reason)] = 1
    return np.hstack([each.reshape(len(gaps), -1) for each in (chosen, offered, gaps)], dtype=np.float32)


def _cases(word: Target, sense: Sense) -> Iterator[tuple[tuple[int, int], int]]:
    """Each token with whether it is in a multiword, and the case of its part of the sense's own spelling."""
    parts = sense.form.replace("-", "_-_").split("_")
    for place, token in enumerate(word.tokens):
        yield (token, int(len(word.tokens) > 1)), case_of(parts[min(place, len(parts) - 1)])


def _of_places(passage: Passage, tokens: Sequence[Token]) -> Iterator[list[bool]]:
    """What stands between each token and the one before, and what kind of sentence it is in."""
    lasts = {token.sentence: token.text for token in tokens}
    end, sentence, has_begun = passage.start, -1, False
    for token in tokens:
        gap = passage.slice(end, token.start)
        is_first = token.sentence != sentence
        has_begun &= not is_first
        breaks = 2 if sentence < 0 else gap.count("\n")
        yield [is_first, not has_begun, not gap, breaks > 0, breaks > 1, lasts[token.sentence][-1].isalnum()]
        end, sentence = token.end, token.sentence
        has_begun |= token.text[0].isalnum()


@cache
def _weights() -> Arrays:
    return {name: each.astype(np.float32) for name, each in load_file(MODELS / "english.safetensors").items()}

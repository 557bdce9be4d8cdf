"""English text with its case taken away, as the network's examples."""

import random
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdb.services.tagging.tagger import Tagger
from lexdb.text.passages import split_passages
from lexdb.text.sentences import split_sentences
from lexdb.types import Lexicon, Token
from lexdb.wsd.repair.damage import words_of
from lexdb.wsd.repair.english import evidence, for_tagger
from lexdb.wsd.repair.letters import UPPER, case_of, in_case
from lexdb.wsd.repair.usage import Usage
from training.marks import one_in
from training.sources import OWN_DATA, masc, treebank

UNKNOWN = -100

_HELD_OUT_EVERY = 12
_MOST_CARELESS = 0.2  # of a passage's sentences


class Example(NamedTuple):
    features: NDArray[np.float16]
    types: NDArray[np.intp]
    cases: NDArray[np.int64]
    held_out: bool


def texts(data: Path, lexicon: Lexicon) -> Iterator[tuple[str, bool]]:
    """Each with whether it is held out. Short ones with no full stop show that not all such are headings."""
    chance = random.Random(0)
    web = treebank(data / "treebank" / "en_ewt-ud-train.conllu.gz")
    for document in (*masc(data / "plain" / "masc-text.jsonl.gz"), *web):
        held_out = one_in(_HELD_OUT_EVERY, document.name)
        yield document.text, held_out
        for start, end, size, _ in split_sentences(document.text):
            if size < 16 and document.text[end - 1] == "." and chance.random() < 0.3:
                yield document.text[start : end - (chance.random() < 0.7)], held_out
    yield from written_texts()
    for synset in lexicon.all_synsets():
        for example in synset.examples:
            if one_in(10 if example.islower() else 4, example):
                yield example[0].upper() + example[1:], one_in(_HELD_OUT_EVERY, synset.id)


def written_texts() -> Iterator[tuple[str, bool]]:
    """A name beside the word that is spelt like it, as in real text one seldom follows the other."""
    chance = random.Random(0)
    for line in (OWN_DATA / "capitals.txt").read_text(encoding="utf-8").splitlines():
        sentences, held_out = line.split(" | "), one_in(_HELD_OUT_EVERY, line)
        for sentence in sentences:
            yield from ((text, held_out) for text in (sentence, sentence.removesuffix(".")))
        for size in (2, 2, 2, 2, 3, 3, len(sentences), len(sentences)):
            chosen = chance.sample(sentences, min(size, len(sentences)))
            yield chance.choice((" ", " ", "\n", "\n\n")).join(chosen), held_out


def examples(text: str, held_out: bool, tagger: Tagger, usage: Usage) -> Iterator[Example]:
    starts = {word.start for word in words_of(text)}
    for passage in map(for_tagger, split_passages(in_case(text, UPPER))):
        analysed = tagger.analyse(passage)
        sentences = [list(tokens) for _, tokens in groupby(analysed.tokens, lambda token: token.sentence)]
        careless = [_is_careless(text, sentence) for sentence in sentences]
        if not sentences or sum(careless) > _MOST_CARELESS * len(sentences):
            continue
        cases = [
            case_of(text[token.start : token.end])
            if is_ordinary and not starts.isdisjoint(range(token.start, token.end))
            else UNKNOWN
            for sentence, is_careless in zip(sentences, careless, strict=True)
            for is_ordinary in [not (is_careless or _is_display(text, sentence))]
            for token in sentence
        ]
        features, types = evidence(passage, analysed, tagger.prepare(), usage)
        yield Example(features.astype(np.float16), types, np.array(cases), held_out)


def _is_careless(text: str, sentence: list[Token]) -> bool:
    start = sentence[0].start
    before = text[max(start - 12, 0) : start]
    must_be_capital = not start or "\n\n" in before[len(before.rstrip()) :] or before.rstrip()[-1:] == "."
    written = [text[token.start : token.end] for token in sentence]
    return "i" in written or (must_be_capital and written[0].isalpha() and written[0].islower())


def _is_display(text: str, sentence: list[Token]) -> bool:
    """Whether it is in capitals, or a headline with a capital on each word. Repair writes neither."""
    words = [(text[token.start : token.end], token.pos) for token in sentence if token.text.isalpha()]
    if sum(case_of(word) == UPPER for word, _ in words) > max(len(words) / 2, len(words) == 1):
        return True
    has_verb = any(pos in ("VB", "VBD", "VBZ", "AUX", "MD") for _, pos in words)
    later = [word for word, _ in words[1:]]
    has_small = any(len(word) > 3 and word.islower() for word, _ in words)
    return has_verb and not has_small and not all(map(str.islower, later))

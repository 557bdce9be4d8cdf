"""SemCor and WordNet's example sentences as labelled windows."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

import numpy as np

from lexdb.lang.en.grammar import FUNCTION_WORDS, PREPOSITIONS, WORD_CLASSES, readings
from lexdb.lang.en.morphology import uninflect
from lexdb.lang.en.multiwords import Multiwords
from lexdb.text.gold import GoldPassage, GoldWord, gold_passages, tokens_under
from lexdb.text.tokens import fold, tokenise
from lexdb.types import Lexicon, Passage, Sense, TaggedDocument, TaggedToken, Token
from lexdb.wsd.neural.outputs import TAGS
from lexdb.wsd.neural.windows import Window, WindowCutter
from training.labels import allowed_tags

HELD_OUT_EVERY = 23
DEFINITIONS_EVERY = 5


@dataclass(frozen=True)
class Instance:
    tokens: tuple[int, ...]  # counted from the window's first
    rows: list[int]  # the candidates' synsets
    priors: list[float]
    gold: list[bool]


@dataclass(frozen=True)
class Example:
    window: Window
    tags: np.ndarray  # for each token, which tags are allowed; none where unknown
    joins: np.ndarray  # for each token 1, 0, or -1 where unknown
    instances: list[Instance]
    content: np.ndarray  # for each token, whether it may have a sense
    taught: np.ndarray | None = None  # the teacher's meanings for those tokens


def split_semcor(documents: Sequence[TaggedDocument]) -> dict[str, list[TaggedDocument]]:
    parts: dict[str, list[TaggedDocument]] = {"all-words": [], "verbs": [], "held-out": []}
    for document in sorted(documents, key=lambda document: document.name):
        nouns = sum(
            token.word_class == "n" and bool(token.labels) for each in document.sentences for token in each
        )
        parts["all-words" if nouns > 50 else "verbs"].append(document)
    parts["held-out"] = parts["all-words"][HELD_OUT_EVERY // 2 :: HELD_OUT_EVERY]
    del parts["all-words"][HELD_OUT_EVERY // 2 :: HELD_OUT_EVERY]
    return parts


def label_counts(document: TaggedDocument) -> Counter[str]:
    return Counter(label for sentence in document.sentences for token in sentence for label in token.labels)


def fair_priors(senses: Sequence[Sense], own: Mapping[str, int], chance: random.Random) -> list[float]:
    """WordNet's counts and order come from SemCor, so a document's own share of them is taken out."""
    counts = [max(sense.count - own.get(sense.id, 0), 0) for sense in senses]
    order = sorted(range(len(senses)), key=lambda index: (-counts[index], chance.random()))
    return [math.log(count + 1 / (order.index(index) + 1)) for index, count in enumerate(counts)]


class ExampleMaker:
    def __init__(self, lexicon: Lexicon, cutter: WindowCutter, contested: Sequence[str]) -> None:
        self._lexicon = lexicon
        self._cutter = cutter
        self._multiwords = Multiwords(lexicon)
        self._rows = {synset: row for row, synset in enumerate(contested)}
        self._senses = {sense.id: sense for sense in lexicon.all_senses()}
        lexicon.senses(lexicon.entries())  # one large read instead of many small ones
        self._chance = random.Random(0)

    def from_document(self, document: TaggedDocument, *, by_sentence: bool) -> Iterator[Example]:
        own = label_counts(document)
        for passage in gold_passages(document):
            yield from self._examples(passage, own, every_word=True, by_sentence=by_sentence)

    def from_wordnet(self) -> Iterator[Example]:
        """Each example sentence in which one of its synset's words can be found."""
        members: dict[str, list[Sense]] = {}
        for sense in self._senses.values():
            members.setdefault(sense.synset, []).append(sense)
        for synset in self._lexicon.all_synsets():
            for sentence in synset.examples if synset.id in self._rows else ():
                passage = _as_passage(self._typed_either_way(sentence))
                if word := self._find(tokenise(passage), members[synset.id]):
                    yield from self._examples(GoldPassage(passage, [word]), {}, every_word=False)

    def from_definitions(self) -> Iterator[Example]:
        """Text with no labels, in which the teacher shows the words of every field."""
        for synset in islice(self._lexicon.all_synsets(), 0, None, DEFINITIONS_EVERY):
            yield from self._examples(GoldPassage(_as_passage(synset.gloss), []), {}, every_word=False)

    def _typed_either_way(self, sentence: str) -> str:
        """WordNet's lack a capital and a full stop, which the encoder must not take as a sign."""
        if self._chance.random() < 0.5:
            sentence = sentence[:1].upper() + sentence[1:]
        return sentence + "." * (sentence[-1:].isalnum() and self._chance.random() < 0.5)

    def _find(self, tokens: Sequence[Token], senses: Sequence[Sense]) -> GoldWord | None:
        for sense in sorted(senses, key=lambda sense: (-len(sense.lemma), sense.id)):
            spans = [
                match.tokens for match in self._multiwords.matches(tokens) if match.entry[0] == sense.lemma
            ]
            for index, word in enumerate(fold(token.text) for token in tokens):
                if word == sense.lemma or sense.lemma in uninflect(word, sense.pos, self._lexicon):
                    spans.append((index,))
            if spans:
                gold = TaggedToken(sense.lemma, "", sense.lemma, sense.pos, (sense.id,))
                return GoldWord(tokens[spans[0][0]].start, tokens[spans[0][-1]].end, gold)
        return None

    def _examples(
        self, gold: GoldPassage, own: Mapping[str, int], every_word: bool, by_sentence: bool = False
    ) -> Iterator[Example]:
        tokens = self._multiwords.join_broken_words(tokenise(gold.passage))
        tags = np.zeros((len(tokens), len(TAGS)), bool)
        joins = np.full(len(tokens), -1, np.int8)
        targets = []
        for start, end, word in gold.words:
            span = tokens_under(tokens, start, end)
            known = [
                self._senses[label] for label in word.labels if label in self._senses and not word.name_class
            ]
            allowed: tuple[str, ...] = ()
            for index in span:
                allowed = allowed_tags(tokens, span, index, word, known[0] if known else None)
                tags[index, [TAGS.index(tag) for tag in allowed]] = True
                if every_word or index > span[0]:
                    joins[index] = index > span[0]
            if span and known and known[0].synset in self._rows:
                entries = [(known[0].lemma, known[0].pos)]
                if len(span) == 1 and allowed in (("NNS",), ("NN",), ("JJR",), ("JJ",)):
                    # A plural may be a lemma of its own, so the rivals are those of the inflected reading.
                    tag = "NNS" if known[0].pos == "n" else "JJR"
                    entries += readings(tokens[span[0]].text, tag, self._lexicon)
                found = self._lexicon.senses(entries)
                senses = [sense for entry in dict.fromkeys(entries) for sense in found[entry]]
                targets.append((span, [sense for sense in senses if sense.synset in self._rows], known))
        content = np.array([_may_have_sense(*each) for each in zip(tokens, tags, strict=True)])
        for first, window in self._windows(tokens, by_sentence):
            last = first + len(window.tokens)
            instances = [
                Instance(
                    tuple(index - first for index in span),
                    [self._rows[sense.synset] for sense in senses],
                    # Example sentences are written for every sense alike, however rare.
                    fair_priors(senses, own, self._chance) if every_word else [0.0] * len(senses),
                    [sense in known for sense in senses],
                )
                for span, senses, known in targets
                if first <= span[0] and span[-1] < last
            ]
            yield Example(window, tags[first:last], joins[first:last], instances, content[first:last])

    def _windows(self, tokens: Sequence[Token], by_sentence: bool) -> Iterator[tuple[int, Window]]:
        """Each window, after the index of its first token."""
        start = 0
        for _, group in groupby(tokens, lambda token: by_sentence and token.sentence):
            run = list(group)
            drop_stop = by_sentence and len(run) > 1 and run[-1].text == "." and self._chance.random() < 0.3
            for window in self._cutter.windows(run[:-1] if drop_stop else run):
                yield start + window.tokens.start, window
            start += len(run)


def _as_passage(sentence: str) -> Passage:
    return Passage(0, sentence, 0, ((0, len(sentence)),))


def _may_have_sense(token: Token, tags: np.ndarray) -> bool:
    word = token.text.lower()
    if tags.any():
        return any(TAGS[index][:2] in WORD_CLASSES for index in np.flatnonzero(tags))
    return word.isalpha() and word not in FUNCTION_WORDS and word not in PREPOSITIONS

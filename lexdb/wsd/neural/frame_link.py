"""Which senses of WordNet are a lexical unit of FrameNet.

The small encoder reads the unit's definition and examples. Each sense of its word is weighed by how well its
vector fits those, and by how near it lies to the likely senses of the frame's other units.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from lexdb.lang.en.morphology import base_forms
from lexdb.lang.en.word_types import WordTypes
from lexdb.text.document import Document
from lexdb.text.framenet import Example, Frame, Unit
from lexdb.types import POS_NAMES, Entry, Lexicon, Passage, Progress, Sense, Vectors
from lexdb.wsd.neural.flat import Groups, lengths, row_products, unit
from lexdb.wsd.neural.model import shipped
from lexdb.wsd.neural.outputs import MEANING, WIDTH
from lexdb.wsd.neural.sense_vectors import SenseVectors

LEAST_CHANCE = 0.65
# `python -m benchmarks.framenet --fit` gives these. The first rank a word's senses by the columns of
# `Evidence`; the second turn that into the chance that a sense is right, as several may be, or none.
SHARE_WEIGHTS = np.array([6.98, 0.22, 6.54], np.float32)
CHANCE_WEIGHTS = np.array([1.17, 4.84, 2.3, -1.07], np.float32)

_USUAL_NEARNESS = 0.7  # of a right sense to the other units; it stands in where there are none
# More examples, or longer ones, cost time and gained nothing.
_EXAMPLES, _WORDS_BESIDE, _DEFINITION_WORDS = 2, 5, 16
_SOURCE = re.compile(r"\A\w{2,3}:")  # of a definition, such as "COD:"
_BRACKETS = re.compile(r"\[.*?\]|[()]")


class Evidence(NamedTuple):
    """On all the senses of a frame's units, end to end."""

    pairs: list[tuple[Unit, Sense]]
    groups: Groups
    vectors: Vectors
    fits: Vectors  # the cosine with the definition, and the product with the word in the examples

    def columns(self, weights: Vectors) -> Vectors:
        """The fits, and the cosine with the frame's other units."""
        vectors = unit(self.vectors)
        columns = np.column_stack([self.fits, np.full(len(vectors), _USUAL_NEARNESS, np.float32)])
        for _ in range(2 if len(self.groups.sizes) > 1 else 0):
            shares = self.groups.softmax(columns @ weights)
            means = np.add.reduceat(vectors * shares[:, None], self.groups.starts)
            columns[:, -1] = row_products(vectors, unit(means.sum(axis=0) - means)[self.groups.owners])
        return columns

    def for_chances(self, weights: Vectors) -> Vectors:
        columns = self.columns(weights)
        logits = columns @ weights
        log_shares = logits - self.groups.log_sums(logits)[self.groups.owners]
        return np.column_stack([log_shares, columns[:, 0], columns[:, -1], np.ones_like(logits)])


def link_units(
    lexicon: Lexicon, frames: Sequence[Frame], progress: Progress
) -> dict[int, list[tuple[Sense, float]]]:
    """By a unit's number, the senses that are likely enough, with their chances."""
    links: dict[int, list[tuple[Sense, float]]] = {}
    # The products are small, and BLAS's threads would only spin.
    with threadpool_limits(limits=1, user_api="blas"):
        for evidence in gather(lexicon, frames, progress):
            chances = 1 / (1 + np.exp(-evidence.for_chances(SHARE_WEIGHTS) @ CHANCE_WEIGHTS))
            for (its_unit, sense), chance in zip(evidence.pairs, chances.tolist(), strict=True):
                if chance >= LEAST_CHANCE:
                    links.setdefault(its_unit.number, []).append((sense, round(chance, 3)))
    return links


def gather(lexicon: Lexicon, frames: Sequence[Frame], progress: Progress) -> Iterator[Evidence]:
    """For each frame that has a unit which the wordnet lists."""
    model, types = shipped("neural"), WordTypes(lexicon)
    sense_vectors = SenseVectors(lexicon, model)
    for done, frame in enumerate(frames):
        progress("Linking FrameNet to WordNet", done, len(frames))
        entries = [(each, entry) for each in frame.units if (entry := _entry(lexicon, each))]
        if not entries:
            continue
        senses = lexicon.senses({entry for _, entry in entries})
        sentences = [_sentences(each, len(senses[entry]) > 1) for each, entry in entries]
        document, words = _document([sentence for its in sentences for sentence in its])
        meanings = model.encoder.encode(document, [types.of(word).kind for word in document.texts])[
            :, MEANING
        ]
        readings, first = np.zeros((2, len(entries), WIDTH), np.float32), 0
        for index, its in enumerate(sentences):
            readings[0, index] = unit(meanings[document.sentences == first].sum(axis=0)[None])
            if its[1:]:
                readings[1, index] = meanings[words[first + 1 : first + len(its)]].mean(axis=0)
            first += len(its)
        pairs = [(each, sense) for each, entry in entries for sense in senses[entry]]
        groups = Groups([len(senses[entry]) for _, entry in entries])
        vectors = sense_vectors.of([sense for _, sense in pairs])
        fits = np.vecdot(vectors, readings[:, groups.owners]).T
        fits[:, 0] /= lengths(vectors)
        yield Evidence(pairs, groups, vectors, fits)


def _entry(lexicon: Lexicon, its_unit: Unit) -> Entry | None:
    """That of "come (across).v" is the phrase if the wordnet has it, and else the verb."""
    spellings = (_BRACKETS.sub(" ", its_unit.name.rpartition(".")[0]), its_unit.lemma)
    found = (
        Entry(lemma, pos)
        for pos in POS_NAMES
        if pos == its_unit.pos
        for spelling in spellings
        for lemma in base_forms(spelling, pos, lexicon)
    )
    return next(found, None)


def _sentences(its_unit: Unit, with_examples: bool) -> list[tuple[str, int]]:
    """The definition and then the examples, each with the offset of the word."""
    lead = "to " if its_unit.pos == "v" else ""
    definition = " ".join(_SOURCE.sub("", its_unit.definition).split()[:_DEFINITION_WORDS]).rstrip(".")
    examples = its_unit.examples[::2][:_EXAMPLES] if with_examples else ()
    return [(f"{lead}{its_unit.lemma.replace('_', ' ')}: {definition}.", len(lead)), *map(_excerpt, examples)]


def _excerpt(example: Example) -> tuple[str, int]:
    start = next(label.start for label in example.labels if label.element is None)
    before = " ".join([*example.text[:start].split()[-_WORDS_BESIDE:], ""])
    return before + " ".join(example.text[start:].split()[: _WORDS_BESIDE + 2]), len(before)


def _document(sentences: Sequence[tuple[str, int]]) -> tuple[Document, list[int]]:
    """All of a frame in one, which fills the encoder's windows; and each sentence's word, as a token."""
    text, spans, offsets = "", [], []
    for sentence, offset in sentences:
        spans.append((len(text), len(text) + len(sentence)))
        offsets.append(len(text) + offset)
        text += f"{sentence} "
    document = Document.of(Passage(0, text, 0, tuple(spans)))
    return document, document.ends.searchsorted(offsets, "right").clip(max=len(document) - 1).tolist()

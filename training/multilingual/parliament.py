"""The European Parliament's proceedings: pairing their sentences and words with the English ones."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from lexdb.lang.generic.forms import lemmatise
from lexdb.text.tokens import as_read
from lexdb.types import Passage, Vectors
from lexdb.wsd.multilingual.encoder import MultilingualEncoder
from lexdb.wsd.multilingual.features import NAME, OTHER
from lexdb.wsd.neural.flat import unit
from training.multilingual.labels import UNKNOWN, Labelled

FOLDERS = {
    "dan": "danish",
    "deu": "german",
    "ell": "greek",
    "fin": "finnish",
    "fra": "french",
    "ita": "italian",
    "nld": "dutch",
    "por": "portuguese",
    "spa": "spanish",
    "swe": "swedish",
}
# Some that NLTK's sample has whole in every language.
SITTINGS = ("ep-00-02-02", "ep-00-02-15", "ep-00-01-18")
HELD_OUT = "ep-00-01-17"

Pieces = tuple[Vectors, NDArray[np.intp]]

_LEAST_PAIR = 0.12
_LEAST_LINK = 0.45
_SENTENCES_A_PASSAGE = 30
_LOOSE_APOSTROPHE = regex.compile(r"(?<=\b\p{L}{1,6}) ' (?=\p{L})")


def read_sitting(root: Path, folder: str, sitting: str) -> list[list[str]]:
    """The files hold a sentence a line, with spaces between its tokens."""
    text = next((root / folder).glob(f"{sitting}.*")).read_text(encoding="utf-8", errors="replace")
    text = text.replace(" ' s ", " 's ") if folder == "english" else _LOOSE_APOSTROPHE.sub("' ", text)
    lines = (list(filter(as_read, line.replace("-", " - ").split())) for line in text.splitlines())
    return [words for words in lines if 3 < len(words) < 70]


def as_passages(sentences: Sequence[Sequence[str]]) -> Iterator[Passage]:
    for first in range(0, len(sentences), _SENTENCES_A_PASSAGE):
        text = "\n".join(map(" ".join, sentences[first : first + _SENTENCES_A_PASSAGE]))
        lines, tokens = (tuple(each.span() for each in regex.finditer(one, text)) for one in (".+", r"\S+"))
        yield Passage(0, text, 0, lines, tokens)


def pair_sentences(
    encoder: MultilingualEncoder, english: Sequence[Sequence[str]], foreign: Sequence[Sequence[str]]
) -> dict[int, int]:
    """The pairs, in order, whose pieces and lengths are most alike."""
    ours, theirs = _bags(encoder, english), _bags(encoder, foreign)
    lengths = [np.log([sum(map(len, words)) + 20 for words in side]) for side in (english, foreign)]
    ratios = np.subtract.outer(*(each - each.mean() for each in lengths))
    gains = ours @ theirs.T - ratios**2
    totals = np.zeros((len(english) + 1, len(foreign) + 1))
    for one, gain in enumerate(gains):
        totals[one + 1, 1:] = np.maximum.accumulate(np.maximum(totals[one, 1:], totals[one, :-1] + gain))
    pairs, one, other = {}, len(english), len(foreign)
    while one and other:
        if totals[one, other] == totals[one - 1, other]:
            one -= 1
        elif totals[one, other] == totals[one, other - 1]:
            other -= 1
        else:
            one, other = one - 1, other - 1
            pairs[one] = other
    return {one: other for one, other in sorted(pairs.items()) if gains[one, other] > _LEAST_PAIR}


def project(
    english: Labelled,
    english_pieces: Pieces,
    words: list[str],
    pieces: Pieces,
    listed_classes: Sequence[Collection[int]],
) -> Labelled:
    """Each word takes the labels of its English counterpart, unless the dictionary gives it another class."""
    (ours, our_words), (theirs, their_words) = english_pieces, pieces
    sources = [UNKNOWN] * len(words)
    # In English order, so that a compound takes the labels of its head.
    for one, other in _mutual(unit(ours) @ unit(theirs).T, _LEAST_LINK):
        source, word = int(our_words[one]), int(their_words[other])
        if sources[word] == UNKNOWN or english.classes[source] != OTHER:
            sources[word] = source
    for index, (source, listed) in enumerate(zip(sources, listed_classes, strict=True)):
        if listed and english.classes[source] not in (*listed, NAME, OTHER):
            sources[index] = UNKNOWN
    return english.onto(words, sources)


def classes_of(word: str, language: str, listed: Mapping[str, Collection[int]]) -> set[int]:
    return {each for form in (word, lemmatise(word, language)) for each in listed.get(form.lower(), ())}


def _bags(encoder: MultilingualEncoder, sentences: Sequence[Sequence[str]]) -> Vectors:
    pieces = ([piece for word in words for piece in encoder.split(word)] for words in sentences)
    means = np.array([encoder.embed(each).mean(axis=0) for each in pieces])
    return unit(means - means.mean(axis=0))


def _mutual(likeness: Vectors, least: float) -> list[tuple[int, int]]:
    back = likeness.argmax(axis=0)
    pairs = enumerate(likeness.argmax(axis=1).tolist())
    return [(one, other) for one, other in pairs if back[other] == one and likeness[one, other] > least]

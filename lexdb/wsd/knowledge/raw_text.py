"""Untagged text as a stream of numbered stems, and how often stems stand near each other in it."""

from array import array
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from lexdb.errors import InputError
from lexdb.text.corpora import RawCorpus
from lexdb.types import ENGLISH
from lexdb.wsd.knowledge.matrices import Matrix, from_pairs
from lexdb.wsd.method import Arrays, Resources
from lexdb.wsd.stems import terms

DEFAULT_CORPORA = ("semcor", "comtrans-en-fr")
MAX_STEMS = 30_000  # the commonest are kept
MAX_STEM_LENGTH = 40
MAX_WINDOW = 100
_NO_STEM = -1
_BATCH = 4_000_000  # pairs of words


class RawText:
    def __init__(self, resources: Resources, corpus: str) -> None:
        corpora = [resources.raw_corpus(name) for name in ((corpus,) if corpus else DEFAULT_CORPORA)]
        if any(each.language != ENGLISH for each in corpora):
            raise InputError(f"The corpus {corpus} is not in English. Name an English corpus or collection.")
        self.checksums = [each.checksum for each in corpora]
        model = resources.model("raw-text", self.checksums, lambda: _read(resources, corpora))
        self.stems, self.counts, self._stream = model["stems"], model["counts"], model["stream"]

    def pairs(self, window: int) -> Matrix:
        """How often each two stems stand within `window` words, stop words counted, in one document."""
        size = (len(self.stems), len(self.stems))
        places = np.flatnonzero(self._stream != _NO_STEM)
        pairs = from_pairs([], [], size)
        for start in range(0, len(places), _BATCH // window):
            batch = places[start : start + _BATCH // window]
            later = self._stream[batch[:, None] + np.arange(1, window + 1)]
            found = later != _NO_STEM
            pairs = pairs + from_pairs(self._stream[batch].repeat(found.sum(axis=1)), later[found], size)
        return pairs + pairs.T


def _read(resources: Resources, corpora: Sequence[RawCorpus]) -> Arrays:
    numbers = {"": 0}
    stream = array("i")
    for corpus in corpora:
        task, done = f"Reading the text of {corpus.name}", 0
        for _, passages in groupby(corpus.passages(), key=lambda each: (each.document, each.document_id)):
            for passage in passages:
                stream.extend([numbers.setdefault(term, len(numbers)) for term in terms(passage.text)])
                resources.progress(task, done := done + 1, None)
            stream.extend([0] * MAX_WINDOW)  # so that no window spans two documents
        resources.progress(task, done, done)
    counts = np.bincount(stream, minlength=len(numbers))
    usable = [term for term in numbers if 0 < len(term) <= MAX_STEM_LENGTH and not term.isupper()]
    if not usable:
        raise InputError(f"The corpus {corpora[0].name} has no text to learn from. Add documents to it.")
    stems = sorted(sorted(usable, key=lambda stem: -counts[numbers[stem]])[:MAX_STEMS])
    kept = [numbers[stem] for stem in stems]
    renumbered = np.full(len(numbers), _NO_STEM, np.int16)
    renumbered[kept] = np.arange(len(stems))
    return {"stems": np.array(stems), "counts": counts[kept], "stream": renumbered[np.asarray(stream)]}

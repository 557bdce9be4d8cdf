"""Numbers for strings, so that arrays can stand for text."""

import re
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
import regex

from lexdb.db.packed_words import Array

_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")
_ACCENT = re.compile("[\u0300-\u036f]")


class Names:
    """Numbers strings as they come. The empty one is 0. It only grows, and threads may share it."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict()
        self._numbers.default_factory = self._numbers.__len__
        self._numbers[""] = 0
        self._listed = [""]
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, names: Iterable[str]) -> Array:
        with self._lock:
            return np.fromiter(map(self._numbers.__getitem__, names), np.uint32)

    def find(self, name: str) -> int | None:
        return self._numbers.get(name)

    def all(self) -> list[str]:
        with self._lock:
            if len(self._listed) < len(self._numbers):
                self._listed = list(self._numbers)
            return self._listed


class Derived:
    """Something about each form, such as its lower case, worked out once."""

    def __init__(self, forms: Names, derive: Callable[[str], str]) -> None:
        self.names = Names()
        self._forms, self._derive = forms, derive
        self._numbers = np.zeros(1, np.uint32)
        self._lock = threading.Lock()

    def of_forms(self) -> Array:
        """The number among `names` for each form."""
        with self._lock:
            if new := self._forms.all()[len(self._numbers) :]:
                self._numbers = np.append(self._numbers, self.names.number([*map(self._derive, new)]))
            return self._numbers


class Vocabulary:
    """The forms and lemmas that this process's searches have needed. Form 0 ends a document."""

    def __init__(self) -> None:
        self.forms = Names()
        self.lower = Derived(self.forms, str.casefold)
        self.lemmas = Names()
        self._letters = Derived(self.forms, _letters)
        self._ranks = np.zeros(0, np.uint32)

    def ranks(self) -> Array:
        """Each form's place in the alphabet, without case, accents or punctuation."""
        numbers, ranks = self._letters.of_forms(), self._ranks
        if len(ranks) < len(numbers):
            names = self._letters.names.all()
            order = np.array(sorted(range(len(names)), key=names.__getitem__))
            ranks = self._ranks = order.argsort().astype(np.uint32)[numbers]
        return ranks


def _letters(form: str) -> str:
    if form.isascii() and form.isalnum():
        return form.lower()
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", form.casefold()))
    return " ".join(_WORD.findall(plain)) if any(map(str.isalnum, form)) else ""


@lru_cache(maxsize=100_000)
def lemma_of(language: str, form: str) -> str:
    """For a word that has no tag to give its lemma."""
    from lexdb.lang.generic.forms import lemmatise  # slow to import

    return lemmatise(form.lower(), language).lower() if form.isalpha() else form.lower()

"""What differs from one language to the next, in one record each."""

from dataclasses import dataclass

from lexdb.lang.en.words import STOP_WORDS
from lexdb.types import ENGLISH


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-3
    default_method: str = "pagerank"
    # The shipped model that finds its words. Without one, all of a word's classes compete.
    model: str | None = None

    @property
    def stop_words(self) -> frozenset[str]:
        """Those that say nothing about a context."""
        if self.code == ENGLISH:
            return STOP_WORDS
        from lexdb.lang.generic.function_words import function_words  # slow to import

        return frozenset(function_words(self.code))


_KNOWN = {ENGLISH: Language(ENGLISH, default_method="neural", model="neural")}


def language_of(code: str) -> Language:
    return _KNOWN.get(code) or Language(code)

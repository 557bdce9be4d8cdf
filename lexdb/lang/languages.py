"""What differs from one language to the next, in one record each."""

from dataclasses import dataclass

from lexdb.lang.codes import language_tag
from lexdb.lang.en.words import STOP_WORDS
from lexdb.types import ENGLISH

MULTILINGUAL = "neural-multilingual"

# Those that its encoder was taught, by their short tags, and their closest kin.
_MULTILINGUAL_TAGS = frozenset(
    """ar bg ca cs da de el es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl
    pl pt ro ru sk sl sq sr sv th tr uk ur vi zh bs nn no""".split()
)


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-3
    model: str | None  # the shipped model that reads it for `neural`

    @property
    def stop_words(self) -> frozenset[str]:
        """Those that say nothing about a context."""
        if self.code == ENGLISH:
            return STOP_WORDS
        from lexdb.lang.generic.function_words import function_words  # slow to import

        return frozenset(function_words(self.code))


def language_of(code: str) -> Language:
    if code == ENGLISH:
        return Language(code, "neural")
    return Language(
        code, MULTILINGUAL if language_tag(code).partition("-")[0] in _MULTILINGUAL_TAGS else None
    )

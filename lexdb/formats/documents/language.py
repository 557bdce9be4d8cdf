"""Noticing a text that is plainly not in the chosen language."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any

import regex

from lexdb.errors import InputError
from lexdb.lang.en.morphology import base_forms
from lexdb.types import ENGLISH, POS_NAMES, Lexicon

_WINDOWS = 8
_WINDOW_CHARACTERS = 150
_FEWEST_LETTERS = 50
_FAMILIAR, _ALIEN = 0.75, 0.1  # shares of words that the vocabulary has
_LIKELY, _RULED_OUT = 0.5, 0.005  # the detector's probabilities
_WORD = regex.compile(r"[\p{L}\p{M}]+")


@dataclass(frozen=True)
class Vocabulary:
    """The words of a language: its wordnet's, in any inflection, and its function words."""

    lexicon: Lexicon

    def __contains__(self, word: object) -> bool:
        assert isinstance(word, str)
        if any(base_forms(word, pos, self.lexicon) for pos in POS_NAMES):
            return True
        return word.lower() in _function_words(self.lexicon.language)


def check_language(text: str, vocabulary: Vocabulary) -> None:
    """Refuse only if the wordnet, a detector and the text's function words all speak against the language."""
    sample = _sample(text)
    words = _WORD.findall(sample)
    # Names belong to no language, and short words of any language are in the wordnet as abbreviations.
    telling = [word for word in words if len(word) > 3 and not word.istitle()]
    if sum(map(len, telling)) < _FEWEST_LETTERS:
        return
    known = sum(word in vocabulary for word in telling) / len(telling)
    if known >= _FAMILIAR:  # the usual case, which saves loading the detector
        return
    chosen = vocabulary.lexicon.language
    other = _detected_instead(sample, chosen)
    if other is None:
        return
    own_list, other_list = _function_words(chosen), _function_words(other)
    counts = Counter((word.lower() in own_list, word.lower() in other_list) for word in words)
    own, foreign = counts[True, False], counts[False, True]
    if foreign > 2 * own + 1 or (known < _ALIEN and own <= len(words) / 20):
        raise InputError(
            f"The text is not in the chosen language, {'English' if chosen == ENGLISH else chosen}: "
            f"it reads as {other!r}. Load its wordnet and choose that language, or leave the file out."
        )


def _detected_instead(sample: str, chosen: str) -> str | None:
    ranking = _detector().rank(sample)
    chances = [chance for code, chance in ranking if _code(code) == _code(chosen)]
    best, chance = ranking[0]
    is_sure = chances and max(chances) < _RULED_OUT and chance > _LIKELY
    return best if is_sure and best != "zxx" else None  # zxx: no language at all


def _sample(text: str) -> str:
    """Stretches from all over the text, so that a preface or a licence does not decide."""
    stride = len(text) // _WINDOWS
    if stride <= _WINDOW_CHARACTERS:
        return text
    starts = (stride * window + (stride - _WINDOW_CHARACTERS) // 2 for window in range(_WINDOWS))
    return " ".join(text[start : start + _WINDOW_CHARACTERS] for start in starts)


@cache
def _code(language: str) -> str:
    """One spelling for a language and its varieties: zh for cmn and zho."""
    import langcodes

    code = langcodes.Language.get(language).prefer_macrolanguage().language or language
    return "no" if code in ("nb", "nn") else code


@cache
def _function_words(language: str) -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords("en" if language == ENGLISH else _code(language)))


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

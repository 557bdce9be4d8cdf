"""Noticing a text that is plainly not in the chosen language."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any

import regex

from lexdb.errors import LanguageError
from lexdb.lang.en.morphology import base_forms
from lexdb.lang.offered import usual_name, wordnet_language
from lexdb.types import ENGLISH, POS_NAMES, Lexicon

_WINDOWS = 8
_WINDOW_CHARACTERS = 150
_FEWEST_LETTERS = 50
_FAMILIAR, _ALIEN = 0.75, 0.1  # shares of words that the vocabulary has
_LIKELY, _RULED_OUT = 0.5, 0.005  # the detector's probabilities
_PLAUSIBLE, _UNLIKELY = 0.3, 0.05  # enough for a suggestion
_REFUSAL = regex.compile(r"The text is not in the chosen language, .*? it reads as '([a-z]{2,3})'")
_WORD = regex.compile(r"[\p{L}\p{M}]+")


@dataclass(frozen=True)
class Vocabulary:
    """The words of a language: its wordnet's, in any inflection, and its function words."""

    lexicon: Lexicon

    def __contains__(self, word: object) -> bool:
        assert isinstance(word, str)
        entries = self.lexicon.entries()
        if any((word, pos) in entries for pos in POS_NAMES):  # most are, and this is far quicker
            return True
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
    own, foreign = _function_word_counts(words, chosen, other)
    if foreign > 2 * own + 1 or (known < _ALIEN and own <= len(words) / 20):
        language = _wordnet_code(other)
        raise LanguageError(
            f"The text is not in the chosen language, {usual_name(chosen)}: it reads as {other!r}, "
            f"{usual_name(language)}. Choose that language (--lang {other}) to tag it."
        ).about(language, detected=True)


def language_in(refusal: str | None) -> str | None:
    """The language that a stored refusal of `check_language` names."""
    found = _REFUSAL.match(refusal or "")
    return _wordnet_code(found[1]) if found else None


def likelier_language(text: str, vocabulary: Vocabulary) -> str | None:
    """One to suggest for a text that is too short to refuse."""
    sample, chosen = _sample(text), vocabulary.lexicon.language
    words = _WORD.findall(sample)
    longer = [word for word in words if len(word) > 2]
    if sum(map(len, longer)) < 8 or sum(word in vocabulary for word in longer) >= _FAMILIAR * len(longer):
        return None
    if not (other := _detected_instead(sample, chosen, _PLAUSIBLE, _UNLIKELY)):
        return None
    own, foreign = _function_word_counts(words, chosen, other)
    # Another script is evidence enough. In the Latin one, a list of names is not.
    return _wordnet_code(other) if foreign > own or not regex.search(r"\p{Latin}", sample) else None


def language_chances(text: str) -> dict[str, float]:
    """The detector's probability of each language, by ISO 639-3 code, the likeliest first."""
    ranking = _detector().rank(_sample(text))
    return {_alpha3(code): float(chance) for code, chance in ranking if code != "zxx"}


def _function_word_counts(words: list[str], chosen: str, other: str) -> tuple[int, int]:
    """How many of the words are function words in just the one language, and in just the other."""
    own_list, other_list = _function_words(chosen), _function_words(other)
    counts = Counter((word.lower() in own_list, word.lower() in other_list) for word in words)
    return counts[True, False], counts[False, True]


def _detected_instead(
    sample: str, chosen: str, likely: float = _LIKELY, ruled_out: float = _RULED_OUT
) -> str | None:
    ranking = _detector().rank(sample)
    chances = [chance for code, chance in ranking if _code(code) == _code(chosen)]
    best, chance = ranking[0]
    is_sure = chances and max(chances) < ruled_out and chance > likely
    return best if is_sure and best != "zxx" else None  # zxx: no language at all


def _wordnet_code(detected: str) -> str:
    return wordnet_language(_alpha3(detected))


@cache
def _alpha3(detected: str) -> str:
    import langcodes

    return langcodes.Language.get(detected, normalize=False).to_alpha3()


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

"""The standard spelling of a word that is written in an older, spoken or emphatic way."""

import re
from collections.abc import Iterator

from lexdb.lang.en.morphology import lemmas
from lexdb.lang.en.words import ARCHAIC
from lexdb.types import POS_NAMES, Lexicon, Pos

_VERB_ENDINGS = (
    *(("in", "ing"), ("y'd", "ied"), ("'d", "ed"), ("'d", "d")),
    *(("est", "e"), ("est", ""), ("'st", ""), ("'st", "e")),
)
_OLD_ENDINGS = tuple(dict(_VERB_ENDINGS))
_STRETCHED = re.compile(r"([^\W\d_])\1{2,}")
_SHORTEST_STEM = 2


def respell(word: str, lexicon: Lexicon) -> str:
    """For a word in lower case. One that the dictionary has stays as it is."""
    if word in ARCHAIC:
        return ARCHAIC[word]
    for guess, classes in _guesses(word, lexicon):
        if any(lemmas(guess, pos, lexicon) for pos in classes):
            return word if any(lemmas(word, pos, lexicon) for pos in POS_NAMES) else guess
    return word


def _guesses(word: str, lexicon: Lexicon) -> Iterator[tuple[str, tuple[Pos, ...]]]:
    if word.endswith("eth") and len(stem := word.removesuffix("eth")) >= _SHORTEST_STEM:
        takes_es = (f"{stem}e", "v") in lexicon.entries() or stem.endswith(("s", "x", "h", "o", "i"))
        yield stem + ("es" if takes_es else "s"), ("v",)
    for ending, standard in _VERB_ENDINGS if word.endswith(_OLD_ENDINGS) else ():
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM:
            yield stem + standard, ("v", "n") if ending == "in" else ("v",)
    if len(word) > 3 and _STRETCHED.search(word):
        yield from ((_STRETCHED.sub(short, word), tuple(POS_NAMES)) for short in (r"\1\1", r"\1"))

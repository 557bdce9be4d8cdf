"""From an English word form to the dictionary's lemmas."""

from lexdb.text.tokens import fold, normalise
from lexdb.types import Lexicon, Pos

_ENDINGS: dict[Pos, tuple[tuple[str, str], ...]] = {
    "n": (
        *(("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh")),
        *(("oes", "o"), ("ies", "y"), ("men", "man")),
    ),
    "v": (
        ("s", ""),
        ("ies", "y"),
        ("es", ""),
        ("ied", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ),
    "a": (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    "r": (),
}
_SUFFIXES = {pos: tuple(ending for ending, _ in pairs) for pos, pairs in _ENDINGS.items()}
_CONTRACTED_VERBS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}
_VOWELS = "aeiou"


def base_forms(word: str, pos: Pos, lexicon: Lexicon) -> list[str]:
    """Every lemma that a word or phrase may be a form of, itself first if it is one."""
    entries = lexicon.entries()
    typed = "_".join(normalise(word).lower().split())
    found: list[str] = []
    for phrase in dict.fromkeys((typed, fold(typed))):
        words = phrase.replace("-", "_").split("_")
        forms = [phrase, *uninflect(phrase, pos, lexicon)]
        for index, part in enumerate(words) if words[1:] else ():
            for stem in (part, *uninflect(part, pos, lexicon)):
                changed = [*words[:index], stem, *words[index + 1 :]]
                forms += ["_".join(changed), "-".join(changed)]
        found += [form for form in forms if (form, pos) in entries]
    return list(dict.fromkeys(found))


def lemmas(word: str, pos: Pos, lexicon: Lexicon) -> list[str]:
    """The dictionary's lemmas for one word in lower case, itself first if it is one."""
    entries = lexicon.entries()
    return [form for form in (word, *uninflect(word, pos, lexicon)) if (form, pos) in entries]


def uninflect(word: str, pos: Pos, lexicon: Lexicon) -> list[str]:
    """What a lower-case word would be without its inflection. The results need not be lemmas."""
    if pos == "v" and word in _CONTRACTED_VERBS:
        return [_CONTRACTED_VERBS[word]]
    stems = list(lexicon.irregular_forms().get((word, pos), ()))
    if word in stems or word.endswith("ss"):
        # The exception lists map a word to itself to say that it only looks inflected.
        return [stem for stem in stems if stem != word]
    for ending, replacement in _ENDINGS[pos] if word.endswith(_SUFFIXES[pos]) else ():
        stem = word.removesuffix(ending)
        if stem != word and len(stem + replacement) > 1:
            if replacement or ending not in ("ed", "ing"):
                stems.append(stem + replacement)
            elif len(stem) > 3 and stem[-1] == stem[-2]:
                stems += [stem] if (stem, pos) in lexicon.entries() else [stem[:-1]]
            elif not _would_double(stem):
                stems.append(stem)
    return list(dict.fromkeys(stems)) if len(stems) > 1 else stems


def _would_double(stem: str) -> bool:
    """Whether a stem such as "hop" doubles its last letter, so that "hoping" cannot come from it."""
    vowels = sum(letter in _VOWELS for letter in stem)
    return vowels == 1 and stem[-2] in _VOWELS and stem[-1] not in "wxy" and len(stem) > 2

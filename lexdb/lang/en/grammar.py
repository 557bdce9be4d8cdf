"""What a token's part of speech says about whether, and as what, it can be tagged."""

from collections.abc import Sequence

from lexdb.lang.en.morphology import uninflect
from lexdb.text.tokens import TITLES, fold, is_address
from lexdb.types import Entry, Lexicon, Pos, Token

WORD_CLASSES: dict[str, Pos] = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r", "CD": "a"}
_INFLECTED = frozenset("NNS VBD VBG VBN VBZ JJR".split())

# WordNet lists many of these with an unrelated meaning: "us", "it", "he", "at", "or".
FUNCTION_WORDS = frozenset(
    "a an the this that these those i me my we us our you your he him his she her it its they them their "
    "who whom whose which what when where why how and or nor of at to for with from as than if not n't "
    "ca wo sha ai".split()
)
PREPOSITIONS = frozenset("in into on onto by about over under up down out off through along around".split())
_TYPED_WITHOUT_APOSTROPHE = frozenset(["cant", "wont"])
_PREFIXES = frozenset("re co de un non pre anti semi ex pro sub inter multi mid mis bi e".split())


def word_class(token: Token) -> Pos | None:
    return WORD_CLASSES.get(token.pos[:2])


def reason_to_skip(tokens: Sequence[Token], index: int) -> str | None:
    """Why a token cannot be tagged on its own, or None if it can."""
    token = tokens[index]
    word = token.text.lower()
    if not word.isalpha():
        if is_address(word):
            return "It is an address or a file name, not a word."
        if not any(character.isalpha() for character in word):
            return "It is a number, a symbol or punctuation."
        if word[:-1] in TITLES:
            return "It is a title."
    if token.pos in ("AUX", "MD") or (word in _TYPED_WITHOUT_APOSTROPHE and word_class(token) != "n"):
        return "It is an auxiliary verb."
    is_acronym = token.pos == "NNP" and len(word) > 1 and token.text.isupper()
    if word_class(token) is None or (word in FUNCTION_WORDS and not is_acronym):
        return "It is a function word: only nouns, verbs, adjectives and adverbs have senses."
    if len(word) == 1 and word.isascii():
        return "It is a single letter."
    if word in _PREFIXES and index + 1 < len(tokens) and tokens[index + 1].text == "-":
        return "It is a prefix."
    return None


def readings(text: str, tag: str, lexicon: Lexicon) -> tuple[Entry, ...]:
    """The entries that a word with this Penn Treebank tag may belong to, likeliest first."""
    entries = lexicon.entries()
    word = fold(text)
    for pos in _classes_to_try(word, tag):
        stems = [stem for stem in uninflect(word, pos, lexicon) if (stem, pos) in entries]
        stems.sort(key=lambda stem: -entries[stem, pos])
        itself = [form for form in dict.fromkeys((word, word.rstrip("."))) if (form, pos) in entries][:1]
        if tag not in _INFLECTED:
            lemmas = itself or stems
        elif pos == "v":
            lemmas = stems or itself
        else:
            lemmas = sorted(stems + itself, key=lambda lemma: -entries[lemma, pos])
        if lemmas:
            return tuple(Entry(lemma, pos) for lemma in dict.fromkeys(lemmas))
    return ()


def _classes_to_try(word: str, tag: str) -> tuple[Pos, ...]:
    """A modifier may be listed under another class than the one it plays: "city" hall, a "sinking" ship."""
    pos = WORD_CLASSES[tag[:2]]
    if tag.startswith("NNP"):
        return ("n",)
    if pos == "a":
        return ("a", "v", "n") if word.endswith(("ed", "ing")) else ("a", "n", "r")
    if pos == "n":
        return ("n", "v", "a") if word.endswith("ing") else ("n", "a")
    return (pos, "a", "n", "v")

"""The parts of speech of English tokens."""

from lexdb.types import Pos

# Penn Treebank tags, with auxiliaries and people's names set apart and all punctuation as one.
TAGS = tuple(
    "NN NNS NNP NNP-PERSON VB VBD VBG VBN VBZ JJ JJR RB CD AUX MD "
    "CC DT EX IN POS PRP PRP$ TO UH WDT WP WRB .".split()
)
TAGS_OF_CLASS: dict[Pos, tuple[str, ...]] = {
    "n": ("NN", "NNS"),
    "v": ("VB", "VBD", "VBG", "VBN", "VBZ"),
    "a": ("JJ", "JJR"),
    "r": ("RB",),
}
PERSON = "NNP-PERSON"
NAMES = ("NNP", PERSON)
INFLECTED = frozenset("NNS VBD VBG VBN VBZ JJR".split())
# WordNet lists the numbers as adjectives.
CLASS_OF_TAG: dict[str, Pos] = {
    **{tag: pos for pos, tags in TAGS_OF_CLASS.items() for tag in tags},
    **dict.fromkeys(NAMES, "n"),
    "CD": "a",
}

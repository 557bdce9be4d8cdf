"""Users' own part-of-speech tags: WordNet's letters, Universal Dependencies' tags and the Penn Treebank's."""

from lexdb.errors import InputError
from lexdb.types import GivenClass, Pos

_TAGS: dict[GivenClass, str] = {
    "n": "N NOUN NN NNS",
    "v": "V VERB VB VBD VBG VBN VBP VBZ",
    "a": "A S J ADJ ADJECTIVE JJ JJR JJS",
    "r": "R ADV ADVERB RB RBR RBS",
    "name": "PROPN NNP NNPS",
    "number": "NUM CD",
    "other": "ADP AUX CCONJ CONJ DET INTJ PART PRT PRON PUNCT SCONJ SYM X SPACE _SP "
    "CC DT EX FW IN LS MD PDT POS PRP PRP$ RP TO UH WDT WP WP$ WRB "
    "ADD AFX GW HYPH NFP XX -LRB- -RRB- -NONE- . , : ( ) $ # `` '' \"",
}
CLASS_OF_GIVEN: dict[str, GivenClass] = {tag: each for each, tags in _TAGS.items() for tag in tags.split()}
_CHOICES = "Give n, v, a or r, a Universal tag such as NOUN, or a Penn Treebank tag such as NNS."


def given_class(tag: str | None) -> GivenClass | None:
    """None where the user has said nothing."""
    if tag in (None, "", "_"):
        return None
    assert tag is not None
    if tag.upper() not in CLASS_OF_GIVEN:
        raise InputError(f"{tag[:60]!r} is not a part of speech. {_CHOICES}", "pos")
    return CLASS_OF_GIVEN[tag.upper()]


def content_class(given: GivenClass | None) -> Pos | None:
    return given if given == "n" or given == "v" or given == "a" or given == "r" else None


def asked_class(tag: str | None) -> Pos | None:
    """The class in which to read one word that is asked for."""
    given = given_class(tag)
    if given == "other":
        raise InputError(f"Only nouns, verbs, adjectives and adverbs have senses, not {tag!r}.", "pos")
    return "n" if given == "name" else content_class(given)

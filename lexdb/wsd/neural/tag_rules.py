"""Grammar that overrules the encoder where SemCor's tags taught it badly."""

from collections.abc import Mapping, Sequence

from lexdb.lang.en.grammar import FUNCTION_WORDS
from lexdb.text.tokens import fold
from lexdb.types import Pos, Token

_BE = frozenset("be am is are was were been being 'm 're 's".split())
_AFTER_EXISTENTIAL = ("VB", "AUX", "MD")
_NOTHING = Token("", 0, 0, -1)


def apply_rules(tokens: Sequence[Token], entries: Mapping[tuple[str, Pos], int]) -> None:
    padded = [_NOTHING, *tokens, _NOTHING, _NOTHING]
    for before, token, after, beyond in zip(padded, tokens, padded[2:], padded[3:], strict=False):
        if token.pos == "EX":
            is_question = before.text.lower() in _BE and after.pos not in (".", "IN", "CC", "")
            if not (is_question or any(each.pos.startswith(_AFTER_EXISTENTIAL) for each in (after, beyond))):
                token.pos = "RB"  # we went there
        elif after.pos == "CD" and token.pos == "IN" and token.text.lower() in ("about", "around"):
            token.pos = "RB"  # about ten
        elif _is_acronym(before, token):
            token.pos = "NNP"
        elif token.pos == "NNP" and after.pos in ("NN", "NNS", "NNP"):
            if entries.get((fold(token.text), "a"), -1) >= entries.get((fold(token.text), "n"), 0):
                token.pos = "JJ"  # the European Commission
        elif _is_bare_predicate(before, token, after) and (fold(token.text), "a") in entries:
            token.pos = "JJ"  # a noun there would mostly have an article


def _is_acronym(before: Token, token: Token) -> bool:
    """One that spells a function word: the WHO, two IT workers."""
    stands_out = len(token.text) > 1 and token.text.isupper() and not before.text.isupper()
    return stands_out and token.text.lower() in FUNCTION_WORDS and before.pos in ("DT", "CD", "JJ", "PRP$")


def _is_bare_predicate(before: Token, token: Token, after: Token) -> bool:
    follows_be = before.text.lower() in _BE and before.pos != "POS"
    return follows_be and token.pos == "NN" and token.certainty < 0.95 and not after.pos.startswith("NN")

"""Whether a name means the very person or place that the dictionary lists."""

from collections.abc import Sequence
from dataclasses import replace

import regex

from lexdb.text.tokens import TITLES
from lexdb.types import Lexicon, Sense, Target, Token

PERSON = "NNP-PERSON"

_HONORIFICS = TITLES | {"miss", "mister", "sir", "madam", "dame", "aunt", "uncle"}
_GLOSS_WORD = regex.compile(r"\p{L}{5,}")
# So many glosses of people have these words that they point to nobody.
_VAGUE = frozenset("united states english whose which known first noted after about their other".split())


def is_name(token: Token) -> bool:
    return token.pos.startswith("NNP")


def settle_names(tokens: Sequence[Token], words: Sequence[Target], lexicon: Lexicon) -> list[Target]:
    """The words with only the senses that their capitals and company allow. Unlisted names drop out."""
    named_in_full = {sense.synset for word in words if len(word.tokens) > 1 for sense in word.senses}
    surnames = {
        token.text
        for index, token in enumerate(tokens)
        if token.pos == PERSON and _follows_name(tokens, index)
    }
    lower_case = {token.text for token in tokens if token.text.islower()}
    settled = []
    for word in words:
        senses = word.candidates
        first, last = word.tokens[0], word.tokens[-1]
        if not is_name(tokens[last]):
            allowed = [sense for sense in senses if not _is_person(sense) or first != last]
            if tokens[first].text.islower():
                allowed = [sense for sense in allowed if not sense.instance] or allowed
        elif first != last:
            allowed = [sense for sense in senses if not sense.form.islower()] or list(senses)
            if tokens[last].pos == PERSON:  # somebody called Little Joe is not the number four
                allowed = [sense for sense in allowed if sense.instance or sense.supersense == "noun.person"]
        else:
            allowed = [sense for sense in senses if sense.synset in named_in_full and sense.instance]
            if _follows_name(tokens, first) and not follows_title(tokens, first):
                allowed = []
            elif not allowed and not _precedes_name(tokens, first):
                allowed = _lone_name_senses(tokens, word, tokens[first].text in surnames, lexicon)
            if not allowed and tokens[first].pos != PERSON and not _precedes_name(tokens, first):
                allowed = _ordinary_senses(tokens, word, lower_case)
        if len(allowed) == len(senses):
            settled.append(word)
        elif allowed:
            lemma = allowed[0].lemma
            own = tuple(sense for sense in allowed if sense.lemma == lemma)
            rivals = tuple(sense for sense in allowed if sense.lemma != lemma)
            settled.append(replace(word, lemma=lemma, senses=own, rivals=rivals))
    return settled


def _lone_name_senses(
    tokens: Sequence[Token], word: Target, is_surname: bool, lexicon: Lexicon
) -> list[Sense]:
    index = word.tokens[0]
    capitalised = [sense for sense in word.candidates if not sense.form.islower()]
    people = [sense for sense in capitalised if _is_person(sense)]
    is_personal = is_surname or tokens[index].pos == PERSON
    others = [] if is_personal else [sense for sense in capitalised if not _is_person(sense)]
    if not people:
        return others
    nearby = {
        token.text.lower()
        for token in tokens[max(index - 20, 0) : index + 20]
        if token.sentence == tokens[index].sentence
    } - {word.lemma}
    meant = [sense for sense in people if (set(_GLOSS_WORD.findall(sense.gloss.lower())) - _VAGUE) & nearby]
    if not meant and not is_surname:
        # An adjective of one's own (Darwinian) marks the few who are known by surname alone.
        related = lexicon.related([sense.synset for sense in people])
        meant = [
            sense
            for sense in people
            if any(synset.endswith("-a") for _, synset in related.get(sense.synset, ()))
            or (sense.count > 0 and len(people) == 1)
        ]
    return [sense for sense in capitalised if sense in meant or sense in others]


def _ordinary_senses(tokens: Sequence[Token], word: Target, lower_case: set[str]) -> list[Sense]:
    """The European Commission is a commission, and a sentence's first word has its capital anyway."""
    index = word.tokens[0]
    ordinary = [sense for sense in word.candidates if sense.form.islower()]
    if index == 0 or tokens[index - 1].sentence != tokens[index].sentence:
        return ordinary if tokens[index].text.lower() in lower_case else []
    if tokens[index - 1].pos in ("DT", "JJ", "NNP"):
        return [sense for sense in ordinary if sense.supersense == "noun.group"]
    return []


def _is_person(sense: Sense) -> bool:
    return sense.instance and sense.supersense == "noun.person"


def follows_title(tokens: Sequence[Token], index: int) -> bool:
    return index > 0 and tokens[index - 1].text.lower().rstrip(".") in _HONORIFICS


def _follows_name(tokens: Sequence[Token], index: int) -> bool:
    return follows_title(tokens, index) or (index > 0 and _adjoin(tokens[index - 1], tokens[index]))


def _precedes_name(tokens: Sequence[Token], index: int) -> bool:
    return index + 1 < len(tokens) and _adjoin(tokens[index], tokens[index + 1])


def _adjoin(first: Token, second: Token) -> bool:
    return is_name(first) and is_name(second) and first.sentence == second.sentence and second.joins > 0

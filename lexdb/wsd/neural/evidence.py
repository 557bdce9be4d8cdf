"""The features of the logistic models that say whether a multiword, a name or a word has a listed sense.

Each function gives a column for each feature, with a row for each thing judged.
Tokens go by their places among all the passages that were encoded together.
"""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from lexdb.lang.en.multiwords import Match
from lexdb.lang.en.tags import CLASS_OF_TAG, NAMES, PERSON, TAGS
from lexdb.text.tokens import TITLES
from lexdb.types import POS_NAMES, Sense
from lexdb.wsd.neural.encoded import Encoded
from lexdb.wsd.neural.fit import Fits, Offer
from lexdb.wsd.neural.outputs import JOINS

Columns = Mapping[str, ArrayLike]

_TAGS_OF = {pos: [CLASS_OF_TAG.get(tag) == pos for tag in TAGS] for pos in POS_NAMES}
_OPENS_OBJECT = ("DT", "PRP", "NN", "JJ", "CD", "VBG", "WP", "WDT")


def chances(columns: Columns, coefficients: Mapping[str, float]) -> list[float]:
    logits = (
        sum(np.multiply(column, coefficients[name]) for name, column in columns.items())
        + coefficients["bias"]
    )
    found: list[float] = (1 / (1 + np.exp(-np.asarray(logits)))).tolist()
    return found


def of_words(encoded: Encoded, tokens: Sequence[int], offers: Sequence[Offer], fits: Fits) -> Columns:
    types = encoded.types
    frequencies = np.array([offer.frequency for offer in offers])
    return {
        "margin": fits.margins,
        "cosine": fits.cosines,
        "frequency": frequencies,
        "short and rare": np.array([len(types[index].word) <= 3 for index in tokens]) & (frequencies < 1),
        "lacks its capitals": [
            offer.only_capitals and types[index].spelling.islower()
            for index, offer in zip(tokens, offers, strict=True)
        ],
    }


def of_names(
    encoded: Encoded, tokens: Sequence[int], fits: Fits, named_in_full: Collection[tuple[int, str]]
) -> Columns:
    """`named_in_full` holds the synsets of multiwords, each after the number of its passage."""
    types, tags, passages = encoded.types, (*encoded.tags, ""), encoded.passages
    words = {each: set(encoded.readings[each].document.texts) for each in {passages[at] for at in tokens}}
    places = np.array(tokens, np.intp)
    joins = (np.append(encoded.outputs[:, JOINS], 0) > 0) & ~encoded.opens
    personal = encoded.chances[places, TAGS.index(PERSON)]
    is_person = np.array([is_a_person(sense) for sense in fits.best], bool)
    is_ordinary = np.array([sense.form.islower() for sense in fits.best], bool)
    follows = joins[places] & [tags[index - 1] in NAMES for index in tokens]
    precedes = joins[places + 1] & [tags[index + 1] in NAMES for index in tokens]
    has_title = [types[index - 1].word.rstrip(".") in TITLES for index in tokens]
    return {
        "margin": fits.margins,
        "cosine": fits.cosines,
        "listed as a person": is_person,
        "listed as an ordinary word": is_ordinary,
        "is a person": personal,
        "is a person, as listed": personal * is_person,
        "frequency": [math.log1p(sense.count) for sense in fits.best],
        "follows a name": follows,
        "precedes a name": precedes,
        "ordinary word in a name": is_ordinary & (follows | precedes),
        "follows a title": ~encoded.opens[places] & has_title,
        "named in full": [
            sense.instance and (passages[index], sense.synset) in named_in_full
            for index, sense in zip(tokens, fits.best, strict=True)
        ],
        "also in lower case": is_ordinary & [types[index].word in words[passages[index]] for index in tokens],
    }


def of_multiwords(
    encoded: Encoded, matches: Sequence[Match], fits: Fits, usage: Mapping[str, Sequence[int]]
) -> Columns:
    types, tags = encoded.types, (*encoded.tags, "")
    firsts, lasts = (np.array([match.tokens[end] for match in matches]) for end in (0, -1))
    joins = np.append(encoded.outputs[:, JOINS], -9).clip(-9, 9)
    is_split = np.array([match.is_split for match in matches])
    classes = np.array([match.entry.pos for match in matches])
    hyphenated = np.array([types[match.tokens[1]].spelling == "-" for match in matches])
    heads = np.where(classes == "n", lasts, firsts)
    agrees = (encoded.chances[heads] * [_TAGS_OF[match.entry.pos] for match in matches]).sum(axis=1)
    counts = np.log1p([usage.get(usage_key(match), (0, 0)) for match in matches])
    goes_on = ~encoded.opens[lasts + 1]
    opens_object = [tags[index + 1].startswith(_OPENS_OBJECT) for index in lasts.tolist()]
    is_name = np.array([not sense.form.islower() for sense in fits.best])
    return {
        "margin": fits.margins,
        "cosine": fits.cosines,
        **{f"is {pos}": classes == pos for pos in "nvr"},
        "joins": joins[lasts] * ~is_split,
        "joins what is before": joins[firsts] > 0,
        "joins what is after": goes_on & (joins[lasts + 1] > 0),
        "used as one": counts[:, 0],
        "used apart": counts[:, 1],
        "hyphenated": hyphenated,
        "long": [len(match.tokens) > 2 for match in matches] & ~hyphenated,
        "class agrees": agrees * ((classes == "n") | (classes == "v")),
        "name": is_name,
        "name in lower case": is_name & [types[index].spelling.islower() for index in firsts],
        "word in a name": ~is_name & [tags[index] in NAMES for index in lasts],
        "split": is_split,
        "split before an object": is_split & goes_on & opens_object,
    }


def usage_key(match: Match) -> str:
    return ".".join(match.entry)


def is_a_person(sense: Sense) -> bool:
    return sense.instance and sense.supersense == "noun.person"

"""Matching a corpus's sense keys to a wordnet's."""

import re
from collections.abc import Collection

from lexdb.types import Lexicon

_MARKER = re.compile(r"\((a|p|ip)\)")


def match_keys(lexicon: Lexicon, labels: Collection[str]) -> dict[str, str]:
    """The wordnet's own key for each label that has one. A sense that was dropped is never guessed at."""
    spellings = {label: _MARKER.sub("", label).lower() for label in labels}
    known = lexicon.senses_by_id(set(spellings.values()))
    matches = {label: key for label, key in spellings.items() if key in known}

    # A satellite's key ends in the number of its head adjective, which changes between versions.
    satellites = {label: key for label, key in spellings.items() if key not in known and "%5:" in key}
    senses = lexicon.senses({(key.partition("%")[0], "a") for key in satellites.values()})
    for label, key in satellites.items():
        stem = key.rpartition(":")[0]
        candidates = senses.get((key.partition("%")[0], "a"), ())
        same = [sense.id for sense in candidates if sense.id.rpartition(":")[0] == stem]
        if len(same) == 1:
            matches[label] = same[0]
    return matches

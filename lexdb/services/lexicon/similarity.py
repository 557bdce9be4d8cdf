"""Six measures of how alike two nouns or two verbs are, defined as in NLTK."""

import math
from collections.abc import Mapping

from lexdb.services.lexicon.taxonomy import Taxonomy
from lexdb.types import Synset

# Each has a label and a line that explains it.
MEASURES = {
    "path": ("Path", "One over the number of synsets on the shortest path. From 0 to 1."),
    "wup": ("Wu-Palmer", "The depth of the common hypernym against the depths of the two. From 0 to 1."),
    "lch": (
        "Leacock-Chodorow",
        "The shortest path against the depth of the whole hierarchy, as a logarithm.",
    ),
    "res": ("Resnik", "The information content of the most informative common hypernym."),
    "lin": ("Lin", "That shared information as a part of what the two hold. From 0 to 1."),
    "jcn": ("Jiang-Conrath", "One over the information that they do not share."),
}

# Verbs have hundreds of roots, so one is imagined above them all.
_ROOT = "*ROOT*"


def similarities(
    taxonomy: Taxonomy, first: Synset, second: Synset, common: Mapping[str, Synset]
) -> dict[str, float | None]:
    """`common` holds the ancestors that the two share. A measure that is not defined for them is None."""
    pos = first.pos
    if pos != second.pos or pos not in ("n", "v") or (pos == "n" and not common):
        return dict.fromkeys(MEASURES)
    rooted = pos == "v"
    nodes = _distance(taxonomy, first.id, second.id, rooted) + 1
    height = taxonomy.heights[pos] + rooted
    own = [taxonomy.information_content(synset.id, pos) for synset in (first, second)]
    shared = max((taxonomy.information_content(id_, pos) for id_ in common), default=0.0)
    unshared = sum(own) - 2 * shared
    return {
        "path": 1 / nodes,
        "wup": _wu_palmer(taxonomy, first.id, second.id, common, rooted),
        "lch": math.log(2 * height / nodes) if height else None,
        "res": shared,
        "lin": 2 * shared / sum(own) if any(own) else 1.0,
        "jcn": None if not unshared else 1 / unshared if all(own) else 0.0,
    }


def _wu_palmer(
    taxonomy: Taxonomy, first: str, second: str, common: Mapping[str, Synset], rooted: bool
) -> float:
    names = {id_: synset.name or id_ for id_, synset in common.items()} | ({_ROOT: _ROOT} if rooted else {})
    subsumer = min(names, key=lambda id_: (-taxonomy.min_depth(id_), id_ != first, id_ != _ROOT, names[id_]))
    depth = taxonomy.max_depth(subsumer) + 1
    steps = sum(_distance(taxonomy, id_, subsumer, rooted) for id_ in (first, second))
    return 2 * depth / (steps + 2 * depth)


def _distance(taxonomy: Taxonomy, first: str, second: str, rooted: bool) -> int:
    up, down = taxonomy.ancestors(first), taxonomy.ancestors(second)
    if rooted:
        for steps in (up, down):
            steps.setdefault(_ROOT, max(steps.values()) + 1)
    return min(up[id_] + down[id_] for id_ in up.keys() & down.keys())

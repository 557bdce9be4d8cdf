"""How right a tagger is from plain text, on sets of texts with some spans labelled.

A set is JSON Lines, packed with gzip. A line has a `text` and its `spans`, each with a `start`, an `end`
and one of `pos`, `name`, `unlisted`, `synsets` or `sense_keys`.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexdb.services.tagging.tagger import Tagger
from lexdb.types import Tag

_KINDS_OF_NAME = {
    "PER": ("person",),
    "ORG": ("group", "location", "communication"),
    "LOC": ("location", "object", "group"),
}


class Judged(NamedTuple):
    document: Mapping[str, Any]
    span: Mapping[str, Any]
    tags: Sequence[Tag]  # those that overlap it
    is_right: bool | None  # None where the span cannot be judged


def judge(tagger: Tagger, path: Path) -> Iterator[Judged]:
    with gzip.open(path) as file:
        documents = list(map(json.loads, file))
    for document in documents:
        at = defaultdict(list)
        for tag in tagger.tag(document["text"]):
            for start, end in tag.parts or [(tag.start, tag.end)]:
                for offset in range(start, end):
                    at[offset].append(tag)
        for span in document["spans"]:
            places = range(span["start"], span["end"])
            tags = list({tag.start: tag for offset in places for tag in at[offset]}.values())
            yield Judged(
                document, span, tags, _is_right(span, document["text"][span["start"] : span["end"]], tags)
            )


def shares(judged: Sequence[Judged]) -> dict[str, float]:
    """In percent."""
    marks = [each.is_right for each in judged if each.is_right is not None]
    untagged = sum(not each.tags for each in judged)
    return {
        "right": round(100 * sum(marks) / len(marks), 1),
        "untagged": round(100 * untagged / len(judged), 1),
    }


def calibration_error(judged: Sequence[Judged]) -> float:
    """Of the tags that have just the extent of a labelled span."""
    return binned_error(
        [
            (tag.confidence, each.is_right)
            for each in judged
            for tag in each.tags
            if (tag.start, tag.end) == (each.span["start"], each.span["end"])
        ]
    )


def binned_error(outcomes: Sequence[tuple[float, bool]]) -> float:
    """The expected gap between confidence and being right, over ten bins of equal width."""
    confidence, right = np.array(outcomes, float).T
    bins = np.minimum(confidence * 10, 9).astype(int)
    return round(float(np.abs(np.bincount(bins, confidence - right)).sum()) / len(outcomes), 3)


def _is_right(span: Mapping[str, Any], words: str, tags: Sequence[Tag]) -> bool | None:
    if "unlisted" in span:
        return not tags
    if "name" in span:
        if span["name"] != "PER" and " " in words:
            return None  # the words of "Department of Energy" may keep their own senses
        inside = (tag for tag in tags if span["start"] <= tag.start and tag.end <= span["end"])
        return all(
            str(tag.sense.supersense).removeprefix("noun.") in _KINDS_OF_NAME[span["name"]] for tag in inside
        )
    sense = next((tag.sense for tag in tags if (tag.start, tag.end) == (span["start"], span["end"])), None)
    if "pos" in span:
        return sense and sense.pos == span["pos"]
    return sense is not None and (
        sense.synset in span.get("synsets", ()) or sense.key in span.get("sense_keys", ())
    )

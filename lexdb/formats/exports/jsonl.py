"""JSON Lines: one object a tag."""

import json
from collections.abc import Iterable, Iterator
from json.encoder import encode_basestring as quoted

from lexdb.types import NO_SENSE, Tag

# JSON allows these bare, but terminals obey the controls and some readers end a line at the separators.
ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}


def write(tags: Iterable[Tag]) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    for tag in tags:
        line = _usual_line(tag) if _is_usual(tag) else encode(tag.as_json())
        is_plain = "\x7f" not in line if line.isascii() else line.isprintable()
        yield (line if is_plain else line.translate(ESCAPES)) + "\n"


def _is_usual(tag: Tag) -> bool:
    """Whether it has a sense and a confidence, and none of the fields that may be left out."""
    has_more = tag.parts or tag.document_id is not None or tag.check or tag.metadata or tag.reason
    return type(tag) is Tag and not has_more and tag.confidence is not None and tag.sense is not NO_SENSE


def _usual_line(tag: Tag) -> str:
    """What encoding `tag.as_json()` gives, several times quicker. A test keeps the two alike."""
    sense, alternatives = tag.sense, []
    for other in tag.alternatives:
        alternatives.append(
            f'{{"sense_key": {_or_null(other.sense.key)}, "synset": {quoted(other.sense.synset)}, '
            f'"score": {other.score}}}'
        )
    return (
        f'{{"document": {_or_null(tag.document)}, "sentence": {tag.sentence}, "start": {tag.start}, '
        f'"end": {tag.end}, "text": {quoted(tag.text)}, "lemma": {quoted(sense.lemma)}, '
        f'"pos": "{sense.pos}", "sense_key": {_or_null(sense.key)}, "synset": {quoted(sense.synset)}, '
        f'"name": {_or_null(sense.name)}, "ili": {_or_null(sense.ili)}, "gloss": {quoted(sense.gloss)}, '
        f'"supersense": {_or_null(sense.supersense)}, "confidence": {tag.confidence}, '
        f'"method": {quoted(tag.method)}, "basis": "{tag.basis}", '
        f'"alternatives": [{", ".join(alternatives)}]}}'
    )


def _or_null(text: str | None) -> str:
    return "null" if text is None else quoted(text)

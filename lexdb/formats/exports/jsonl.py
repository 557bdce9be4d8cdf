"""JSON Lines: one object a tag."""

import json
from collections.abc import Iterable, Iterator

from lexdb.types import Tag

# JSON allows these bare, but terminals obey the controls and some readers end a line at the separators.
ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}


def write(tags: Iterable[Tag]) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    for tag in tags:
        line = encode(tag.as_json())
        is_plain = "\x7f" not in line if line.isascii() else line.isprintable()
        yield (line if is_plain else line.translate(ESCAPES)) + "\n"

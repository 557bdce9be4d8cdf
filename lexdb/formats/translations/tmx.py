"""Translation memories in TMX, versions 1.1 to 1.4."""

import io
import re
from collections.abc import Iterator

from lxml import etree

from lexdb.errors import InputError
from lexdb.formats.documents.trees import Element, local_name

_OPENING = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<tmx\b|\s*<\?xml[^>]*>\s*<!DOCTYPE tmx\b")
# Translation tools write Word's optional hyphens and breaks so, though XML forbids them.
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[0-8bcef]|1[\da-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));", re.I
)
_HYPHENS = {"\x1e": "-", "&#x1e;": "-", "&#30;": "-", "\x1f": "", "&#x1f;": "", "&#31;": ""}
# These hold the original's codes. A paired one may stand inside a word; a lone one is a break or an object.
_CODES = {"bpt": "", "ept": "", "it": "", "ut": "", "ph": " "}
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def is_tmx(text: str) -> bool:
    return bool(_OPENING.match(text, 0, 5000))


def read_units(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The line of each unit, and its segments by their language tags."""
    content = _FORBIDDEN.sub(lambda found: _HYPHENS.get(found[0].lower(), " "), text.lstrip()).encode()
    units = etree.iterparse(
        io.BytesIO(content), tag="{*}tu", encoding="utf-8", resolve_entities=False, remove_comments=True
    )
    try:
        for _, unit in units:
            segments: dict[str, str] = {}
            for variant in unit.iterfind("{*}tuv"):
                tag = (variant.get(_XML_LANG) or variant.get("lang") or "").lower().replace("_", "-")
                if (segment := variant.find("{*}seg")) is not None and (said := _text(segment).strip()):
                    segments.setdefault(tag, said)
            yield unit.sourceline or 0, segments
            unit.clear()
            while (body := unit.getparent()) is not None and unit.getprevious() is not None:
                del body[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"The TMX is damaged: {error.msg}. Export it again.") from error


def _text(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        code = _CODES.get(local_name(child)) if isinstance(child.tag, str) else " "
        pieces += [_text(child) if code is None else code, child.tail or ""]
    return "".join(pieces)

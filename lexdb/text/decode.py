"""From the bytes of a text file to its characters."""

import codecs
import re
from contextlib import suppress

import chardet

from lexdb.errors import InputError

COLOUR_CODE = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")

# Hardly anyone saves in these, yet the detector would give them a lone ’ or £ of Windows.
_EXTINCT = (
    *("mac-latin2", "mac-iceland", "mac-turkish", "mac-greek", "hp-roman8", "kz1048", "ptcp154"),
    *(f"cp{page}" for page in (720, 737, 775, 850, 852, 855, 856, 857, 858, 869, 1006, 1125)),
    *(f"cp{page}" for page in range(860, 866)),
    *(f"iso-8859-{part}" for part in (3, 4, 10, 13, 14, 16)),
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_MOST_STRAY_CONTROLS = 20


def decode(data: bytes, declared: str | None = None) -> str:
    """The text with its own line ends and spacing, less any byte order mark.

    Terminal colour codes and NULs become spaces, so that offsets hold.
    """
    data = re.sub(COLOUR_CODE.pattern.encode(), lambda code: b" " * len(code[0]), data)
    return (_as_declared(data, declared) or _as_detected(data)).replace("\0", " ")


def _as_declared(data: bytes, charset: str | None) -> str | None:
    """As in a browser, a byte order mark counts for more, and Latin-1 means Windows-1252."""
    with suppress(LookupError, ValueError):  # it is unknown, or not true of these bytes
        if charset and not data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            name = codecs.lookup(charset).name
            return data.decode({"iso8859-1": "cp1252", "utf-16": "utf-8"}.get(name, name))
    return None


def _as_detected(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=_EXTINCT)
    if not (encoding := found["encoding"]):
        raise _not_text(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(f"The text is damaged at byte {error.start}. Save it again as UTF-8.") from error
    if text.isascii() or encoding.lower().startswith("utf"):
        return text
    from ftfy import fix_encoding  # slow to import

    # One stray byte makes a file of UTF-8 look like a code page.
    return "".join(line if line.isascii() else fix_encoding(line) for line in text.splitlines(keepends=True))


def _not_text(data: bytes) -> InputError:
    first = _CONTROL.search(data)
    if first is None or len(_CONTROL.findall(data, 0, 10_000)) > _MOST_STRAY_CONTROLS:
        return InputError("The content is binary, not text. Save it as a text file.")
    line = data.count(b"\n", 0, first.start()) + 1
    return InputError(f"Line {line} has the control character U+{first[0][0]:04X}. Remove it.")

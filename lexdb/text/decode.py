"""From the bytes of a text file to its characters."""

import re
from contextlib import suppress

import chardet

from lexdb.errors import InputError

# Where one £ or ’ is all the evidence, the detector ranks a rare code page level with a common one.
_ODDS = {"cp1252": 1.2, "cp1254": 1.2, "mac-roman": 1.0}
_RARE, _ODDS_OF_RARE = re.compile(r"mac-|cp[478]\d\d$|hp-"), 0.65
_CONTROLS = bytes({*range(32)} - {*b"\t\n\v\f\r"})
COLOUR_CODE = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")
_CONTROL = re.compile(f"[{re.escape(_CONTROLS.decode())}]")
_MARKED = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_SAMPLE_BYTES = 200_000


def decode(data: bytes, declared: str | None = None) -> str:
    """The text with its own line ends and spacing, less any byte order mark.

    A byte order mark counts for most, then the `declared` charset. Terminal colour codes and NULs become
    spaces, so that offsets hold.
    """
    text = _characters(data, declared)
    if _CONTROL.search(text):
        text = COLOUR_CODE.sub(lambda code: " " * len(code[0]), text.rstrip("\0"))
        first, count = _CONTROL.search(text), _CONTROL.subn("", text[:_SAMPLE_BYTES])[1]
        if first and count > 3 + min(len(text), _SAMPLE_BYTES) // 25:
            raise InputError(
                f"The content is binary, not text: it has many control characters, from character "
                f"{first.start() + 1} on. Save it as a text file."
            )
    return text.replace("\0", " ")


def _characters(data: bytes, declared: str | None) -> str:
    if declared and not data.startswith((b"\xef\xbb\xbf", *_MARKED)) and b"\0" not in data[:100]:
        with suppress(LookupError, ValueError):  # it is unknown, or not true of these bytes
            return data.decode(_as_browsers_read(declared))
    # Both UTF-16 and ISO 2022 can pass for UTF-8.
    has_nuls = b"\0" in data and (data.count(0) > len(data) / 5 or not data.isascii())
    if data.startswith(_MARKED) or has_nuls or b"\x1b$" in data:
        encoding = chardet.detect(data)["encoding"] or ""
        if encoding.lower().startswith(("utf-16", "utf-32", "iso-2022", "iso2022")):
            return _strictly(data, encoding)
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    # No code page can be right for UTF-8 with a few stray bytes, which nearly always come from Windows.
    sound = data.decode("utf-8", "ignore")
    strays = len(data) - len(sound.encode())
    if sound.startswith("\ufeff") or strays <= len(sound) - len(sound.encode("ascii", "ignore")):
        return data.decode("utf-8-sig", "surrogateescape").translate(_STRAY_BYTES)
    guesses = chardet.detect_all(
        data.translate(None, _CONTROLS), ignore_threshold=True, max_bytes=len(data) + 1, compat_names=False
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _odds(guess["encoding"] or ""))
    if not best["encoding"]:
        raise InputError("The content is binary, not text. Save it as a text file.")
    return _strictly(data, best["encoding"])


def _as_browsers_read(charset: str) -> str:
    if re.fullmatch(r"(?i)iso.?8859.?1|latin.?1", charset):
        return "cp1252"
    return "utf-8" if re.match(r"(?i)utf.?(16|32)", charset) else charset


def _odds(encoding: str) -> float:
    return _ODDS.get(encoding, _ODDS_OF_RARE if _RARE.match(encoding) else 1.0)


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(f"The text is damaged at byte {error.start}. Save it again as UTF-8.") from error

"""Raised characters: a note's mark is no part of the text, but an exponent or an ordinal's ending is."""

import regex

_MARK = r"(?:\d{1,3}[a-z]?|\p{L}|[ivx]{2,4}|[*∗†‡§¶#]{1,3}|(?:note|nb|n) ?\d{1,3})"
_MARKS = regex.compile(rf"[\[(]?{_MARK}(?:(?:[,;–−-] ?|\] ?\[| ){_MARK})*[\])]?[.,]?|\[[^\]]{{1,30}}\]|,|TM")
_BASE = regex.compile(r"(?:\d|(?<![\p{L}'’])(?:[b-zA-HJ-Z]|[ckmd]m|ft|mi|mc))$")
_YEAR = regex.compile(r"(?<!\d)\d{4}$")
_POWER = regex.compile(r"[-−+]?\d{1,3}")
_CONTRACTION = regex.compile(r"(?<!\p{L})(?:M|D|S|Mr|[Nn]|[wy])$|\d$")  # McAdam, Dr, No, 2d
_SUPERSCRIPTS = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")


def raised(before: str, text: str) -> str:
    """What stands in the running text for `text`, which is set above the line just after `before`."""
    core, before = text.strip(), before[-8:]
    if _POWER.fullmatch(core) and _BASE.search(before) and not _YEAR.search(before):
        return text.translate(_SUPERSCRIPTS)
    if core.isalpha() and _CONTRACTION.search(before) and not _YEAR.search(before):
        return text
    if is_mark(core):
        return " " if text != core else ""
    return f" {text}" if core[:1].isdigit() else text


def is_mark(text: str) -> bool:
    return len(text) < 60 and bool(_MARKS.fullmatch(text))


class Run:
    """A paragraph that is put together from pieces, some of them raised."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._raised: list[str] = []

    @property
    def ends_in_word(self) -> bool:
        return bool(self._pieces) and self._pieces[-1][-1:].isalpha()

    def add(self, text: str, *, is_raised: bool = False) -> None:
        if is_raised:
            self._raised.append(text)
        elif text:
            self._lower(text)
            self._pieces.append(text)

    def take(self) -> str:
        self._lower("")
        text = "".join(self._pieces)
        self._pieces.clear()
        return text

    def _lower(self, after: str) -> None:
        if self._raised:
            before = "".join(piece[-8:] for piece in self._pieces[-8:])
            kept = raised(before, "".join(self._raised))
            if not kept.strip():  # one space, or none, where the mark stood
                is_spaced = not before or before[-1].isspace() or after[:1].isspace()
                kept = "" if is_spaced else " " if after[:1].isalnum() else kept
            self._pieces.append(kept)
            self._raised.clear()

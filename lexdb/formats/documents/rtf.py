"""RTF: the body, then its notes and text boxes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from striprtf.striprtf import rtf_to_text

from lexdb.errors import InputError
from lexdb.formats.documents.marks import Run
from lexdb.formats.documents.records import Source, storable

_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d+)? ?|\\'[\da-fA-F]{2}|\\.|[{}]|[^\\{}]+", re.DOTALL)
_APART = frozenset(("footnote", "shptxt"))
_LEFT_OUT = frozenset(("pict", "fldinst", "objdata", "shprslt", "listtext", "pntext", "annotation"))
_ENDS = frozenset(("par", "cell", "nestcell", "row", "sect", "page", "column", "\\\n", "\\\r"))
_RAISED, _LOWERED = "\ufdd1", "\ufdd2"  # non-characters, around raised text


@dataclass(frozen=True)
class _Group:
    output: list[str]
    hidden: bool = False
    raised: bool = False
    left_out: bool = False


def read(source: Source) -> str:
    markup = re.sub("[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", source.content.decode("latin-1"))
    try:
        text: str = rtf_to_text(_plain_body(markup), errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise InputError("The RTF is damaged. Open it in a word processor and save it again.") from error
    text = storable(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")).replace("\u00ad", "")
    run = Run()
    for index, piece in enumerate(re.split(f"{_RAISED}([^{_LOWERED}]*){_LOWERED}", text)):
        run.add(piece, is_raised=index % 2 == 1)
    return "\n\n".join(filter(None, map(str.strip, run.take().split("\n\n"))))


def _plain_body(markup: str) -> str:
    """striprtf shows hidden text and the addresses of links, and drops notes, so these are settled first."""
    body: list[str] = []
    apart: list[list[str]] = []
    groups = [_Group(body)]
    for token, word, number in _tokens(markup):
        group = groups[-1]
        if token == "{":
            groups.append(group)
        elif token == "}":
            if len(groups) <= 2:
                notes = "".join(rf"\par\par {{{''.join(note)}" for note in apart)
                return f"{''.join(body)}{notes}}}"
            if groups.pop().output is not groups[-1].output:
                groups[-1].output.append("}")
        elif word in _APART and not group.left_out:
            apart.append([])
            groups[-1] = _Group(apart[-1])
            continue
        elif word in _LEFT_OUT:
            groups[-1] = replace(group, left_out=True)
            continue
        elif word in ("v", "deleted", "plain"):
            hidden = word != "plain" and number != "0"
            groups[-1] = replace(group, hidden=hidden, raised=group.raised and word != "plain")
        elif word in ("super", "sub", "nosupersub"):
            groups[-1] = replace(group, raised=word == "super")
        elif group.left_out or group.hidden:
            continue
        elif (word or token) in _ENDS:
            token = r"\par\par "
        elif group.raised and not word and token.isprintable() and token[0] != "\\":
            token = f"{_RAISED}{token}{_LOWERED}"
        group.output.append(token)
    raise InputError("The RTF is damaged: it is cut short. Fetch or save it again.")


def _tokens(markup: str) -> Iterator[tuple[str, str | None, str | None]]:
    position = 0
    while found := _TOKEN.match(markup, position):
        position = found.end()
        if found[1] == "bin":
            position += max(int((found[2] or "0")[:12]), 0)
        else:
            yield found[0] + " " * bool(found[1] and not found[0].endswith(" ")), found[1], found[2]

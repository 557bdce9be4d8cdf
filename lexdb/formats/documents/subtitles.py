"""SRT, WebVTT and SubStation subtitles: what is said, running on from cue to cue."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

import pysubs2
import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from lexdb.errors import InputError
from lexdb.formats.documents.records import Source, suffix_of
from lexdb.text.decode import decode

_SOUND = re.compile(r"\[[^\[\]]*\]|[♪♫]")
_TURN = re.compile(r"(?:[-–—]|>>)\s*")
_WORD_TIME = re.compile(r"<\d[\d:.]+>")
_PAUSE = 3  # seconds, after which a capital starts a paragraph


class _Cue(NamedTuple):
    start: float
    end: float
    text: str
    voice: str | None


def read(source: Source) -> str:
    text = re.sub(r"\r\n?", "\n", decode(source.content)).lstrip()
    try:
        cues = list(_web_cues(text) if text.startswith("WEBVTT") else _cues(text, suffix_of(source.name)))
    except (pysubs2.Pysubs2Error, MalformedCaptionError, MalformedFileError, ValueError) as error:
        raise InputError("The subtitles are damaged: their times cannot be read. Save them again.") from error
    is_rolling = bool(_WORD_TIME.search(text))  # automatic captions show each line in several cues
    pieces, last_line, last = [], "", _Cue(0, 0, "", None)
    for cue in cues:
        for line in filter(None, (" ".join(line.split()) for line in _SOUND.sub("", cue.text).split("\n"))):
            if not (is_rolling and line == last_line):
                turn = _TURN.match(line)
                is_new = (
                    turn or cue.voice != last.voice or (cue.start - last.end > _PAUSE and line[0].isupper())
                )
                pieces += ["\n\n" if is_new else " ", line[turn.end() :] if turn else line]
            last_line, last = line, cue
    return "".join(pieces).strip()


def _web_cues(text: str) -> Iterator[_Cue]:
    # The library takes a line of spaces, with which automatic captions begin a cue, for the cue's end.
    for cue in webvtt.from_string(re.sub(r"(-->[^\n]*\n) +\n", r"\1", text)).captions:
        yield _Cue(cue.start_in_seconds, cue.end_in_seconds, unescape(cue.text), cue.voice)


def _cues(text: str, suffix: str) -> Iterator[_Cue]:
    for cue in pysubs2.SSAFile.from_string(text, "ass" if suffix in (".ass", ".ssa") else "srt"):
        if cue.is_text:
            yield _Cue(cue.start / 1000, cue.end / 1000, unescape(cue.plaintext), cue.name)

"""SSML 1.1, for speech synthesis: the whole text, with a phoneme on each word that is given a sound."""

from collections.abc import Iterable, Iterator
from itertools import chain
from xml.sax.saxutils import escape, quoteattr

import regex

from lexdb.formats.exports.sentences import TaggedPassage, one_line
from lexdb.lang.codes import language_tag
from lexdb.types import ENGLISH

_NOT_IN_XML = regex.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\p{Cs}\ufffe\uffff]")
_BLANK_LINES = regex.compile(r"((?:(?>&#13;\n?|\n)[ \t]*){2,})")


def write(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    """A mark names each document, and its paragraphs follow."""
    rest = iter(passages)
    first = next(rest, None)
    language = first.language if first else ENGLISH
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis"{_lang(language)}>'
    is_open = False
    for each in chain([first] if first else [], rest):
        if each.passage.start == 0:
            between = "\n" * (each is not first)
            yield f"{'</p>' * is_open}{between}<mark name={quoteattr(one_line(each.document))}/>"
            is_open = False
        for piece in filter(None, _BLANK_LINES.split("".join(_marked(each)))):
            if _BLANK_LINES.fullmatch(piece):
                yield "</p>" * is_open
                is_open = False
            elif not is_open and not piece.isspace():
                yield f"<p{_lang(each.language) * (each.language != language)}>"
                is_open = True
            yield piece
    yield "</p>" * is_open + "</speak>\n"


def _lang(code: str) -> str:
    """English sounds are American."""
    return f" xml:lang={quoteattr('en-US' if code == ENGLISH else language_tag(code))}"


def _marked(each: TaggedPassage) -> Iterator[str]:
    position = each.passage.start
    for sound in each.sounds:
        yield _text(each.passage.slice(position, sound.start))
        yield f'<phoneme alphabet="ipa" ph="{sound.ipa}">{_text(sound.text)}</phoneme>'
        position = sound.end
    yield _text(each.passage.slice(position, each.passage.end))


def _text(text: str) -> str:
    """A parser would turn a bare carriage return into a line feed."""
    return escape(_NOT_IN_XML.sub(" ", text), {"\r": "&#13;"})

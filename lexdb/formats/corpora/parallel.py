"""Tokenised sentence pairs with `0-0 1-2` word links, as in COMTRANS, fast_align and awesome-align."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from lexdb.errors import InputError, LimitError

_MOST_TOKENS = 5000  # of a pair, as aligning takes the product of its sides' lengths
_LINK = re.compile(r"([0-9]{1,6})-([0-9]{1,6})")
_LINKS = re.compile(rf"\s*(?:{_LINK.pattern}(?:\s+|$))*")
_HEADER = re.compile(r"(?:[^\t|]+(?:\t|\|\|\|)){2}[^\w\t]*[^\W\d][^\d\t|]*\t*")  # words in the links' place
# As a spreadsheet quotes a cell. A tokenised quotation has a space after its opening mark.
_QUOTED = re.compile(r'"(?! )((?:[^"]|"")*)"')


class SentencePair(NamedTuple):
    source: list[str]
    target: list[str]
    links: list[tuple[int, int]]  # (source position, target position), sorted


class _Line(NamedTuple):
    file: str
    number: int
    text: str

    def error(self, message: str) -> InputError:
        return InputError(f"{self.file}, line {self.number}: {message}")


def read_pairs(name: str, text: str) -> Iterator[SentencePair]:
    """One pair a line in three fields, divided by `|||` or tabs; or three lines a pair."""
    lines = _lines(name, text)
    filled = [line for line in lines if line.text.strip(" \t|")]
    if not filled:
        raise InputError(f"{name} is empty. Give a file of sentence pairs.")
    if separator := _separator(filled[0]):
        if all(line.text.count(separator) == 1 for line in filled):
            raise InputError(f"{name} has no word links. Give the aligner's output file with --links.")
        has_header = len(filled) > 1 and _HEADER.fullmatch(filled[0].text)
        for line in filled[1:] if has_header else filled:
            # An editor may have trimmed the separator before an empty list of links.
            source, target, *links = _fields(line, separator, (2, 3))
            yield _pair(source, target, line._replace(text="".join(links)))
    else:
        yield from _read_triples(lines)


def read_pairs_and_links(name: str, text: str, links_name: str, links_text: str) -> Iterator[SentencePair]:
    """An aligner's input, `source ||| target`, and its output: a line of links for each pair."""
    lines, links = _lines(name, text), _lines(links_name, links_text)
    filled = [line for line in lines if line.text.strip()]
    if not filled:
        raise InputError(f"{name} is empty. Give a file of sentence pairs.")
    for line, link_line in _matched(lines, links):
        source, target = _fields(line, _separator(filled[0]) or "|||", (2,))
        yield _pair(source, target, link_line)


def has_links(text: str) -> bool:
    """Whether a file is in a layout of `read_pairs`, to judge by its first lines."""
    lines = [line for line in _lines("", text[:100_000]) if line.text.strip(" \t|")]
    separator = _separator(lines[0]) if lines else None
    for line in lines[:100] if separator else lines[2:30]:
        *sides, last = line.text.rstrip().split(separator or "\n")
        links = last.strip('"') if len(sides) == (2 if separator else 0) else ""
        first = _LINKS.fullmatch(links) and _LINK.search(links)
        # In a table, 2024-05 is a date.
        if first and (separator != "\t" or int(first[1]) < len(_tokens(sides[0]))):
            return True
    return False


def read_unlinked(name: str, text: str) -> Iterator[tuple[list[str], list[str]]]:
    """An aligner's input, with a pair for every line. Raises at once, not while iterating."""
    lines = _lines(name, text) if text else []
    separator = "|||" if "|||" in text or "\t" not in text else "\t"
    for line in lines:
        if line.text.strip() and line.text.count(separator) != 1:
            raise line.error("expected `source ||| target`. Correct or remove the line.")
        if line.text.count(" ") > _MOST_TOKENS:
            raise LimitError(
                f"{name}, line {line.number}: over {_MOST_TOKENS:,} words. Split it into sentences."
            )
    sides = (line.text.partition(separator) for line in lines)
    return ((_tokens(source), _tokens(target)) for source, _, target in sides)


def written_links(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{left}-{right}" for left, right in links)


def _matched(lines: list[_Line], links: list[_Line]) -> list[tuple[_Line, _Line]]:
    """An empty line of links may belong to a pair, to an empty line, or to nothing."""
    pairs = [line for line in lines if line.text.strip()]
    linked = [line for line in links if line.text.strip()]
    if len(linked) == len(pairs):
        return list(zip(pairs, linked, strict=True))
    pair_numbers = {line.number for line in pairs}
    if len(links) >= pairs[-1].number and all(line.number in pair_numbers for line in linked):
        return [(line, links[line.number - 1]) for line in pairs]
    if len(links) == len(pairs):
        return list(zip(pairs, links, strict=True))
    raise InputError(
        f"{pairs[0].file} has {len(pairs):,} pairs, but the links file has {len(links):,} lines. "
        "Give the links that were made from these pairs."
    )


def _read_triples(lines: list[_Line]) -> Iterator[SentencePair]:
    rest = iter(lines)
    for source in rest:
        if not source.text.strip():
            continue
        target = next(rest, None)
        if target is None or not target.text.strip():
            raise source.error(
                "no translation follows. Write source, target and links on three lines, "
                "or on one as `source ||| target ||| links`."
            )
        yield _pair(source.text, target.text, next(rest, target._replace(text="")))


def _lines(name: str, text: str) -> list[_Line]:
    # Not splitlines(), which also breaks at characters that aligners take for part of a line.
    texts = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    return [_Line(name, number, line) for number, line in enumerate(texts, 1)]


def _separator(line: _Line) -> str | None:
    return next((separator for separator in ("|||", "\t") if separator in line.text.strip()), None)


def _fields(line: _Line, separator: str, counts: tuple[int, ...]) -> list[str]:
    fields = line.text.rstrip().split(separator)
    if separator == "\t":
        fields = [
            cell[1].replace('""', '"') if (cell := _QUOTED.fullmatch(text)) else text for text in fields
        ]
    if len(fields) not in counts or not (fields[0].strip() and fields[1].strip()):
        shape = separator.join(["source ", " target ", " links"][: counts[-1]]).replace("\t", "TAB").strip()
        raise line.error(f"expected `{shape}`. Correct or remove the line.")
    return fields


def _pair(source_text: str, target_text: str, line: _Line) -> SentencePair:
    source, target = _tokens(source_text), _tokens(target_text)
    if not _LINKS.fullmatch(line.text):
        raise line.error(f"expected word links such as `0-0 1-2`, not {line.text.strip()[:40]!r}.")
    links = sorted(set(map(_link, line.text.split())))
    for left, right in links:
        if left >= len(source) or right >= len(target):
            raise line.error(
                f"the link {left}-{right} is outside a pair of {len(source)} and {len(target)} words. "
                "Links count from 0, source first."
            )
    return SentencePair(source, target, links)


def _tokens(text: str) -> list[str]:
    # As in fast_align, a no-break space stays inside its token.
    return [token for token in text.replace("\t", " ").split(" ") if token]


@lru_cache(maxsize=1 << 14)
def _link(text: str) -> tuple[int, int]:
    left, right = text.split("-")
    return int(left), int(right)

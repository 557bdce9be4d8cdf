"""Reading a phrase, or the part of CQL that describes tokens, into a pattern."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, NoReturn

import regex

from lexdb.errors import InputError, LimitError
from lexdb.text.tokens import as_read, normalise, token_spans

ATTRIBUTES = (
    "word",
    "lemma",
    "pos",
    "sense_key",
    "synset",
    "hypernym",
    "supersense",
    "roget",
    "frame",
    "field",
)
MAX_CHARACTERS = 2000
MAX_STEPS = 40  # tokens, with every repeat written out
MAX_TESTS = 30
_DEEPEST = 20
_MOST_COPIES = 5000  # that counted repeats make of the parts of a regular expression

_LEXEME = re.compile(
    r"""\s*("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[“„][^“”]*[”“]|!=|==|<s\s*/?>|%c|\w+|\S)""", re.DOTALL
)
_SPECIAL = frozenset(r".^$*+?{}[]\|()")
_PLAIN = re.compile(r"((?:[^.^$*+?{}[\]\\|()]|\\\W)*)(\.\*)?")
_FEW_WORDS = 10


@dataclass(frozen=True)
class Test:
    attribute: str
    value: str  # a regular expression
    ignore_case: bool = False

    @property
    def is_literal(self) -> bool:
        return _SPECIAL.isdisjoint(self.value)

    @cached_property
    def stems(self) -> list[tuple[str, bool]] | None:
        """If it is a few plain words: each one's letters, and whether .* follows them."""
        words = [_PLAIN.fullmatch(each) for each in re.split(r"(?<!\\)\|", self.value)]
        if len(words) > _FEW_WORDS or not all(words):
            return None
        return [(re.sub(r"\\(.)", r"\1", word[1]), bool(word[2])) for word in words if word]

    def compiled(self) -> regex.Pattern[str]:
        if math.prod(max(int(n), 1) for n in re.findall(r"\{\s*([0-9]+)", self.value)) > _MOST_COPIES:
            raise LimitError(f"{self.value[:60]!r} repeats too much. Use smaller numbers in braces.", "q")
        try:
            return regex.compile(self.value, regex.IGNORECASE if self.ignore_case else 0)
        except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
            raise InputError(
                f"{self.value[:60]!r} is no regular expression: {error}. "
                "Put \\ before a character that stands for itself, and write .* for any letters.",
                "q",
            ) from error


@dataclass(frozen=True)
class Logic:
    operator: str  # & | !
    operands: tuple["Test | Logic", ...]


@dataclass(frozen=True)
class Token:
    test: Test | Logic | None  # None for any token


@dataclass(frozen=True)
class Repeat:
    part: "Node"
    least: int
    most: int


@dataclass(frozen=True)
class Series:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple["Node", ...]


Node = Token | Repeat | Series | Choice


class Pattern(NamedTuple):
    root: Node
    in_sentence: bool


def read_cql(text: str) -> Pattern:
    return _checked(_Parser(_bounded(text)).pattern())


def read_phrase(text: str) -> Pattern:
    """Split as documents are, so that "don't" finds the tokens "do" and "n't"."""
    parts: list[Node] = []
    for piece in _bounded(text).split():
        lettered = piece if piece == "?" else re.sub(r"[*?|]", "x", piece)
        words = [
            word
            for start, end in token_spans(lettered)
            if (word := as_read(piece[start:end]) or piece[start:end].strip())
        ]
        tokens = Series(tuple(map(_wildcard, words)))
        parts.append(Choice((tokens, _wildcard(normalise(piece)))) if len(words) > 1 else tokens)
    return _checked(Pattern(Series(tuple(parts)), not re.search(r"[.!…]|\s\?", text)))


def with_punctuation(phrase: str) -> str | None:
    """CQL for a phrase of plain words that lets a comma or the like stand between them."""
    words = phrase.split()
    if not 1 < len(words) <= MAX_STEPS // 2 or not all(map(str.isalpha, words)):
        return None
    return ' ",|;|:|-|--|–|—"? '.join(f'"{word}"%c' for word in words) + " within <s/>"


def tests_in(node: Node | Test | Logic | None) -> list[Test]:
    match node:
        case Test():
            return [node]
        case Token(inner) | Repeat(inner):
            return tests_in(inner)
        case Logic(_, parts) | Series(parts) | Choice(parts):
            return [test for part in parts for test in tests_in(part)]
    return []


def _wildcard(word: str) -> Token:
    if word in ("*", "?"):
        return Token(Test("word", r".*[\p{L}\p{N}].*" if word == "*" else r"\?"))
    meanings = {"*": ".*", "?": ".", "|": "|"}
    letters = re.sub(r"\*+", "*", word.casefold())
    written = "".join(meanings.get(each) or (f"\\{each}" if each in _SPECIAL else each) for each in letters)
    # An abbreviation's full stop is part of its token, but Mr should find Mr. too.
    return Token(Test("lower", rf"{written}|{written}\." if word.isalpha() else written))


def _bounded(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"A phrase or pattern may have {MAX_CHARACTERS:,} characters at most.", "q")
    return text


def _checked(pattern: Pattern) -> Pattern:
    if _steps(pattern.root) > MAX_STEPS or len(set(tests_in(pattern.root))) > MAX_TESTS:
        raise LimitError(
            f"A phrase or pattern may have {MAX_STEPS} tokens, counting repeats, "
            f"and {MAX_TESTS} tests. Shorten it.",
            "q",
        )
    if _may_be_empty(pattern.root):
        raise InputError("This would match even no word at all. Give a token that must be there.", "q")
    return pattern


def _steps(node: Node) -> int:
    match node:
        case Token():
            return 1
        case Repeat(part, _, most):
            return max(most, 1) * _steps(part)
    return sum(map(_steps, node.parts))


def _may_be_empty(node: Node) -> bool:
    match node:
        case Token():
            return False
        case Repeat(part, least, _):
            return not least or _may_be_empty(part)
    return (all if isinstance(node, Series) else any)(map(_may_be_empty, node.parts))


class _Parser:
    def __init__(self, text: str) -> None:
        self._ahead = [(len(text), ""), *reversed([(m.start(1), m[1]) for m in _LEXEME.finditer(text)])]

    def pattern(self) -> Pattern:
        root = self._choice(0)
        in_sentence = self._take("within")
        if in_sentence and not (self._take("s") or (self._next.startswith("<s") and self._take(self._next))):
            self._fail("<s/>, the only structure that lexdb knows,")
        self._take(";")
        if self._next:
            self._fail('a token such as [word="the"], or the end,')
        return Pattern(root, in_sentence)

    @property
    def _next(self) -> str:
        return self._ahead[-1][1]

    @property
    def _at_string(self) -> bool:
        return len(self._next) > 1 and self._next[0] in "\"'“„"

    def _take(self, lexeme: str) -> bool:
        return self._next == lexeme and bool(self._ahead.pop())

    def _need(self, lexeme: str) -> None:
        if not self._take(lexeme):
            self._fail(lexeme)

    def _fail(self, wanted: str) -> NoReturn:
        place, found = self._ahead[-1]
        seen = f"has {found[:30]}" if found else "ends"
        raise InputError(f"The pattern needs {wanted} at character {place + 1}, where it {seen}", "q")

    def _choice(self, depth: int) -> Node:
        parts = [self._series(depth)]
        while self._take("|"):
            parts.append(self._series(depth))
        return Choice(tuple(parts)) if parts[1:] else parts[0]

    def _series(self, depth: int) -> Node:
        parts = [self._repeat(depth)]
        while self._next in ("[", "(") or self._at_string:
            parts.append(self._repeat(depth))
        return Series(tuple(parts)) if parts[1:] else parts[0]

    def _repeat(self, depth: int) -> Node:
        part = self._atom(depth)
        if self._take("?"):
            return Repeat(part, 0, 1)
        if self._next in ("*", "+"):
            raise InputError(
                f"A repeat needs a limit. Write {{{int(self._next == '+')},5}} for {self._next}.", "q"
            )
        if not self._take("{"):
            return part
        least = most = 0 if self._next == "," else self._number("a number")
        if self._take(","):
            most = self._number("an upper limit, as in {0,5},")
        self._need("}")
        if least > most:
            raise InputError(
                f"The repeat {{{least},{most}}} runs backwards. Put the lower number first.", "q"
            )
        return Repeat(part, least, most)

    def _number(self, wanted: str) -> int:
        if not (self._next.isascii() and self._next.isdigit()):
            self._fail(wanted)
        return int(self._ahead.pop()[1])

    def _atom(self, depth: int) -> Node:
        if self._at_string:
            return Token(self._value("word"))
        if self._take("("):
            inner = self._choice(_deeper(depth))
            self._need(")")
            return inner
        if not self._take("["):
            self._fail('a token such as [word="the"]')
        test = None if self._next == "]" else self._logic("|", depth)
        self._need("]")
        return Token(test)

    def _logic(self, operator: str, depth: int) -> Test | Logic:
        operands: list[Test | Logic] = []
        while not operands or self._take(operator):
            operands.append(self._logic("&", depth) if operator == "|" else self._test(depth))
        return Logic(operator, tuple(operands)) if operands[1:] else operands[0]

    def _test(self, depth: int) -> Test | Logic:
        if self._take("!"):
            return Logic("!", (self._test(_deeper(depth)),))
        if self._take("("):
            inner = self._logic("|", _deeper(depth))
            self._need(")")
            return inner
        if (attribute := self._next) not in ATTRIBUTES:
            self._fail(f"an attribute ({', '.join(ATTRIBUTES)})")
        self._ahead.pop()
        if self._take("!="):
            return Logic("!", (self._value(attribute),))
        if self._take("=="):
            exact = self._value(attribute)
            return Test(attribute, regex.escape(exact.value, literal_spaces=True), exact.ignore_case)
        self._need("=")
        return self._value(attribute)

    def _value(self, attribute: str) -> Test:
        if not self._at_string:
            self._fail("a value between two quotes")
        return Test(attribute, normalise(self._ahead.pop()[1][1:-1]), self._take("%c"))


def _deeper(depth: int) -> int:
    if depth >= _DEEPEST:
        raise LimitError(f"A pattern may nest {_DEEPEST} deep at most. Use fewer brackets.", "q")
    return depth + 1

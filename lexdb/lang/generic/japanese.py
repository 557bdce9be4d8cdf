"""Japanese words and lemmas, from Sudachi."""

from collections.abc import Iterator
from functools import cache
from typing import Any

_CLASSES = {"動詞": "v", "形容詞": "a", "形状詞": "a", "名詞": "n", "副詞": "r"}
_LONGEST_RUN = 4000  # characters; Sudachi refuses over 49,149 bytes


def words(run: str) -> Iterator[str]:
    tokenizer = _dictionary().tokenizer()  # one serves one thread
    for start in range(0, len(run), _LONGEST_RUN):
        yield from filter(
            None, (word.surface() for word in tokenizer.tokenize(run[start : start + _LONGEST_RUN]))
        )


def lemmas(word: str) -> Iterator[tuple[str, str]]:
    """Each with its class, and its standard spelling too, but for hiragana, which would get too many."""
    for found in _dictionary().lookup(word):
        if pos := _CLASSES.get(found.part_of_speech()[0]):
            yield found.dictionary_form(), pos
            if not "ぁ" <= word[0] <= "ゖ":
                yield found.normalized_form(), pos


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small")

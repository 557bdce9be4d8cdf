"""The tokens of a passage in a language other than English."""

from collections.abc import Iterable

import numpy as np
import regex

from lexdb.errors import InputError
from lexdb.lang.codes import language_name, script_of
from lexdb.lang.generic import japanese
from lexdb.lang.generic.forms import WordForms
from lexdb.lang.generic.spelling import is_unspaced
from lexdb.text.document import Document
from lexdb.text.tokens import as_read, is_address, token_spans
from lexdb.types import Passage

_APOSTROPHE = "['’‘´`ʼ′]"
# Each matches where a word is cut.
_ELISIONS = {
    "fra": rf"(?<=(?:^|{_APOSTROPHE})(?:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu){_APOSTROPHE})(?=\p{{L}})",
    "ita": rf"(?<=^\p{{L}}*[^\P{{L}}aeiou]{_APOSTROPHE})(?=[aeiouhàèéìòù])",
    "cat": rf"(?<=^[dlmnst]{_APOSTROPHE})(?=\p{{L}})|(?<=\p{{L}}{{2}})(?={_APOSTROPHE}(?:[lmnst]|ls|ns)$)",
}
# They put no spaces between words, and ICU has no dictionary for them.
_UNDIVIDED_SCRIPTS = frozenset("Bali Bugi Java Lana Tale Talu Tavt Tibt Yiii".split())
_LONGEST_ELIDED = 64
_CUTS = {
    language: regex.compile(pattern, regex.IGNORECASE | regex.V1) for language, pattern in _ELISIONS.items()
}


class Tokeniser:
    def __init__(self, forms: WordForms) -> None:
        self._forms = forms

    def document(self, passage: Passage) -> Document:
        """Tokens that came with the passage stay as they are."""
        whole = Document.of(passage)
        if passage.tokens is not None:
            return whole
        if script_of(language := self._forms.language) in _UNDIVIDED_SCRIPTS:
            raise InputError(
                f"lexdb cannot tell where words end in {language_name(language)}. "
                "Divide the text into words first, and give it as CoNLL-U."
            )
        texts, rows = [], []
        columns = (column.tolist() for column in (whole.starts, whole.ends, whole.sentences))
        for text, start, end, sentence in zip(whole.texts, *columns, strict=True):
            if (text.isascii() and text.isalnum()) or not (parts := self._parts(passage.slice(start, end))):
                texts.append(text)
                rows.append((start, end, sentence))
                continue
            for part in parts:
                texts.append(as_read(part))
                rows.append((start, start + len(part), sentence))
                start += len(part)
        starts, ends, sentences = np.array(rows, np.int64).reshape(-1, 3).T
        return Document(texts, starts, ends, sentences).without_blanks()

    def _parts(self, word: str) -> list[str]:
        """Of what is one token in English, such as l'eau. Empty if it is one here too."""
        if len(word) == 1 or is_address(word):
            return []
        if is_unspaced(word):
            return list(japanese.words(word) if self._forms.language == "jpn" else self._unspaced(word))
        if word[-1] == "." and len(word) > 3 and self._is_known(word[:-1]) and word.islower():
            return [word[:-1], "."]  # "col." and "sept." are abbreviations only in English
        parts = _without_elision(word, self._forms.language)
        return parts if len(parts) > 1 else []

    def _unspaced(self, run: str) -> Iterable[str]:
        """ICU's words, but in two where only the halves are listed."""
        for word in _icu_words(run):
            cuts = range(len(word) - 1, 0, -1) if is_unspaced(word) and not self._is_known(word) else ()
            halves = ((word[:cut], word[cut:]) for cut in cuts)
            yield from next(filter(self._are_words, halves), (word,))

    def _are_words(self, halves: tuple[str, ...]) -> bool:
        """Most single characters are listed, though they are no words inside a name or a term."""
        likely = any(map(self._forms.is_function_word, halves)) or min(map(len, halves)) > 1
        return all(map(self._is_known, halves)) and likely

    def _is_known(self, word: str) -> bool:
        return self._forms.is_listed(word) or self._forms.is_function_word(word)


def plain_words(text: str, language: str) -> list[str]:
    """The words of a text in any language, with no wordnet to hand. None holds a space, or is markup."""
    words: list[str] = []
    for word in (word for start, end in token_spans(text) for word in as_read(text[start:end]).split()):
        if is_unspaced(word) and not is_address(word):
            words += japanese.words(word) if language == "jpn" else _icu_words(word)
        else:
            words += _without_elision(word, language)
    return words


def _without_elision(word: str, language: str) -> list[str]:
    return _CUTS[language].split(word) if language in _CUTS and len(word) < _LONGEST_ELIDED else [word]


def _icu_words(run: str) -> Iterable[str]:
    from icu4py.breakers import WordBreaker

    return WordBreaker(run, "und")

"""Text that came with its sentences and tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import regex

from lexdb.text.passages import group_sentences
from lexdb.text.sentences import MAX_SENTENCE_TOKENS, Sentence
from lexdb.types import Passage, Span

_WORD = regex.compile(r"\S+")


@dataclass(frozen=True)
class Tokenised:
    text: str
    sentences: Sequence[Sequence[Span]]

    def passages(self) -> Iterator[Passage]:
        # A token of several words is parted at its spaces, for the tagger to find the multiword itself.
        parted = (
            [word.span() for span in sentence for word in _WORD.finditer(self.text, *span)]
            for sentence in self.sentences
        )
        tokens = [
            sentence[first : first + MAX_SENTENCE_TOKENS]
            for sentence in parted
            for first in range(0, len(sentence), MAX_SENTENCE_TOKENS)
        ]
        sentences = (Sentence(spans[0][0], spans[-1][1], len(spans), False) for spans in tokens)
        for passage in group_sentences(self.text, sentences):
            own = tokens[passage.first_sentence : passage.first_sentence + len(passage.sentences)]
            yield replace(passage, tokens=tuple(span for sentence in own for span in sentence))

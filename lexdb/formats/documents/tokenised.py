"""Text that came with its tokens, and perhaps their sentences and word classes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

import regex

from lexdb.errors import InputError
from lexdb.text.passages import group_sentences
from lexdb.text.sentences import MAX_SENTENCE_TOKENS, Sentence, split_sentences
from lexdb.text.tokens import token_spans
from lexdb.text.word_classes import given_class
from lexdb.types import GivenClass, Passage, Span, Tag

_WORD = regex.compile(r"\S+")
# What splitting at spaces leaves on a word, as in "(bank)," and "bank's".
_HAS_MARKS = regex.compile(r"""^["“‘(\[]+\p{L}|\p{L}(?:[.,;:!?"”’')\]]+|['’]s)$""")


@dataclass(frozen=True)
class Tokenised:
    text: str
    sentences: Sequence[Sequence[Span]]
    classes: Mapping[int, GivenClass] = field(default_factory=dict)  # by the start of the token
    parts_marks: bool = False  # whether punctuation that clings to a word is read apart from it

    @classmethod
    def of_words(cls, words: Sequence[str], tags: Sequence[str | None] | None = None) -> "Tokenised":
        """The words with a space between them."""
        starts = accumulate((len(word) + 1 for word in words), initial=0)
        spans = [(start, start + len(word)) for word, start in zip(words, starts, strict=False)]
        return cls.of_spans(" ".join(words), spans, tags)

    @classmethod
    def of_spans(
        cls,
        text: str,
        spans: Sequence[Span],
        tags: Sequence[str | None] | None = None,
        firsts: Sequence[int] | None = None,
    ) -> "Tokenised":
        """`firsts` are the indexes of the tokens that begin a sentence. Without them, lexdb finds those."""
        if tags is not None and len(tags) != len(spans):
            raise InputError(f"There are {len(spans)} tokens and {len(tags)} tags. Give one for each.", "pos")
        starts = [start for start, _ in spans]
        if firsts is None:
            firsts = [bisect_left(starts, sentence.start) for sentence in split_sentences(text)]
        sentences = [spans[first:last] for first, last in pairwise(sorted({0, *firsts, len(spans)}))]
        classes = {
            start: each for start, tag in zip(starts, tags or (), strict=False) if (each := given_class(tag))
        }
        return cls(text, sentences, classes, parts_marks=True)

    def passages(self) -> Iterator[Passage]:
        parted = (
            [(part, self.classes.get(span[0])) for span in sentence for part in self._parts(span)]
            for sentence in self.sentences
        )
        tokens = [
            sentence[first : first + MAX_SENTENCE_TOKENS]
            for sentence in parted
            for first in range(0, len(sentence), MAX_SENTENCE_TOKENS)
        ]
        sentences = (Sentence(own[0][0][0], own[-1][0][1], len(own), False) for own in tokens)
        for passage in group_sentences(self.text, sentences):
            stop = passage.first_sentence + len(passage.sentences)
            own = [token for sentence in tokens[passage.first_sentence : stop] for token in sentence]
            classes = tuple(each for _, each in own) if self.classes else None
            yield replace(passage, tokens=tuple(span for span, _ in own), classes=classes)

    def tokens_of(self, tags: Sequence[Tag]) -> list[list[int]]:
        """For each tag, the indexes of its tokens, counted through all the sentences."""
        spans = [span for sentence in self.sentences for span in sentence]
        starts, ends = [start for start, _ in spans], [end for _, end in spans]
        return [
            sorted(
                {
                    index
                    for start, end in tag.parts or [(tag.start, tag.end)]
                    for index in range(bisect_right(ends, start), bisect_left(starts, end))
                    if not self.text[starts[index] : ends[index]].isspace() and starts[index] < ends[index]
                }
            )
            for tag in tags
        ]

    def by_token(self, tags: Sequence[Tag]) -> list[Tag | None]:
        """Each token's tag. A token that holds several words has that of the last."""
        found: list[Tag | None] = [None] * sum(map(len, self.sentences))
        for tag, indexes in zip(tags, self.tokens_of(tags), strict=True):
            for index in indexes:
                found[index] = tag
        return found

    def _parts(self, span: Span) -> Iterator[Span]:
        # A token of several words is parted at its spaces, for the tagger to find the multiword itself.
        for word in _WORD.finditer(self.text, *span):
            if self.parts_marks and not word[0].isalpha() and _HAS_MARKS.search(word[0]):
                yield from token_spans(word[0], word.start())
            else:
                yield word.span()

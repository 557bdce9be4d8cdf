"""A spaCy component: `nlp.add_pipe("lexdb")`.

spaCy imports this whenever it makes a pipeline, so the rest of lexdb waits until there is text to tag.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from lexdb.types import Sense, Tag

_WORDNET = "lexdb_wordnet"  # in a Doc's user data
# Plain values, which every way of saving a Doc can hold.
_ATTRIBUTES = ("sense_key", "synset", "sense_confidence")


class SenseTagger:
    """It holds nothing but its settings, which spaCy saves in the pipeline's config."""

    def __init__(
        self,
        lang: str,
        method: str | None,
        options: Mapping[str, object],
        min_confidence: float | None,
        use_pos: bool,
        spans_key: str,
    ) -> None:
        self.lang, self.method, self.options = lang, method, dict(options)
        self.min_confidence, self.use_pos, self.spans_key = min_confidence, use_pos, spans_key

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        from lexdb.db.bulk import batched
        from lexdb.formats.documents.tokenised import Tokenised
        from lexdb.library.arguments import share
        from lexdb.library.tagging import checked_tagger, tag_passages
        from lexdb.services.tagging.tagger import Wanted

        wanted = Wanted(min_confidence=share("min_confidence", self.min_confidence))
        for docs in batched(stream, batch_size):
            tagger = checked_tagger(self.method, self.lang, self.options)
            given = [Tokenised.of_spans(doc.text, *self._tokens(doc)) for doc in docs]
            tagged = tag_passages(tagger, (list(each.passages()) for each in given), wanted)
            for doc, tokenised, tags in zip(docs, given, tagged, strict=True):
                doc.user_data[_WORDNET] = tagger.lexicon.selector
                self._annotate(doc, tags, tokenised.tokens_of(tags))
                yield doc

    def _tokens(self, doc: Doc) -> tuple[list[tuple[int, int]], list[str] | None, list[int] | None]:
        return (
            [(token.idx, token.idx + len(token)) for token in doc],
            [token.pos_ for token in doc] if self.use_pos else None,
            [sentence.start for sentence in doc.sents] if doc.has_annotation("SENT_START") else None,
        )

    def _annotate(self, doc: Doc, tags: list[Tag], tokens: list[list[int]]) -> None:
        for span in doc.spans.get(self.spans_key, ()):  # of an earlier tagging
            for token in span:
                _set(token, None, None, None)
        spans = []
        for tag, indexes in zip(tags, tokens, strict=True):
            for index in indexes:
                _set(doc[index], tag.sense.id, tag.sense.synset, tag.confidence)
            spans.append(Span(doc, indexes[0], indexes[-1] + 1, label=tag.sense.id, kb_id=tag.sense.synset))
        doc.spans[self.spans_key] = spans


@Language.factory(
    "lexdb",
    default_config={
        "lang": None,
        "method": None,
        "options": {},
        "min_confidence": None,
        "use_pos": True,
        "spans_key": "senses",
    },
    assigns=["doc.spans", *(f"token._.{name}" for name in _ATTRIBUTES)],
)
def make_sense_tagger(
    nlp: Language,
    name: str,
    lang: str | None,
    method: str | None,
    options: dict[str, Any],
    min_confidence: float | None,
    use_pos: bool,
    spans_key: str,
) -> SenseTagger:
    return SenseTagger(lang or nlp.lang or "en", method, options, min_confidence, use_pos, spans_key)


def _set(token: Token, *values: object) -> None:
    attributes = token._
    for name, value in zip(_ATTRIBUTES, values, strict=True):
        attributes.set(name, value)


def _sense(token: Token) -> Sense | None:
    from lexdb.library.installation import workspace
    from lexdb.services.resources.wordnets import get_lexicon

    if not (key := token._.sense_key):
        return None
    return get_lexicon(workspace(), token.doc.user_data.get(_WORDNET, "eng")).senses_by_id([key]).get(key)


def _add_extensions() -> None:
    """Another package's attribute of the same name is left as it is."""
    for name in _ATTRIBUTES:
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)
    if not Token.has_extension("sense"):
        Token.set_extension("sense", getter=_sense)


_add_extensions()

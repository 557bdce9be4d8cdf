"""What the routes of search answer."""

from typing import Any

from apiflask import Schema, fields

from lexdb.web.api.schemas import Page, Tag, field_of


def _given(kind: Any, description: str = "", **options: Any) -> Any:
    return field_of(kind, description, required=True, **options)


def _rows(schema: type[Schema], description: str = "", **options: Any) -> Any:
    return fields.List(
        fields.Nested(schema), metadata={"description": description} if description else {}, **options
    )


class Hit(Tag):
    class Meta:
        exclude = ("alternatives",)

    lemma = _given(str, "Null, like all of the sense, unless the hit is just one tag", allow_none=True)
    pos = _given(str, allow_none=True)
    synset = _given(str, allow_none=True)
    gloss = _given(str, allow_none=True)
    basis = _given(str, allow_none=True)
    left = _given(str)
    right = _given(str)
    collection = _given(str)
    document_id = _given(int)


class Concordance(Schema):
    total = _given(int, "Hits on all pages")
    documents = _given(int, "That have a hit")
    unrated = _given(int, "Further tags that a filter on confidence left out, because they have none")
    hits = _rows(Hit, required=True)
    next = _given(str, "Null on the last page", allow_none=True)
    unsampled = _given(int, "The hits that a sample was drawn from; without one, `total`")


class RankedDocument(Schema):
    id = _given(int)
    name = _given(str)
    collection = _given(str)
    hits = _given(int)
    per_thousand = _given(float, "Hits in 1,000 of its tags")
    metadata = fields.Dict(required=True)


class Ranking(Page):
    total = _given(int, "Documents on all pages")
    documents = _rows(RankedDocument, required=True, attribute="rows")


class Keyed(Schema):
    key = _given(str, "To search for, as `sense_key`, `supersense`, `roget`, `frame` or `field`")
    title = _given(str)


class Meant(Keyed):
    lemma = field_of(str, "Only for a sense, like `pos`, `synset` and `gloss`")
    pos = fields.String()
    synset = fields.String()
    gloss = fields.String()


class WordBehind(Schema):
    lemma = _given(str)
    uses = _given(int)


class ProfileRow(Meant):
    uses = _given(int)
    share = _given(float, "Of `tags`")
    reference_uses = field_of(int, "Only with a reference, like the next two")
    log_likelihood = fields.Float()
    log_ratio = fields.Float()
    words = _rows(WordBehind, "Unless it is a sense: its commonest lemmas, here or, with `rarer`, there")


class Profile(Page):
    total = _given(int, "Rows on all pages")
    tags = _given(int, "That meet the conditions")
    by_word_class = _given(bool, "Whether keyness compares each part of speech with itself")
    rows = _rows(ProfileRow, required=True)


class SplitHits(Keyed):
    hits = _given(int)
    per_million = _given(float)


class Frequency(Schema):
    value = fields.Raw(
        required=True,
        allow_none=True,
        metadata={"description": "A number, text, an ISO date or a bin such as 1900..1909; null for none"},
    )
    hits = _given(int)
    words = _given(int)
    per_million = _given(float)
    low = _given(float, "With `high`, the rate's 95% interval")
    high = _given(float)
    documents = _given(int)
    documents_with_hits = _given(int)
    dispersion = _given(float, "DP among its documents, from 0 (even) towards 1", allow_none=True)
    split = _rows(SplitHits, "Only with `split`")


class Frequencies(Page):
    total = _given(int, "Rows on all pages")
    hits = _given(int, "In all the documents, like the next three")
    words = _given(int)
    per_million = _given(float)
    dispersion = _given(float, allow_none=True)
    rows = _rows(Frequency, required=True)


class Trend(Meant):
    hits = _given(int)
    slope = _given(float, "Hits per million words, for each unit of the field or each year")
    z = _given(float, "The slope over its standard error")


class Trends(Page):
    total = _given(int, "Rows on all pages")
    periods = _given(int, "The values or bins that the lines were fitted to")
    rows = _rows(Trend, required=True)


class Collocate(Meant):
    lemma = _given(str, "Of a word or a sense; else the key")
    key = _given(str, "To search for with `near`")
    count = _given(int, "The hits that have it near")
    log_dice = _given(float)
    mi = _given(float)
    log_likelihood = _given(float, "Negative if it is near less often than by chance")
    uses = _given(int, "In all the text searched")
    other_count = field_of(int, "Only with `versus`: its count beside the other sense")


class Collocates(Page):
    total = _given(int, "Rows on all pages")
    hits = _given(int)
    words = _given(int, "In all the text searched")
    rows = _rows(Collocate, required=True)
    versus_hits = field_of(int, "Only with `versus`, like `versus_rows`")
    versus_rows = _rows(Collocate)

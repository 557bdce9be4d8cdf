"""What the routes of samples reply. Every share runs from 0 to 1."""

from typing import Any

from apiflask import Schema, fields

from lexdb.web.api.schemas import Page, field_of


def _always(kind: Any, description: str = "") -> Any:
    return field_of(kind, description, required=True)


def _or_null(kind: Any, description: str = "") -> Any:
    return field_of(kind, description, required=True, allow_none=True)


def _many(schema: type[Schema]) -> Any:
    return fields.List(fields.Nested(schema), required=True)


class SampleAnswer(Schema):
    author = _or_null(str)
    sense_keys = _always([str], "Empty if no sense fits, or if unsure")
    unsure = _always(bool)
    note = _or_null(str)


class SampleItem(Schema):
    number = _always(int, "From 1, in random order")
    document_id = _always(int)
    document = _always(str)
    start = _always(int, "In code points")
    end = _always(int)
    text = _always(str)
    method = _always(str)
    sense_key = _or_null(str, "The method's when drawn. Null while it is hidden, like the next three")
    confidence = _or_null(float)
    stratum = _or_null(str)
    weight = _or_null(float, "1, unless strata were drawn in equal numbers")
    gold = fields.Nested(SampleAnswer, required=True, allow_none=True)
    answers = _many(SampleAnswer)


class SampleItemReply(SampleItem):
    pass


class SampleItemPage(Page):
    items = _many(SampleItem)


class SampleAnnotator(Schema):
    name = _always(str)
    answered = _always(int)


class Sample(Schema):
    id = _always(int)
    name = _always(str)
    collection = _or_null(str)
    search = _always(str, "Its other conditions")
    seed = _always(int)
    strata = _or_null(str)
    equal = _always(bool)
    population = _or_null(int, "The tags that it was drawn from")
    drawn = _always(int)
    size = _always(int, "Less than `drawn` once documents are deleted")
    hide_suggestion = _always(bool)
    lead = _or_null(str)
    annotators = _many(SampleAnnotator)
    created_at = _always(float)
    closed_at = _or_null(float)


class DrawnSample(Sample):
    items = _many(SampleItem)


class SamplePage(Page):
    samples = _many(Sample)


class SampleShare(Schema):
    checked = _always(int)
    right = _always(int)
    accuracy = _or_null(float)
    interval = _or_null([float], "Wilson's, at 95%")


class AnnotatorPair(Schema):
    annotators = _always([str])
    items = _always(int)
    observed = _always(float)
    kappa = _or_null(float)


class Coefficients(Schema):
    items = _always(int, "Those with two answers or more")
    observed = _or_null(float)
    kappa = _or_null(float, "Cohen's; the mean over the pairs of annotators")
    alpha = _or_null(float, "Krippendorff's")
    pairs = _many(AnnotatorPair)


class Confusion(Schema):
    sense_keys = _always([[str]], "Two answers")
    items = _always(int)


class Agreement(Schema):
    fine = fields.Nested(Coefficients, required=True)
    coarse = fields.Nested(Coefficients, required=True)
    unsure = _always(int)
    confusions = _many(Confusion)


class SampleResults(Sample, SampleShare):
    kappa = _or_null(float, "Cohen's, on senses; null until the sample closes")
    supersense = fields.Nested(SampleShare, required=True)
    ambiguous = fields.Nested(SampleShare, required=True)
    by_pos = fields.Dict(fields.String(), fields.Nested(SampleShare), required=True)
    by_confidence = fields.Dict(fields.String(), fields.Nested(SampleShare), required=True)
    by_stratum = fields.Dict(fields.String(), fields.Nested(SampleShare), required=True)
    agreement = fields.Nested(Agreement, required=True, allow_none=True)
    sentence = _or_null(str, "For a paper")
    caution = _or_null(str)

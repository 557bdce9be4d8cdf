"""The schemas of words, senses and synsets."""

from typing import Any

from apiflask import Schema, fields, validators

from lexdb.types import ENGLISH, POS_NAMES
from lexdb.web.api.bilingual import Translations


def records(schema: type[Schema], description: str | None = None) -> fields.List[Any]:
    metadata = {"description": description} if description else {}
    return fields.List(fields.Nested(schema), required=True, metadata=metadata)


def link_score() -> fields.Float:
    return fields.Float(
        required=True, metadata={"description": "The estimated chance that the link is right"}
    )


class Language(Schema):
    lang = fields.String(
        load_default=ENGLISH,
        metadata={"description": "An ISO 639-1 or 639-3 code, or a wordnet's NAME:VERSION"},
    )


class SenseOfWord(Schema):
    sense_key = fields.String(required=True, allow_none=True)
    lemma = fields.String(required=True)
    form = fields.String(required=True, metadata={"description": "With the wordnet's own capitals"})
    rank = fields.Integer(required=True, metadata={"description": "1 for the word's first sense"})
    count = fields.Integer(required=True, metadata={"description": "In the wordnet's tagged corpus"})
    sounds = fields.Dict(
        fields.String(),
        fields.String(),
        required=True,
        metadata={"description": "The IPA of each heteronym in it"},
    )


class SynsetBrief(Schema):
    synset = fields.String(required=True)
    name = fields.String(required=True, allow_none=True)
    words = fields.List(fields.String(), required=True)
    gloss = fields.String(required=True)


class Concept(SynsetBrief):
    pos = fields.String(required=True, validate=validators.OneOf(POS_NAMES))
    ili = fields.String(required=True, allow_none=True)
    supersense = fields.String(required=True, allow_none=True)
    examples = fields.List(fields.String(), required=True)


class Meaning(SenseOfWord, Concept):
    pass


class RogetHeadName(Schema):
    number = fields.String(required=True)
    title = fields.String(required=True)


class FrameOfWord(Schema):
    name = fields.String(required=True)
    unit_number = fields.Integer(required=True)


class Word(Schema):
    word = fields.String(required=True)
    inventory = fields.String(required=True)
    version = fields.String(required=True)
    senses = records(Meaning)
    roget = records(RogetHeadName, "The heads that list the word")
    framenet = records(FrameOfWord, "The frames that have the word as a lexical unit")


class Pronunciation(Schema):
    text = fields.String(required=True)
    variety = fields.String(required=True, allow_none=True)


class Member(SenseOfWord):
    pronunciations = records(Pronunciation)
    marker = fields.String(required=True, allow_none=True)
    frames = fields.List(fields.String(), required=True)


class Link(SynsetBrief):
    source_word = fields.String(metadata={"description": "This and the next three: lexical relations only"})
    source_sense = fields.String()
    target_word = fields.String()
    target_sense = fields.String()
    inferred = fields.Boolean(metadata={"description": "Present if the wordnet has only the reverse pointer"})


class RogetLink(RogetHeadName):
    score = fields.Float(required=True, metadata={"description": "Ranks links, from 0 to 1; no probability"})


class EvokedFrame(FrameOfWord):
    definition = fields.String(required=True, metadata={"description": "Its first paragraph"})
    unit = fields.String(required=True, metadata={"description": "The lexical unit that is linked"})
    score = link_score()


class ConceptWords(Schema):
    language = fields.String(required=True, metadata={"description": "ISO 639-3"})
    language_name = fields.String(required=True)
    right_to_left = fields.Boolean(required=True)
    wordnet = fields.String(required=True)
    lang = fields.String(required=True, metadata={"description": "Chooses that wordnet in a look-up"})
    synset = fields.String(required=True)
    words = fields.List(fields.String(), required=True)


class Use(Schema):
    document = fields.String(required=True)
    left = fields.String(required=True)
    text = fields.String(required=True)
    right = fields.String(required=True)


class CorpusUse(Use):
    sentence = fields.Integer(required=True)


class DocumentUse(Use):
    document_id = fields.Integer(required=True)
    start = fields.Integer(required=True)


class Synset(Concept):
    inventory = fields.String(required=True)
    version = fields.String(required=True)
    example_sources = fields.Dict(fields.String(), fields.String(), required=True)
    frames = fields.List(fields.String(), required=True)
    members = records(Member)
    relations = fields.Dict(
        fields.String(),
        fields.List(fields.Nested(Link)),
        required=True,
        metadata={"description": "By their WN-LMF names, such as hypernym"},
    )
    hypernym_path = records(SynsetBrief, "The first of `hypernym_paths`")
    hypernym_paths = fields.List(records(SynsetBrief, "From a root down"), required=True)
    roget = records(RogetLink, "Best first")
    semcor = records(CorpusUse, "A few sentences")
    languages = records(ConceptWords, "From the linked wordnets")
    translations = records(Translations, "From the parallel corpora that are tagged")
    uses = records(DocumentUse, "A few uses in stored documents")
    frames_evoked = records(EvokedFrame, "FrameNet's frames, best first; none unless it is loaded")


class Sense(SenseOfWord, Synset):
    pass

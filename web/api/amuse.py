"""AMuSE-WSD's route, so that its clients need change only the address."""

from collections.abc import Mapping, Sequence
from typing import Any

from apiflask import APIBlueprint, Schema, fields
from marshmallow import pre_load

from lexdb.errors import LimitError
from lexdb.formats.exports.sentences import UNIVERSAL_POS
from lexdb.services.tagging.tagger import Tagger, get_tagger
from lexdb.services.tagging.wordnet_30 import synsets_of_concepts
from lexdb.text.passages import split_passages
from lexdb.types import Synset, Tag, Token
from lexdb.web.api.tag import check_size
from lexdb.web.http.access import needs
from lexdb.web.http.context import workspace

blueprint = APIBlueprint("amuse_api", __name__, tag="Tagging", url_prefix="/api")

_MOST_DOCUMENTS = 10_000
_NOTHING = "O"
_UNIVERSAL = {
    tag: universal
    for universal, tags in {
        "NOUN": "NN NNS",
        "PROPN": "NNP NNP-PERSON",
        "VERB": "VB VBD VBG VBN VBZ",
        "ADJ": "JJ JJR",
        "ADV": "RB WRB",
        "NUM": "CD",
        "AUX": "AUX MD",
        "CCONJ": "CC",
        "DET": "DT",
        "PRON": "EX PRP PRP$ WDT WP",
        "ADP": "IN",
        "PART": "POS TO",
        "INTJ": "UH",
    }.items()
    for tag in tags.split()
}


class AmuseDocument(Schema):
    text = fields.String(required=True)
    lang = fields.String(load_default="EN", metadata={"description": "ISO 639-1, in either case"})

    @pre_load(pass_collection=True)
    def _listed(self, sent: Any, **_: Any) -> Any:
        return [sent] if isinstance(sent, dict) else sent  # as the form on the API's page sends one


class AmuseToken(Schema):
    index = fields.Integer(required=True, metadata={"description": "Within its document, from 0"})
    text = fields.String(required=True)
    pos = fields.String(required=True, metadata={"description": "A Universal tag"})
    lemma = fields.String(required=True)
    bnSynsetId = fields.String(required=True, metadata={"description": "Always O, as lexdb has no BabelNet"})
    wnSynsetOffset = fields.String(required=True, metadata={"description": "Such as 2084071n, or O"})
    nltkSynset = fields.String(required=True, metadata={"description": "Such as dog.n.01, or O"})


class AmuseReply(Schema):
    tokens = fields.List(fields.Nested(AmuseToken), required=True)


@blueprint.post("/model")
@needs("reader")
@blueprint.input(AmuseDocument(many=True), arg_name="documents")
@blueprint.output(AmuseReply(many=True))
@blueprint.doc(responses=[400, 413, 415])
def model(documents: list[dict[str, str]]) -> list[dict[str, Any]]:
    """Tag texts as AMuSE-WSD does

    The body is a list of `{"text", "lang"}`, and the reply a list of `{"tokens"}`. Each token has `index`,
    `text`, `pos`, `lemma`, `wnSynsetOffset` and `nltkSynset`, where `O` means no sense in WordNet 3.0.
    `bnSynsetId` is always `O`. Every word of a multiword has the multiword's lemma and synset.
    """
    if len(documents) > _MOST_DOCUMENTS:
        raise LimitError(f"A request takes {_MOST_DOCUMENTS:,} texts. Send them in parts.")
    check_size(sum(len(each["text"]) for each in documents))
    taggers = {lang: get_tagger(workspace(), lang=lang) for lang in {each["lang"] for each in documents}}
    read = [_read(taggers[each["lang"]], each["text"]) for each in documents]
    synsets = synsets_of_concepts(workspace(), (tag.sense.ili for each in read for _, tag in each if tag))
    return [
        {"tokens": [_record(index, document["text"], *pair, synsets) for index, pair in enumerate(tokens)]}
        for document, tokens in zip(documents, read, strict=True)
    ]


def _read(tagger: Tagger, text: str) -> Sequence[tuple[Token, Tag | None]]:
    return [pair for passage in split_passages(text) for pair in tagger.read_tokens(passage)]


def _record(
    index: int, text: str, token: Token, tag: Tag | None, synsets: Mapping[str | None, Synset]
) -> dict[str, Any]:
    synset = synsets.get(tag.sense.ili) if tag else None
    pos = _UNIVERSAL.get(token.pos, "X") if any(map(str.isalnum, token.text)) else "PUNCT"
    if tag and pos not in ("PROPN", "NUM") and (pos == "X" or tag.end - tag.start == token.end - token.start):
        pos = UNIVERSAL_POS[tag.sense.pos]
    return {
        "index": index,
        "text": text[token.start : token.end],
        "pos": pos,
        "lemma": (tag.sense.form or tag.sense.lemma)
        if tag
        else token.text
        if pos == "PROPN"
        else token.text.lower(),
        "bnSynsetId": _NOTHING,
        "wnSynsetOffset": f"{int(synset.id[:-2])}{synset.pos}" if synset else _NOTHING,
        "nltkSynset": synset.name if synset else _NOTHING,
    }

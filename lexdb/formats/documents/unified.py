"""The unified WSD format: a document for each `<text>`, with the file's own sentences and tokens."""

import io
from collections.abc import Iterator
from itertools import islice

from lxml import etree

from lexdb.errors import InputError
from lexdb.formats.corpora.unified import read_corpus
from lexdb.formats.documents.records import Source, part_name
from lexdb.formats.documents.tokenised import Tokenised
from lexdb.text.gold import running_text


def split(source: Source) -> Iterator[Source]:
    texts = _texts(source)
    first = list(islice(texts, 2))
    if not first:
        raise InputError("The corpus has no <text> with sentences in it.")
    yield from first if first[1:] else [source]
    yield from texts


def read(source: Source) -> Tokenised:
    text, sentences, words = running_text(read_corpus(source.content, {})[0])
    spans = ((word.start, word.end) for word in words)
    return Tokenised(text, [list(islice(spans, sentence.size)) for sentence in sentences])


def _texts(source: Source) -> Iterator[Source]:
    texts = etree.iterparse(io.BytesIO(source.content), tag="text", resolve_entities=False, no_network=True)
    try:
        for number, (_, text) in enumerate(texts, 1):
            if text.find(".//sentence") is not None:
                corpus = etree.Element("corpus", dict(text.getroottree().getroot().attrib))
                corpus.append(etree.fromstring(etree.tostring(text, with_tail=False)))
                content = etree.tostring(corpus, encoding="UTF-8", xml_declaration=True)
                yield Source(part_name(source.name, text.get("id") or f"text {number}"), content)
            text.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(f"The XML is damaged: {error.msg}.") from error

"""SemCor's tag files: the XML that NLTK ships, and Princeton's SGML with unquoted attributes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lxml import etree

from lexdb.errors import InputError
from lexdb.text.decode import decode
from lexdb.types import Pos, TaggedDocument, TaggedToken

_WORD_CLASSES: dict[str, Pos] = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_SGML = re.compile(rb"<context(file)?\s+\w+=[^\"'\s]")
_ATTRIBUTE = re.compile(r"""(\w+)=(?:"([^"]*)"|(\S+))""")


@dataclass(frozen=True, slots=True)
class SemcorDocument(TaggedDocument):
    paragraphs: Sequence[int | None]  # for each sentence, counted from 0


def read_documents(data: bytes, default_name: str) -> Iterator[SemcorDocument]:
    root = _parse(data)
    is_export = root.get("concordance") == "lexdb"
    for context in root.iter("context"):
        numbers = {paragraph: number for number, paragraph in enumerate(context.iter("p"))}
        sentences, paragraphs = [], []
        for sentence in context.iter("s"):
            if tokens := [
                _token(word.text, is_export, *word.items()) for word in sentence.iter("wf", "punc")
            ]:
                sentences.append(tokens)
                paragraph = next(sentence.iterancestors("p"), None)
                paragraphs.append(None if paragraph is None else numbers.get(paragraph))
        yield SemcorDocument(context.get("filename") or default_name, sentences, paragraphs)


@lru_cache(maxsize=20_000)  # most tokens repeat, so this saves both time and memory
def _token(text: str | None, is_export: bool, *attributes: tuple[str, str]) -> TaggedToken:
    values = dict(attributes)
    lemma = values.get("lemma") or None
    senses = [sense for sense in values.get("lexsn", "").replace(" ", "").split(";") if sense and lemma]
    return TaggedToken(
        text="_".join((text or "").split()),
        pos=values.get("pos", ""),
        lemma=lemma,
        word_class=_WORD_CLASSES.get(senses[0].partition(":")[0]) if senses else None,
        labels=tuple(f"{lemma}%{sense}" for sense in senses),
        name_class=values.get("pn"),
        unchecked=is_export and bool(senses) and "checked" not in values,
    )


def _parse(data: bytes) -> etree._Element:
    if _SGML.search(data, 0, 200):
        data = re.sub(r"<\w[^>\n]*(?=>)", _quoted, re.sub(r"&(?!#?\w+;)", "&amp;", decode(data))).encode()
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities="internal"))
    except etree.XMLSyntaxError as error:
        raise InputError(f"The corpus is not well-formed XML: {error.msg}.") from error


def _quoted(tag: re.Match[str]) -> str:
    return _ATTRIBUTE.sub(lambda match: f'{match[1]}="{match[2] or match[3] or ""}"', tag[0])

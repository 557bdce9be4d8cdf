"""Senseval's lexical samples: for each word, contexts with one marked use of it and that use's sense."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from lxml import etree

from lexdb.errors import InputError
from lexdb.text.decode import decode
from lexdb.text.tokens import token_spans
from lexdb.types import Pos, TaggedDocument, TaggedToken

_ITEM = re.compile(r"(.+?)(?:[.-]([a-z]))?", re.IGNORECASE)
_WORD_CLASSES: dict[str, Pos] = {"n": "n", "v": "v", "a": "a", "j": "a", "r": "r"}
_PROLOGUE = re.compile(r"<\?xml[^>]*>|<!DOCTYPE[^>\[]*(?:\[[^\]]*\]\s*)?>")
_ENTITY = re.compile(r"&(?:#?\w+;)?")
_TRAILING_TAG = re.compile(r'(?<![^\s>])([^\s<>]+)\s*(</head>\s*)?<p="([^"<>]*|")"/>')
_SENTENCE_ENDS = frozenset(".!?")


def read_corpus(data: bytes, keys: Mapping[str, Sequence[str]]) -> Iterator[TaggedDocument]:
    """One document an instance, since contexts are unrelated. `keys` serves those with no <answer>."""
    token = cache(TaggedToken)
    for lexelt in _parse(data).iter("lexelt"):
        lemma, word_class = _entry(lexelt)
        for instance in lexelt.iter("instance"):
            name, head = instance.get("id"), instance.find("context//head")
            marked = [] if head is None else list(_words(head))
            if not name or head is None or not marked:
                raise InputError(
                    f"The instance on line {instance.sourceline} needs an id and a <context> with a <head>."
                )
            answers = [answer.get("senseid", "").strip() for answer in instance.iter("answer")]
            labels = tuple(filter(None, answers)) or tuple(keys.get(name, ()))
            text = "_".join(word for word, _ in marked)
            target = TaggedToken(text, marked[-1][1], lemma, word_class, labels, instance=name)
            words = _words(next(head.iterancestors("context")), head)
            yield TaggedDocument(name, _sentences([token(*word) if word[0] else target for word in words]))


def _parse(data: bytes) -> etree._Element:
    """The published files are only nearly XML: several roots, bare `&`, and `word <p="NN"/>` for a tag."""
    text = _ENTITY.sub(lambda match: html.escape(html.unescape(match[0])), _PROLOGUE.sub("", decode(data)))
    if "<p=" in text:
        text = _TRAILING_TAG.sub(lambda m: f'<wf pos="{html.escape(m[3])}">{m[1]}</wf>{m[2] or ""}', text)
    try:
        return etree.fromstring(f"<file>{text}</file>")
    except etree.XMLSyntaxError as error:
        raise InputError(f"The corpus is not well-formed XML: {error.msg}.") from error


def _entry(lexelt: etree._Element) -> tuple[str, Pos]:
    item = _ITEM.fullmatch(lexelt.get("item", "").strip().lower())
    word_class = item and _WORD_CLASSES.get(item[2] or lexelt.get("pos", "")[:1].lower())
    if not (item and word_class):
        raise InputError(
            f"The lexelt on line {lexelt.sourceline} must name a word and its class (n, v, a or r), "
            'as in item="line-n".'
        )
    return "_".join(item[1].split()), word_class


def _words(element: etree._Element, head: etree._Element | None = None) -> Iterator[tuple[str, str]]:
    """Each (word, tag) under an element, with an empty word in place of the head."""
    if element is head:
        yield "", ""
    elif element.tag == "wf" and not len(element):
        if word := "_".join((element.text or "").split()):
            yield word, element.get("pos", "")
    elif isinstance(element.tag, str):  # not a comment
        yield from _untagged(element.text)
        for child in element:
            yield from _words(child, head)
            yield from _untagged(child.tail)


def _untagged(text: str | None) -> list[tuple[str, str]]:
    if not text or text.isspace():
        return []
    return [(text[start:end], "") for start, end in token_spans(text)]


def _sentences(tokens: Sequence[TaggedToken]) -> list[list[TaggedToken]]:
    sentences: list[list[TaggedToken]] = [[]]
    for token in tokens:
        sentences[-1].append(token)
        if token.text in _SENTENCE_ENDS:
            sentences.append([])
    return [sentence for sentence in sentences if sentence]

"""The unified WSD format of Raganato, Camacho-Collados and Navigli (2017): an XML corpus and a key file."""

from collections.abc import Iterator, Mapping, Sequence

from lxml import etree

from lexdb.errors import InputError
from lexdb.text.decode import decode
from lexdb.types import Pos, TaggedDocument, TaggedToken

WORD_CLASSES: dict[str, Pos] = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def read_keys(data: bytes, skip: int = 0) -> dict[str, tuple[str, ...]]:
    """The gold labels of each instance id, which comes after `skip` other fields."""
    keys: dict[str, tuple[str, ...]] = {}
    for number, line in enumerate(decode(data).splitlines(), 1):
        fields = line.split()[skip:]
        if line.strip() and len(fields) < 2:
            raise InputError(
                f"Line {number} of the key file has no sense. Write an id, a space and a sense key."
            )
        if fields:
            keys[fields[0]] = (*keys.get(fields[0], ()), *fields[1:])
    return keys


def write_keys(answers: Mapping[str, str]) -> Iterator[str]:
    return (f"{instance} {label}\n" for instance, label in answers.items())


def read_corpus(data: bytes, keys: Mapping[str, Sequence[str]] | None) -> list[TaggedDocument]:
    """With no key file, the labels are the instances' `sense` attributes, which lexdb's export writes."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise InputError(f"The corpus is not well-formed XML: {error.msg}.") from error
    own = {each.get("id", ""): each.get("sense", "").split() for each in root.iter("instance")}
    keys = own if keys is None else keys
    # A key file that differs from the export is a person's work.
    is_export = root.get("source") == "lexdb" and all(
        list(keys[id_]) == own[id_] for id_ in own.keys() & keys
    )
    documents = [
        TaggedDocument(
            text.get("id", str(number)),
            [
                [_token(word, keys, is_export) for word in sentence.iter("wf", "instance")]
                for sentence in text.iter("sentence")
            ],
        )
        for number, text in enumerate(root.iter("text"))
    ]
    if not any(document.sentences for document in documents):
        raise InputError("The corpus has no <text> with a <sentence>. Give a file in the unified WSD format.")
    return documents


def _token(word: etree._Element, keys: Mapping[str, Sequence[str]], is_export: bool) -> TaggedToken:
    pos, lemma = word.get("pos", ""), word.get("lemma")
    word_class = WORD_CLASSES.get(pos.upper())
    instance = word.get("id") if word.tag == "instance" else None
    if word.tag == "instance" and not (instance and lemma and word_class):
        raise InputError(
            f"The instance on line {word.sourceline} needs an id, a lemma and a pos: NOUN, VERB, ADJ or ADV."
        )
    return TaggedToken(
        text="_".join((word.text or "").split()),
        pos=pos,
        lemma="_".join(lemma.lower().split()) if lemma else None,
        word_class=word_class,
        labels=tuple(keys.get(instance, ())) if instance else (),
        instance=instance,
        unchecked=is_export and bool(instance) and not word.get("checked"),
    )

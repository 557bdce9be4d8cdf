"""SemCor's XML, with a context for each document."""

from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape, quoteattr

from lexdb.formats.exports.sentences import (
    TaggedPassage,
    Word,
    by_document,
    check_attributes,
    one_line,
    units,
)
from lexdb.types import NO_SENSE, Pos

_PENN: dict[Pos, str] = {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}


def write(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<contextfile concordance="lexdb">\n'
    names: set[str] = set()
    for (number, name, about), group in by_document(passages):
        filename = f"{name} ({number})" if name in names else name
        yield f'<context filename={quoteattr(filename)} paras="no"{about}>\n'
        names.add(name)
        for sentence in group:
            yield f'<s snum="{sentence.number + 1}">\n'
            yield from map(_element, units(sentence.words))
            yield "</s>\n"
        yield "</context>\n"
    yield "</contextfile>\n"


def _element(word: Word) -> str:
    text = escape(word.text.replace(" ", "_"))
    if word.tag is None:
        return f"<punc>{text}</punc>\n" if word.is_punctuation else f'<wf cmd="ignore">{text}</wf>\n'
    sense, check = word.tag.sense, check_attributes(word.tag)
    if sense is NO_SENSE:
        return f'<wf cmd="done" ot="notag"{check}>{text}</wf>\n'
    lemma, _, rest = one_line(sense.key or "").partition("%")
    # The format has room only for WordNet's sense keys.
    meaning = f'wnsn="{sense.rank}" lexsn={quoteattr(rest)}' if rest else 'ot="notag"'
    lemma = lemma if rest else one_line(sense.lemma)
    return f'<wf cmd="done" pos="{_PENN[sense.pos]}" lemma={quoteattr(lemma)} {meaning}{check}>{text}</wf>\n'

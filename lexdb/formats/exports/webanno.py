"""WebAnno TSV 3.3, which INCEpTION imports. It holds one text, so documents follow one another."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby

from lexdb.formats.exports.sentences import TaggedPassage, label, one_line, sentences, spaced

_RESERVED = re.compile(r"[\\\[\]|_;*]|->")


def write(passages: Iterable[TaggedPassage]) -> Iterator[str]:
    yield "#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Sense|gloss|key\n\n"
    offset, span_ids = 0, count(1)
    for sentence_number, sentence in enumerate(sentences(passages), 1):
        # INCEpTION takes the text from this line, and unescapes only backslashes and controls there.
        yield "\n#Text=" + spaced(sentence.words).replace("\\", "\\\\") + "\n"
        word_numbers, last_end = count(1), -1
        # A span cannot have a gap, so each part of a split multiword is a span of its own.
        for tag, group in groupby(sentence.words, lambda word: word.tag):
            run, features = list(group), ["_", "_"]
            if tag:
                span = f"[{next(span_ids)}]" if len(run) > 1 else ""
                features = [
                    (_escape(value) or "*") + span for value in (one_line(tag.sense.gloss), label(tag))
                ]
            for word in run:
                start = offset + (0 <= last_end < word.start)
                offset, last_end = start + len(word.text.encode("utf-16-le")) // 2, word.end  # as Java counts
                place = f"{sentence_number}-{next(word_numbers)}", f"{start}-{offset}"
                yield "\t".join((*place, _escape(word.text), *features)) + "\t\n"
        offset += 1


def _escape(text: str) -> str:
    return _RESERVED.sub(r"\\\g<0>", text)

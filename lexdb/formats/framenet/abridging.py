"""The part of FrameNet that lexdb reads. Nearly all of a release is its units' annotated sentences."""

import re

EXAMPLES = 5

_BULK = re.compile(rb"<(?:valences|subCorpus)[\s/>]")
_WORD_CLASSES = re.compile(rb'<layer [^>]*name="(?:BNC|PENN)">.*?</layer>', re.DOTALL)


def is_needed(name: str) -> bool:
    """For a file's path within the release."""
    return name.endswith((".xml", ".txt")) and name.rpartition("/")[0] in ("", "frame", "lu")


def abridged(name: str, content: bytes) -> bytes:
    """A unit's file with a few annotated sentences from all through it; any other file as it is.

    It cuts the bytes, as parsing them all would take ten times as long. Doing it again changes nothing.
    """
    bulk = name.startswith("lu/") and _BULK.search(content)
    if not bulk or not content.rstrip().endswith(b"</lexUnit>"):
        return content
    sentences = [each for each in content.split(b"<sentence ")[1:] if b" feID=" in each]
    if len(sentences) > EXAMPLES:
        sentences = [sentences[number * len(sentences) // EXAMPLES] for number in range(EXAMPLES)]
    kept = b"".join(b"<sentence %s</sentence>" % each.partition(b"</sentence>")[0] for each in sentences)
    kept = _WORD_CLASSES.sub(b"", kept)
    return b'%s<subCorpus name="sample">%s</subCorpus></lexUnit>' % (content[: bulk.start()], kept)

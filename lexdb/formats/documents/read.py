"""From one document's file to its passages."""

from collections.abc import Iterator
from importlib import import_module

from lexdb.errors import InputError
from lexdb.formats.documents import tables
from lexdb.formats.documents.kinds import kind_of
from lexdb.formats.documents.language import Vocabulary, check_language
from lexdb.formats.documents.limits import check_length
from lexdb.formats.documents.pdf.scans import Scans, recognise_pages
from lexdb.formats.documents.records import Source
from lexdb.formats.documents.tokenised import Tokenised
from lexdb.text.decode import decode
from lexdb.text.passages import split_passages
from lexdb.types import Lexicon, Passage

_MODULES = {"pdf": "pdf.document", **dict.fromkeys(tables.KINDS, "tables")}


def read_passages(source: Source, lexicon: Lexicon, scans: Scans = recognise_pages) -> Iterator[Passage]:
    """Raises at once, not while iterating, if the file gives no text in the lexicon's language."""
    vocabulary = Vocabulary(lexicon)
    found = _read(source, vocabulary, scans)
    text = found.text if isinstance(found, Tokenised) else found
    if not text or text.isspace():
        raise InputError("The file holds no text.")
    check_length(len(text))
    check_language(text, vocabulary)
    return found.passages() if isinstance(found, Tokenised) else split_passages(text)


def _read(source: Source, vocabulary: Vocabulary, scans: Scans) -> str | Tokenised:
    kind = "tables" if source.text_column else kind_of(source.name, source.content)
    if kind == "plain":
        return decode(source.content)
    reader = import_module(f"{__package__}.{_MODULES.get(kind, kind)}")
    found: str | Tokenised = reader.read(source, vocabulary, scans) if kind == "pdf" else reader.read(source)
    return found

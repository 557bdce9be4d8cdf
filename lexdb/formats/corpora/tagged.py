"""A sense-tagged corpus in SemCor's, the unified or Senseval's format, told apart by content."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import NamedTuple

from lexdb.errors import InputError, LimitError
from lexdb.formats.corpora import semcor, senseval, unified
from lexdb.types import Progress, TaggedDocument, no_progress

MAX_UNPACKED_BYTES = 200_000_000

_FORMAT = re.compile(rb"<(context|lexelt|sentence)[\s>]")
_KEY_NAME = re.compile(r"(?i)(^|[._-])(keys?|gold)($|[._-])")
_CORPUS_SUFFIXES = (".xml", ".pos", ".sgml", ".train", ".test")


class CorpusFile(NamedTuple):
    name: str
    data: bytes


def files_at(path: Path) -> list[CorpusFile]:
    """A folder's or zip archive's corpus and key files, or one file with the key file beside it."""
    if path.is_dir():
        wanted = [file for file in path.rglob("*") if _belongs(file.relative_to(path)) and file.is_file()]
        return [CorpusFile(str(file), file.read_bytes()) for file in sorted(wanted)]
    files = unpacked([CorpusFile(str(path), path.read_bytes())])
    if len(files) == 1 and _format(files[0]) in (b"sentence", b"lexelt"):
        beside = [file for file in path.parent.iterdir() if _is_key(file) and file != path and file.is_file()]
        files += [CorpusFile(str(key), key.read_bytes()) for key in beside if _stem(key) == _stem(path)]
    return files


def unpacked(files: Iterable[CorpusFile]) -> list[CorpusFile]:
    """The files, with the corpus and key files of each zip archive in its place."""
    return [each for file in files for each in (_members(file) if file.data[:4] == b"PK\3\4" else [file])]


def read_tagged(files: Sequence[CorpusFile], progress: Progress = no_progress) -> list[TaggedDocument]:
    keys = [file for file in files if not _format(file) and (len(files) == 2 or _is_key(PurePath(file.name)))]
    corpora = [file for file in files if file not in keys]
    if not corpora:
        raise InputError(
            "There is no corpus file here. Give XML in SemCor's, the unified or Senseval's format."
        )
    documents: list[TaggedDocument] = []
    for done, file in enumerate(corpora, 1):
        try:
            documents += _read(file, keys, alone=len(corpora) == 1)
        except InputError as error:
            raise InputError(f"{PurePath(file.name).name}: {error}") from error
        progress("Reading the corpus", done, len(corpora))
    if repeated := [name for name, count in Counter(each.name for each in documents).items() if count > 1]:
        raise InputError(f"Two documents are named {repeated[0]!r}. Give each its own name or id.")
    if not _has_labels(documents):
        raise InputError(
            "The corpus has no sense tags. Check that its key file belongs to it, "
            "or that its words have `lemma` and `lexsn`, or its instances an <answer>."
        )
    return documents


def corpus_name(path: PurePath) -> str:
    """What a corpus and its key file share: `ALL` for ALL.data.xml and ALL.gold.key.txt."""
    return re.sub(r"(?i)([._-](data|gold|keys?|txt|xml|pos|sgml))+$", "", path.name)


def _read(file: CorpusFile, keys: Sequence[CorpusFile], alone: bool) -> Iterable[TaggedDocument]:
    kind, path = _format(file), PurePath(file.name)
    if kind == b"context":
        return semcor.read_documents(file.data, path.stem)
    if not kind:
        raise InputError("It is not in SemCor's, the unified or Senseval's format. Give one of those.")
    own = (
        keys
        if alone and len(keys) == 1
        else [key for key in keys if _stem(PurePath(key.name)) == _stem(path)]
    )
    if len(own) > 1:
        raise InputError(f"Both {own[0].name} and {own[1].name} could be its key file. Keep one.")
    if kind == b"lexelt":
        return senseval.read_corpus(file.data, unified.read_keys(own[0].data, skip=1) if own else {})
    documents = unified.read_corpus(file.data, unified.read_keys(own[0].data) if own else None)
    if not own and not _has_labels(documents):
        raise InputError(f"Its key file is missing. Put one named {corpus_name(path)}.key beside it.")
    return documents if alone else [_within(corpus_name(path), document) for document in documents]


def _has_labels(documents: Iterable[TaggedDocument]) -> bool:
    return any(token.labels for each in documents for sentence in each.sentences for token in sentence)


def _within(part: str, document: TaggedDocument) -> TaggedDocument:
    """Test sets all number their texts from d000, so several in one corpus need their names in front."""
    sentences = [
        [
            replace(token, instance=f"{part}.{token.instance}") if token.instance else token
            for token in sentence
        ]
        for sentence in document.sentences
    ]
    return TaggedDocument(f"{part}.{document.name}", sentences)


def _members(file: CorpusFile) -> Iterator[CorpusFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            members = [m for m in archive.infolist() if not m.is_dir() and _belongs(PurePath(m.filename))]
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise LimitError(
                    f"{file.name} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. Load it as a folder."
                )
            for member in sorted(members, key=lambda member: member.filename):
                with archive.open(member) as stream:
                    yield CorpusFile(member.filename, stream.read(member.file_size))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{file.name} is damaged or has a password. Zip the files again.") from error


def _format(file: CorpusFile) -> bytes | None:
    # Without its zero bytes, the markup of UTF-16 reads as ASCII.
    found = _FORMAT.search(file.data[:100_000].replace(b"\0", b""))
    return found[1] if found else None


def _belongs(path: PurePath) -> bool:
    is_corpus = path.suffix.lower() in _CORPUS_SUFFIXES or path.parent.name == "tagfiles"
    return not path.name.startswith(".") and (is_corpus or _is_key(path))


def _is_key(path: PurePath) -> bool:
    return path.suffix.lower() != ".xml" and _KEY_NAME.search(path.name) is not None


def _stem(path: PurePath) -> PurePath:
    return path.parent / corpus_name(path)

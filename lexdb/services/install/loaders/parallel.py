"""Loading COMTRANS, or a user's word-aligned sentence pairs."""

import codecs
from collections.abc import Iterable, Mapping
from pathlib import Path

from lexdb.db.bulk import batched, insert_rows, next_id
from lexdb.db.tables.corpora import sentence_pairs, word_links
from lexdb.errors import InputError
from lexdb.formats.corpora.parallel import SentencePair, has_links, read_pairs, read_pairs_and_links
from lexdb.services.resources.catalogue import ResourceInfo, checksum, own_resource, replace_resource
from lexdb.services.resources.wordnets import language_code
from lexdb.services.workspace import Workspace
from lexdb.text.decode import decode
from lexdb.types import Progress

COMTRANS_TITLES = {"en-fr": "English-French", "de-en": "German-English", "de-fr": "German-French"}
_OPENING_BYTES = 100_000


def load_comtrans(workspace: Workspace, folder: Path, languages: str, progress: Progress) -> None:
    file = folder / f"alignment-{languages}.txt"
    info = ResourceInfo(
        kind="parallel",
        name=f"comtrans-{languages}",
        version="sample",
        title=f"COMTRANS {COMTRANS_TITLES[languages]}",
        language=language_pair(languages),
        licence="Distributed by NLTK with permission; no licence is stated",
        credit="Reinhard Rapp; text from the European Parliament's proceedings",
        checksum=checksum([file]),
    )
    text = file.read_text(encoding="latin-1")
    store_pairs(workspace, info, read_pairs(str(file), text), text.count("\n") // 3, progress)


def load_parallel(
    workspace: Workspace, path: Path, links: Path | None, name: str, languages: str, progress: Progress
) -> None:
    info = own_resource("parallel", name, language_pair(languages), [path, links] if links else [path])
    text = decode(path.read_bytes())
    if links:
        pairs = read_pairs_and_links(str(path), text, str(links), decode(links.read_bytes()))
    else:
        pairs = read_pairs(str(path), text)
    store_pairs(workspace, info, pairs, None, progress)


def is_linked(path: Path) -> bool:
    """Whether a file holds word links, or else is to be aligned."""
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
    if len(opening) == _OPENING_BYTES:
        # A whole number of lines, and of UTF-16's units.
        end = max(opening.rfind(b"\n"), opening.rfind(b"\r")) + 1
        opening = opening[: end + (opening.startswith(codecs.BOM_UTF16_LE) and end % 2)]
    try:
        return has_links(decode(opening))
    except InputError:  # a workbook, or a fault that the other readers name
        return False


def language_pair(languages: str) -> str:
    """From `en-fr` to `eng-fra`."""
    codes = languages.split("-")
    if len(codes) != 2:
        raise InputError("A parallel corpus has two languages. Give them, source first, as in --lang en-fr.")
    return "-".join(map(language_code, codes))


def store_pairs(
    workspace: Workspace,
    info: ResourceInfo,
    pairs: Iterable[SentencePair],
    total: int | None,
    progress: Progress,
    left_out: Mapping[str, int] | None = None,
) -> None:
    with replace_resource(workspace, info) as load:
        first = next_id(load.connection, sentence_pairs)
        done = linked = 0
        for batch in batched(enumerate(pairs), 1000):
            rows = [
                (first + position, load.resource_id, position, " ".join(pair.source), " ".join(pair.target))
                for position, pair in batch
            ]
            links = [(first + position, *link) for position, pair in batch for link in pair.links]
            insert_rows(load.connection, sentence_pairs, rows)
            insert_rows(load.connection, word_links, links)
            done, linked = done + len(rows), linked + len(links)
            progress(f"Loading {info.title}", done, total)
        load.counts.update({"sentence pairs": done, "word links": linked, **(left_out or {})})

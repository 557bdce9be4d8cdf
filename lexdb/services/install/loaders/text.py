"""Loading running text for the methods that learn without labels."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from lexdb.db.bulk import insert_rows
from lexdb.db.tables.corpora import text_passages
from lexdb.errors import InputError
from lexdb.services.install.loaders.progress import reported
from lexdb.services.resources.catalogue import ResourceInfo, checksum, own_resource, replace_resource
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.workspace import Workspace
from lexdb.text.decode import decode
from lexdb.text.passages import split_passages
from lexdb.types import ENGLISH, Progress


class _Public(NamedTuple):
    files: str
    title: str
    licence: str
    credit: str


PUBLIC_TEXTS = {
    "gutenberg": _Public(
        "*.txt",
        "Project Gutenberg selections",
        "Public domain in the USA",
        "Project Gutenberg",
    ),
    "reuters": _Public(
        "t*/*",
        "Reuters-21578, ApteMod",
        "For research only",
        "Reuters Ltd. and Carnegie Group, Inc.",
    ),
}


def load_public_text(workspace: Workspace, name: str | None, progress: Progress) -> None:
    if name not in PUBLIC_TEXTS:
        raise InputError(f"Give a PATH, or choose a public corpus with --name: {', '.join(PUBLIC_TEXTS)}.")
    public = PUBLIC_TEXTS[name]
    folder = nltk_folder(workspace.settings, name, progress)
    files = sorted(folder.glob(public.files))
    info = ResourceInfo(
        kind="text",
        name=name,
        version="1",
        title=public.title,
        language=ENGLISH,
        licence=public.licence,
        credit=public.credit,
        checksum=checksum(files),
    )
    _load(workspace, info, folder, files, _public_text, progress)


def _public_text(data: bytes) -> str:
    # Reuters keeps this one entity from its SGML.
    return data.decode("latin-1").replace("&lt;", "<")


def load_text(workspace: Workspace, path: Path, name: str, language: str, progress: Progress) -> None:
    """Load a text file, or the .txt files in a folder and below it."""
    folder, files = (path, _text_files(path)) if path.is_dir() else (path.parent, [path])
    _load(workspace, own_resource("text", name, language, files), folder, files, decode, progress)


def _text_files(folder: Path) -> list[Path]:
    files = sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() == ".txt"
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )
    if not files:
        raise InputError(
            f"{folder} has no .txt file. For other formats, make a collection with `lexdb submit`."
        )
    return files


def _load(
    workspace: Workspace,
    info: ResourceInfo,
    folder: Path,
    files: Sequence[Path],
    to_text: Callable[[bytes], str],
    progress: Progress,
) -> None:
    # Cut before the transaction, which holds up other writers.
    passages, words = [], 0
    for file in reported(files, f"Reading {info.title}", progress):
        try:
            text = to_text(file.read_bytes())
        except InputError as error:
            raise InputError(f"{file}: {error}") from error
        document = file.relative_to(folder).as_posix().encode(errors="replace").decode()
        passages += [(document, passage.text) for passage in split_passages(text) if passage.sentences]
        words += len(text.split())
    if not passages:
        raise InputError(f"{info.title} is empty. Give a file that has text in it.")
    with replace_resource(workspace, info) as load:
        rows = ((load.resource_id, position, *passage) for position, passage in enumerate(passages))
        insert_rows(load.connection, text_passages, rows)
        load.counts.update(documents=len({document for document, _ in passages}), words=words)

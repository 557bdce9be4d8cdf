"""`lexdb tag`."""

import atexit
import gc
import pickle
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from lexdb.cli._files import text_column_option
from lexdb.cli._setup import ready_workspace, terminal_progress
from lexdb.cli._tagging import method_option, options_option
from lexdb.errors import InputError
from lexdb.formats.documents.kinds import kind_of
from lexdb.formats.documents.read import read_passages
from lexdb.formats.documents.records import Rejected, Source, Upload
from lexdb.formats.documents.unpack import unpack
from lexdb.formats.exports import csv, ssml, table
from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.services.documents.export import FORMATS, tags_of
from lexdb.services.tagging.batches import Item, read_all
from lexdb.services.tagging.sounds import with_sounds
from lexdb.services.tagging.tagger import get_tagger, wanted_words
from lexdb.types import ENGLISH


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@method_option
@options_option
@text_column_option
@click.option("--target", metavar="WORD", help="Tag only this word, in any of its forms.")
@click.option("--pos", metavar="TAG", help="Read the target as this part of speech: n, v, a or r.")
@click.option(
    "--lang", default=ENGLISH, show_default=True, help="The text's language, as ISO 639-1 or 639-3."
)
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), metavar="P", help="Leave doubtful words untagged."
)
@click.option(
    "--untagged", is_flag=True, help="Also print each content word that got no sense, with the reason."
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["table", *FORMATS], case_sensitive=False),
    help="[default: table on a terminal, jsonl in a pipe]",
)
@click.option(
    "--processes",
    "-j",
    type=click.IntRange(1, 256),
    default=1,
    show_default=True,
    metavar="N",
    help="Tag in this many processes. The output is the same.",
)
def command(
    files: tuple[str, ...],
    method: str | None,
    options: dict[str, str],
    text_column: str | None,
    target: str | None,
    pos: str | None,
    lang: str,
    min_confidence: float | None,
    untagged: bool,
    format_name: str | None,
    processes: int,
) -> None:
    """Tag files, folders, zip archives or standard input, and print the tags. Nothing is stored."""
    format_name = format_name or ("table" if sys.stdout.isatty() else "jsonl")
    if untagged and format_name not in ("table", "jsonl", "csv"):
        raise InputError(f"The format {format_name} has every word already. Leave out --untagged.")
    wanted = wanted_words(target, pos, min_confidence)
    tagger = get_tagger(ready_workspace(), method, lang=lang, options=options)
    # At exit, Python would search and free the whole lexicon, which is a fifth of a short run.
    atexit.register(gc.freeze)
    atexit.register(tagger.workspace.close)
    with terminal_progress() as progress:
        tagger.prepare(progress)
    uploads = [Upload(name, sys.stdin.buffer if name == "-" else Path(name)) for name in files or ["-"]]
    language = tagger.lexicon.language
    failed = []

    def fail(name: str, reason: str) -> None:
        click.echo(f"Error: {name}: {reason}", err=True)
        failed.append(name)

    def items(sources: Iterable[Source | Rejected]) -> Iterator[Item[Source]]:
        for source in sources:
            if isinstance(source, Rejected):
                fail(source.name, source.reason)
                continue
            try:
                passages = read_passages(source, tagger.lexicon)
            except InputError as error:
                fail(source.name, str(error))
                continue
            yield from ((source, source.name, passage) for passage in passages)

    def tagged(sources: Iterable[Source | Rejected]) -> Iterator[TaggedPassage]:
        for source, passage, (tags, gaps) in read_all(tagger, items(sources), wanted, processes):
            if untagged:
                tags = sorted(tags + gaps, key=attrgetter("start"))
            if source.metadata:
                tags = [replace(tag, metadata=source.metadata) for tag in tags]
            may_be = format_name == "conllu" and passage.start == 0 and passage.tokens is not None
            is_treebank = may_be and kind_of(source.name, source.content) == "conllu"
            treebank = source.content if is_treebank else None
            yield TaggedPassage(source.name, passage, tags, None, source.metadata, treebank, language)

    sources = unpack(uploads, text_column)
    if format_name == "csv":
        with TemporaryFile() as spool:
            fields, again = _metadata_fields(sources, spool)
            _print(csv.write(tags_of(tagged(again)), csv.COLUMNS + ("reason",) * untagged, fields=fields))
    elif format_name == "table":
        _print(table.write(tags_of(tagged(sources))))
    elif format_name == "ssml":
        is_narrowed = bool(target or min_confidence)
        _print(ssml.write(with_sounds(tagger.workspace, tagged(sources), tagged_only=is_narrowed)))
    else:
        _print(FORMATS[format_name].write(tagged(sources)))
    if failed:
        sys.exit(1)


def _print(pieces: Iterable[str]) -> None:
    sys.stdout.buffer.writelines(piece.encode(errors="replace") for piece in pieces)
    sys.stdout.buffer.flush()


def _metadata_fields(
    sources: Iterable[Source | Rejected], spool: IO[bytes]
) -> tuple[list[str], Iterator[Source | Rejected]]:
    """A header names the fields of every table, so the sources are read ahead, and then given again."""
    fields: dict[str, None] = {}
    count = 0
    for source in sources:
        fields |= dict.fromkeys(source.metadata if isinstance(source, Source) else ())
        pickle.dump(source, spool)
        count += 1
    spool.seek(0)
    return list(fields), (pickle.load(spool) for _ in range(count))

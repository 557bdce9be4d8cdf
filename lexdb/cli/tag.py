"""`lexdb tag`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from lexdb.cli._files import text_column_option
from lexdb.cli._setup import ready_workspace, terminal_progress
from lexdb.cli._tagging import method_option, options_option
from lexdb.errors import InputError
from lexdb.formats.documents.read import read_passages
from lexdb.formats.documents.records import Rejected, Upload
from lexdb.formats.documents.unpack import unpack
from lexdb.formats.exports import table
from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.services.documents.export import FORMATS, tags_of
from lexdb.services.tagging.tagger import get_tagger
from lexdb.types import ENGLISH


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@method_option
@options_option
@text_column_option
@click.option("--target", metavar="WORD", help="Tag only this word, in any of its forms.")
@click.option(
    "--lang", default=ENGLISH, show_default=True, help="The text's language, as ISO 639-1 or 639-3."
)
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), metavar="P", help="Leave doubtful words untagged."
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["table", *FORMATS], case_sensitive=False),
    help="[default: table on a terminal, jsonl in a pipe]",
)
def command(
    files: tuple[str, ...],
    method: str | None,
    options: dict[str, str],
    text_column: str | None,
    target: str | None,
    lang: str,
    min_confidence: float | None,
    format_name: str | None,
) -> None:
    """Tag files, folders, zip archives or standard input, and print the tags. Nothing is stored."""
    tagger = get_tagger(ready_workspace(), method, lang=lang, options=options)
    with terminal_progress() as progress:
        tagger.prepare(progress)
    uploads = [Upload(name, sys.stdin.buffer if name == "-" else Path(name)) for name in files or ["-"]]
    failed = []

    def fail(name: str, reason: str) -> None:
        click.echo(f"Error: {name}: {reason}", err=True)
        failed.append(name)

    def tagged() -> Iterator[TaggedPassage]:
        for source in unpack(uploads, text_column):
            if isinstance(source, Rejected):
                fail(source.name, source.reason)
                continue
            try:
                passages = read_passages(source, tagger.lexicon)
            except InputError as error:
                fail(source.name, str(error))
                continue
            for passage in passages:
                tags = tagger.tag_passage(
                    passage, document=source.name, target=target, min_confidence=min_confidence
                )
                yield TaggedPassage(source.name, passage, tags)

    format_name = format_name or ("table" if sys.stdout.isatty() else "jsonl")
    pieces = (
        table.write(tags_of(tagged())) if format_name == "table" else FORMATS[format_name].write(tagged())
    )
    sys.stdout.buffer.writelines(piece.encode(errors="replace") for piece in pieces)
    sys.stdout.buffer.flush()
    if failed:
        sys.exit(1)

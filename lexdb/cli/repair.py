"""`lexdb repair`."""

import sys
from pathlib import Path

import click

from lexdb.cli._setup import ready_workspace, terminal_progress
from lexdb.errors import InputError
from lexdb.formats.documents.limits import MAX_FILE_BYTES
from lexdb.formats.documents.records import Source, Upload, safe_name
from lexdb.services.tagging.repair import Repairer, repaired
from lexdb.types import ENGLISH


@click.command()
@click.argument("file", default="-", metavar="[FILE]")
@click.option(
    "--lang", default=ENGLISH, show_default=True, help="The text's language, as ISO 639-1 or 639-3."
)
def command(file: str, lang: str) -> None:
    """Print a file or standard input with its letter case and accents restored. Nothing else changes."""
    workspace = ready_workspace()
    with terminal_progress() as progress:
        repairer = Repairer(workspace, lang, progress)
        try:
            content = Upload(file, sys.stdin.buffer if file == "-" else Path(file)).read(MAX_FILE_BYTES + 1)
            text = repairer.read(Source(file, content))
        except (InputError, OSError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            raise InputError(f"{safe_name(file)}: {reason}") from error
        text = repaired(text, repairer.changes(text))
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()

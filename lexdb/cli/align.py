"""`lexdb align`."""

from typing import BinaryIO

import click

from lexdb.cli._setup import ready_workspace, terminal_progress
from lexdb.formats.corpora.parallel import read_unlinked, written_links
from lexdb.formats.documents.limits import MAX_FILE_BYTES, check_size
from lexdb.formats.translations.naming import asked_languages
from lexdb.services.resources.multilingual import get_encoder
from lexdb.text.decode import decode
from lexdb.wsd.bilingual.word_links import link_words


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--lang", metavar="L-L", help="The two languages, as in en-fr. One model serves every pair.")
def command(file: BinaryIO, lang: str | None) -> None:
    """For each tokenised line `source ||| target`, print a line of word links such as `0-0 1-2`.

    Positions count from 0, source first. Nothing is stored: for that, use `lexdb load parallel`.
    """
    asked_languages(lang)
    content = file.read(MAX_FILE_BYTES + 1)
    check_size(len(content))
    pairs = read_unlinked(getattr(file, "name", "-"), decode(content) if content.strip() else "")
    workspace = ready_workspace()
    with terminal_progress() as progress:
        encoder = get_encoder(workspace, progress)
    for source, target in pairs:
        click.echo(written_links(link_words(encoder, source, target)))

"""`lexdb load`."""

from pathlib import Path

import click

from lexdb.cli._resources import print_resources
from lexdb.cli._setup import terminal_progress
from lexdb.services.install.kinds import KINDS, Request, load_all
from lexdb.services.workspace import Workspace


@click.command(
    epilog="\b\nKinds:\n" + "\n".join(f"  {name:13}{kind.summary}" for name, kind in KINDS.items())
)
@click.argument("kind")
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--lang", metavar="L", help="The language; for sentence pairs, both, as in en-fr.")
@click.option("--name", help="What to call a corpus of your own; without PATH, which resource to fetch.")
@click.option(
    "--links",
    type=click.Path(path_type=Path),
    help="A file of word links, or of links from IndoWordNet to English.",
)
def command(kind: str, path: Path | None, lang: str | None, name: str | None, links: Path | None) -> None:
    """Load a resource, replacing any of the same name and version.

    Without PATH, loads the default resource of that kind. A failure leaves the database as it was.
    """
    with terminal_progress() as progress:
        resources = load_all(Workspace(), kind, Request(path, lang, name, links), progress)
    print_resources(resources)

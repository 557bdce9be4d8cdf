"""`lexdb map`."""

import click

from lexdb.cli._setup import ready_workspace
from lexdb.errors import NotFoundError
from lexdb.services.resources.crossing import map_senses
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.types import ENGLISH


@click.command()
@click.argument("keys", metavar="KEY...", nargs=-1, required=True)
@click.option("--from", "source", metavar="WORDNET", default=ENGLISH, help="[default: WordNet 3.0]")
@click.option("--to", "target", metavar="WORDNET", required=True, help="Such as wordnet:3.1 or oewn.")
def command(keys: tuple[str, ...], source: str, target: str) -> None:
    """Map senses to another version of their wordnet, by sense key or interlingual id.

    Prints each key, its counterpart and that one's synset, separated by tabs; - where it has none.
    """
    workspace = ready_workspace()
    lexicon = get_lexicon(workspace, source)
    senses = lexicon.senses_by_id(keys)
    for key in keys:
        if key not in senses:
            raise NotFoundError(f"{lexicon.title} has no sense {key!r}. Check the key and --from.")
    mapped = map_senses(senses.values(), get_lexicon(workspace, target))
    for key in keys:
        other = mapped.get(senses[key])
        click.echo(f"{key}\t{other.id}\t{other.synset}" if other else f"{key}\t-\t-")

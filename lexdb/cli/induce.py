"""`lexdb induce`."""

import json

import click

from lexdb.cli._setup import ready_workspace, terminal_progress
from lexdb.cli._tagging import options_option
from lexdb.services.evaluation.induction import METHODS, find_senses, induction_parameters


@click.command()
@click.argument("word")
@click.argument("corpus")
@click.option("--method", "-m", default="hyperlex", show_default=True, help=" or ".join(METHODS) + ".")
@options_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with examples and HyperLex's tree.")
def command(word: str, corpus: str, method: str, options: dict[str, str], as_json: bool) -> None:
    """Find the senses of WORD in CORPUS, a collection or a loaded corpus, with no dictionary."""
    parameters = induction_parameters(corpus, word, method, options)
    workspace = ready_workspace()
    with terminal_progress() as progress:
        found = find_senses(workspace, parameters, progress)
    if as_json:
        click.echo(json.dumps({**parameters, **found}))
        return
    click.echo(f"{len(found['senses'])} groups in {found['uses']:,} uses", err=True)
    for sense in found["senses"]:
        click.echo(f"{sense['uses']:6,}  {', '.join(sense['key_words'])}")

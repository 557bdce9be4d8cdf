"""`lexdb samples`: draw samples, and report on them. Their items are checked in the browser."""

import json
import sys
from collections.abc import Iterable
from functools import partial
from typing import Any

import click

from lexdb.cli._searching import Command, option, read_query
from lexdb.cli._setup import ready_workspace
from lexdb.formats.exports.records import as_table
from lexdb.formats.exports.table import printable
from lexdb.services.paging import every_item
from lexdb.services.samples import results, stored
from lexdb.services.samples.accuracy import Share
from lexdb.services.samples.answering import accept_agreed
from lexdb.services.samples.drawing import USUAL_SIZE, Design, draw_sample
from lexdb.services.samples.items import get_sheet
from lexdb.services.samples.strata import STRATA
from lexdb.services.search.query import CONDITIONS

_sample_id = click.argument("sample_id", metavar="ID", type=int)


def _conditions(command: Command) -> Command:
    for name, condition in reversed(CONDITIONS.items()):
        command = option(name, condition)(command)
    return command


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Draw random samples of tags, and report accuracy and agreement. Alone, it lists them."""
    if context.invoked_subcommand is None:
        context.invoke(list_)


@command.command("list")
def list_() -> None:
    """List the samples, newest first."""
    rows = [
        {
            "id": each.id,
            "name": each.name,
            "tags": each.size,
            "from": each.source,
            "annotators": ", ".join(f"{one.name} ({one.answered:,})" for one in each.annotators),
            "closed": "yes" if each.closed_at else "",
        }
        for each in every_item(partial(stored.list_samples, ready_workspace()))
    ]
    if not rows:
        click.echo("There are no samples. Make one with `lexdb samples draw`.", err=True)
    _print(rows)


@command.command()
@click.argument("typed", metavar="[WORD_OR_ID]", required=False)
@click.option("--size", "-n", type=int, default=USUAL_SIZE, show_default=True, help="How many tags.")
@click.option("--seed", type=int, help="A new one if left out.")
@click.option("--strata", metavar="NAME", help=f"{', '.join(STRATA)}, or a field of the metadata.")
@click.option("--equal", is_flag=True, help="As many from each stratum, rather than in proportion.")
@click.option("--annotator", "annotators", metavar="NAME", multiple=True, help="An account; repeatable.")
@click.option("--hide-suggestion", is_flag=True, help="Hide the tagger's sense from the annotators.")
@click.option("--name", metavar="NAME", help="The sample's.")
@_conditions
def draw(**given: Any) -> None:
    """Draw from a collection's tags, or from a search as for `lexdb search`, and print the sample's id."""
    workspace, query, options = read_query(given)
    sample = draw_sample(workspace, query, Design(**options), None)
    click.echo(sample.id)
    click.echo(
        f"Drew {sample.size:,} with seed {sample.seed}. Run `lexdb serve`, and open /samples/{sample.id}.",
        err=True,
    )


@command.command()
@_sample_id
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def show(sample_id: int, as_json: bool) -> None:
    """Print the tagger's accuracy, the annotators' agreement and a sentence for a paper."""
    found = results.results_of(get_sheet(ready_workspace(), sample_id, None))
    if as_json:
        click.echo(json.dumps(found.as_json()))
        return
    sample, accuracy, agreement = found.sheet.sample, found.accuracy, found.agreement
    click.echo(
        printable(f"{sample.name}: {accuracy.checked:,} of {sample.size:,} checked, from {sample.source}")
    )
    _print({"annotator": each.name, "answered": each.answered} for each in sample.annotators)
    groups = [
        ("senses", accuracy),
        ("supersenses", accuracy.supersense),
        ("several senses", accuracy.ambiguous),
    ]
    groups += accuracy.by_pos.items()
    groups += [(f"confidence {name}", share) for name, share in accuracy.by_confidence.items()]
    groups += accuracy.by_stratum.items() if sample.strata not in ("pos", "confidence") else ()
    _print(_accuracy_row(name, share) for name, share in groups if share.checked)
    _print(
        {"agreement": name, "items": level.items}
        | {each: _rounded(getattr(level, each)) for each in ("observed", "kappa", "alpha")}
        for name, level in (
            [("senses", agreement.fine), ("supersenses", agreement.coarse)] if agreement else []
        )
    )
    for text in filter(None, (found.sentence, found.caution)):
        click.echo(f"\n{printable(text)}")


@command.command()
@_sample_id
@click.option(
    "--format", "-f", default="jsonl", show_default=True, type=click.Choice(results.DOWNLOAD_FORMATS)
)
def export(sample_id: int, format: str) -> None:
    """Write the items to standard output, with the annotators' answers once the sample is closed."""
    file = results.download(get_sheet(ready_workspace(), sample_id, None), format)
    sys.stdout.buffer.writelines(piece.encode() for piece in file.pieces)
    sys.stdout.buffer.flush()


@command.command()
@_sample_id
@click.confirmation_option("--yes", "-y", prompt="Close it for good, and show everyone the answers?")
def close(sample_id: int) -> None:
    """End the blind annotation."""
    click.echo(printable(f"Closed {stored.close_sample(ready_workspace(), sample_id, None).name}."), err=True)


@command.command()
@_sample_id
def accept(sample_id: int) -> None:
    """Make corrections of the answers on which the annotators agree."""
    made, left = accept_agreed(ready_workspace(), sample_id, None)
    rest = f" {left:,} could not be saved. Check those on the sample's page." if left else ""
    click.echo(f"Corrections made: {made:,}.{rest}", err=True)


@command.command()
@_sample_id
@click.confirmation_option("--yes", "-y", prompt="Delete it and its annotators' answers for good?")
def delete(sample_id: int) -> None:
    """Delete a sample and its answers. Corrections stay."""
    click.echo(
        printable(f"Deleted {stored.delete_sample(ready_workspace(), sample_id, None).name}."), err=True
    )


def _accuracy_row(name: str, share: Share) -> dict[str, Any]:
    low, high = share.interval or (0, 0)
    figures = {"checked": share.checked, "right": share.right, "accuracy": f"{share.accuracy:.1%}"}
    return {"tagger": name, **figures, "95% interval": f"{low:.1%} to {high:.1%}"}


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 3)


def _print(rows: Iterable[dict[str, Any]]) -> None:
    if listed := list(rows):
        click.echo("".join(as_table(listed, ())))

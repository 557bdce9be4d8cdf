"""`lexdb search`: a concordance by meaning."""

import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import click
from rich.cells import cell_len, set_cell_size

from lexdb.cli._setup import ready_workspace
from lexdb.formats.exports.table import printable
from lexdb.services.paging import every_item
from lexdb.services.search import concordance
from lexdb.services.search.hits import Hit
from lexdb.services.search.meanings import interpret
from lexdb.services.search.profile import get_profile
from lexdb.services.search.query import CONDITIONS, Query
from lexdb.services.workspace import Workspace

_LINES_ON_A_TERMINAL = 50
_NAME_WIDTH = 14


def _condition_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, condition in reversed(CONDITIONS.items()):
        kind: Any = condition.kind
        if condition.choices:
            kind = click.Choice(condition.choices)
        elif condition.limits:
            ranged: Any = click.IntRange if kind is int else click.FloatRange
            kind = ranged(*condition.limits)
        command = click.option(
            f"--{name.replace('_', '-')}",
            *condition.aliases,
            name,
            type=kind,
            is_flag=True if kind is bool else None,
            multiple=condition.repeatable,
            metavar=condition.metavar,
            help=f"{condition.help}.",
        )(command)
    return command


@click.command()
@click.argument("typed", metavar="[WORD_OR_ID]", required=False)
@_condition_options
@click.option("--sort", type=click.Choice(list(concordance.SORTS)), default="position", show_default=True)
@click.option(
    "--limit", type=click.IntRange(1, sys.maxsize), metavar="N", help="[default: 50 in a table, else all]"
)
@click.option(
    "--format",
    "-f",
    type=click.Choice(["table", *concordance.DOWNLOAD_FORMATS], case_sensitive=False),
    help="[default: table on a terminal, else jsonl]",
)
@click.option("--senses", is_flag=True, help="List the senses with their counts, instead of lines.")
@click.option("--documents", is_flag=True, help="Rank the documents, instead of lines.")
def command(
    typed: str | None,
    hyponyms: bool,
    sort: str,
    limit: int | None,
    format: str | None,
    senses: bool,
    documents: bool,
    **conditions: Any,
) -> None:
    """Find tagged words by meaning, and print them in context.

    WORD_OR_ID is a word in any form, a sense key, a synset or a supersense.
    """
    if senses + documents + bool(format) > 1:
        raise click.UsageError("Give only one of --senses, --documents and --format.")
    workspace, query = ready_workspace(), Query(**conditions)
    query = replace(interpret(workspace, typed, query) if typed else query, hyponyms=hyponyms)
    format = format or ("table" if sys.stdout.isatty() else "jsonl")
    if senses:
        rows = every_item(partial(get_profile, workspace, query))
        _print(_tabbed(row.uses, row.key, row.sense and row.sense.gloss) for row in islice(rows, limit))
    elif documents:
        ranked = every_item(partial(concordance.rank_documents, workspace, query))
        _print(
            _tabbed(each.hits, each.per_thousand, each.collection, each.name)
            for each in islice(ranked, limit)
        )
    else:
        _print_lines(workspace, query, sort, limit, format)


def _print_lines(workspace: Workspace, query: Query, sort: str, limit: int | None, format: str) -> None:
    if format == "table":
        limit = limit or _LINES_ON_A_TERMINAL
    hits = islice(concordance.all_hits(workspace, query, sort), limit)
    _print(_table(hits) if format == "table" else concordance.write_hits(hits, format))
    found = concordance.search(workspace, query, limit=1)
    notes = [f"Hits: {found.total:,}. Documents: {found.documents:,}."]
    if limit and found.total > limit:
        notes.append("Raise --limit for more.")
    if found.unrated:
        notes.append(f"Left out, as their method gives no confidence: {found.unrated:,}.")
    if not found.total and not query.collection:
        notes.append("To search SemCor, add --collection semcor.")
    if found.total and query.word and not query.sense_key:
        notes.append("--senses lists the word's senses.")
    click.echo(" ".join(notes), err=True)


def _table(hits: Iterable[Hit]) -> Iterator[str]:
    width = max(shutil.get_terminal_size().columns - _NAME_WIDTH - 2, 40)
    left_width = width * 2 // 5
    for hit in hits:
        left = printable(hit.left)[-left_width:]
        while cell_len(left) > left_width:
            left = left[1:]
        line = " " * (left_width - cell_len(left)) + left + printable(f"[{hit.text}]{hit.right}")
        name = printable(hit.document or "")[-_NAME_WIDTH:]
        yield f"{set_cell_size(name, _NAME_WIDTH)}  {set_cell_size(line, width).rstrip()}\n"


def _tabbed(*cells: object) -> str:
    return "\t".join(printable(str(cell)) for cell in cells) + "\n"


def _print(pieces: Iterable[str]) -> None:
    sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
    sys.stdout.buffer.flush()

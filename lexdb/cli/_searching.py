"""What the commands that search share: a query's options, and printing a view of it."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import click

from lexdb.cli._setup import ready_workspace
from lexdb.formats.exports.table import printable
from lexdb.services.paging import MAX_PAGE_SIZE
from lexdb.services.search.doubts import find_doubts
from lexdb.services.search.meanings import interpret
from lexdb.services.search.query import CONDITIONS, Condition, Query
from lexdb.services.search.reports import Report
from lexdb.services.search.views import VIEWS
from lexdb.services.workspace import Workspace

ROWS_ON_A_TERMINAL = 50

Command = Callable[..., None]


def searching(options: Mapping[str, Condition], formats: Iterable[str]) -> Callable[[Command], Command]:
    """Gives a command the argument, an option for each condition and each of `options`, and its output's."""
    output = {
        "limit": Condition(int, "[default: 50 in a table, else all]", "N", limits=(1, sys.maxsize)),
        "format": Condition(
            str, "[default: table on a terminal, else jsonl]", None, ("table", *formats), aliases=("-f",)
        ),
    }

    def decorate(command: Command) -> Command:
        for name, condition in reversed({**CONDITIONS, **options, **output}.items()):
            command = option(name, condition)(command)
        return click.argument("typed", metavar="[WORD_OR_ID]", required=False)(command)

    return decorate


def option(name: str, condition: Condition) -> Callable[[Command], Command]:
    """Left alone, click keeps the last of a repeated option, and ignores the others."""

    def once(_context: click.Context, parameter: click.Parameter, values: tuple[Any, ...]) -> Any:
        if len(values) > 1:
            raise click.BadParameter("it is given more than once. Give one value.", param=parameter)
        return values[0] if values else None

    kind: Any = condition.kind
    if condition.choices:
        kind = click.Choice(condition.choices, case_sensitive=False)
    elif condition.limits:
        ranged: Any = click.IntRange if kind is int else click.FloatRange
        kind = ranged(condition.limits[0], condition.limits[1] if condition.limits[1] < 10**9 else None)
    return click.option(
        f"--{name.replace('_', '-')}",
        *condition.aliases,
        name,
        type=kind,
        is_flag=True if kind is bool else None,
        multiple=kind is not bool,
        callback=None if condition.repeatable or kind is bool else once,
        metavar=condition.metavar,
        help=condition.help if condition.help.endswith("]") else f"{condition.help}.",
    )


def read_query(given: dict[str, Any]) -> tuple[Workspace, Query, dict[str, Any]]:
    """Also the other options that were given."""
    workspace, typed, hyponyms = ready_workspace(), given.pop("typed"), given.pop("hyponyms")
    query = Query(**{name: given.pop(name) for name in CONDITIONS if name in given})
    query = replace(interpret(workspace, typed, query) if typed else query, hyponyms=hyponyms)
    for doubt in find_doubts(workspace, query, "use --field"):
        click.echo(printable(doubt), err=True)
    return workspace, query, {name: value for name, value in given.items() if value is not None}


def take_output(options: dict[str, Any]) -> tuple[str, int | None]:
    format = options.pop("format", None) or ("table" if sys.stdout.isatty() else "jsonl")
    return format, options.pop("limit", ROWS_ON_A_TERMINAL if format == "table" else None)


def get_view(name: str, workspace: Workspace, query: Query, limit: int | None, **options: Any) -> Report[Any]:
    report = VIEWS[name].get(
        workspace, query, limit=limit if limit and limit <= MAX_PAGE_SIZE else None, **options
    )
    return replace(report, items=report.items[:limit])


def view_command(name: str, help: str) -> click.Command:
    @click.command(help=f"{help}\n\nWORD_OR_ID is as for `lexdb search`.")
    @searching(VIEWS[name].options, VIEWS[name].formats)
    def command(**given: Any) -> None:
        workspace, query, options = read_query(given)
        format, limit = take_output(options)
        report = get_view(name, workspace, query, limit, **options)
        write(report.written(format))
        more = " Raise --limit for more." if report.total > len(report.items) else ""
        click.echo(printable(f"{report.summary}. Rows: {report.total:,}.{more}"), err=True)

    return command


def write(pieces: Iterable[str]) -> None:
    sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
    sys.stdout.buffer.flush()

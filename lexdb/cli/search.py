"""`lexdb search`: a concordance by meaning, phrase or pattern."""

import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import click
from rich.cells import cell_len, set_cell_size

from lexdb.cli._searching import get_view, read_query, searching, take_output, write
from lexdb.formats.exports.table import printable
from lexdb.services.documents.collections import list_collections
from lexdb.services.search import concordance
from lexdb.services.search.cql import with_punctuation
from lexdb.services.search.hits import Hit
from lexdb.services.search.query import Query
from lexdb.services.workspace import Workspace

_NAME_WIDTH = 14


@click.command()
@searching(concordance.LINE_OPTIONS | concordance.RANKING_OPTIONS, concordance.DOWNLOAD_FORMATS)
@click.option("--senses", is_flag=True, help="List the senses with their counts, instead of lines.")
@click.option("--documents", is_flag=True, help="Rank the documents, instead of lines.")
def command(senses: bool, documents: bool, **given: Any) -> None:
    """Find words by meaning, phrase or pattern, and print them in context.

    WORD_OR_ID is a word in any form, a sense key, a synset, a supersense, a phrase or a CQL pattern.
    """
    if senses and documents:
        raise click.UsageError("Give only one of --senses and --documents.")
    if given["order"] and not documents:
        raise click.UsageError("--order ranks documents. Add --documents, or use --sort for lines.")
    workspace, query, options = read_query(given)
    if not (senses or documents):
        _print_lines(workspace, query, *take_output(options), options)
        return
    if unused := options.keys() & concordance.LINE_OPTIONS.keys():
        raise click.UsageError(
            f"--{min(unused)} is for lines. Leave it out of a list of senses or documents."
        )
    format, limit = options.pop("format", "table"), options.pop("limit", None)
    report = get_view("profile" if senses else "documents", workspace, query, limit, **options)
    if format != "table":
        write(report.written(format))
    elif senses:
        write(_tabbed(row.uses, row.key, row.sense.gloss) for row in report.items)
    else:
        write(_tabbed(row.hits, row.per_thousand, row.collection, row.name) for row in report.items)


def _print_lines(
    workspace: Workspace, query: Query, format: str, limit: int | None, options: dict[str, Any]
) -> None:
    if format == "table":
        write(_table(islice(concordance.all_hits(workspace, query, **options), limit)))
    else:
        write(concordance.download(workspace, query, format, limit=limit, **options).pieces)
    found = concordance.search(workspace, query, limit=1)
    notes = [f"Hits: {found.total:,}. Documents: {found.documents:,}."]
    if limit and min(found.total, options.get("sample", found.total)) > limit:
        notes.append("Raise --limit for more.")
    if found.unrated:
        notes.append(f"Left out, as their method gives no confidence: {found.unrated:,}.")
    if looser := with_punctuation(query.phrase or ""):
        total = concordance.search(workspace, replace(query, phrase=None, cql=looser), limit=1).total
        if total > found.total:
            notes.append(f"With commas or dashes between the words too, {total:,}: --cql '{looser}'")
    if not found.total and not query.collection and not list_collections(workspace, limit=1).items:
        notes.append("To search SemCor, add --collection semcor.")
    if found.total and query.word and not query.sense_key:
        notes.append("--senses lists the word's senses.")
    if query.word:
        notes.append("--phrase finds untagged uses too.")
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

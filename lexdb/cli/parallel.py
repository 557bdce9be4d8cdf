"""`lexdb parallel`."""

import json

import click

from lexdb.cli._setup import ready_workspace
from lexdb.cli._tagging import method_option, options_option
from lexdb.cli.submit import follow_job
from lexdb.formats.exports.table import printable
from lexdb.services.bilingual.concordance import search_pairs
from lexdb.services.bilingual.tagging import start_tagging
from lexdb.services.paging import MAX_PAGE_SIZE
from lexdb.workers.wake import check_broker


@click.group()
def command() -> None:
    """Search a parallel corpus, or tag its English side."""


@command.command()
@click.argument("corpus")
@method_option
@options_option
@click.option("--wait", is_flag=True, help="Show progress until the job ends.")
def tag(corpus: str, method: str | None, options: dict[str, str], wait: bool) -> None:
    """Queue a job that tags the English side of CORPUS, and print its id."""
    workspace = ready_workspace()
    check_broker(workspace.settings)
    follow_job(workspace, start_tagging(workspace, corpus, method, options), wait=wait)


@command.command()
@click.argument("corpus")
@click.argument("word_or_key")
@click.option("--translation", help="Only the matches that are translated so.")
@click.option("--limit", type=click.IntRange(1, MAX_PAGE_SIZE), default=20, show_default=True)
@click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, with the links and each sense's translations."
)
def search(corpus: str, word_or_key: str, translation: str | None, limit: int, as_json: bool) -> None:
    """Print the sentence pairs of CORPUS that have a word, a phrase or a sense key."""
    word, key = (None, word_or_key) if "%" in word_or_key[1:-1] else (word_or_key, None)
    found = search_pairs(
        ready_workspace(), corpus, word=word, sense_key=key, translation=translation, limit=limit
    )
    if as_json:
        click.echo(json.dumps(found.as_json()))
        return
    tally = ", ".join(f"{each.word} {each.times:,}" for each in found.translations)
    click.echo(printable(f"{found.total:,} matches{tally and f'. Aligned words: {tally}'}"))
    for line in found.lines:
        click.echo(
            f"\n{_marked(line.english, line.english_marks)}\n{_marked(line.foreign, line.foreign_marks)}"
        )


def _marked(tokens: list[str], marks: list[int]) -> str:
    return printable(
        " ".join(f"[{token}]" if place in marks else token for place, token in enumerate(tokens))
    )

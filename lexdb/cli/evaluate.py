"""`lexdb evaluate`."""

import json
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Column, Table

from lexdb.cli._setup import ready_workspace, terminal_progress
from lexdb.cli._tagging import options_option
from lexdb.errors import InputError
from lexdb.files import whole_files
from lexdb.formats.corpora import unified
from lexdb.formats.corpora.tagged import CorpusFile, files_at
from lexdb.services.documents.collections import find_collection
from lexdb.services.evaluation.gold import GoldCorpus, gold_from_files, gold_names
from lexdb.services.evaluation.job import gold_name, method_choices, named_gold
from lexdb.services.evaluation.run import SPLIT_PARTS, Plan, evaluate
from lexdb.services.resources.raw_text import COLLECTION_PREFIX
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import Progress


@click.command()
@click.argument("corpus")
@click.argument("key", metavar="[GOLD.key]", required=False, type=Path)
@click.option(
    "--method",
    "-m",
    "methods",
    metavar="NAME",
    multiple=True,
    help="One of `lexdb methods`, or the default. Repeat it to compare, with options as METHOD.NAME=VALUE.",
)
@options_option
@click.option("--raw", is_flag=True, help="Start from plain text, with no gold tokens, lemmas or POS.")
@click.option("--no-backoff", is_flag=True, help="Leave a word unanswered where the method abstains.")
@click.option("--folds", type=int, metavar="N", help="Cross-validate on N parts of the corpus.")
@click.option("--split", is_flag=True, help=f"Test on one document in {SPLIT_PARTS}, and train on the rest.")
@click.option("--seed", type=int, default=0, show_default=True, help="For the parts and the bootstrap.")
@click.option("--predictions", type=Path, metavar="FILE", help="Write the answers as a key file.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
def command(
    corpus: str,
    key: Path | None,
    methods: tuple[str, ...],
    options: dict[str, str],
    raw: bool,
    no_backoff: bool,
    folds: int | None,
    split: bool,
    seed: int,
    predictions: Path | None,
    as_json: bool,
) -> None:
    """Score a method against gold senses.

    CORPUS is the name of a loaded tagged corpus, such as semcor or senseval, or a file, folder or zip
    archive in the unified, SemCor or Senseval format. GOLD.key may be left out if it lies beside the file.
    collection:NAME stands for the checked tags of a collection, as does NAME if no file has that name.
    """
    plan = Plan(raw, not no_backoff, folds, split, seed)
    workspace = ready_workspace()
    if len(methods) > 1:
        if predictions:
            raise InputError("A key file holds one method's answers. Give one method.")
        choices = method_choices(methods, [f"{name}={value}" for name, value in options.items()])
    else:
        choices = {get_tagger(workspace, name, options=options).method: options for name in methods}
    with terminal_progress() as progress:
        gold = _gold(workspace, corpus, key, progress)
        choices = choices or {get_tagger(workspace, lang=gold.lang, options=options).method: options}
        result = evaluate(workspace, gold, choices, plan, progress)
    for number, report in enumerate(result.reports):
        if as_json:
            click.echo(json.dumps(report))
        else:
            click.echo("\n" * bool(number), nl=False)
            _print(report, with_notes=report is result.reports[-1])
    if predictions:
        labels = {
            each.gold.instance: each.label for each in result.answers[0] if each.gold.instance and each.label
        }
        if not any(each.gold.instance for each in result.answers[0]):
            raise InputError("The instances of this corpus have no ids, so no key file can be written.")
        with whole_files(predictions) as [file]:
            file.writelines(line.encode() for line in unified.write_keys(labels))


def _gold(workspace: Workspace, corpus: str, key: Path | None, progress: Progress) -> GoldCorpus:
    path, names = Path(corpus), gold_names(workspace)
    if key:
        files = [CorpusFile(str(file), file.read_bytes()) for file in (path, key)]
        return gold_from_files(workspace, files, progress)
    is_collection = not path.exists() and find_collection(workspace, corpus.removeprefix(COLLECTION_PREFIX))
    if corpus in names or is_collection:
        return named_gold(workspace, gold_name(workspace, corpus), progress)
    if not path.exists():
        raise InputError(
            f"{corpus} is neither a file nor a tagged corpus. Give a path, a collection, or one of "
            f"{', '.join(names)}."
        )
    return gold_from_files(workspace, files_at(path), progress)


def _print(report: dict[str, Any], *, with_notes: bool) -> None:
    headings = ("Instances", "Precision", "Recall", "F1", "95% interval", "Coverage", "Baseline")
    columns = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    table = Table(Column("", overflow="fold"), *columns, box=None, padding=(0, 1, 0, 0), pad_edge=False)
    groups = [("all", report)]
    for grouping in ("by_test_set", "by_word" if report["by_word"] else "by_pos"):
        groups += report[grouping].items()
    for name, scores in groups:
        figures = (f"{scores[key]:.1f}" for key in ("precision", "recall", "f1"))
        interval = "{:.1f} to {:.1f}".format(*scores["interval"])
        table.add_row(
            name,
            f"{scores['instances']:,}",
            *figures,
            interval,
            f"{scores['coverage']:.1f}",
            f"{scores['baseline_f1']:.1f}",
        )
    console = Console(markup=False, highlight=False, emoji=False)
    options = " ".join(f"{name}={value}" for name, value in report["options"].items())
    console.print(f"{report['method']} on {report['corpus']}, {report['setting']}", table, sep="\n")
    if options:
        console.print(f"Options: {options}")
    if report["word_average"] is not None:
        console.print(f"The average F1 of the words is {report['word_average']:.1f}.")
    low, high = report["gain_interval"]
    console.print(
        f"The baseline is {report['baseline']}. The gain over it is {low:+.1f} to {high:+.1f} (95% interval)."
    )
    for note in report["notes"] if with_notes else ():
        console.print(note)

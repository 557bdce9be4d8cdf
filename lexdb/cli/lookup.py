"""`lexdb lookup`: senses, relations, the hierarchy, similarity, Roget and FrameNet."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from typing import Any

import click

from lexdb.cli import _lexicon_text as text
from lexdb.cli._setup import ready_workspace
from lexdb.services.lexicon.compare import compare
from lexdb.services.lexicon.frames import list_frames, look_up_frame
from lexdb.services.lexicon.headwords import complete
from lexdb.services.lexicon.lookup import look_up
from lexdb.services.lexicon.records import WordView
from lexdb.services.lexicon.roget_heads import roget_classes, roget_head
from lexdb.services.lexicon.walking import hyponyms
from lexdb.services.paging import every_item
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f]")

_Answer = tuple[dict[str, Any], Iterable[str]]  # as JSON, and as lines of text


@click.command()
@click.argument("words", metavar="WORD_OR_ID", nargs=-1)
@click.option(
    "--lang", default=ENGLISH, show_default=True, help="A language code, or a wordnet's NAME:VERSION."
)
@click.option("--definitions", is_flag=True, help="List the synsets whose definitions have these words.")
@click.option("--complete", "completions", is_flag=True, help="List the words that begin like this.")
@click.option(
    "--hyponyms", "tree", is_flag=True, help="List the synsets just below, with the size of each branch."
)
@click.option("--compare", "other", metavar="WORD_OR_ID", help="Measure the similarity to another sense.")
@click.option(
    "--roget", is_flag=True, help="Show a Roget head by number or title; with neither, the outline."
)
@click.option(
    "--frame", is_flag=True, help="Show a FrameNet frame by name or number; with neither, list them."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, as the API gives it.")
def command(
    words: tuple[str, ...],
    lang: str,
    definitions: bool,
    completions: bool,
    tree: bool,
    other: str | None,
    roget: bool,
    frame: bool,
    as_json: bool,
) -> None:
    """Show a word's senses, or all about a sense or synset.

    A word may be in any inflected form or letter case. An identifier may be a sense key (bank%1:14:00::),
    a synset id (08420278-n), an NLTK name (dog.n.01) or an interlingual id (i81364).
    """
    asked = [
        answer
        for answer, is_asked in (
            (_definitions, definitions),
            (_completions, completions),
            (_hyponyms, tree),
            (partial(_comparison, other=other or ""), other is not None),
            (_roget, roget),
            (_frame, frame),
        )
        if is_asked
    ]
    if len(asked) > 1:
        raise click.UsageError(
            "Give only one of --definitions, --complete, --hyponyms, --compare, --roget and --frame."
        )
    if not (words or roget or frame):
        raise click.UsageError("Give a word or an identifier.")
    record, lines = (asked[0] if asked else _entry)(ready_workspace(), " ".join(words), lang)
    if as_json:
        click.echo(json.dumps(record, ensure_ascii=False, indent=2))
        return
    for index, line in enumerate(lines):
        is_heading = not line.startswith(" ")
        if is_heading and index:
            click.echo()
        click.secho(_CONTROLS.sub(" ", line), bold=is_heading)


def _entry(workspace: Workspace, query: str, lang: str) -> _Answer:
    found = look_up(workspace, query, lang)
    return found.as_json(), text.word_lines(found) if isinstance(found, WordView) else text.synset_lines(
        found
    )


def _definitions(workspace: Workspace, query: str, lang: str) -> _Answer:
    from lexdb.services.lexicon.search import search  # brings in NumPy

    result = search(workspace, query, lang)
    lines = map(text.synset_line, result.definitions.items)
    return result.as_json(), text.section(f"Definitions with “{query}”", lines, "None")


def _completions(workspace: Workspace, query: str, lang: str) -> _Answer:
    found = complete(workspace, query, lang)
    lines = (f"{each.text}  ({each.note})" for each in found)
    return {"completions": [asdict(each) for each in found]}, text.section("Completions", lines, "None")


def _hyponyms(workspace: Workspace, query: str, lang: str) -> _Answer:
    branches = list(every_item(partial(hyponyms, workspace, query, lang)))
    lines = (f"{branch.descendants:>6}  {text.synset_line(branch.synset)}" for branch in branches)
    record = {"hyponyms": [branch.as_json() for branch in branches], "next": None}
    return record, text.section("Hyponyms, each after the number of synsets below it", lines, "None")


def _comparison(workspace: Workspace, query: str, lang: str, other: str) -> _Answer:
    comparison = compare(workspace, query, other, lang)
    return comparison.as_json(), text.comparison_lines(comparison)


def _roget(workspace: Workspace, query: str, _lang: str) -> _Answer:
    if query:
        head = roget_head(workspace, query)
        return head.as_json(), text.head_lines(head)
    classes = roget_classes(workspace)
    return {"classes": [category.as_json() for category in classes]}, text.outline_lines(classes)


def _frame(workspace: Workspace, query: str, _lang: str) -> _Answer:
    if query:
        frame = look_up_frame(workspace, query)
        return frame.as_json(), text.frame_lines(frame)
    frames = list_frames(workspace)
    lines = (f"{each.units:>4}  {each.name}" for each in frames)
    record = {"frames": [asdict(each) for each in frames], "next": None}
    return record, text.section("Frames, each after the number of its lexical units", lines)

"""An evaluation as a job."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path, PurePath

from lexdb.errors import InputError, NotFoundError
from lexdb.formats.corpora.tagged import CorpusFile, corpus_name, unpacked
from lexdb.services.evaluation.checked import checked_collection, checked_gold
from lexdb.services.evaluation.gold import GoldCorpus, gold_from_files, gold_names, stored_gold
from lexdb.services.evaluation.run import Plan, evaluate
from lexdb.services.jobs.status import Job
from lexdb.services.jobs.tasks import Json, task
from lexdb.services.resources.raw_text import COLLECTION_PREFIX
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import Progress
from lexdb.wsd.options import split_options
from lexdb.wsd.registry import method_info


def start_evaluation(
    workspace: Workspace,
    corpus: str | None,
    files: Mapping[str, bytes],
    methods: Sequence[str],
    options: Sequence[str],
    plan: Plan,
) -> Job:
    """Queue an evaluation on a loaded corpus, a collection or files. Each option is METHOD.NAME=VALUE."""
    if bool(corpus) == bool(files):
        raise InputError("Name a loaded corpus or upload one, but not both.")
    corpus = corpus and gold_name(workspace, corpus)
    choices = method_choices(methods, options)
    if corpus and corpus.startswith(COLLECTION_PREFIX):
        _, lang = checked_collection(workspace, corpus)
        for method in choices:
            get_tagger(workspace, method, lang=lang)  # refuses one that is not for the language
    who = ", ".join(choices) if len(choices) <= 3 else f"{len(choices)} methods"
    name = corpus or corpus_name(PurePath(min(files)))
    parameters = {"corpus": corpus, "methods": choices, "plan": asdict(plan)}
    return evaluation.start(workspace, f"Evaluate {who} on {name}", parameters, files)


@task("evaluate")
def evaluation(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    if parameters["corpus"]:
        gold = named_gold(workspace, parameters["corpus"], progress)
    else:
        files = [
            CorpusFile(name, Path(path).read_bytes()) for name, path in sorted(parameters["files"].items())
        ]
        gold = gold_from_files(workspace, unpacked(files), progress)
    return {
        "reports": evaluate(
            workspace, gold, parameters["methods"], Plan(**parameters["plan"]), progress
        ).reports
    }


def gold_name(workspace: Workspace, typed: str) -> str:
    """A tagged corpus's name, or `collection:NAME`. The prefix is needed only where both have the name."""
    if typed in (names := gold_names(workspace)):
        return typed
    try:
        return COLLECTION_PREFIX + checked_collection(workspace, typed)[0].name
    except NotFoundError:
        raise InputError(
            f"No tagged corpus is named {typed!r}, nor any collection. Choose from {', '.join(names)}, "
            "or give a file."
        ) from None


def named_gold(workspace: Workspace, name: str, progress: Progress) -> GoldCorpus:
    return (checked_gold if name.startswith(COLLECTION_PREFIX) else stored_gold)(workspace, name, progress)


def method_choices(methods: Sequence[str], options: Sequence[str]) -> dict[str, dict[str, str]]:
    choices: dict[str, dict[str, str]] = {method_info(name).name: {} for name in methods}
    if not choices:
        raise InputError("Choose at least one method.", "method")
    for field, value in split_options(options, "METHOD.NAME=VALUE").items():
        method, _, name = field.strip().lower().partition(".")
        if method not in choices:
            option = f"{field}={value}"
            raise InputError(
                f"Write an option as METHOD.NAME=VALUE, for a method that is chosen, not {option!r}.",
                "options",
            )
        choices[method][name] = value.strip()
    for method, given in choices.items():
        try:
            method_info(method).parse_options(given)
        except InputError as error:
            raise InputError(str(error), "options") from error
    return choices

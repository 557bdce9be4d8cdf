"""An evaluation as a job."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path, PurePath

from lexdb.errors import InputError
from lexdb.formats.corpora.tagged import CorpusFile, corpus_name, unpacked
from lexdb.services.evaluation.gold import gold_from_files, gold_names, stored_gold
from lexdb.services.evaluation.run import Plan, evaluate
from lexdb.services.jobs.status import Job
from lexdb.services.jobs.tasks import Json, task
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
    """Queue an evaluation on a loaded corpus or on files. Each option is METHOD.NAME=VALUE."""
    if bool(corpus) == bool(files):
        raise InputError("Name a loaded corpus or upload one, but not both.")
    if corpus and corpus not in (names := gold_names(workspace)):
        raise InputError(
            f"No tagged corpus is named {corpus!r}. Choose from {', '.join(names)}, or upload one."
        )
    choices = _choices(methods, options)
    who = ", ".join(choices) if len(choices) <= 3 else f"{len(choices)} methods"
    name = corpus or corpus_name(PurePath(min(files)))
    parameters = {"corpus": corpus, "methods": choices, "plan": asdict(plan)}
    return evaluation.start(workspace, f"Evaluate {who} on {name}", parameters, files)


@task("evaluate")
def evaluation(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    if parameters["corpus"]:
        gold = stored_gold(workspace, parameters["corpus"], progress)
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


def _choices(methods: Sequence[str], options: Sequence[str]) -> dict[str, dict[str, str]]:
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

"""Finding the senses that a word has in a collection or corpus, as a job."""

from collections.abc import Mapping

from lexdb.errors import InputError, NotFoundError
from lexdb.services.jobs.status import Job, get_job
from lexdb.services.jobs.tasks import Json, task
from lexdb.services.resources.raw_text import get_raw_corpus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import Progress
from lexdb.wsd import induction

KIND = "induce"
METHODS = {info.name: info for info in induction.METHODS}
MAX_WORD_LENGTH = 100
_TAGGING_ONLY = ("corpus", "mapping")


def start_induction(
    workspace: Workspace,
    corpus: str,
    word: str,
    method: str = "hyperlex",
    options: Mapping[str, object] | None = None,
) -> Job:
    parameters = induction_parameters(corpus, word, method, options or {})
    title = f"Senses of “{parameters['word']}” in {get_raw_corpus(workspace, corpus).name}"
    return _induce.start(workspace, title, parameters)


def induction_parameters(corpus: str, word: str, method: str, options: Mapping[str, object]) -> Json:
    """Checked, and with defaults filled in. `corpus` is as for `get_raw_corpus`."""
    from lexdb.wsd.induction.stream import WORD

    word = word.strip()
    if len(word) > MAX_WORD_LENGTH or not WORD.fullmatch(word):
        raise InputError("Give one word, in letters only, to find the senses of.", "word")
    if method not in METHODS:
        raise InputError(f"The method {method!r} does not find senses. Choose from {', '.join(METHODS)}.")
    if misplaced := sorted(options.keys() & _TAGGING_ONLY):
        raise InputError(f"The option {misplaced[0]} applies only to tagging. Leave it out.")
    parsed = {
        name: value
        for name, value in METHODS[method].parse_options(options).items()
        if name not in _TAGGING_ONLY
    }
    return {"corpus": corpus, "word": word, "method": method, "options": parsed}


def get_induction(workspace: Workspace, job_id: int) -> Job:
    job = get_job(workspace, job_id)
    if job.kind != KIND:
        raise NotFoundError(f"Job {job_id} did not look for senses. Look it up in the list of jobs.")
    return job


@task(KIND)
def _induce(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    return find_senses(workspace, parameters, progress)


def find_senses(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    from lexdb.wsd.induction.discovery import discover
    from lexdb.wsd.induction.stream import Reader

    corpus = get_raw_corpus(workspace, parameters["corpus"])
    reader = Reader(corpus.language, get_lexicon(workspace))
    return discover(corpus, reader, parameters["word"], parameters["method"], parameters["options"], progress)

"""The job that takes a user's translations all the way: read, align, load, and queue their tagging."""

import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from sqlalchemy import select

from lexdb.db.tables.jobs import jobs
from lexdb.errors import ConflictError, InputError
from lexdb.formats.documents.limits import MAX_FILE_BYTES, MB, check_size
from lexdb.formats.documents.records import Source, Upload, safe_name
from lexdb.formats.translations.naming import asked_languages
from lexdb.formats.translations.read import LAYOUTS, read_bitext
from lexdb.services.bilingual.own import ALIGN_KIND, forget_uploads, stop_tagging
from lexdb.services.bilingual.tagging import start_tagging
from lexdb.services.bilingual.translations import tagged_corpora
from lexdb.services.install.loaders.translations import load_bitext
from lexdb.services.install.setup import set_up_tagging
from lexdb.services.jobs.items import ACTIVE
from lexdb.services.jobs.status import Job
from lexdb.services.jobs.tasks import Json, task
from lexdb.services.resources.catalogue import DEFAULTS, get_resource, list_resources
from lexdb.services.resources.collection_names import MAX_NAME_LENGTH
from lexdb.services.workspace import Workspace
from lexdb.types import Progress

_READ_AT_ONCE = 10 * MB  # a fault in a larger file is left for the job to find
_SUFFIX = re.compile(r"(?i)(?<=.)\.(txt|tsv|tab|csv|tmx|xml|xls[xm]?|ods|jsonl?)$")


def start_alignment(
    workspace: Workspace,
    uploads: Sequence[Upload],
    lang: str | None,
    name: str | None,
    *,
    replace: bool = False,
) -> Job:
    """Unless it may `replace`, a name that is taken is refused."""
    if len(uploads) not in (1, 2):
        raise InputError(LAYOUTS, "file")
    files = [Source(safe_name(each.name), each.read(MAX_FILE_BYTES + 1)) for each in uploads]
    name = corpus_name(name, [file.name for file in files])
    _check_free(workspace, name, replace)
    asked_languages(lang)
    check_size(max(len(file.content) for file in files))
    if sum(len(file.content) for file in files) <= _READ_AT_ONCE:
        read_bitext(files, lang)
    forget_uploads(workspace, name)
    # By number, as the two may have one name.
    stored = {str(number): file.content for number, file in enumerate(files)}
    parameters = {"names": [file.name for file in files], "lang": lang, "corpus": name}
    return alignment.start(workspace, f"Align {name}", parameters, stored)


@task(ALIGN_KIND)
def alignment(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    paths = (Path(parameters["files"][str(number)]) for number in range(len(parameters["names"])))
    files = [Source(name, path.read_bytes()) for name, path in zip(parameters["names"], paths, strict=True)]
    tagging = load_translations(workspace, files, parameters["lang"], parameters["corpus"], progress)
    loaded = get_resource(workspace, "parallel", parameters["corpus"])
    return {"language": loaded.language.split("-")[1], "counts": loaded.counts, "tagging": tagging}


def load_translations(
    workspace: Workspace, files: Sequence[Source], lang: str | None, name: str, progress: Progress
) -> int | None:
    """The job that tags the English side, unless these very pairs are tagged already."""
    progress("Reading the translations", 0, None)
    bitext = read_bitext(files, lang)
    set_up_tagging(workspace, progress)
    load_bitext(workspace, bitext, name, progress)
    stop_tagging(workspace, name)
    if any(corpus.name == name for corpus in tagged_corpora(workspace)):
        return None
    return start_tagging(workspace, name).id


def corpus_name(given: str | None, files: Sequence[str]) -> str:
    """By default what the files' names share: `novel`, of novel.en.txt and novel.fr.txt."""
    stems = [_SUFFIX.sub("", re.split(r"[/\\]", file)[-1]) for file in files]
    parts = zip(*(re.split(r"(?=[ ._-])", stem) for stem in stems), strict=False)
    shared = [same[0] for same in takewhile(lambda same: len(set(same)) == 1, parts)]
    name = " ".join((given or "").split()) or "".join(shared).strip() or "-".join(stems)[:MAX_NAME_LENGTH]
    is_reserved = name.lower() in DEFAULTS or not name.strip(".")
    if is_reserved or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise InputError(
            f"{name[:60]!r} cannot name a corpus of your own. Choose another with --name.", "name"
        )
    return name


def _check_free(workspace: Workspace, name: str, replace: bool) -> None:
    for each in list_resources(workspace):
        may_go = replace and (each.kind, each.name) == ("parallel", name)
        if each.name.lower() == name.lower() and not may_go:
            raise ConflictError(f"The name {each.name!r} is taken. Choose another with --name.", "name")
    query = select(jobs.c.id, jobs.c.parameters).where(jobs.c.kind == ALIGN_KIND, jobs.c.state.in_(ACTIVE))
    with workspace.database.read() as connection:
        for job_id, parameters in connection.execute(query):
            if parameters["corpus"].lower() == name.lower():
                raise ConflictError(
                    f"Job {job_id} is already aligning {name}. Wait for it, or cancel it first.", "name"
                )

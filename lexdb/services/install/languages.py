"""Loading a language as a job, so that the text that waits for it can be tagged at once."""

from sqlalchemy import select

from lexdb.db.tables.jobs import jobs
from lexdb.lang.offered import usual_name, wordnet_language
from lexdb.services.jobs.items import ACTIVE
from lexdb.services.jobs.status import Job, read_job
from lexdb.services.jobs.tasks import Json, task
from lexdb.services.resources.wordnets import language_code
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import Progress


def start_language(workspace: Workspace, lang: str) -> Job:
    """The job that is loading this language already, or a new one."""
    language = wordnet_language(language_code(lang))
    parameters = {"kind": "omw", "path": None, "lang": language, "name": None, "links": None}
    return active_load(workspace, language) or loading_language.start(
        workspace, f"Load {usual_name(language)}", parameters
    )


def active_load(workspace: Workspace, language: str) -> Job | None:
    query = select(jobs.c.id, jobs.c.parameters).where(jobs.c.kind == "load", jobs.c.state.in_(ACTIVE))
    with workspace.database.read() as connection:
        for job_id, parameters in connection.execute(query).all():
            if (parameters.get("kind"), parameters.get("lang")) == ("omw", language):
                return read_job(connection, job_id)
    return None


@task("load")
def loading_language(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    from lexdb.services.install.jobs import loading  # every loader would slow the server's start

    result = loading.function(workspace, parameters, progress)
    progress("Preparing the tagger", 0, None)
    get_tagger(workspace, lang=parameters["lang"]).prepare(progress)
    return result

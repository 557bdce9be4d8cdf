"""What an admin may load from the web: a public resource, or an upload. Never a path on the server."""

from collections.abc import Mapping
from pathlib import Path
from typing import IO, NamedTuple

from lexdb.errors import InputError, LimitError
from lexdb.services.install.jobs import loading, start_load
from lexdb.services.install.kinds import KINDS, Request, check_request
from lexdb.services.install.loaders.parallel import COMTRANS_TITLES
from lexdb.services.install.loaders.tagged import PUBLIC_CORPORA
from lexdb.services.install.loaders.text import PUBLIC_TEXTS
from lexdb.services.jobs.status import Job
from lexdb.services.jobs.tasks import Json, task
from lexdb.services.resources import supplement
from lexdb.services.workspace import Workspace
from lexdb.types import Progress

MAX_UPLOAD_BYTES = 200_000_000  # it reaches the workers through the database
# A WordNet database is a folder, and the supplement comes with lexdb.
UPLOAD_KINDS = {name: kind for name, kind in KINDS.items() if name not in ("wordnet", "modern")}


class Download(NamedTuple):
    title: str
    kind: str
    request: Request


class Upload(NamedTuple):
    name: str
    stream: IO[bytes]


DOWNLOADS = {
    "-".join(filter(None, [each.kind, each.request.name, each.request.lang])): each
    for each in (
        Download(supplement.TITLE, "modern", Request()),
        Download("WordNet 3.1", "wordnet", Request(name="3.1")),
        Download("Open English Wordnet", "wordnet", Request(name="oewn")),
        Download("Roget's Thesaurus 1911", "roget", Request()),
        Download("FrameNet 1.7", "framenet", Request()),
        *(Download(info.title, "tagged", Request(name=name)) for name, info in PUBLIC_CORPORA.items()),
        *(Download(text.title, "text", Request(name=name)) for name, text in PUBLIC_TEXTS.items()),
        *(
            Download(f"COMTRANS {name}", "parallel", Request(lang=pair))
            for pair, name in COMTRANS_TITLES.items()
        ),
    )
}


def start_download(workspace: Workspace, key: str) -> Job:
    if key not in DOWNLOADS:
        raise InputError("Choose a resource from the list.")
    return start_load(workspace, DOWNLOADS[key].kind, DOWNLOADS[key].request)


def start_upload(
    workspace: Workspace, kind: str, uploads: Mapping[str, Upload], *, lang: str | None, name: str | None
) -> Job:
    """`uploads` has the resource under "path", and any file of links under "links"."""
    if kind not in UPLOAD_KINDS or "path" not in uploads:
        raise InputError("Choose a kind of resource and its file.")
    # The files have no path yet, so one that exists stands in for them.
    check_request(kind, Request(Path(), lang, name, Path() if "links" in uploads else None))
    # Two uploads may have one name, and readers go by its ending.
    names = {
        field: upload.name if field == "path" else f"links-{upload.name}" for field, upload in uploads.items()
    }
    files = {names[field]: _content(upload) for field, upload in uploads.items()}
    parameters = {"kind": kind, "lang": lang, "name": name, "links": None, **names}
    return loading_upload.start(workspace, f"Load an uploaded {kind} resource", parameters, files)


@task("load")
def loading_upload(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    paths = {field: parameters["files"].get(parameters[field]) for field in ("path", "links")}
    return loading.function(workspace, {**parameters, **paths}, progress)


def _content(upload: Upload) -> bytes:
    if not upload.name.isprintable():
        raise InputError("The file's name has control characters. Rename it.")
    content = upload.stream.read(MAX_UPLOAD_BYTES + 1)
    if len(content) > MAX_UPLOAD_BYTES:
        raise LimitError(f"The file is over {MAX_UPLOAD_BYTES // 10**6} MB. Use `lexdb load` on the server.")
    return content

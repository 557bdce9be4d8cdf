"""Loading and removing resources as jobs."""

from pathlib import Path

from lexdb.services.bilingual.own import remove_any
from lexdb.services.install.kinds import Request, check_request, load_all
from lexdb.services.jobs.status import Job
from lexdb.services.jobs.tasks import Json, task
from lexdb.services.resources.catalogue import Resource, list_resources, removable_resource
from lexdb.services.workspace import Workspace
from lexdb.types import Progress


def start_load(workspace: Workspace, kind: str, request: Request) -> Job:
    """Any path must be one that the workers can read too."""
    check_request(kind, request)
    parameters = {
        "kind": kind,
        "path": str(request.path.resolve()) if request.path else None,
        "lang": request.lang,
        "name": request.name,
        "links": str(request.links.resolve()) if request.links else None,
    }
    subject = request.path.name if request.path else request.lang or ""
    return loading.start(workspace, f"Load {kind} {subject}".strip(), parameters)


def start_removal(workspace: Workspace, selector: str) -> Job:
    resource = removable_resource(workspace, selector)
    return removal.start(workspace, f"Remove {resource.title}", {"id": resource.id})


@task("load")
def loading(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    path, links = (Path(parameters[name]) if parameters[name] else None for name in ("path", "links"))
    request = Request(path, parameters["lang"], parameters["name"], links)
    return {
        "resources": [_summary(each) for each in load_all(workspace, parameters["kind"], request, progress)]
    }


@task("remove")
def removal(workspace: Workspace, parameters: Json, progress: Progress) -> Json:
    # By id, so that a second attempt finds nothing to do and spares a copy that was loaded since.
    found = [each for each in list_resources(workspace) if each.id == parameters["id"]]
    return {"resources": [_summary(remove_any(workspace, each.selector)) for each in found]}


def _summary(resource: Resource) -> Json:
    return {name: getattr(resource, name) for name in ("selector", "title", "licence", "counts")}

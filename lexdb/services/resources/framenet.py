"""Whether FrameNet is loaded. There is one at most, so its tables need no resource to be named."""

from lexdb.errors import NotFoundError
from lexdb.services.resources.catalogue import Resource, list_resources
from lexdb.services.workspace import Workspace

KIND = "framenet"
VERSION = "1.7"
TITLE = f"FrameNet {VERSION}"


def loaded_framenet(workspace: Workspace) -> Resource | None:
    return next(iter(list_resources(workspace, KIND)), None)


def require_framenet(workspace: Workspace) -> Resource:
    if resource := loaded_framenet(workspace):
        return resource
    raise NotFoundError("FrameNet is not loaded. Run `lexdb load framenet`.")

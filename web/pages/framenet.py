"""FrameNet's frames, and the offer to load them."""

from flask import Blueprint, render_template, request

from lexdb.services.lexicon.frames import list_frames, look_up_frame
from lexdb.services.resources.framenet import loaded_framenet
from lexdb.web.http.context import workspace
from lexdb.web.http.parameters import takes
from lexdb.web.pages.forms import on_failure

blueprint = Blueprint("framenet", __name__, url_prefix="/framenet")


def _index(query: str = "") -> str:
    resource = loaded_framenet(workspace())
    frames = list_frames(workspace(), query) if resource else []
    return render_template("lexicon/framenet.html", resource=resource, frames=frames, query=query)


@blueprint.get("")
@takes(q=str)
@on_failure(_index)
def index() -> str:
    return _index(request.args.get("q", "").strip())


@blueprint.get("/<text:name>")
def frame(name: str) -> str | tuple[str, int]:
    if not (resource := loaded_framenet(workspace())):
        return _index(), 404
    return render_template("lexicon/frame.html", resource=resource, frame=look_up_frame(workspace(), name))

"""The supplement of current senses as a resource. Its row says that it is loaded; its content is lexdb's."""

from lexdb.lang.en.modern import FILE, SYNSET_PREFIX, modern_synsets
from lexdb.services.resources.catalogue import (
    Resource,
    ResourceInfo,
    checksum,
    list_resources,
    replace_resource,
)
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Sense

KIND = "modern"
VERSION = "1.0"
IN_RUNS = "modern supplement"  # its name among the versions that a run records
TITLE = "Supplement of current senses (model-written)"
# It ends each gloss, and so goes wherever a sense does: to pages, exports and stored tags.
MARK = " [model-written]"


def load_supplement(workspace: Workspace) -> None:
    info = ResourceInfo(
        kind=KIND,
        name=KIND,
        version=VERSION,
        title=TITLE,
        language=ENGLISH,
        licence="As lexdb",
        credit="Written for lexdb by a language model. It is no part of Princeton's WordNet.",
        checksum=checksum([FILE]),
    )
    with replace_resource(workspace, info) as load:
        load.counts["synsets"] = len(modern_synsets())
        load.counts["senses"] = sum(len(synset.words) for synset in modern_synsets())


def loaded_supplement(workspace: Workspace) -> Resource | None:
    return next(iter(list_resources(workspace, KIND)), None)


def is_from_supplement(sense: Sense) -> bool:
    return sense.synset.startswith(SYNSET_PREFIX) and sense.gloss.endswith(MARK)

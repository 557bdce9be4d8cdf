"""Choosing among the loaded corpora."""

from lexdb.services.resources.catalogue import get_resource
from lexdb.services.resources.corpus_reader import StoredCorpus
from lexdb.services.workspace import Workspace


def get_tagged_corpus(workspace: Workspace, name: str = "semcor") -> StoredCorpus:
    resource = get_resource(workspace, "tagged", name)
    return StoredCorpus(workspace.database, resource.id, resource.name, resource.checksum)

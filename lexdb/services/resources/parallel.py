"""Choosing among the parallel corpora that have an English side."""

from lexdb.errors import NotFoundError
from lexdb.services.resources.catalogue import list_resources, require
from lexdb.services.resources.parallel_reader import StoredParallelCorpus
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH


def list_parallel_corpora(workspace: Workspace) -> list[StoredParallelCorpus]:
    corpora = []
    for each in list_resources(workspace, "parallel"):
        source, target = each.language.split("-")
        if ENGLISH in (source, target):
            corpora.append(
                StoredParallelCorpus(
                    workspace.database,
                    each.id,
                    each.name,
                    each.title,
                    language=target if source == ENGLISH else source,
                    checksum=each.checksum,
                    size=each.counts["sentence pairs"],
                    english_first=source == ENGLISH,
                )
            )
    return corpora


def get_parallel_corpus(workspace: Workspace, name: str) -> StoredParallelCorpus:
    require(workspace, name)
    corpora = {corpus.name: corpus for corpus in list_parallel_corpora(workspace)}
    if name in corpora:
        return corpora[name]
    known = f"Choose from {', '.join(corpora)}, or load" if corpora else "Load"
    raise NotFoundError(
        f"No parallel corpus with an English side is named {name!r}. {known} one with `lexdb load parallel`."
    )

"""The index of a parallel corpus, built on first use."""

from lexdb.services.resources.models import ModelCache
from lexdb.services.resources.parallel_reader import StoredParallelCorpus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import no_progress
from lexdb.wsd.bilingual.alignment import Alignment


def get_alignment(workspace: Workspace, corpus: StoredParallelCorpus) -> Alignment:
    def build() -> Alignment:
        return Alignment(ModelCache(workspace, get_lexicon(workspace).concepts, no_progress), corpus)

    return workspace.keep(("alignment", corpus.name), corpus.fingerprint, build)

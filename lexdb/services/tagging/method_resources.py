"""What methods draw on: readers of the database, and built models."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from lexdb.errors import InputError
from lexdb.services.resources.catalogue import list_resources
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.resources.models import ModelCache
from lexdb.services.resources.multilingual import get_evidence
from lexdb.services.resources.parallel import get_parallel_corpus
from lexdb.services.resources.raw_text import get_raw_corpus
from lexdb.services.resources.sources.hugging_face import model_file
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.text.corpora import ParallelCorpus, RawCorpus
from lexdb.text.thesaurus import Thesaurus
from lexdb.types import Lexicon, TaggedCorpus
from lexdb.wsd.method import Pretrained

if TYPE_CHECKING:
    from lexdb.wsd.multilingual.evidence import Evidence


@dataclass(frozen=True)
class MethodResources(ModelCache):
    def tagged_corpus(self, name: str) -> TaggedCorpus:
        return get_tagged_corpus(self.workspace, name)

    def raw_corpus(self, name: str) -> RawCorpus:
        return get_raw_corpus(self.workspace, name)

    def parallel_corpus(self, name: str) -> ParallelCorpus:
        return get_parallel_corpus(self.workspace, name)

    def linked_lexicon(self, language: str) -> Lexicon | None:
        try:
            return get_lexicon(self.workspace, language, may_load=False)
        except InputError:
            return None

    def thesaurus(self) -> Thesaurus:
        return get_thesaurus(self.workspace, self.lexicon, self.progress)

    def of_concepts(self) -> "MethodResources":
        return replace(self, lexicon=self.lexicon.concepts)

    def multilingual_evidence(self) -> "Evidence":
        return get_evidence(self.workspace, self.lexicon, self.progress)

    def pretrained(self, model: Pretrained, file: str) -> Path:
        return model_file(self.workspace.settings, model, file, self.progress)

    def state(self, options: Mapping[str, object]) -> tuple[object, ...]:
        """Changes whenever something that a method with these options could draw on does."""
        corpus = options.get("corpus")
        return (
            self.lexicon,
            *(resource.id for resource in list_resources(self.workspace)),
            self.raw_corpus(str(corpus)).checksum if corpus else None,
            *options.values(),
        )

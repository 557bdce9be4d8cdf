"""A gold corpus in memory, from the database or from files, and its division for training and testing."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from lexdb.errors import InputError
from lexdb.formats.corpora.tagged import CorpusFile, corpus_name, read_tagged
from lexdb.services.evaluation.scoring import instances_in
from lexdb.services.install.loaders.tagged import (
    PUBLIC_CORPORA,
    UNCHECKED,
    files_checksum,
    load_public_tagged,
)
from lexdb.services.resources.catalogue import list_resources
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.tagging.method_resources import MethodResources
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Progress, TaggedCorpus, TaggedDocument
from lexdb.wsd.method import Arrays


@dataclass(frozen=True)
class GoldCorpus:
    name: str
    checksum: str
    texts: Sequence[TaggedDocument]
    unchecked: int = 0  # tags of an export that were left out, as they are a method's own
    lang: str = ENGLISH  # chooses the wordnet of its labels
    is_collection: bool = False

    def documents(self) -> Iterator[TaggedDocument]:
        return iter(self.texts)

    def folds(self, count: int, seed: int) -> list[list[TaggedDocument]]:
        """The documents dealt at random into equal parts, each in the corpus's order."""
        if count > len(self.texts):
            raise InputError(
                f"{self.name} has too few documents, {len(self.texts)}, to divide into {count} parts."
            )
        order = random.Random(seed).sample(range(len(self.texts)), len(self.texts))
        return [[self.texts[index] for index in sorted(order[fold::count])] for fold in range(count)]

    def without(self, held_out: Sequence[TaggedDocument]) -> "GoldCorpus":
        names = {document.name for document in held_out}
        rest = [document for document in self.texts if document.name not in names]
        return GoldCorpus(self.name, f"part of {self.checksum}", rest)


@dataclass(frozen=True)
class HeldOutResources(MethodResources):
    """Gives every method the training part wherever it asks for the corpus under test."""

    training: GoldCorpus
    built: dict[str, Arrays]

    def tagged_corpus(self, name: str) -> TaggedCorpus:
        return self.training if name == self.training.name else super().tagged_corpus(name)

    def model(self, name: str, depends_on: Sequence[object], build: Callable[[], Arrays]) -> Arrays:
        key = json.dumps([name, *depends_on])
        if self.training.checksum not in key:
            return super().model(name, depends_on, build)
        if key not in self.built:  # it serves one split only, so it is not worth a place on disk
            self.built[key] = build()
        return self.built[key]


def gold_names(workspace: Workspace) -> list[str]:
    """The loaded tagged corpora, and those that load themselves when named."""
    return list(
        dict.fromkeys([*(each.name for each in list_resources(workspace, "tagged")), *PUBLIC_CORPORA])
    )


def stored_gold(workspace: Workspace, name: str, progress: Progress) -> GoldCorpus:
    if name in PUBLIC_CORPORA and all(each.name != name for each in list_resources(workspace, "tagged")):
        load_public_tagged(workspace, name, progress)
    corpus = get_tagged_corpus(workspace, name)
    if any(each.name == name and UNCHECKED in each.counts for each in list_resources(workspace, "tagged")):
        raise InputError(
            f"{name} holds a method's own tags, which no person checked, so it is not gold. "
            "Evaluate on the exported file, or load an export of the checked tags alone."
        )
    progress(f"Reading {name}", 0, None)
    return GoldCorpus(corpus.name, corpus.checksum, list(corpus.documents()))


def gold_from_files(workspace: Workspace, files: Sequence[CorpusFile], progress: Progress) -> GoldCorpus:
    """Files that are also loaded take that corpus's name, so that no method is tested on what it learnt."""
    documents, checksum = read_tagged(files, progress), files_checksum(files)
    loaded = (each.name for each in list_resources(workspace, "tagged") if each.checksum == checksum)
    name = next(loaded, corpus_name(PurePath(files[0].name)))
    unchecked = sum(token.unchecked for token in instances_in(documents))
    if unchecked:
        documents = list(map(_checked_part, documents))
        if not any(instances_in(documents)):
            raise InputError(
                f"No person checked any tag of {name}, so a method would be scored against its own answers. "
                "Confirm or correct some tags in the reader, and export them again."
            )
    return GoldCorpus(name, checksum, documents, unchecked)


def _checked_part(document: TaggedDocument) -> TaggedDocument:
    sentences = [
        [replace(token, labels=()) if token.unchecked else token for token in sentence]
        for sentence in document.sentences
    ]
    return replace(document, sentences=sentences)

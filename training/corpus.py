"""What both trainings start from, prepared once in the work folder."""

import pickle
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from lexdb.services.install.setup import set_up
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import TaggedDocument, no_progress
from lexdb.wsd.neural.windows import WindowCutter
from training.examples import Example, ExampleMaker, split_semcor
from training.inventory import contested_synsets, describe, vocabulary

T = TypeVar("T")


class Corpus:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.workspace = Workspace()
        set_up(self.workspace, no_progress)
        self.lexicon = get_lexicon(self.workspace)
        self.contested = self.once("contested", lambda: contested_synsets(self.lexicon))

    def once(self, name: str, build: Callable[[], T]) -> T:
        """A stage's result, kept so that a second run skips it."""
        path = self.folder / f"{name}.pickle"
        if not path.exists():
            path.with_suffix(".part").write_bytes(pickle.dumps(build()))
            path.with_suffix(".part").replace(path)
        result: T = pickle.loads(path.read_bytes())
        return result

    @cached_property
    def semcor(self) -> dict[str, list[TaggedDocument]]:
        return split_semcor(list(get_tagged_corpus(self.workspace).documents()))

    def described(self) -> dict[str, np.ndarray]:
        return self.once("described", lambda: describe(self.lexicon, self.contested))

    def examples(self) -> dict[str, list[Example]]:
        """By part: all-words, verbs, held-out, wordnet and definitions."""
        return self.once("examples", self._make_examples)

    def _make_examples(self) -> dict[str, list[Example]]:
        maker = ExampleMaker(self.lexicon, WindowCutter(vocabulary()), self.contested)
        # People paste lone sentences too, so one part of SemCor is read that way.
        parts = {
            name: [
                example
                for document in documents
                for example in maker.from_document(document, by_sentence=name == "verbs")
            ]
            for name, documents in self.semcor.items()
        }
        return {**parts, "wordnet": list(maker.from_wordnet()), "definitions": list(maker.from_definitions())}

"""What a round of training reads, prepared once in the work folder."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from lexdb.lang.en.reading import Reader
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.resources.extended_wordnet import without_additions
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.text.passages import split_passages
from lexdb.types import Sense, Synset, TaggedDocument, no_progress
from lexdb.wsd.neural.encoder import Encoder
from lexdb.wsd.neural.large import merged_graph
from lexdb.wsd.neural.windows import WindowCutter
from training import sources, start
from training.examples import Example, ExampleMaker, Taught
from training.inventory import synsets_by_row
from training.marks import Marked

T = TypeVar("T")

# The parts in which the small encoder also imitates the large one of the round before.
TAUGHT = ("all-words", "verbs", "masc", "treebank", "glosses", "definitions", "books")


class Corpus:
    def __init__(self, workspace: Workspace, data: Path, earlier: Path, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.workspace = workspace
        self.lexicon = without_additions(get_lexicon(workspace))
        self.earlier = earlier  # the models that this round starts from
        self.folder = folder
        self._data = data

    def once(self, name: str, build: Callable[[], T]) -> T:
        """A stage's result, kept so that a second run skips it."""
        path = self.folder / f"{name}.pickle"
        if path.exists():
            kept: T = pickle.loads(path.read_bytes())
            return kept
        result = build()
        path.with_suffix(".part").write_bytes(pickle.dumps(result))
        path.with_suffix(".part").replace(path)
        return result

    @cached_property
    def synsets(self) -> list[Synset]:
        return self.once("synsets", lambda: synsets_by_row(self.lexicon))

    @cached_property
    def semcor(self) -> dict[str, list[TaggedDocument]]:
        return sources.split_semcor(list(get_tagged_corpus(self.workspace).documents()))

    def texts(self, part: str) -> list[Marked]:
        return self.once(f"texts-{part}", lambda: list(self._read(part)))

    def examples(self, part: str) -> list[Example]:
        def make() -> list[Example]:
            taught = self.once(f"taught-{part}", lambda: self._teach(part)) if part in TAUGHT else {}
            return [
                each
                for text in self.texts(part)
                for each in self._maker.examples(text, taught.get(text.name))
            ]

        return self.once(f"examples-{part}", make)

    @cached_property
    def _senses(self) -> dict[str, Sense]:
        return {sense.id: sense for sense in self.lexicon.all_senses()}

    @cached_property
    def _members(self) -> dict[str, list[Sense]]:
        members = defaultdict(list)
        for sense in self._senses.values():
            members[sense.synset].append(sense)
        return members

    @cached_property
    def _cutter(self) -> WindowCutter:
        return WindowCutter((self.earlier / "neural/vocabulary.txt").read_text(encoding="utf-8").splitlines())

    @cached_property
    def _maker(self) -> ExampleMaker:
        self.lexicon.senses(self.lexicon.entries())  # one large read instead of many small ones
        return ExampleMaker(self.lexicon, self._cutter)

    def _read(self, part: str) -> Iterable[Marked]:
        data, senses, lexicon = self._data, self._senses, self.lexicon
        match part:
            case "all-words" | "verbs" | "held-out":
                return (sources.semcor(each, senses, all_words=part != "verbs") for each in self.semcor[part])
            case "masc":
                return sources.with_model_labels(sources.masc(data / "plain/masc-text.jsonl.gz"), senses)
            case "treebank":
                return sources.with_model_labels(
                    sources.treebank(data / "treebank/en_ewt-ud-train.conllu.gz"), senses
                )
            case "glosses":
                files = sorted((data / "glosses").glob("*.xml.gz"))
                return (text for path in files for text in sources.gloss_corpus(path, senses))
            case "definitions":
                return sources.definitions(lexicon, self._members)
            case "wordnet":
                return sources.wordnet_examples(lexicon, self._members)
            case "books":
                return sources.books(nltk_folder(self.workspace.settings, "gutenberg", no_progress))
            case "lone-words":
                return sources.lone_words(lexicon)
            case "modern":
                return sources.modern_examples(lexicon)
        return sources.written_examples(sources.OWN_DATA / f"{part}.txt", senses)

    def _teach(self, part: str) -> dict[str, Taught]:
        teacher = Encoder(merged_graph(*start.large_weights(self.earlier), int8=True), self._cutter)
        reader, taught = Reader(self.lexicon), {}
        for text in self.texts(part):
            read = (reader.read(passage).document for passage in split_passages(text.text))
            if documents := [document for document in read if len(document)]:
                meanings = np.vstack([teacher.encode(each, [0] * len(each)) for each in documents])
                starts = np.concatenate([each.starts for each in documents])
                taught[text.name] = starts.astype(np.int32), meanings.astype(np.float16)
        return taught

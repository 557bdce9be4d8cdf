"""Score the induction methods on the four Senseval words, beside the majority sense.

Each fold's senses are induced from the other folds' text and mapped by their labels, so a test instance is
never seen. An instance that fits no cluster gets the majority sense of the other folds.

    python benchmarks/induction.py [--folds 10] [--words line interest]
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import mean

from lexdb.formats.corpora.tagged import files_at, read_tagged
from lexdb.services.resources.raw_text_reader import StoredText, tagged_text
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.method_resources import MethodResources
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Sense, TaggedDocument, TaggedToken, Target, Text, Token, no_progress
from lexdb.wsd.decide import decide
from lexdb.wsd.induction import METHODS
from lexdb.wsd.method import Arrays

WORDS = ("hard", "interest", "line", "serve")


@dataclass(frozen=True)
class Training:
    instances: Sequence[TaggedDocument]
    name: str = "training"
    checksum: str = ""

    def documents(self) -> Iterator[TaggedDocument]:
        return iter(self.instances)


@dataclass(frozen=True)
class FoldResources(MethodResources):
    """Every corpus is the training folds, and models stay in memory."""

    training: Training
    models: dict[str, Arrays] = field(default_factory=dict)

    def tagged_corpus(self, name: str) -> Training:
        return self.training

    def raw_corpus(self, name: str) -> StoredText:
        return StoredText(name, ENGLISH, "", lambda: tagged_text(self.training))

    def model(self, name: str, depends_on: Sequence[object], build: Callable[[], Arrays]) -> Arrays:
        if name not in self.models:
            self.models[name] = build()
        return self.models[name]


def head(instance: TaggedDocument) -> tuple[int, TaggedToken]:
    tokens = (token for sentence in instance.sentences for token in sentence)
    return next((place, token) for place, token in enumerate(tokens) if token.labels)


def as_text(instance: TaggedDocument, senses: tuple[Sense, ...]) -> Text:
    tokens = [Token(token.text, 0, 0, 0) for sentence in instance.sentences for token in sentence]
    return Text(tokens, [Target((head(instance)[0],), senses[0].lemma, senses[0].pos, senses)])


def score_word(workspace: Workspace, word: str, folds: int) -> dict[str, float]:
    """Percentages: accuracy, and for each method also the share that it answered."""
    lexicon = get_lexicon(workspace)
    instances = read_tagged(files_at(nltk_folder(workspace.settings, "senseval") / f"{word}.pos"))
    pos = head(instances[0])[1].word_class or "n"
    model = lexicon.senses([(word, pos)])[word, pos][0]
    tally: defaultdict[str, int] = defaultdict(int)
    for fold in range(folds):
        training = [each for number, each in enumerate(instances) if number % folds != fold]
        counts = Counter(head(each)[1].labels[0] for each in training)
        senses = tuple(replace(model, id=label) for label, _ in counts.most_common())
        tests = [(as_text(each, senses), head(each)[1].labels) for each in instances[fold::folds]]
        tally["majority"] += sum(senses[0].id in gold for _, gold in tests)
        resources = FoldResources(workspace, lexicon, no_progress, Training(training))
        for info in METHODS:
            method = info.build(resources, info.parse_options({}))
            for text, gold in tests:
                decision = decide(text.words[0], method.score(text, text.words)[0])
                tally[info.name] += decision.sense.id in gold
                tally[f"{info.name} answered"] += decision.basis == "evidence"
    return {name: 100 * count / len(instances) for name, count in tally.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--words", nargs="+", choices=WORDS, default=WORDS)
    arguments = parser.parse_args()
    workspace = Workspace()
    rows = {word: score_word(workspace, word, arguments.folds) for word in arguments.words}
    columns = list(rows[arguments.words[0]])
    rows["mean"] = {column: mean(row[column] for row in rows.values()) for column in columns}
    print(f"| Word | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for word, row in rows.items():
        print(f"| {word} | {' | '.join(f'{row[column]:.1f}' for column in columns)} |")
    print(f"\n{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()

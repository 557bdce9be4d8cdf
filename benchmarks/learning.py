"""What the tagger gains from corrections: up to five uses of each lemma are corrected, and the rest scored.

Run it as `python -m benchmarks.learning [DATA.xml ...]`, each file with its key file beside it. With no
file it reads the SemCor documents that training holds out. It uses the installation in LEXDB_HOME.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.formats.corpora.tagged import files_at, read_tagged
from lexdb.services.documents.reader import cut_sentence
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.tagging.tagger import Tagger, get_tagger
from lexdb.services.workspace import Workspace
from lexdb.text.gold import gold_passages, tokens_under, with_gold_words
from lexdb.types import Entry, TaggedDocument, Target, Text
from lexdb.wsd.decide import decide
from lexdb.wsd.learning import WEIGHTS, Lesson, Weights, ballot, blend, meaning_of, taught, vote
from lexdb.wsd.method import Verdict
from training.sources import split_semcor

CORRECTED = 5
DRAWS = 5


class Use(NamedTuple):
    document: str
    text: Text
    word: Target
    verdict: Verdict
    gold: tuple[str, ...]
    lesson: Lesson  # what correcting it would teach


Trial = tuple[Use, Sequence[Lesson]]

SCOPES: dict[str, Callable[[Use], str]] = {
    "One collection": lambda use: "",
    "Each text a collection": lambda use: use.document,
}


def read_uses(tagger: Tagger, documents: Sequence[TaggedDocument]) -> Iterator[Use]:
    """Those of words with several senses, by their gold lemmas."""
    for document in documents:
        for passage, words in gold_passages(document):
            text, pairs = with_gold_words(tagger.analyse(passage), words, tagger.lexicon)
            verdicts = tagger.prepare().score(text, [word for word, _ in pairs])
            sentences: dict[int, Text] = {}
            for (word, token), verdict in zip(pairs, verdicts, strict=True):
                sense = next((sense for sense in word.senses if sense.id in token.labels), None)
                if sense is None or len(word.senses) == 1:
                    continue
                # A worker reads a corrected word in its sentence alone.
                first, last = text.tokens[word.tokens[0]], text.tokens[word.tokens[-1]]
                if first.sentence not in sentences:
                    sentences[first.sentence] = tagger.analyse(cut_sentence(passage, first.start))
                alone = sentences[first.sentence]
                meaning = meaning_of(alone, tokens_under(alone.tokens, first.start, last.end))
                lesson = Lesson(sense, Entry(word.lemma, word.pos), meaning, "")
                yield Use(document.name, text, word, verdict, token.labels, lesson)


def trials(uses: Sequence[Use], scope: Callable[[Use], str], seed: int, *, errors: bool) -> Iterator[Trial]:
    """Up to half a lemma's uses are drawn. With `errors`, the editor changes wrong tags and confirms none."""
    groups = defaultdict(list)
    for use in uses:
        groups[scope(use), use.word.lemma, use.word.pos].append(use)
    chance = random.Random(seed)
    for group in groups.values():
        chance.shuffle(group)
        drawn = min(CORRECTED, len(group) // 2)
        lessons = [use.lesson for use in group[:drawn] if not (errors and answer(use, ())[0])]
        if lessons:
            yield from ((use, lessons) for use in group[drawn:])


def answer(use: Use, lessons: Sequence[Lesson]) -> tuple[bool, float]:
    """Whether the tag is right, and its confidence."""
    decision = decide(*taught(use.text, use.word, use.verdict, lessons))
    return decision.sense.id in use.gold, np.nan if decision.confidence is None else decision.confidence


def report(uses: Sequence[Use]) -> None:
    print(f"{'':44}{'Scored':>7}{'Before':>8}{'After':>7}{'Gain':>7}{'Range':>15}{'Confidence':>12}")
    for name, scope in SCOPES.items():
        for errors in (False, True):
            draws = [
                np.array([(answer(use, ())[0], *answer(use, lessons)) for use, lessons in drawn]) * 100
                for seed in range(DRAWS)
                if (drawn := list(trials(uses, scope, seed, errors=errors)))
            ]
            before, after, confidence = np.concatenate(draws).mean(axis=0)
            gains = [(draw[:, 1] - draw[:, 0]).mean() for draw in draws]
            print(
                f"{name + (', wrong tags only' if errors else ''):44}{sum(map(len, draws)) // len(draws):>7}"
                f"{before:>8.1f}{after:>7.1f}{after - before:>+7.1f}"
                f"{min(gains):>+7.1f} to {max(gains):+.1f}{confidence:>12.1f}"
            )


def tune(uses: Sequence[Use]) -> Weights:
    """The weights that make the gold senses likeliest, over all four kinds of editing."""
    from scipy.optimize import minimize

    chosen = [
        trial
        for scope in SCOPES.values()
        for errors in (False, True)
        for seed in (-1, -2)
        for trial in trials(uses, scope, seed, errors=errors)
    ]
    width = max(len(use.word.senses) for use, _ in chosen) + 1
    chances, gold = np.zeros((2, len(chosen), width))
    cosines, choices = np.zeros((len(chosen), CORRECTED)), np.zeros((len(chosen), CORRECTED, width))
    for row, (use, lessons) in enumerate(chosen):
        senses, given, picked = ballot(use.word, use.verdict, lessons)
        chances[row, : len(given)] = given
        gold[row, : len(senses)] = [sense.id in use.gold for sense in senses]
        meaning = meaning_of(use.text, use.word.tokens)
        cosines[row, : len(lessons)] = [meaning @ lesson.meaning for lesson in lessons]
        choices[row, range(len(lessons)), picked] = 1

    def loss(logs: np.ndarray) -> float:
        weights = Weights(*np.exp(logs))
        votes = np.einsum("ij,ijk->ik", vote(cosines, weights), choices)
        return float(-np.log((blend(chances, votes, weights) * gold).sum(axis=1) + 1e-9).mean())

    best = minimize(loss, np.log(WEIGHTS), method="L-BFGS-B")
    return Weights(*np.exp(best.x).round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--method")
    parser.add_argument("--tune", action="store_true", help="also print the weights that fit best")
    arguments = parser.parse_args()
    workspace = Workspace()
    documents = [document for path in arguments.files for document in read_tagged(files_at(path))]
    documents = documents or split_semcor(list(get_tagged_corpus(workspace).documents()))["held-out"]
    uses = list(read_uses(get_tagger(workspace, arguments.method), documents))
    report(uses)
    if arguments.tune:
        print(tune(uses))


if __name__ == "__main__":
    main()

"""The small linear models, fitted on labels that the encoders never saw."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from lexdb.lang.en.multiwords import Match
from lexdb.lang.en.reading import Reader
from lexdb.text.gold import gold_passages, with_gold_words
from lexdb.text.passages import split_passages
from lexdb.types import Vectors
from lexdb.wsd.neural.analyser import Analyser
from lexdb.wsd.neural.evidence import Columns
from lexdb.wsd.neural.model import Model
from lexdb.wsd.neural.small import Scorer
from training.corpus import Corpus
from training.examples import fair_priors, marks_in
from training.marks import Mark, Marked
from training.regression import fit_softmax
from training.sources import label_counts

# SemCor's counts suit SemCor better than other text, and their full weight costs the rare senses dearly.
FREQUENCY_SHARE = 2 / 3
_JUDGED_PARTS = ("held-out", "masc", "treebank", "typed", "modern", "contrasts", "rare-senses")

_Case = tuple[dict[str, float], bool]  # the features, and whether a listed sense fits


def fit_judges(corpus: Corpus, model: Model) -> dict[str, dict[str, float]]:
    """The coefficients for multiwords, names and other words."""
    cases: dict[str, list[_Case]] = defaultdict(list)
    for name, case in corpus.once("judged", lambda: list(_judged(corpus, model))):
        cases[name].append(case)
    fitted = {}
    for name, found in cases.items():
        rows = np.array([[*features.values(), 1] for features, _ in found], np.float32)
        weights = fit_softmax(
            [np.stack([0 * row, row]) for row in rows], [[not fits, fits] for _, fits in found]
        )
        fitted[name] = _rounded([*found[0][0], "bias"], weights)
    return fitted


def _judged(corpus: Corpus, model: Model) -> Iterator[tuple[str, _Case]]:
    asked: list[tuple[str, Sequence[Match], Columns]] = []

    def record(name: str, given: Iterable[Match], columns: Columns) -> list[float]:
        matches = list(given)
        asked.append((name, matches, columns))
        # Only names are taken as multiwords, so that the words of all others are judged too.
        return list(np.asarray(columns.get("name", [0] * len(matches)), float))

    analyser, reader = Analyser(corpus.lexicon, model, record), Reader(corpus.lexicon)
    for part in _JUDGED_PARTS:
        for text in corpus.texts(part):
            marks = [mark for mark in text.marks if mark.held_out or part == "held-out"]
            for passage in split_passages(text.text) if marks else ():
                document = reader.read(passage).document
                if len(document) and (gold := dict(marks_in(document, marks))):
                    analyser.analyse(passage)
                    for name, matches, columns in asked:
                        table = {feature: np.asarray(column, float) for feature, column in columns.items()}
                        for row, match in enumerate(matches):
                            if (fits := _fits(match, gold, text)) is not None:
                                yield (
                                    name,
                                    ({feature: column[row] for feature, column in table.items()}, fits),
                                )
                    asked.clear()


def _fits(match: Match, gold: dict[tuple[int, ...], Mark], text: Marked) -> bool | None:
    """None where the labels do not say."""
    mark = gold.get(match.tokens)
    if mark is None:
        return False if text.joins_all and len(match.tokens) > 1 and not _is_inside(match, gold) else None
    if mark.senses is None or (mark.entry and mark.entry.pos != match.entry.pos):
        return None
    return any("%modern:" not in key for key in mark.senses)


def _is_inside(match: Match, gold: dict[tuple[int, ...], Mark]) -> bool:
    return any(set(match.tokens) < set(tokens) for tokens in gold)


def fit_senses(corpus: Corpus, analyser: Analyser, scorer: Scorer, names: Sequence[str]) -> dict[str, float]:
    """The weight of each column of a method's evidence, the last of which is frequency."""
    chance = random.Random(0)
    evidence: list[Vectors] = []
    gold = []
    for document in corpus.semcor["held-out"]:
        own = label_counts(document)
        for passage, words in gold_passages(document):
            text, pairs = with_gold_words(analyser.analyse(passage), words, corpus.lexicon)
            found = scorer.evidence(text, [target for target, _ in pairs])
            for (target, token), rows in zip(pairs, found, strict=True):
                right = [sense.id in token.labels for sense in target.senses]
                if len(right) > 1 and any(right):
                    rows[:, -1] = fair_priors(target.senses, own, chance)
                    evidence.append(rows)
                    gold.append(right)
    weights = np.array(fit_softmax(evidence, gold), np.float32)
    weights[-1] *= FREQUENCY_SHARE
    [sharpness] = fit_softmax([(rows @ weights)[:, None] for rows in evidence], gold)
    return _rounded(names, (sharpness * weights).tolist())


def _rounded(names: Sequence[str], weights: Sequence[float]) -> dict[str, float]:
    return {name: round(weight, 3) for name, weight in zip(names, weights, strict=True)}

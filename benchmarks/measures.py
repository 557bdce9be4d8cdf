"""How right a tagger is, on a unified WSD corpus and on a treebank."""

from collections.abc import Sequence
from pathlib import Path

import conllu
import numpy as np

from lexdb.formats.corpora import unified
from lexdb.services.evaluation.scoring import Answer, Score, answer_corpus
from lexdb.services.tagging.tagger import Tagger
from lexdb.text.gold import tokens_under
from lexdb.text.passages import split_passages
from lexdb.types import TaggedDocument

_CLASSES = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "WR": "ADV"}


def read_gold(folder: Path) -> list[TaggedDocument]:
    keys = unified.read_keys((folder / f"{folder.name}.gold.key.txt").read_bytes())
    return unified.read_corpus((folder / f"{folder.name}.data.xml").read_bytes(), keys)


def accuracy_figures(tagger: Tagger, folder: Path) -> dict[str, float]:
    documents = read_gold(folder)
    answers = answer_corpus(tagger, documents)
    raw = answer_corpus(tagger, documents, raw=True)
    senses = tagger.lexicon.senses({(each.gold.lemma, each.gold.word_class) for each in answers})
    not_first, unseen = [], []
    for answer in answers:
        candidates = senses[answer.gold.lemma, answer.gold.word_class]
        gold = [sense for sense in candidates if sense.id in answer.gold.labels]
        if candidates[0] not in gold:
            not_first.append(answer)
        if len(candidates) > 1 and not any(sense.count for sense in gold):
            unseen.append(answer)
    confident = sorted(answers, key=lambda each: -each.decision.confidence)[: len(answers) // 2]
    return {
        "F1, gold lemma and POS": Score.of(answers).as_json()["f1"],
        "Accuracy where gold is not the first sense": _accuracy(not_first),
        "Accuracy on ambiguous words whose gold sense is not in SemCor": _accuracy(unseen),
        "Gold senses recovered from plain text": _accuracy(raw),
        "Precision on the most confident half": _accuracy(confident),
        "Expected calibration error": _calibration_error(answers),
        "The same from plain text": _calibration_error([each for each in raw if each.decision]),
    }


def word_class_accuracy(tagger: Tagger, treebank: Path) -> float:
    """The share of nouns, verbs, adjectives and adverbs whose class is found, a raw sentence at a time."""
    right = []
    for sentence in conllu.parse(treebank.read_text(encoding="utf-8")):
        text, end = sentence.metadata["text"], 0
        tokens = [token for passage in split_passages(text) for token in tagger.analyse(passage).tokens]
        for word in (word for word in sentence if isinstance(word["id"], int)):
            start = text.index(word["form"], end)
            end = start + len(word["form"])
            if word["upos"] in _CLASSES.values():
                under = tokens_under(tokens, start, end)
                right.append(bool(under) and _CLASSES.get(tokens[under[-1]].pos[:2]) == word["upos"])
    return round(100 * float(np.mean(right)), 1)


def _accuracy(answers: Sequence[Answer]) -> float:
    return Score.of(answers).as_json()["recall"]


def _calibration_error(answers: Sequence[Answer]) -> float:
    """Over ten bins of equal width."""
    confidence = np.array([each.decision.confidence for each in answers])
    gaps = confidence - [each.is_right for each in answers]
    bins = np.minimum(confidence * 10, 9).astype(int)
    return round(float(np.abs(np.bincount(bins, gaps)).sum()) / len(answers), 3)

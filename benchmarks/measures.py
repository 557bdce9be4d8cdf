"""How right a tagger is, on a unified WSD corpus and from plain text."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks import plain
from lexdb.formats.corpora import unified
from lexdb.services.evaluation.scoring import Answer, Score, answer_corpus
from lexdb.services.tagging.tagger import Tagger
from lexdb.types import TaggedDocument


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


def plain_figures(tagger: Tagger, folder: Path) -> dict[str, dict[str, float]]:
    """On the English development sets. That of unlisted senses has controls, which are scored apart."""
    names = ("classes-dev", "names-dev", "masc-dev", "unlisted-dev")
    judged = {name: list(plain.judge(tagger, folder / f"{name}.jsonl.gz")) for name in names}
    both = judged.pop("unlisted-dev")
    judged["unlisted uses"] = [each for each in both if "unlisted" in each.span]
    judged["their listed controls"] = [each for each in both if "unlisted" not in each.span]
    return {name: plain.shares(found) for name, found in judged.items()}


def _accuracy(answers: Sequence[Answer]) -> float:
    return Score.of(answers).as_json()["recall"]


def _calibration_error(answers: Sequence[Answer]) -> float:
    return plain.binned_error([(each.decision.confidence, each.is_right) for each in answers])

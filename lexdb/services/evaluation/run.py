"""One evaluation: several methods and their baseline, on the same instances."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lexdb.errors import InputError
from lexdb.services.evaluation.checked import refuse_learnt
from lexdb.services.evaluation.gold import GoldCorpus, HeldOutResources
from lexdb.services.evaluation.report import report
from lexdb.services.evaluation.scoring import (
    Answer,
    Question,
    answer,
    from_gold_lemmas,
    from_own_tokens,
    from_plain_text,
    instances_in,
)
from lexdb.services.tagging.tagger import Tagger, get_tagger
from lexdb.services.workspace import Workspace
from lexdb.types import Progress, TaggedDocument, no_progress
from lexdb.wsd.method import Method
from lexdb.wsd.registry import METHODS, method_info
from lexdb.wsd.supervised import CORPUS

MAX_FOLDS = 20
SAMPLE_FOLDS = 10
SPLIT_PARTS = 5

Choices = Mapping[str, Mapping[str, object]]  # the options given for each method


@dataclass(frozen=True)
class Plan:
    raw: bool = False
    backoff: bool = True
    folds: int | None = None  # cross-validate, by document
    split: bool = False  # test on one part of the documents, after training on the rest
    seed: int = 0

    def __post_init__(self) -> None:
        if self.folds is not None and not 2 <= self.folds <= MAX_FOLDS:
            raise InputError(f"The number of folds must be from 2 to {MAX_FOLDS}.")
        if self.folds and self.split:
            raise InputError("Choose cross-validation or a split, not both.")

    def describe(self) -> str:
        parts = ["from plain text" if self.raw else "with gold lemmas and parts of speech"]
        parts += ["with back-off" if self.backoff else "without back-off"]
        if self.folds:
            parts += [f"by {self.folds}-fold cross-validation"]
        if self.split:
            parts += [f"on one document in {SPLIT_PARTS}, after training on the rest"]
        return ", ".join(parts)


@dataclass(frozen=True)
class Evaluation:
    reports: list[dict[str, Any]]  # one for each method
    answers: list[list[Answer]]


def evaluate(
    workspace: Workspace, gold: GoldCorpus, choices: Choices, plan: Plan, progress: Progress = no_progress
) -> Evaluation:
    """Where a method would be tested on what it learnt from, documents are held out even if not asked for."""
    instances = list(instances_in(gold.texts))
    listed = get_tagger(workspace, "first-sense", lang=gold.lang).lexicon.senses_by_id(
        {label for token in instances for label in token.labels}
    )
    unlisted = [token for token in instances if not any(label in listed for label in token.labels)]
    keyless = sum("%" not in token.labels[0] for token in unlisted)
    own_labels = keyless > len(instances) / 2 and not gold.is_collection
    if own_labels:
        _check_own_labels(gold, choices, plan)
    sources = {
        str(options["corpus"]) for name, options in choices.items() if _learns(name) and "corpus" in options
    }
    if not (plan.folds or plan.split):
        if own_labels and (not sources or gold.name in sources):
            plan = replace(plan, folds=min(SAMPLE_FOLDS, max(len(gold.texts), 2)))
        elif gold.name in (CORPUS.default, *sources):
            plan = replace(plan, split=True)
    if (plan.folds or plan.split) and sources - {gold.name}:
        raise InputError(f"Methods are trained on a part of {gold.name} here. Leave out their corpus option.")

    for name in sources - {gold.name} if gold.is_collection else ():
        refuse_learnt(workspace, gold, name)

    source = gold.name if plan.folds or plan.split else min(sources, default=None)
    baseline = "most-frequent" if own_labels else "first-sense"
    taggers = [
        get_tagger(
            workspace,
            name,
            lang=gold.lang,
            options={"corpus": source, **options} if source and _learns(name) else options,
        )
        for name, options in (*choices.items(), (baseline, {}))
    ]
    *answers, baseline_answers = _answers(workspace, gold, taggers, plan, own_labels, progress)
    if own_labels and source != gold.name and not any(each.is_right for each in baseline_answers):
        raise InputError(f"{source} has none of the labels of {gold.name}. Train on a corpus that has.")
    about = {
        "corpus": gold.name,
        "setting": plan.describe(),
        "notes": _left_out(gold, len(instances)) + ([] if own_labels else _notes(gold, len(unlisted))),
    }
    reports = [
        {
            "method": tagger.method,
            **report(own, baseline, baseline_answers, plan.seed),
            "options": tagger.options,
            **about,
        }
        for tagger, own in zip(taggers, answers, strict=False)
    ]
    return Evaluation(reports, answers)


def _answers(
    workspace: Workspace,
    gold: GoldCorpus,
    taggers: Sequence[Tagger],
    plan: Plan,
    own_labels: bool,
    progress: Progress,
) -> list[list[Answer]]:
    parts = gold.folds(plan.folds or SPLIT_PARTS, plan.seed) if plan.folds or plan.split else [gold.texts]
    parts = parts[:1] if plan.split else parts
    answers: list[list[Answer]] = [[] for _ in taggers]
    done, total = 0, sum(map(len, parts))
    for part in parts:
        methods = _trained(
            workspace, taggers, gold.without(part) if plan.folds or plan.split else None, progress
        )
        for document in part:
            for question in _questions(taggers[0], document, plan, own_labels):
                for tagger, method, given in zip(taggers, methods, answers, strict=True):
                    given += answer(method, question, backoff=plan.backoff or tagger is taggers[-1])
            progress("Scoring", done := done + 1, total)
    return answers


def _trained(
    workspace: Workspace, taggers: Sequence[Tagger], training: GoldCorpus | None, progress: Progress
) -> list[Method]:
    if training is None:
        return [tagger.prepare(progress) for tagger in taggers]
    resources = HeldOutResources(workspace, taggers[0].lexicon, progress, training, {})
    return [tagger.build_on(resources) for tagger in taggers]


def _questions(tagger: Tagger, document: TaggedDocument, plan: Plan, own_labels: bool) -> Iterator[Question]:
    if own_labels:
        return from_own_tokens(document)
    return (from_plain_text if plan.raw else from_gold_lemmas)(tagger, document)


def _learns(name: str) -> bool:
    return CORPUS in method_info(name).options


def _check_own_labels(gold: GoldCorpus, choices: Choices, plan: Plan) -> None:
    if not all(map(_learns, choices)):
        raise InputError(
            f"{gold.name} has its own labels, not WordNet's, so a method must learn them. "
            f"Choose from {', '.join(filter(_learns, METHODS))}."
        )
    if plan.raw:
        raise InputError(
            f"{gold.name} has its own labels, so it is scored on its own tokens, not from plain text."
        )


def _left_out(gold: GoldCorpus, scored: int) -> list[str]:
    tokens = (token for document in gold.texts for sentence in document.sentences for token in sentence)
    keyless = sum(bool(token.instance) and not token.labels and not token.unchecked for token in tokens)
    total = scored + keyless + gold.unchecked
    reasons = {"the key file has no sense for them": keyless, "no person checked them": gold.unchecked}
    return [
        f"{count:,} of {total:,} instances are left out, as {why}." for why, count in reasons.items() if count
    ]


def _notes(gold: GoldCorpus, unlisted: int) -> list[str]:
    notes = []
    if unlisted:
        notes.append(
            f"Instances of the corpus whose gold sense the wordnet lacks count as wrong: {unlisted:,}."
        )
    if gold.is_collection:
        notes.append(
            "No method learnt from the tags that it is scored on. Spans where no sense fits are left out. "
            "The scores hold for the whole collection only if the checked tags are a random sample of it."
        )
    if gold.name == "semcor":
        notes.append(
            "WordNet's sense order and counts, and the neural models, come from all of SemCor, "
            "so whatever uses them has seen the held-out documents."
        )
    return notes

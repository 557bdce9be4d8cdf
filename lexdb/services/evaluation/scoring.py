"""Putting a gold corpus to a method, and counting its right answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.services.tagging.tagger import Tagger
from lexdb.text.corpus_tokens import as_text
from lexdb.text.gold import gold_passages, running_text, tokens_under, with_gold_words
from lexdb.text.passages import split_passages
from lexdb.types import Progress, TaggedDocument, TaggedToken, Target, Text, no_progress
from lexdb.wsd.decide import Decision, decide
from lexdb.wsd.method import Method


class Question(NamedTuple):
    """One analysed passage, which any number of methods can answer."""

    document: str
    text: Text
    targets: Sequence[Target]  # what a method is asked to score
    instances: Sequence[tuple[TaggedToken, Target | None]]  # None where no word with senses was found


@dataclass(frozen=True)
class Answer:
    gold: TaggedToken
    decision: Decision | None  # None where the method gave no answer
    document: str = ""

    @property
    def label(self) -> str | None:
        """The answer as a key file has it."""
        return (self.decision.sense.key or self.decision.sense.id) if self.decision else None

    @property
    def is_right(self) -> bool:
        return self.label in self.gold.labels


@dataclass(frozen=True)
class Score:
    instances: int
    answered: int
    right: int

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "Score":
        answered = sum(answer.decision is not None for answer in answers)
        return cls(len(answers), answered, sum(answer.is_right for answer in answers))

    def as_json(self) -> dict[str, float]:
        """Counts, and percentages to one decimal."""
        return {
            "instances": self.instances,
            "answered": self.answered,
            "precision": _percent(self.right, self.answered),
            "recall": _percent(self.right, self.instances),
            "f1": _percent(2 * self.right, self.answered + self.instances),
            "coverage": _percent(self.answered, self.instances),
        }


def answer_corpus(
    tagger: Tagger,
    documents: Sequence[TaggedDocument],
    *,
    raw: bool = False,
    backoff: bool = True,
    progress: Progress = no_progress,
) -> list[Answer]:
    """An answer for every gold instance: from its gold lemma and word class or, if raw, from plain text."""
    if not any(instances_in(documents)):
        raise InputError("No instance of the corpus has a gold sense. Check that the key file belongs to it.")
    method, answers = tagger.prepare(progress), []
    for done, document in enumerate(documents, 1):
        for question in (from_plain_text if raw else from_gold_lemmas)(tagger, document):
            answers += answer(method, question, backoff=backoff)
        progress("Scoring", done, len(documents))
    return answers


def answer(method: Method, question: Question, *, backoff: bool = True) -> list[Answer]:
    decisions = {}
    for target, verdict in zip(question.targets, method.score(question.text, question.targets), strict=True):
        if target.senses or verdict.senses:
            decision = decide(target, verdict)
            if backoff or decision.basis != "fallback":
                decisions[id(target)] = decision
    return [Answer(gold, decisions.get(id(target)), question.document) for gold, target in question.instances]


def from_gold_lemmas(tagger: Tagger, document: TaggedDocument) -> Iterator[Question]:
    for passage, words in gold_passages(document):
        text, pairs = with_gold_words(tagger.analyse(passage), words, tagger.lexicon)
        # Equal tokens of a stored corpus are one object, so only their places tell them apart.
        targets = {target.tokens: target for target, _ in pairs}
        instances = [
            (word.token, targets.get(tokens_under(text.tokens, word.start, word.end)))
            for word in words
            if is_instance(word.token)
        ]
        yield Question(document.name, text, list(targets.values()), instances)


def from_plain_text(tagger: Tagger, document: TaggedDocument) -> Iterator[Question]:
    """Each instance gets the word that covers its first character."""
    plain, _, words = running_text(document)
    for passage in split_passages(plain):
        text = tagger.analyse(passage)
        covering = {
            offset: word
            for word in text.words
            for index in word.tokens
            for offset in range(text.tokens[index].start, text.tokens[index].end)
        }
        inside = (word for word in words if passage.start <= word.start < passage.end)
        instances = [(word.token, covering.get(word.start)) for word in inside if is_instance(word.token)]
        yield Question(document.name, text, text.words, instances)


def from_own_tokens(document: TaggedDocument) -> Iterator[Question]:
    """For a corpus with its own labels, where the wordnet has nothing to offer."""
    text, pairs = as_text(document)
    yield Question(
        document.name, text, text.words, [(gold, word) for word, gold in pairs if is_instance(gold)]
    )


def instances_in(documents: Iterable[TaggedDocument]) -> Iterator[TaggedToken]:
    return (
        token for each in documents for sentence in each.sentences for token in sentence if is_instance(token)
    )


def is_instance(token: TaggedToken) -> bool:
    return bool(token.labels) and not token.name_class


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1) if whole else 0.0

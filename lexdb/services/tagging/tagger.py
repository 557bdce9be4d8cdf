"""Tagging text: analyse a passage, let a method score its words, decide."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.lang.languages import language_of
from lexdb.services.resources.extended_wordnet import added_to, without_additions
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.analysis import get_analyser
from lexdb.services.tagging.method_resources import MethodResources
from lexdb.services.workspace import Workspace
from lexdb.text.passages import split_passages
from lexdb.text.tokens import fold, normalise
from lexdb.types import (
    ENGLISH,
    Clue,
    Gap,
    Passage,
    Progress,
    Reason,
    Sense,
    Tag,
    Target,
    Text,
    no_progress,
)
from lexdb.wsd.decide import Decision, decide
from lexdb.wsd.learning import Teacher, teach
from lexdb.wsd.listed_only import ListedOnly
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.registry import method_info

REASONS: dict[Reason, str] = {
    "unlisted": "None of the senses that the wordnet lists for it fits here.",
    "name": "It is a name, and not of a person, place or body that the wordnet lists.",
    "unknown": "The wordnet has no entry for it as this part of speech.",
}


@dataclass(frozen=True)
class Candidate:
    sense: Sense
    score: float | None
    clues: Sequence[Clue]


@dataclass(frozen=True)
class Explanation:
    start: int
    end: int
    text: str
    tag: Tag | None = None
    reason: str | None = None  # why the word has no tag
    candidates: Sequence[Candidate] = ()  # best first
    untagged: Tag | None = None  # for a noun, verb, adjective or adverb with no tag


class Tagged(NamedTuple):
    tags: list[Tag]
    untagged: list[Tag]  # each with a `reason`


@contextmanager
def _without_collections() -> Iterator[None]:
    """A passage makes many objects and no cycles. Searching them for cycles took a tenth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Tagger:
    def __init__(
        self, workspace: Workspace, method: str | None, lang: str, options: Mapping[str, object]
    ) -> None:
        self._workspace = workspace
        self.lexicon = get_lexicon(workspace, lang)
        language = language_of(self.lexicon.language)
        self._info = method_info(method or language.default_method)
        if not (language.code == ENGLISH or self._info.any_language):
            raise InputError(
                f"The method {self._info.name} is for English only. Use {language.default_method}."
            )
        self.method = self._info.name
        self.options = self._info.parse_options(options)
        # Only the neural methods can score a sense from its gloss and hypernym alone.
        self._known = self.lexicon if self._info.family == "neural" else without_additions(self.lexicon)
        self._method: Method | None = None

    @property
    def versions(self) -> dict[str, str]:
        return {"lexdb": version("lexdb"), self.lexicon.inventory: self.lexicon.version}

    def prepare(self, progress: Progress = no_progress) -> Method:
        """Load the method, building its model first if no process has done so yet."""
        if self._method is None:
            resources = MethodResources(self._workspace, self._known, progress)
            method = self._workspace.keep(
                ("method", self.method, self.lexicon.inventory, self.lexicon.version),
                resources.state(self.options),
                lambda: self._info.build(resources, self.options),
            )
            self._method = self._shielded(method)
        return self._method

    def build_on(self, resources: MethodResources) -> Method:
        """The method anew, from other resources than the installation's."""
        return self._shielded(self._info.build(replace(resources, lexicon=self._known), self.options))

    def analyse(self, passage: Passage) -> Text:
        return get_analyser(self._workspace, self.lexicon).analyse(passage)

    def tag(
        self,
        text: str,
        *,
        document: str | None = None,
        target: str | None = None,
        min_confidence: float | None = None,
    ) -> Iterator[Tag]:
        for passage in split_passages(text):
            yield from self.tag_passage(
                passage, document=document, target=target, min_confidence=min_confidence
            )

    def tag_passage(
        self,
        passage: Passage,
        *,
        document: str | None = None,
        target: str | None = None,
        min_confidence: float | None = None,
        teacher: Teacher | None = None,
    ) -> list[Tag]:
        return self.read_passage(
            passage, document=document, target=target, min_confidence=min_confidence, teacher=teacher
        ).tags

    def read_passage(
        self,
        passage: Passage,
        *,
        document: str | None = None,
        target: str | None = None,
        min_confidence: float | None = None,
        teacher: Teacher | None = None,
    ) -> Tagged:
        """The passage's tags, and its nouns, verbs, adjectives and adverbs that got none."""
        self.prepare()
        with _without_collections():
            tags, untagged = self._read(passage, document, target, teacher)
        if not min_confidence:
            return Tagged(tags, untagged)
        if any(tag.confidence is None for tag in tags):
            raise InputError(f"The method {self.method} gives no confidence, so a minimum cannot apply.")
        return Tagged([tag for tag in tags if (tag.confidence or 0) >= min_confidence], untagged)

    def explain(self, passage: Passage, offset: int, teacher: Teacher | None = None) -> Explanation:
        """Why the word at an offset got its sense, or none."""
        text = self.analyse(passage)
        index = next((i for i, token in enumerate(text.tokens) if token.start <= offset < token.end), None)
        if index is None:
            return Explanation(offset, offset, "", reason="There is no word here.")
        words = [word for word in text.words if index in word.tokens]
        gaps: Sequence[Gap] = [gap for gap in text.gaps if index in gap.tokens]
        scored = list(zip(words, self.prepare().score(text, words, explain=True), strict=True))
        if teacher:
            scored, gaps = teach(text, scored, gaps, teacher)
        for word, verdict in scored:
            tag = self._tag(passage, text, word, decide(word, verdict), None)
            return Explanation(tag.start, tag.end, tag.text, tag, None, _ranked(word, verdict, tag.sense))
        for gap in gaps:
            found, nearest = self._untagged(passage, text, gap, None), []
            if gap.word and self._info.family == "neural":
                [verdict] = self.prepare().score(text, [gap.word], explain=True)
                nearest = _ranked(gap.word, verdict)
            return Explanation(found.start, found.end, found.text, None, REASONS[gap.reason], nearest, found)
        start, end = text.tokens[index].start, text.tokens[index].end
        return Explanation(start, end, passage.slice(start, end), reason=text.skipped.get(index))

    def _shielded(self, method: Method) -> Method:
        if self._known is self.lexicon:
            return method
        return ListedOnly(method, {each.sense.id for each in added_to(self.lexicon)})

    def _read(
        self, passage: Passage, document: str | None, target: str | None, teacher: Teacher | None
    ) -> Tagged:
        text = self.analyse(passage)
        words, gaps = text.words, text.gaps
        if target:
            words = [word for word in words if _is_named(text, word, target)]
            gaps = [
                gap
                for gap in gaps
                if _is_named(text, gap.word or Target(gap.tokens, gap.lemma, gap.pos, ()), target)
            ]
        scored = list(zip(words, self.prepare().score(text, words), strict=True))
        if teacher:
            scored, gaps = teach(text, scored, gaps, teacher)
        return Tagged(
            [self._tag(passage, text, word, decide(word, verdict), document) for word, verdict in scored],
            [self._untagged(passage, text, gap, document) for gap in gaps],
        )

    def _untagged(self, passage: Passage, text: Text, gap: Gap, document: str | None) -> Tag:
        first, last = text.tokens[gap.tokens[0]], text.tokens[gap.tokens[-1]]
        place = first.sentence, first.start, last.end, passage.slice(first.start, last.end)
        word = Sense("", "", "", None, gap.lemma, gap.pos, "", None, None, "", None)
        return Tag(document, *place, word, self.method, "fallback", reason=gap.reason)

    def _tag(
        self, passage: Passage, text: Text, word: Target, decision: Decision, document: str | None
    ) -> Tag:
        first, last = text.tokens[word.tokens[0]], text.tokens[word.tokens[-1]]
        is_split = word.tokens[-1] - word.tokens[0] >= len(word.tokens)
        return Tag(
            document,
            first.sentence,
            first.start,
            last.end,
            passage.slice(first.start, last.end),
            decision.sense,
            self.method,
            decision.basis,
            decision.confidence,
            decision.alternatives,
            tuple((text.tokens[i].start, text.tokens[i].end) for i in word.tokens) if is_split else None,
        )


def get_tagger(
    workspace: Workspace,
    method: str | None = None,
    *,
    lang: str = ENGLISH,
    options: Mapping[str, object] | None = None,
) -> Tagger:
    """A tagger with its method and options checked. Models load on first use."""
    return Tagger(workspace, method, lang, options or {})


def _ranked(word: Target, verdict: Verdict, chosen: Sense | None = None) -> list[Candidate]:
    candidates = [
        Candidate(sense, verdict.scores.get(sense.id), verdict.clues.get(sense.id, ()))
        for sense in verdict.senses or word.candidates
    ]
    return sorted(candidates, key=lambda each: (each.sense != chosen, each.score is None, -(each.score or 0)))


def _is_named(text: Text, word: Target, target: str) -> bool:
    """Whether a user's target names the word, by lemma or as written."""
    written = " ".join(text.tokens[index].text for index in word.tokens)
    names = {written, word.lemma, *(sense.lemma for sense in word.candidates)}
    return _spelling(target) in map(_spelling, names)


def _spelling(phrase: str) -> list[str]:
    return fold(normalise(phrase)).replace("_", " ").replace("-", " ").split()

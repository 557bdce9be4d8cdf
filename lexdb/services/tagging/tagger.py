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
from lexdb.services.tagging import asking
from lexdb.services.tagging.analysis import Analysis, get_analyser
from lexdb.services.tagging.method_resources import MethodResources
from lexdb.services.workspace import Workspace
from lexdb.text.gold import tokens_under
from lexdb.text.passages import split_passages
from lexdb.text.word_classes import asked_class
from lexdb.types import (
    ENGLISH,
    Clue,
    Gap,
    Passage,
    Pos,
    Progress,
    Reason,
    Sense,
    Span,
    Tag,
    Target,
    Text,
    Token,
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


class Wanted(NamedTuple):
    """Which of a passage's words to tag."""

    target: str | None = None
    pos: Pos | None = None  # in which to read the target
    min_confidence: float | None = None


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
        self.workspace = workspace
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
            resources = MethodResources(self.workspace, self._known, progress)
            method = self.workspace.keep(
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
        return get_analyser(self.workspace, self.lexicon).analyse(passage)

    def tag(
        self,
        text: str,
        *,
        document: str | None = None,
        target: str | None = None,
        pos: Pos | None = None,
        min_confidence: float | None = None,
    ) -> Iterator[Tag]:
        for passage in split_passages(text):
            yield from self.read_passages([(document, passage)], Wanted(target, pos, min_confidence))[0].tags

    def tag_span(
        self,
        text: str,
        span: Span,
        *,
        pos: Pos | None = None,
        among: Sequence[Sense] = (),
        min_confidence: float | None = None,
    ) -> list[Tag]:
        """The tag of the word at a span, if the wordnet has the word. `among` replaces its own senses."""
        if not 0 <= span[0] < span[1] <= len(text):
            raise InputError(
                f"The span {list(span)} is not in the text. It needs 0 <= start < end <= {len(text)}.", "span"
            )
        passage = next(each for each in split_passages(text) if span[0] < each.end)
        [analysis] = self._analyses([passage])
        if among:
            found = asking.with_senses(analysis, span, among)
        else:
            found = asking.at_span(analysis, passage, span, pos) if span[1] <= passage.end else None
        if not found:
            return []
        word, (start, end) = found
        [(_, verdict)] = self._scored(analysis.text, [word])
        tag = self._tag(passage, analysis.text, word, decide(word, verdict), None)
        return self._sure([replace(tag, start=start, end=end, text=text[start:end])], min_confidence)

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
        return self.read_passages([(document, passage)], Wanted(target, None, min_confidence), [teacher])[0]

    def read_passages(
        self,
        passages: Sequence[tuple[str | None, Passage]],
        wanted: Wanted,
        teachers: Sequence[Teacher | None] = (),
    ) -> list[Tagged]:
        """Each passage comes with its document's name. Short ones go quicker together, to the same tags."""
        self.prepare()
        with _without_collections():
            return self._read(passages, self._analyses([each for _, each in passages]), wanted, teachers)

    def read_tokens(self, passage: Passage) -> list[tuple[Token, Tag | None]]:
        """Every token, with the tag that it is part of."""
        [analysis] = self._analyses([passage])
        [(tags, _)] = self._read([(None, passage)], [analysis], Wanted(), ())
        tokens = analysis.text.tokens
        owners = {
            index: tag
            for tag in tags
            for part in tag.parts or [(tag.start, tag.end)]
            for index in tokens_under(tokens, *part)
        }
        return [(token, owners.get(index)) for index, token in enumerate(tokens)]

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

    def _analyses(self, passages: Sequence[Passage]) -> Sequence[Analysis]:
        return get_analyser(self.workspace, self.lexicon).analyses(passages)

    def _read(
        self,
        passages: Sequence[tuple[str | None, Passage]],
        analyses: Sequence[Analysis],
        wanted: Wanted,
        teachers: Sequence[Teacher | None],
    ) -> list[Tagged]:
        chosen = [
            _choose(analysis, passage, wanted)
            for analysis, (_, passage) in zip(analyses, passages, strict=True)
        ]
        scores = [
            self._scored(analysis.text, words) for analysis, (words, _) in zip(analyses, chosen, strict=True)
        ]
        results = []
        for (document, passage), analysis, (_, gaps), scored, teacher in zip(
            passages, analyses, chosen, scores, teachers or [None] * len(passages), strict=True
        ):
            text = analysis.text
            if teacher:
                scored, gaps = teach(text, scored, gaps, teacher)
            tags = [self._tag(passage, text, word, decide(word, each), document) for word, each in scored]
            untagged = [self._untagged(passage, text, gap, document) for gap in gaps]
            results.append(Tagged(self._sure(tags, wanted.min_confidence), untagged))
        return results

    def _scored(self, text: Text, words: Sequence[Target]) -> list[tuple[Target, Verdict]]:
        """A word that was asked for is scored in the place of what it overlaps, and changes no other."""
        method = self.prepare()
        if words is text.words:
            return list(zip(words, method.score(text, words), strict=True))
        found = set(map(id, text.words))
        own, asked = ([word for word in words if (id(word) in found) == is_own] for is_own in (True, False))
        verdicts = dict(zip(map(id, own), method.score(text, own), strict=True))
        if asked:
            covered = {index for word in asked for index in word.tokens}
            context = [word for word in text.words if covered.isdisjoint(word.tokens)] + asked
            changed = replace(text, words=sorted(context, key=lambda word: word.tokens))
            verdicts |= zip(map(id, asked), method.score(changed, asked), strict=True)
        return [(word, verdicts[id(word)]) for word in words]

    def _sure(self, tags: list[Tag], min_confidence: float | None) -> list[Tag]:
        if not min_confidence:
            return tags
        if any(tag.confidence is None for tag in tags):
            raise InputError(f"The method {self.method} gives no confidence, so a minimum cannot apply.")
        return [tag for tag in tags if (tag.confidence or 0) >= min_confidence]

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


def wanted_words(
    target: str | None, pos: str | None, min_confidence: float | None, *, has_span: bool = False
) -> Wanted:
    """What a user asked for, checked."""
    if target and has_span:
        raise InputError("Give a target or a span, not both.", "span")
    if pos and not (target or has_span):
        raise InputError("A part of speech is for one word. Give its span, or a target.", "pos")
    return Wanted(target or None, asked_class(pos), min_confidence)


def _ranked(word: Target, verdict: Verdict, chosen: Sense | None = None) -> list[Candidate]:
    candidates = [
        Candidate(sense, verdict.scores.get(sense.id), verdict.clues.get(sense.id, ()))
        for sense in verdict.senses or word.candidates
    ]
    return sorted(candidates, key=lambda each: (each.sense != chosen, each.score is None, -(each.score or 0)))


def _choose(analysis: Analysis, passage: Passage, wanted: Wanted) -> asking.Words:
    if wanted.target:
        return asking.uses_of(analysis, passage, wanted.target, wanted.pos)
    if passage.classes:
        return asking.in_given_classes(analysis, passage)
    return asking.Words(analysis.text.words, analysis.text.gaps)

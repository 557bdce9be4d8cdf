"""Tagging text: analyse a passage, let a method score its words, decide."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from itertools import starmap
from typing import NamedTuple

from lexdb.db.bulk import batched
from lexdb.errors import InputError
from lexdb.services.resources import supplement
from lexdb.services.resources.extended_wordnet import added_to, has_supplement, without_additions
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging import asking
from lexdb.services.tagging.analysis import Analysis, get_analyser
from lexdb.services.tagging.explaining import Explanation, explain
from lexdb.services.tagging.method_choice import method_for
from lexdb.services.tagging.method_resources import MethodResources
from lexdb.services.tagging.reporting import Report
from lexdb.services.workspace import Workspace
from lexdb.text.gold import tokens_under
from lexdb.text.passages import split_passages
from lexdb.text.word_classes import asked_class
from lexdb.types import ENGLISH, Passage, Pos, Progress, Sense, Span, Tag, Target, Text, Token, no_progress
from lexdb.wsd.learning import Teacher, teach
from lexdb.wsd.listed_only import ListedOnly
from lexdb.wsd.method import Asked, Method, Verdict, score_all


class Tagged(NamedTuple):
    tags: list[Tag]
    untagged: list[Tag]  # the nouns, verbs, adjectives and adverbs that got none, each with a `reason`


class Wanted(NamedTuple):
    """Which of a passage's words to tag."""

    target: str | None = None
    pos: Pos | None = None  # in which to read the target
    min_confidence: float | None = None


EVERY_WORD = Wanted()
_PASSAGES_AT_ONCE = 3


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
        self._info = method_for(self.lexicon, method)
        self.method = self._info.name
        self.options = self._info.parse_options(options)
        # Only the neural methods can score a sense from its gloss and hypernym alone.
        self._known = self.lexicon if self._info.family == "neural" else without_additions(self.lexicon)
        self._method: Method | None = None

    @property
    def versions(self) -> dict[str, str]:
        versions = {"lexdb": version("lexdb"), self.lexicon.inventory: self.lexicon.version}
        return versions | ({supplement.IN_RUNS: supplement.VERSION} if has_supplement(self.lexicon) else {})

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
        return self._analyses([passage])[0].text

    def tag(
        self,
        text: str,
        *,
        document: str | None = None,
        target: str | None = None,
        pos: Pos | None = None,
        min_confidence: float | None = None,
    ) -> Iterator[Tag]:
        wanted = Wanted(target, pos, min_confidence)
        for passages in batched(split_passages(text), _PASSAGES_AT_ONCE):
            for tagged in self.read_passages(passages, wanted, documents=[document] * len(passages)):
                yield from tagged.tags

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
        [[(_, verdict)]] = self._scored([(analysis.text, [word])])
        tag = Report(passage, analysis.text, self.method).tag(word, verdict)
        return self._sure([replace(tag, start=start, end=end, text=text[start:end])], min_confidence)

    def read_passages(
        self,
        passages: Sequence[Passage],
        wanted: Wanted = EVERY_WORD,
        *,
        documents: Sequence[str | None] = (),
        teachers: Sequence[Teacher | None] = (),
    ) -> list[Tagged]:
        """Short passages go quicker together, to the same tags.

        `documents` has the name of each one's document, and `teachers` the corrections that apply to it.
        """
        self.prepare()
        with _without_collections():
            return self._read(passages, self._analyses(passages), wanted, documents, teachers)

    def read_tokens(self, passage: Passage) -> list[tuple[Token, Tag | None]]:
        """Every token, with the tag that it is part of."""
        [analysis] = self._analyses([passage])
        [(tags, _)] = self._read([passage], [analysis], EVERY_WORD)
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
        [analysis] = self._analyses([passage])
        words, gaps = self._choose(analysis, passage, EVERY_WORD)
        report = Report(passage, replace(analysis.text, words=words, gaps=gaps), self.method)
        return explain(report, self.prepare(), offset, teacher, ranks_unlisted=self._info.family == "neural")

    def _shielded(self, method: Method) -> Method:
        if self._known is self.lexicon:
            return method
        return ListedOnly(method, {each.sense.id for each in added_to(self.lexicon)})

    def _analyses(self, passages: Sequence[Passage]) -> Sequence[Analysis]:
        with_model = self._info.family == "neural"
        return get_analyser(self.workspace, self.lexicon, with_model=with_model).analyses(passages)

    def _read(
        self,
        passages: Sequence[Passage],
        analyses: Sequence[Analysis],
        wanted: Wanted,
        documents: Sequence[str | None] = (),
        teachers: Sequence[Teacher | None] = (),
    ) -> list[Tagged]:
        chosen = [self._choose(*pair, wanted) for pair in zip(analyses, passages, strict=True)]
        scores = self._scored([(each.text, own.words) for each, own in zip(analyses, chosen, strict=True)])
        results, none = [], [None] * len(passages)
        for passage, analysis, (_, gaps), scored, document, teacher in zip(
            passages, analyses, chosen, scores, documents or none, teachers or none, strict=True
        ):
            if teacher:
                scored, gaps = teach(analysis.text, scored, gaps, teacher)
            report = Report(passage, analysis.text, self.method, document)
            tags = self._sure(list(starmap(report.tag, scored)), wanted.min_confidence)
            results.append(Tagged(tags, list(map(report.untagged, gaps))))
        return results

    def _choose(self, analysis: Analysis, passage: Passage, wanted: Wanted) -> asking.Words:
        if wanted.target:
            return asking.uses_of(analysis, passage, wanted.target, wanted.pos)
        if passage.classes:
            return asking.in_given_classes(analysis, passage)
        method = self.prepare()
        text = method.within_reach(analysis.text) if isinstance(method, ListedOnly) else analysis.text
        return asking.Words(text.words, text.gaps)

    def _scored(self, asked: Sequence[Asked]) -> list[list[tuple[Target, Verdict]]]:
        parts = [_in_context(*each) for each in asked]
        verdicts = iter(score_all(self.prepare(), [part for own in parts for part in own]))
        scored = [
            [pair for _, words in own for pair in zip(words, next(verdicts), strict=True)] for own in parts
        ]
        return [
            sorted(each, key=lambda pair: pair[0].tokens) if len(own) > 1 else each
            for each, own in zip(scored, parts, strict=True)
        ]

    def _sure(self, tags: list[Tag], min_confidence: float | None) -> list[Tag]:
        if not min_confidence:
            return tags
        if any(tag.confidence is None for tag in tags):
            raise InputError(f"The method {self.method} gives no confidence, so a minimum cannot apply.")
        return [tag for tag in tags if (tag.confidence or 0) >= min_confidence]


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


def _in_context(text: Text, words: Sequence[Target]) -> list[Asked]:
    """A word that was asked for is scored in the place of what it overlaps, and changes no other."""
    if words is text.words:
        return [(text, words)]
    found = set(map(id, text.words))
    own, asked = ([word for word in words if (id(word) in found) == is_own] for is_own in (True, False))
    if not asked:
        return [(text, own)]
    covered = {index for word in asked for index in word.tokens}
    context = [word for word in text.words if covered.isdisjoint(word.tokens)] + asked
    return [(text, own), (replace(text, words=sorted(context, key=lambda word: word.tokens)), asked)]

"""Tagging text: analyse a passage, let a method score its words, decide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version

from lexdb.errors import InputError
from lexdb.services.resources.extended_wordnet import added_to, without_additions
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.analysis import get_analyser
from lexdb.services.tagging.method_resources import MethodResources
from lexdb.services.workspace import Workspace
from lexdb.text.passages import split_passages
from lexdb.text.tokens import fold, normalise
from lexdb.types import ENGLISH, Clue, Passage, Progress, Sense, Tag, Target, Text, no_progress
from lexdb.wsd.decide import Decision, decide
from lexdb.wsd.info import DEFAULT_METHOD, DEFAULT_OUTSIDE_ENGLISH
from lexdb.wsd.learning import Teacher, taught
from lexdb.wsd.listed_only import ListedOnly
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.registry import method_info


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


class Tagger:
    def __init__(
        self, workspace: Workspace, method: str | None, lang: str, options: Mapping[str, object]
    ) -> None:
        self._workspace = workspace
        self.lexicon = get_lexicon(workspace, lang)
        is_english = self.lexicon.language == ENGLISH
        self._info = method_info(method or (DEFAULT_METHOD if is_english else DEFAULT_OUTSIDE_ENGLISH))
        if not (is_english or self._info.any_language):
            raise InputError(
                f"The method {self._info.name} is for English only. Use {DEFAULT_OUTSIDE_ENGLISH}."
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
        text = self.analyse(passage)
        words = _named(text, target) if target else text.words
        tags = [
            self._tag(passage, text, word, decide(word, verdict), document)
            for word, verdict in self._score(text, words, teacher)
        ]
        if not min_confidence:
            return tags
        if any(tag.confidence is None for tag in tags):
            raise InputError(f"The method {self.method} gives no confidence, so a minimum cannot apply.")
        return [tag for tag in tags if (tag.confidence or 0) >= min_confidence]

    def explain(self, passage: Passage, offset: int, teacher: Teacher | None = None) -> Explanation:
        """Why the word at an offset got its sense, or none."""
        text = self.analyse(passage)
        index = next((i for i, token in enumerate(text.tokens) if token.start <= offset < token.end), None)
        if index is None:
            return Explanation(offset, offset, "", reason="There is no word here.")
        word = next((word for word in text.words if index in word.tokens), None)
        if word is None:
            start, end = text.tokens[index].start, text.tokens[index].end
            return Explanation(start, end, passage.slice(start, end), reason=text.skipped.get(index))
        [(word, verdict)] = self._score(text, [word], teacher, explain=True)
        tag = self._tag(passage, text, word, decide(word, verdict), None)
        candidates = [
            Candidate(sense, verdict.scores.get(sense.id), verdict.clues.get(sense.id, ()))
            for sense in verdict.senses or word.candidates
        ]
        candidates.sort(key=lambda each: (each.sense != tag.sense, each.score is None, -(each.score or 0)))
        return Explanation(tag.start, tag.end, tag.text, tag, None, candidates)

    def _shielded(self, method: Method) -> Method:
        if self._known is self.lexicon:
            return method
        return ListedOnly(method, {each.sense.id for each in added_to(self.lexicon)})

    def _score(
        self, text: Text, words: Sequence[Target], teacher: Teacher | None, *, explain: bool = False
    ) -> list[tuple[Target, Verdict]]:
        scored = zip(words, self.prepare().score(text, words, explain=explain), strict=True)
        if teacher is None:
            return list(scored)
        return [taught(text, word, verdict, teacher(text, word)) for word, verdict in scored]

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


def _named(text: Text, target: str) -> list[Target]:
    """The words that a user's target names, by lemma or as written."""
    wanted = _spelling(target)
    return [
        word
        for word in text.words
        if wanted == _spelling(" ".join(text.tokens[index].text for index in word.tokens))
        or any(wanted == _spelling(lemma) for lemma in {sense.lemma for sense in word.candidates})
    ]


def _spelling(phrase: str) -> list[str]:
    return fold(normalise(phrase)).replace("_", " ").replace("-", " ").split()

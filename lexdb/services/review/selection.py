"""What the reader shows of a selected word: its stored tag, the reasons, and the senses to choose from."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from lexdb.errors import LexdbError
from lexdb.lang.en.heteronyms import Sound
from lexdb.services.bilingual.translations import Suggestion, suggest_translations
from lexdb.services.documents.correction_log import Change, overlap
from lexdb.services.documents.gaps import page_gaps
from lexdb.services.documents.ignored_words import ignored_in
from lexdb.services.documents.reader import ReaderPage, cut_sentence
from lexdb.services.documents.stored import Document
from lexdb.services.learning.lessons import run_lessons
from lexdb.services.lexicon.queries import MAX_QUERY_LENGTH, find_identifier, find_senses
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import get_lexicon, run_selector
from lexdb.services.tagging.explaining import REASONS, Candidate, Explanation
from lexdb.services.tagging.sounds import selected_sounds
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import token_spans
from lexdb.types import Sense, Span, Tag

_NEIGHBOURS = 5  # tokens on each side that the tag may be stretched over
_UNTAGGED = "The stored run has no tag here."
_IGNORED = "This collection ignores the word. Undo that in the review queue."


class Word(NamedTuple):
    start: int
    end: int
    text: str
    selected: bool
    corrected: bool


@dataclass(frozen=True)
class Selection:
    document: Document
    version: int
    wordnet: str | None  # the run's, as `lang`; None if it has been removed
    explanation: Explanation
    correction: Change | None
    words: Sequence[Word]  # the selected tokens and their neighbours
    translations: Sequence[Suggestion]
    sounds: Sequence[Sound]


def select_word(workspace: Workspace, page: ReaderPage, at: int, *, clues: bool = True) -> Selection:
    """Clues are too bulky to store, so the method is asked for them again, which takes a moment."""
    document, passage, here = page.document, page.passage, [(at, at + 1)]
    tag = next((tag for tag in page.tags if overlap(tag.parts or [(tag.start, tag.end)], here)), None)
    correction = next((change for change in page.corrections if overlap(change.parts, here)), None)
    gap = next((gap for gap in page_gaps(workspace, page) if gap.start <= at < gap.end), None)
    lexicon = _run_lexicon(workspace, document)
    fresh = _fresh(workspace, page, at, lexicon) if lexicon and clues and not correction else None
    sentence = cut_sentence(passage, at)
    tokens = list(sentence.tokens or token_spans(sentence.text, sentence.start))
    parts: Sequence[Span]
    if tag:
        parts = tag.parts or [(tag.start, tag.end)]
    elif correction:
        parts = correction.parts
    elif gap:
        parts = [(gap.start, gap.end)]
    elif fresh and fresh.text and not fresh.tag:
        parts = [(fresh.start, fresh.end)]
    else:
        parts = [token for token in tokens if overlap([token], here)] or [(at, at)]
    start, end = parts[0][0], parts[-1][1]
    gap = None if tag or correction else gap or (fresh.untagged if fresh else None)
    reason = None if tag or correction else _reason(workspace, document, gap, fresh)
    scored = fresh.candidates if fresh and (fresh.start, fresh.end) == (start, end) else ()
    explanation = Explanation(start, end, passage.slice(start, end), tag, reason, scored, gap)
    return Selection(
        document,
        page.version,
        lexicon.selector if lexicon else None,
        replace(explanation, candidates=_candidates(workspace, lexicon, explanation)),
        correction,
        _words(page, tokens, parts),
        suggest_translations(workspace, tag.sense) if tag else (),
        selected_sounds(workspace, passage, document.language, explanation) if lexicon and clues else (),
    )


def unlisted_on(workspace: Workspace, page: ReaderPage) -> list[Tag]:
    """The words that the reader marks as having no sense that fits."""
    ignored = ignored_in(workspace, page.document.collection)
    return [gap for gap in page_gaps(workspace, page) if gap.reason == "unlisted" and not ignored.covers(gap)]


def senses_named(workspace: Workspace, query: str, lang: str) -> list[Sense]:
    """Those of a word in any form, or of the sense or synset that an identifier names."""
    lexicon = get_lexicon(workspace, lang)
    if by_entry := find_senses(workspace, lexicon, query):
        return [sense for senses in by_entry.values() for sense in senses]
    if found := find_identifier(lexicon, query):
        return [found[1]] if found[1] else list(lexicon.senses_by_synset([found[0]]).get(found[0], ()))
    return []


def _reason(workspace: Workspace, document: Document, gap: Tag | None, fresh: Explanation | None) -> str:
    word = gap or (fresh.tag if fresh else None)
    if word and ignored_in(workspace, document.collection).covers(word):
        return _IGNORED
    if gap and gap.reason:
        return REASONS[gap.reason]
    return (fresh.reason if fresh else None) or _UNTAGGED


def _run_lexicon(workspace: Workspace, document: Document) -> StoredLexicon | None:
    with suppress(LexdbError):
        if document.versions:
            return get_lexicon(workspace, run_selector(document.versions))
    return None


def _fresh(workspace: Workspace, page: ReaderPage, at: int, lexicon: StoredLexicon) -> Explanation | None:
    """None if the method cannot run here: it is a corpus's own tagging, or its resources are gone."""
    document = page.document
    with suppress(LexdbError):
        tagger = get_tagger(workspace, document.method, lang=lexicon.selector, options=document.options)
        teacher = run_lessons(workspace, lexicon, document).teacher(document.id)
        return tagger.explain(page.passage, at, teacher)
    return None


def _candidates(workspace: Workspace, lexicon: StoredLexicon | None, shown: Explanation) -> list[Candidate]:
    """The scored senses, then the lemma's others, then those of whatever else the word could be."""
    tag = shown.tag
    scored = shown.candidates or [
        Candidate(other.sense, other.score, ()) for other in (tag.alternatives if tag else ())
    ]
    others: list[Sense] = []
    if lexicon and tag:
        entry = tag.sense.lemma, tag.sense.pos
        others += lexicon.senses([entry]).get(entry, ())
    if lexicon and 0 < len(shown.text) <= MAX_QUERY_LENGTH:
        others += (
            sense for senses in find_senses(workspace, lexicon, shown.text).values() for sense in senses
        )
    found = {candidate.sense.id: candidate for candidate in scored}
    for sense in others:
        found.setdefault(sense.id, Candidate(sense, None, ()))
    return list(found.values())


def _words(page: ReaderPage, tokens: Sequence[Span], parts: Sequence[Span]) -> list[Word]:
    """Tokens are cut where the selection's edge lies inside one."""
    edges = sorted(offset for part in parts for offset in part)
    pieces = [
        piece
        for start, end in tokens
        for cuts in [[start, *(edge for edge in edges if start < edge < end), end]]
        for piece in pairwise(cuts)
    ]
    inside = [index for index, piece in enumerate(pieces) if overlap([piece], parts)]
    if not inside:
        return []
    corrected = [part for change in page.corrections for part in change.parts]
    return [
        Word(*piece, page.passage.slice(*piece), overlap([piece], parts), overlap([piece], corrected))
        for piece in pieces[max(inside[0] - _NEIGHBOURS, 0) : inside[-1] + 1 + _NEIGHBOURS]
    ]

"""In place of `from nltk.wsd import lesk`, write `from lexdb.nltk import lesk`."""

from collections.abc import Iterable, Sequence
from typing import Any

from lexdb.library import arguments
from lexdb.library.installation import workspace
from lexdb.library.tagging import checked_tagger
from lexdb.services.lexicon.queries import find_senses
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.tagger import Tagger
from lexdb.text.word_classes import CLASS_OF_GIVEN, content_class
from lexdb.types import ENGLISH, Pos, Sense, Tag

__all__ = ["lesk"]


def lesk(
    context_sentence: Iterable[str],
    ambiguous_word: str,
    pos: str | None = None,
    synsets: Iterable[Any] | None = None,
    lang: str = ENGLISH,
) -> Any:
    """NLTK's `Synset` for a word in its context, or None if there is none to choose from.

    It has the signature of `nltk.wsd.lesk`, but lexdb's default method chooses.
    """
    text = _text(context_sentence)
    arguments.strings(ambiguous_word=ambiguous_word)
    arguments.optional_strings(pos=pos)
    word_class = content_class(CLASS_OF_GIVEN.get(pos.upper())) if pos else None
    if pos and not word_class:
        return None
    tagger = checked_tagger(None, lang, None)
    found = find_senses(workspace(), tagger.lexicon, ambiguous_word).values()
    senses = [sense for each in found for sense in each if sense.ili]
    offered = None if synsets is None else _offered(synsets, senses, tagger)
    candidates = [
        sense
        for sense in (senses if offered is None else offered)
        if word_class in (None, sense.pos) and (pos != "s" or ".s." in (sense.name or ""))
    ]
    if not candidates:
        return None
    best = _best(tagger, text, ambiguous_word, word_class, candidates)
    return best.to_nltk() if offered is None else offered[best]


def _text(context: Any) -> str:
    if isinstance(context, str):
        return context
    if not isinstance(context, Iterable):
        raise arguments.wrong_type("context_sentence", context, "a list of str")
    words = sorted(context) if isinstance(context, set | frozenset) else list(context)
    for word in words:
        arguments.strings(**{"Each word of context_sentence": word})
    return " ".join(words)


def _offered(synsets: Iterable[Any], senses: Sequence[Sense], tagger: Tagger) -> dict[Sense, Any]:
    """Each of the caller's synsets, by its sense of the word, or else of another word."""
    english, own, offered = get_lexicon(workspace()), {sense.ili: sense for sense in senses[::-1]}, {}
    for synset in synsets:
        if not hasattr(synset, "offset"):
            raise arguments.wrong_type("Each of synsets", synset, "a Synset of NLTK's")
        for sense in list(english.senses_by_id([lemma.key() for lemma in synset.lemmas()]).values())[:1]:
            if sense.ili in own or tagger.lexicon.language == ENGLISH:
                offered[own.get(sense.ili, sense)] = synset
    return offered


def _best(tagger: Tagger, text: str, word: str, pos: Pos | None, candidates: Sequence[Sense]) -> Sense:
    if len(candidates) == 1:
        return candidates[0]
    if use := _use(tagger, text, word, pos, candidates):
        span = use.start, use.end
    else:  # NLTK does not need the word to be in its context
        span, text = (len(text) + 1, len(text) + 1 + len(word)), f"{text} {word.replace('_', ' ')}"
        use = next(iter(tagger.tag_span(text, span, pos=pos)), None)
    if use and (same := [sense for sense in candidates if sense.ili == use.sense.ili]):
        return same[0]
    in_its_class = [sense for sense in candidates if use and sense.pos == use.sense.pos]
    return next(
        (tag.sense for tag in tagger.tag_span(text, span, among=in_its_class or candidates)), candidates[0]
    )


def _use(tagger: Tagger, text: str, word: str, pos: Pos | None, candidates: Sequence[Sense]) -> Tag | None:
    """The first that is spelt as the word is, or else the first in any form."""
    for name in dict.fromkeys([word, candidates[0].lemma]):
        if uses := list(tagger.tag(text, target=name, pos=pos)) if name.strip() else []:
            return next((use for use in uses if use.text == word), uses[0])
    return None

"""How the heteronyms of an English passage are said."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import regex

from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.lang.en.heteronym_cues import sound_in_phrase, topic_tokens, topic_weights
from lexdb.lang.en.heteronyms import Heteronym, Sound, heteronym, labelled_words, with_s
from lexdb.lang.en.tags import CLASS_OF_TAG, PERSON, TAGS, TAGS_OF_CLASS
from lexdb.services.tagging.analysis import get_analyser
from lexdb.services.tagging.explaining import Explanation
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.text.tokens import as_read, token_spans
from lexdb.types import ENGLISH, NO_SENSE, POS_NAMES, Passage, Pos, Sense, Span, Tag

_CLITIC = regex.compile(r"(?i)'(s|re|ve|ll|d|m)|n't")
_LEAST_CHANCE = 0.002  # of a part of speech that is worth scoring senses for

Chances = dict[str, float]


def pronounce(
    workspace: Workspace, passage: Passage, tags: Sequence[Tag], among: Sequence[Span] | None = None
) -> list[Sound]:
    """The sound of each heteronym, or of those that begin in the spans `among`.

    A word's tag is believed as far as its confidence goes, and a correction wholly. For the rest, and where
    there is no tag, the default method reads the word by itself in each word class. The chances of the senses
    that share a sound are summed. Phrases and topic words make up for what the method misses.
    """
    found = [each for each in _heteronyms(passage) if among is None or _covers(among, each[0][0])]
    if not found:
        return []
    reading = _Reading(workspace, passage)
    sounds = []
    for (start, end), word, last in found:
        if (token := reading.tokens.get((start, end))) is not None:  # in "re-count" it is no word of its own
            tag = next((tag for tag in tags if _covers(_parts(tag), start)), None)
            ipa = reading.sound(token, word, tag)
            sounds.append(Sound(start, last, passage.slice(start, last), with_s(ipa) if last > end else ipa))
    return sounds


def with_sounds(
    workspace: Workspace, passages: Iterable[TaggedPassage], *, tagged_only: bool = False
) -> Iterator[TaggedPassage]:
    for each in passages:
        if each.language == ENGLISH:
            among = [part for tag in each.tags for part in _parts(tag)] if tagged_only else None
            each = each._replace(sounds=pronounce(workspace, each.passage, each.tags, among))
        yield each


def selected_sounds(workspace: Workspace, passage: Passage, language: str, word: Explanation) -> list[Sound]:
    """Those of a word or multiword that is selected in the reader."""
    if language != ENGLISH:
        return []
    if word.tag:
        return pronounce(workspace, passage, [word.tag], _parts(word.tag))
    return pronounce(workspace, passage, [], [(word.start, word.end)])


def _heteronyms(passage: Passage) -> Iterator[tuple[Span, Heteronym, int]]:
    """Each with the end of its 's, if it has one. A voice would spell out an ending that was left outside."""
    spans = list(passage.tokens or token_spans(passage.text, passage.start))
    for (start, end), after in zip(spans, [*spans[1:], (0, 0)], strict=False):
        if word := heteronym(as_read(passage.slice(start, end))):
            clitic = _CLITIC.fullmatch(as_read(passage.slice(*after))) if after[0] == end else None
            if not clitic or clitic[1] in ("s", "S"):
                yield (start, end), word, after[1] if clitic else end


def _parts(tag: Tag) -> Sequence[Span]:
    return tag.parts or [(tag.start, tag.end)]


def _covers(spans: Sequence[Span], offset: int) -> bool:
    return any(start <= offset < end for start, end in spans)


class _Reading:
    def __init__(self, workspace: Workspace, passage: Passage) -> None:
        from lexdb.wsd.neural.asking import EnglishAnalysis  # slow to import

        tagger = get_tagger(workspace)
        [analysis] = get_analyser(workspace, tagger.lexicon).analyses([passage])
        assert isinstance(analysis, EnglishAnalysis) and analysis.encoded
        self._analysis, self._method = analysis, tagger.prepare()
        self._tag_chances = analysis.encoded.chances
        self.tokens = {(token.start, token.end): index for index, token in enumerate(analysis.text.tokens)}

    def sound(self, token: int, word: Heteronym, tag: Tag | None) -> str:
        tokens = self._analysis.text.tokens
        said = [
            (own, chance * share)
            for sense, chance in _senses_said(tag)
            for own, share in self._own_senses(token, sense)
        ]
        in_phrase = sound_in_phrase(word, tokens, token)
        # A correction outweighs a phrase, but says nothing of tense.
        allowed = {word.in_sense(sense, tense) for sense, _ in said for tense in TAGS_OF_CLASS[sense.pos]}
        if in_phrase and not (tag and tag.basis == "corrected" and allowed and in_phrase not in allowed):
            return in_phrase
        chances = self._chances(token, word, said)
        around = {lemma for place in topic_tokens(tokens, token) for lemma in self._analysis.lemmas(place)}
        weights = topic_weights(word, around)
        return max(word.sounds, key=lambda sound: chances[sound] * weights.get(sound, 1))

    def _chances(self, token: int, word: Heteronym, said: Sequence[tuple[Sense, float]]) -> Chances:
        """What the tag leaves open goes to the senses that it does not name, and any more to all alike."""
        parts_of_speech = dict(zip(TAGS, self._tag_chances[token].tolist(), strict=True))
        chances: Chances = defaultdict(float)
        for sense, chance in said:
            tense = max(TAGS_OF_CLASS[sense.pos], key=parts_of_speech.__getitem__)
            chances[word.in_sense(sense, tense)] += chance
        named, rest = {sense.id for sense, _ in said}, max(1 - sum(chances.values()), 0)
        alone = list(self._alone(token, word, parts_of_speech))
        total = sum(chance for _, _, chance in alone)
        unnamed = sum(chance for id_, _, chance in alone if id_ not in named)
        given = min(rest, unnamed / total) if unnamed else 0
        for id_, sound, chance in alone:
            chances[sound] += chance * ((rest - given) / total + (0 if id_ in named else given / unnamed))
        return chances

    def _own_senses(self, token: int, sense: Sense) -> list[tuple[Sense, float]]:
        """A user may give a word a synonym's sense, or one of their own, which tells only its class."""
        if any(part.lower() in self._analysis.lemmas(token) for part in labelled_words(sense)):
            return [(sense, 1)]
        senses = self._senses(token, sense.pos)
        return [(own, 1.0) for own, _ in senses if own.synset == sense.synset][:1] or senses

    def _alone(
        self, token: int, word: Heteronym, parts_of_speech: Chances
    ) -> Iterator[tuple[str, str, float]]:
        """The id, sound and chance of each sense. A class that nothing knows the word in says nothing."""
        likely = {tag: chance for tag, chance in parts_of_speech.items() if chance > _LEAST_CHANCE}
        senses = {pos: self._senses(token, pos) for pos in POS_NAMES if pos in map(CLASS_OF_TAG.get, likely)}
        for tag, chance in likely.items():
            pos = CLASS_OF_TAG.get(tag)
            if tag in ("AUX", PERSON):
                yield "", word.as_part_of_speech(tag, None) or word.usual, chance
            elif pos and senses[pos]:
                yield from ((own.id, word.in_sense(own, tag), chance * share) for own, share in senses[pos])
            elif sound := word.as_part_of_speech(tag, pos):
                yield "", sound, chance

    def _senses(self, token: int, pos: Pos) -> list[tuple[Sense, float]]:
        """With the chance of each, given the class."""
        target = self._analysis.word((token,), None, pos)
        if target is None:
            return []
        text = self._analysis.text
        words = [word for word in text.words if token not in word.tokens]
        [verdict] = self._method.score(replace(text, words=[*words, target]), [target])
        scores = [verdict.scores[sense.id] + 1e-9 for sense in target.candidates]
        return [(sense, score / sum(scores)) for sense, score in zip(target.candidates, scores, strict=True)]


def _senses_said(tag: Tag | None) -> list[tuple[Sense, float]]:
    if tag is None or tag.sense is NO_SENSE or tag.reason or tag.basis == "fallback":
        return []
    if tag.basis == "corrected" or tag.confidence is None:
        return [(tag.sense, 1)]
    return [(tag.sense, tag.confidence), *((other.sense, other.score) for other in tag.alternatives)]

"""From a passage in a language other than English to the words worth tagging.

This is for the methods that use no model. They get a word's senses of every class, and choose among them.
"""

from collections.abc import Sequence

import regex

from lexdb.lang.generic.forms import WordForms
from lexdb.lang.generic.function_words import DETERMINERS
from lexdb.lang.generic.matching import Match, Matcher
from lexdb.lang.generic.tokeniser import Tokeniser
from lexdb.text.document import Document
from lexdb.types import Lexicon, Passage, Sense, Target, Text, Token

_UNLISTED_NAME = "It seems to be a name that the wordnet does not list."
_UNLISTED_WORD = "The wordnet has no entry for it."
_IN_SENTENCE = regex.compile(r"[\w,]")  # after any other mark, a quotation or an item may begin


class OtherLanguageAnalyser:
    def __init__(self, lexicon: Lexicon, forms: WordForms) -> None:
        self._lexicon = lexicon
        self._forms = forms
        self._tokeniser = Tokeniser(forms)
        self._matcher = Matcher(forms)
        self._determiners = DETERMINERS.get(lexicon.language, frozenset())

    def analyse(self, passage: Passage) -> Text:
        tokens = self._tokeniser.document(passage)
        found = self._longest_matches(tokens)
        taken = {index for match in found for index in match.tokens}
        skipped = {
            index: self._matcher.reason_to_skip(word) or _UNLISTED_WORD
            for index, word in enumerate(tokens.texts)
            if index not in taken
        }
        senses = self._lexicon.senses({entry for match in found for entry in match.entries})
        words = []
        for indexes, entries in found:
            candidates = [sense for entry in entries for sense in senses[entry]]
            if not (candidates := self._fitting_capitals(tokens, indexes[0], candidates)):
                skipped.update(dict.fromkeys(indexes, _UNLISTED_NAME))
                continue
            words.append(_target(indexes, candidates))
        return Text(tokens, words, skipped)

    def _longest_matches(self, document: Document) -> list[Match]:
        """From left to right, with no overlap."""
        longest = {
            match.tokens[0]: match
            for match in self._matcher.matches(document)
            if len(match.tokens) > 1 or self._is_content_word(document.texts, match.tokens[0])
        }
        chosen, taken = [], set[int]()
        for match in longest.values():
            if taken.isdisjoint(match.tokens):
                taken.update(match.tokens)
                chosen.append(match)
        return chosen

    def _is_content_word(self, words: Sequence[str], index: int) -> bool:
        if self._forms.is_function_word(words[index]):
            return False
        follows_determiner = index > 0 and words[index - 1].lower() in self._determiners
        return follows_determiner or not self._forms.is_auxiliary(words[index])

    def _fitting_capitals(self, tokens: Sequence[Token], index: int, senses: list[Sense]) -> list[Sense]:
        """Inside a sentence, a capital tells Grenade from grenade, and Essen from essen."""
        word = tokens[index].text
        if not word[0].isupper():
            return [sense for sense in senses if not sense.form[:1].isupper()] or senses
        before = tokens[index - 1]
        inside = index and before.sentence == tokens[index].sentence and _IN_SENTENCE.match(before.text)
        if word.isupper() or not inside:
            return senses
        names = [sense for sense in senses if sense.instance or sense.form[:1].isupper()]
        # "Pierre" is no stone, but "le Parlement" is a parliament.
        return names or (senses if self._forms.is_function_word(before.text) else [])


def _target(indexes: tuple[int, ...], senses: Sequence[Sense]) -> Target:
    """One sense for each concept, as a wordnet may list a word's inflected form beside its lemma."""
    by_concept: dict[str, Sense] = {}
    for sense in senses:
        by_concept.setdefault(sense.synset, sense)
    entry = senses[0].lemma, senses[0].pos
    own = tuple(sense for sense in by_concept.values() if (sense.lemma, sense.pos) == entry)
    return Target(indexes, *entry, own, tuple(sense for sense in by_concept.values() if sense not in own))

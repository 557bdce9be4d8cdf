"""From a passage in a language other than English to the words worth tagging.

No part-of-speech tagger runs: a word's senses of every class go to the method, which chooses among them.
"""

from collections.abc import Sequence

import regex

from lexdb.lang.generic.forms import WordForms
from lexdb.lang.generic.function_words import DETERMINERS
from lexdb.lang.generic.tokeniser import Tokeniser
from lexdb.text.tokens import is_address
from lexdb.types import Entry, Lexicon, Passage, Sense, Target, Text, Token

_NOT_A_WORD = "It is punctuation, a number or an address."
_FUNCTION_WORD = "It is a grammatical word, such as an article, a pronoun or an auxiliary."
_UNLISTED_NAME = "It seems to be a name that the wordnet does not list."
_UNLISTED_WORD = "The wordnet has no entry for it."

_LETTER = regex.compile(r"\p{L}")
_IN_SENTENCE = regex.compile(r"[\w,]")  # after any other mark, a quotation or an item may begin
_LONGEST_MULTIWORD = 10


class OtherLanguageAnalyser:
    def __init__(self, lexicon: Lexicon, forms: WordForms) -> None:
        self._lexicon = lexicon
        self._forms = forms
        self._tokeniser = Tokeniser(forms)
        self._determiners = DETERMINERS.get(lexicon.language, frozenset())

    def analyse(self, passage: Passage) -> Text:
        tokens = self._tokeniser.document(passage)
        found: dict[tuple[int, ...], list[Entry]] = {}
        skipped = {}
        index = 0
        while index < len(tokens):
            size, entries = self._longest_match(tokens, index)
            if entries:
                found[tuple(range(index, index + size))] = entries
            else:
                skipped[index] = self._reason_to_skip(tokens[index].text) or _UNLISTED_WORD
            index += size

        senses = self._lexicon.senses({entry for entries in found.values() for entry in entries})
        words = []
        for indexes, entries in found.items():
            candidates = [sense for entry in entries for sense in senses[entry]]
            if not (candidates := self._fitting_capitals(tokens, indexes[0], candidates)):
                skipped.update(dict.fromkeys(indexes, _UNLISTED_NAME))
                continue
            words.append(_target(indexes, candidates))
        return Text(tokens, words, skipped)

    def _longest_match(self, tokens: Sequence[Token], first: int) -> tuple[int, list[Entry]]:
        """How many tokens the longest entry that starts here takes, and every entry of that length."""
        if not _LETTER.search(tokens[first].text):
            return 1, []
        indexes = [
            index
            for index in range(first, min(first + _LONGEST_MULTIWORD, len(tokens)))
            if tokens[index].sentence == tokens[first].sentence
            and not (tokens[index].text == "-" and tokens[index - 1].end == tokens[index].start)
        ]
        words = [tokens[index].text for index in indexes]
        matches = [match for match in self._forms.matches(words) if self._fits(words[: match[0]], match[1])]
        if not matches and first and tokens[first - 1].text.lower() in self._determiners:
            return 1, self._nouns_like_auxiliaries(words[0])
        if not matches:
            return 1, []
        longest = matches[-1][0]
        return indexes[longest - 1] - first + 1, [entry for size, entry in matches if size == longest]

    def _fits(self, words: Sequence[str], entry: Entry) -> bool:
        reasons = [self._reason_to_skip(word) for word in words]
        if all(reasons) or reasons[-1] == _NOT_A_WORD:
            return False
        # Wordnets built by machine list fragments such as "la banque" and "d'oreillers" as nouns.
        return entry.pos != "n" or _FUNCTION_WORD not in (reasons[0], reasons[-1])

    def _reason_to_skip(self, word: str) -> str | None:
        if not _LETTER.search(word) or is_address(word):
            return _NOT_A_WORD
        if self._forms.is_function_word(word) or self._forms.is_auxiliary(word):
            return _FUNCTION_WORD
        return None

    def _nouns_like_auxiliaries(self, word: str) -> list[Entry]:
        nouns = [entry for entry in self._forms.entries(word) if entry == (word.lower(), "n")]
        return [] if self._forms.is_function_word(word) else nouns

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

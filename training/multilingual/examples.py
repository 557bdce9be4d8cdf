"""The head's examples. The encoder is frozen, so it reads each sentence once and its features are kept."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdb.db.bulk import batched
from lexdb.lang.generic.function_words import function_words
from lexdb.services.resources.multilingual import get_encoder
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.tagging.tagger import get_tagger
from lexdb.types import Vectors
from lexdb.wsd.multilingual.features import CLASSES, MIDDLE, OTHER, pooled_states, word_features
from lexdb.wsd.neural.rows import WORDNET_ROWS
from training.corpus import Corpus
from training.multilingual import parliament
from training.multilingual.labels import (
    UNKNOWN,
    Labelled,
    label_passage,
    label_text,
    read_dictionary,
    switched,
    word_list,
)

# English text, part of whose words are put into these languages.
_ENGLISH_PARTS = ("all-words", "treebank", "wordnet")
_SWITCHED_TO = (
    "arb bul cat ces cmn dan deu ell est fas fin fra heb hin hun ind ita jpn kor nld nob pol por ron rus slv "
    "spa swe tha tur ukr urd vie zsm"
).split()
_TRANSLATIONS = 0.35  # the share of each language's sentences
_OTHERS_KEPT = 0.2  # of the grammatical words and marks
_WORDS_A_SYNSET = 5
_WORDS_A_LIST = 12
LISTS = "lists"
PARTS = (*parliament.SITTINGS, *_ENGLISH_PARTS, LISTS)


class Examples(NamedTuple):
    """A row for each word."""

    features: NDArray[np.float16]
    classes: NDArray[np.int8]
    rows: NDArray[np.int32]
    chances: NDArray[np.float16]


class Reading:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.encoder = get_encoder(corpus.workspace)
        self._tagger = get_tagger(corpus.workspace)
        self._proceedings = nltk_folder(corpus.workspace.settings, "europarl_raw")

    def examples(self, part: str) -> Examples:
        def make() -> Examples:
            chance = random.Random(part)
            if part == LISTS:
                return gathered(self._lists(chance), chance)
            if part in _ENGLISH_PARTS:
                return gathered(self._switched(part, chance), chance)
            return gathered((each[1:] for each in self.translations(part, _TRANSLATIONS, chance)), chance)

        return self.corpus.once(f"multilingual-{part}", make)

    def translations(
        self, sitting: str, share: float, chance: random.Random
    ) -> Iterator[tuple[str, Labelled, Vectors]]:
        """A share of the sitting's sentences, with their language, labels and features."""
        passages = parliament.as_passages(parliament.read_sitting(self._proceedings, "english", sitting))
        english = [each for passage in passages for each in label_passage(self._tagger, passage)]
        wording = [each.words for each in english]
        english_pieces = [self.encoder.pieces(words) for words in wording]
        for language, folder in parliament.FOLDERS.items():
            foreign = parliament.read_sitting(self._proceedings, folder, sitting)
            for one, other in parliament.pair_sentences(self.encoder, wording, foreign).items():
                if chance.random() < share:
                    yield (
                        language,
                        *self._projected(english[one], english_pieces[one], foreign[other], language),
                    )

    def _projected(
        self, english: Labelled, english_pieces: parliament.Pieces, words: list[str], language: str
    ) -> tuple[Labelled, Vectors]:
        states, sizes = self.encoder.states(words)
        pieces = states[:, MIDDLE], np.arange(len(words)).repeat(sizes)
        listed = [parliament.classes_of(word, language, self._classes[language]) for word in words]
        labelled = parliament.project(english, english_pieces, words, pieces, listed)
        # Many articles and prepositions have no counterpart.
        for index in np.flatnonzero(labelled.classes == UNKNOWN):
            if words[index].lower() in self._grammatical[language] and not listed[index]:
                labelled.classes[index] = OTHER
        return labelled, pooled_states(states, sizes)

    def _switched(self, part: str, chance: random.Random) -> Iterator[tuple[Labelled, Vectors]]:
        dictionaries = list(self._dictionaries.values())
        weights = [len(each) ** 0.5 for each in dictionaries]
        texts = self.corpus.texts(part)
        for text in texts if len(texts) < 10_000 else chance.sample(texts, len(texts) // 2):
            for sentence in label_text(self._tagger, text):
                mixed = switched(sentence, chance.choices(dictionaries, weights)[0], chance)
                yield mixed, word_features(self.encoder, mixed.words)

    def _lists(self, chance: random.Random) -> Iterator[tuple[Labelled, Vectors]]:
        """Dictionary words with no context, for the many synsets that no text has."""
        named: dict[int, list[str]] = defaultdict(list)
        for dictionary in self._dictionaries.values():
            for row, words in dictionary.items():
                named[row] += [word for word in words if " " not in word]
        entries = []
        for row, words in named.items():
            english = [word for word in self.corpus.synsets[row].words[:1] if "_" not in word]
            entries += [
                (word, row) for word in english + chance.sample(words, min(len(words), _WORDS_A_SYNSET))
            ]
        chance.shuffle(entries)
        for batch in batched(entries, _WORDS_A_LIST):
            sentence = word_list(batch, self.corpus.synsets)
            yield sentence, word_features(self.encoder, sentence.words)

    @cached_property
    def _dictionaries(self) -> dict[str, dict[int, list[str]]]:
        folder = nltk_folder(self.corpus.workspace.settings, "extended_omw") / "wikt"
        rows = {synset.id: row for row, synset in enumerate(self.corpus.synsets[:WORDNET_ROWS])}
        return {
            language: read_dictionary(folder / f"wn-wikt-{language}.tab", rows) for language in _SWITCHED_TO
        }

    @cached_property
    def _classes(self) -> dict[str, dict[str, set[int]]]:
        classes: dict[str, dict[str, set[int]]] = {
            language: defaultdict(set) for language in parliament.FOLDERS
        }
        for language, listed in classes.items():
            for row, words in self._dictionaries[language].items():
                for word in words:
                    listed[word.lower()].add(CLASSES.index(self.corpus.synsets[row].pos))
        return classes

    @cached_property
    def _grammatical(self) -> dict[str, set[str]]:
        return {
            language: {word for word in function_words(language) if len(word) < 6}
            for language in parliament.FOLDERS
        }


def gathered(sentences: Iterable[tuple[Labelled, Vectors]], chance: random.Random) -> Examples:
    kept = []
    for sentence, features in sentences:
        chosen = [
            each != UNKNOWN and (each != OTHER or chance.random() < _OTHERS_KEPT) for each in sentence.classes
        ]
        columns = features.astype(np.float16), sentence.classes, sentence.rows, sentence.chances
        kept.append([column[chosen] for column in columns])
    return joined(kept)


def joined(parts: Iterable[Sequence[NDArray[Any]]]) -> Examples:
    return Examples._make(map(np.concatenate, zip(*parts, strict=True)))

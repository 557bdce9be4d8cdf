"""The bilingual concordance: the sentence pairs that have a word, a phrase or a sense."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np
import regex
from sqlalchemy import select

from lexdb.db.tables.documents import labels
from lexdb.db.tables.translations import parallel_tags
from lexdb.errors import ConflictError, InputError, LimitError
from lexdb.lang.en.words import STOP_WORDS
from lexdb.services.bilingual.alignments import get_alignment
from lexdb.services.bilingual.translations import (
    Translation,
    Translations,
    commonest,
    tagged_corpora,
    translations_by_sense,
)
from lexdb.services.paging import PAGE_SIZE, page_of
from lexdb.services.resources.parallel import get_parallel_corpus
from lexdb.services.resources.parallel_reader import StoredParallelCorpus
from lexdb.services.resources.wordnet_reader import is_storable
from lexdb.services.workspace import Workspace
from lexdb.types import Sense
from lexdb.wsd.bilingual.alignment import Alignment, Side, as_form
from lexdb.wsd.vocabulary import Numbers

SideName = Literal["english", "foreign"]

MAX_QUERY_LENGTH = 200
_AFTER_ELISION = regex.compile(r"(?<=\p{L}')(?=\p{L})")


@dataclass(frozen=True)
class Line:
    pair: int  # its position in the corpus
    english: list[str]
    foreign: list[str]
    links: list[tuple[int, int]]
    english_marks: list[int]  # the tokens of the match on one side, and of its translation on the other
    foreign_marks: list[int]
    translation: str | None


@dataclass(frozen=True)
class Concordance:
    corpus: StoredParallelCorpus
    side: SideName  # where the matches are
    total: int
    translations: Sequence[Translation]  # of all the matches, whichever was chosen
    senses: Sequence[tuple[Sense, Translations]]  # of the English word, if the corpus is tagged
    lines: Sequence[Line]
    next: int | None

    def as_json(self) -> dict[str, Any]:
        return {
            "side": self.side,
            "total": self.total,
            "translations": [{"word": word, "count": times} for word, times in self.translations],
            "senses": [
                {"sense_key": sense.id, "synset": sense.synset, "gloss": sense.gloss, **found.as_json()}
                for sense, found in self.senses
            ],
            "lines": [vars(line) for line in self.lines],
            "next": self.next,
        }


class _Matches(NamedTuple):
    side: SideName
    firsts: Numbers  # places in that side
    lasts: Numbers
    translations: list[str | None]


def search_pairs(
    workspace: Workspace,
    corpus: str,
    *,
    word: str | None = None,
    sense_key: str | None = None,
    synset: str | None = None,
    side: SideName | None = None,
    translation: str | None = None,
    cursor: int | None = None,
    limit: int = PAGE_SIZE,
) -> Concordance:
    """Search by one of word, sense and synset. With no side, a word is sought where it is commoner."""
    stored = get_parallel_corpus(workspace, corpus)
    given = [each for each in (word, sense_key, synset) if each and each.strip()]
    if len(given) != 1 or not is_storable(given[0]):
        raise InputError("Give one of a word, a sense key and a synset.")
    if len(given[0]) > MAX_QUERY_LENGTH:
        raise LimitError(f"A search may have up to {MAX_QUERY_LENGTH} characters. Shorten it.")
    alignment, run = get_alignment(workspace, stored), tagged_corpora(workspace).get(stored)
    if word and word.strip():
        matches = _by_word(alignment, word, side)
        lemmas = _lemmas(alignment.english, word) if matches.side == "english" else set()
    elif run:
        matches = _by_sense(workspace, alignment, run.id, sense_key, synset)
        lemmas = {sense_key.partition("%")[0]} if sense_key else set()
    else:
        raise ConflictError(f"{stored.title} has no senses yet. Tag its English side first.")
    chosen = [
        index for index, each in enumerate(matches.translations) if not translation or each == translation
    ]
    page = page_of(chosen, cursor=cursor, limit=limit)
    return Concordance(
        stored,
        matches.side,
        len(chosen),
        commonest(Counter(matches.translations)),
        translations_by_sense(workspace, stored, run, lemmas) if run and lemmas else [],
        _lines(stored, alignment, matches, page.items),
        page.next,
    )


def common_words(workspace: Workspace, corpus: StoredParallelCorpus, most: int) -> list[str]:
    """English ones that are worth a first search."""
    english = get_alignment(workspace, corpus).english
    counts = np.bincount(english.lemma_of_form[english.tokens])
    lemmas = (english.lemmas[number] for number in np.argsort(-counts, kind="stable").tolist())
    telling = (each for each in lemmas if each.isalpha() and each[2:] and each.lower() not in STOP_WORDS)
    return list(islice(telling, most))


def _sides(alignment: Alignment, side: SideName) -> tuple[Side, Side]:
    both = alignment.english, alignment.foreign
    return both if side == "english" else both[::-1]


def _by_word(alignment: Alignment, query: str, side: SideName | None) -> _Matches:
    phrase = as_form(query).replace("_", " ")
    # Corpora differ in whether "l'eau" is one token or two.
    spellings = {tuple(each.split()) for each in (phrase, _AFTER_ELISION.sub(" ", phrase))} - {()}
    names: tuple[SideName, ...] = (side,) if side else ("english", "foreign")
    found = [
        (name, len(words), _find(_sides(alignment, name)[0], words))
        for name in names
        for words in sorted(spellings)
    ]
    if not found:
        raise InputError("Give a word to search for.")
    name, length, firsts = max(found, key=lambda each: len(each[2]))
    own, other = _sides(alignment, name)
    if length == 1:
        lemmas = other.lemma_at(own.partners[firsts]).tolist()
        translations = [other.lemmas[lemma] if lemma >= 0 else None for lemma in lemmas]
    else:
        translations = list(map(other.phrase, own.partners[firsts[:, None] + np.arange(length)].tolist()))
    return _Matches(name, firsts, firsts + length - 1, translations)


def _find(side: Side, words: Sequence[str]) -> Numbers:
    """Where the words stand in a row within one sentence."""
    places = np.flatnonzero(side.forms_of(words[0])[side.tokens])
    places = places[places + len(words) <= side.starts[side.pair_of(places) + 1]]
    for offset, word in enumerate(words[1:], 1):
        places = places[side.forms_of(word)[side.tokens[places + offset]]]
    return np.asarray(places)


def _lemmas(english: Side, query: str) -> set[str]:
    typed = "_".join(as_form(query).split())
    form = english.forms.get(typed)
    return {typed} if form is None else {typed, english.lemmas[int(english.lemma_of_form[form])].lower()}


def _by_sense(
    workspace: Workspace, alignment: Alignment, run_id: int, sense_key: str | None, synset: str | None
) -> _Matches:
    tag = parallel_tags.c
    which = select(labels.c.id).where(
        labels.c.sense_id == sense_key if sense_key else labels.c.synset == synset
    )
    query = select(tag.pair, tag.first, tag.last, tag.translation)
    with workspace.database.read() as connection:
        # The "+ 0" and the sort in Python keep SQLite from scanning the whole run by its primary key.
        rows = sorted(connection.execute(query.where(tag.label_id.in_(which), tag.run_id + 0 == run_id)))
    pairs, firsts, lasts = np.array([row[:3] for row in rows], int).reshape(-1, 3).T
    starts = alignment.english.starts[pairs]
    return _Matches("english", starts + firsts, starts + lasts, [row[3] for row in rows])


def _lines(
    corpus: StoredParallelCorpus, alignment: Alignment, matches: _Matches, shown: list[int]
) -> list[Line]:
    own, other = _sides(alignment, matches.side)
    positions = own.pair_of(matches.firsts[shown]).tolist()
    pairs = corpus.at(set(positions))
    lines = []
    for index, position in zip(shown, positions, strict=True):
        places = np.arange(matches.firsts[index], matches.lasts[index] + 1)
        partners = np.unique(own.partners[places])
        marks = (
            (places - own.starts[position]).tolist(),
            (partners[partners >= 0] - other.starts[position]).tolist(),
        )
        english, foreign = marks if matches.side == "english" else marks[::-1]
        lines.append(Line(position, *pairs[position], english, foreign, matches.translations[index]))
    return lines

"""Restoring a text's letter case and accents. Nothing is stored."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from lexdb.errors import InputError
from lexdb.formats.documents import tables
from lexdb.formats.documents.kinds import kind_of
from lexdb.formats.documents.language import Vocabulary, check_language
from lexdb.formats.documents.limits import check_size
from lexdb.formats.documents.read import read_passages
from lexdb.formats.documents.records import Source, suffix_of
from lexdb.lang.codes import language_name, language_tag
from lexdb.services.resources.crossing import get_word_forms
from lexdb.services.resources.models import ModelCache
from lexdb.services.resources.multilingual import get_encoder
from lexdb.services.resources.raw_text import get_raw_corpus, list_raw_corpora
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.tagging.tagger import get_tagger
from lexdb.services.workspace import Workspace
from lexdb.text.decode import decode
from lexdb.text.passages import split_passages
from lexdb.types import ENGLISH, Passage, Progress, no_progress
from lexdb.wsd.method import Arrays
from lexdb.wsd.repair import english
from lexdb.wsd.repair.damage import Word, caseless, words_of
from lexdb.wsd.repair.letters import UPPER, bare, in_case
from lexdb.wsd.repair.usage import shipped_usage

if TYPE_CHECKING:
    from lexdb.wsd.repair.senses import SenseJudge
    from lexdb.wsd.repair.spellings import Spellings

_EUROPARL = {
    "da": "danish",
    "de": "german",
    "el": "greek",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "it": "italian",
    "nl": "dutch",
    "pt": "portuguese",
    "sv": "swedish",
}
_MOST_OWN_PASSAGES = 1000
_NO_RUNNING_TEXT = (*tables.KINDS, "conllu", "unified", "archive")
_JOINERS = ("'", "’", ".", "&")


class Change(NamedTuple):
    start: int  # in the text as it was given
    end: int
    before: str
    after: str


class Repairer:
    def __init__(self, workspace: Workspace, lang: str = ENGLISH, progress: Progress = no_progress) -> None:
        self._workspace, self._progress = workspace, progress
        self._tagger = get_tagger(workspace, lang=lang)
        self.lexicon = self._tagger.lexicon

    def read(self, source: Source) -> str:
        """A text file as it stands, and of any other document its text. It refuses what tagging does."""
        check_size(len(source.content))
        kind = kind_of(source.name, source.content)
        if kind in _NO_RUNNING_TEXT:
            raise InputError("The file is a table, a corpus or an archive. Give one text, as a text file.")
        if kind in ("plain", "markdown") or suffix_of(source.name) in (".srt", ".vtt"):
            text = decode(source.content)
        else:
            text = "".join(passage.text for passage in read_passages(source, self.lexicon))
        if not text.strip():
            raise InputError("The file holds no text.")
        self.check_language(text)
        return text

    def check_language(self, text: str) -> None:
        # The detector knows little of capitals.
        check_language(text.lower() if text.isupper() else text, Vocabulary(self.lexicon))

    def changes(self, text: str) -> Iterator[Change]:
        """Word by word, in order."""
        # Cut as capitals, in which a sentence may begin after any stop.
        for capitals in split_passages(in_case(text, UPPER)):
            written = text[capitals.start : capitals.end]
            words = words_of(written)
            restore = self._in_english if self.lexicon.language == ENGLISH else self._in_another_language
            spelt = restore(written, capitals, words) if words else []
            yield from _changes(written, capitals.start, words, spelt)

    def _in_english(self, text: str, capitals: Passage, words: Sequence[Word]) -> list[str]:
        if not (unsure := caseless(text, words)):
            return [word.text for word in words]
        passage, method = english.for_tagger(capitals), self._tagger.prepare(self._progress)
        recased = english.recased(passage, self._tagger.analyse(passage), method, shipped_usage())
        spelt = (recased[word.start : word.end] for word in words)
        # What was in lower case stays the same, though µ comes back from capitals as another letter.
        return [
            after if word.start in unsure and not (word.text + after).islower() else word.text
            for word, after in zip(words, spelt, strict=True)
        ]

    def _in_another_language(self, text: str, capitals: Passage, words: Sequence[Word]) -> list[str]:
        from lexdb.wsd.repair.restoring import restored

        encoder = partial(get_encoder, self._workspace, self._progress)
        unsure, by_sense = caseless(text, words), partial(self._judge.rescored, encoder=encoder)
        return restored(text, capitals, words, unsure, self._spellings, self._weights, by_sense)

    @cached_property
    def _judge(self) -> "SenseJudge":
        from lexdb.wsd.repair.senses import SenseJudge

        workspace, lexicon = self._workspace, self.lexicon
        name = ("repair's senses", lexicon.inventory, lexicon.version)
        return workspace.keep(name, lexicon, lambda: SenseJudge(lexicon, get_word_forms(workspace, lexicon)))

    @cached_property
    def _spellings(self) -> "Spellings":
        from lexdb.wsd.repair.spellings import Spellings  # slow to import

        name = ("spellings", self.lexicon.inventory, self.lexicon.version)
        return self._workspace.keep(name, self.lexicon, lambda: Spellings(self.lexicon, shipped_usage()))

    @cached_property
    def _weights(self) -> Arrays:
        """Learnt from the Europarl sample if it has the language, and from the text corpora loaded in it."""
        from lexdb.wsd.repair.others import learn_from

        workspace, language = self._workspace, self.lexicon.language
        own = [
            get_raw_corpus(workspace, each.name)
            for each in list_raw_corpora(workspace)
            if each.kind == "text" and language_tag(each.language) == language_tag(language)
        ]

        def build() -> Arrays:
            passages = islice(chain.from_iterable(each.passages() for each in own), _MOST_OWN_PASSAGES)
            texts = [passage.text for passage in passages]
            if name := _EUROPARL.get(language_tag(language)):
                folder = nltk_folder(workspace.settings, "europarl_raw", self._progress) / name
                texts += [path.read_text("utf-8", "replace") for path in sorted(folder.iterdir())]
            self._progress(f"Learning how {language_name(language)} is spelt", 0, None)
            return learn_from(texts, self._spellings)

        models = ModelCache(workspace, self.lexicon, self._progress)
        return models.model("repair", [each.checksum for each in own], build)


def pieces(text: str, changes: Iterable[Change]) -> Iterator[str | Change]:
    """The whole text, as changes and what lies between them."""
    end = 0
    for change in changes:
        yield text[end : change.start]
        yield change
        end = change.end
    yield text[end:]


def repaired(text: str, changes: Iterable[Change]) -> str:
    return "".join(each if isinstance(each, str) else each.after for each in pieces(text, changes))


def _changes(text: str, offset: int, words: Sequence[Word], spelt: Sequence[str]) -> list[Change]:
    """One change for all of DON'T or u.s."""
    found: list[Change] = []
    for word, after in zip(words, spelt, strict=True):
        if after == word.text or bare(after) != bare(word.text):
            continue
        start = word.start
        if found and (joiner := text[found[-1].end - offset : start]) in _JOINERS:
            last = found.pop()
            start, after = last.start - offset, last.after + joiner + after
        found.append(Change(start + offset, word.end + offset, text[start : word.end], after))
    return found

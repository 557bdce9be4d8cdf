"""The analyser that finds the words of a language."""

from dataclasses import replace
from typing import Protocol

from lexdb.lang.en.analyser import EnglishAnalyser
from lexdb.lang.en.multiword_choice import usage_key
from lexdb.lang.en.multiwords import Match
from lexdb.services.resources.extended_wordnet import added_to
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Entry, Passage, Text

# Whoever adds a multiword wants it found, so it counts as one that SemCor always takes whole.
_ADDED_USAGE = (50, 0)


class Analyser(Protocol):
    def analyse(self, passage: Passage) -> Text: ...


def get_analyser(workspace: Workspace, lexicon: StoredLexicon) -> Analyser:
    build = _english if lexicon.language == ENGLISH else _other_language
    return workspace.keep(
        ("analyser", lexicon.inventory, lexicon.version), lexicon, lambda: build(workspace, lexicon)
    )


def _english(workspace: Workspace, lexicon: StoredLexicon) -> Analyser:
    from lexdb.wsd.neural.reader import Reader
    from lexdb.wsd.neural.shipped import multiword_model

    model = multiword_model()
    added = (Match((), Entry(each.sense.lemma, each.sense.pos)) for each in added_to(lexicon))
    usage = {**dict.fromkeys(map(usage_key, added), _ADDED_USAGE), **model.usage}
    return EnglishAnalyser(lexicon, Reader(lexicon), replace(model, usage=usage))


def _other_language(workspace: Workspace, lexicon: StoredLexicon) -> Analyser:
    from lexdb.lang.generic.analyser import OtherLanguageAnalyser
    from lexdb.services.resources.crossing import get_word_forms

    return OtherLanguageAnalyser(lexicon, get_word_forms(workspace, lexicon))

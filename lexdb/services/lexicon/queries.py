"""From what a user types to the entries, sense or synset that it names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from lexdb.errors import LimitError, NotFoundError
from lexdb.lang.en.morphology import base_forms
from lexdb.services.resources.crossing import get_word_forms
from lexdb.services.resources.synset_details import first_synset, layers, synset_named
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, POS_NAMES, Pos, Sense

MAX_QUERY_LENGTH = 200

_OFFSET = re.compile(r"(?:wn:)?(?P<offset>[0-9]{1,8})[-._]?(?P<pos>[nvasr])")
_LETTER_FIRST = re.compile(r"(?P<pos>[nvasr])[-#]?(?P<offset>[0-9]{4,8})")  # as in ImageNet
_NAME = re.compile(r"(.+\.[nvasr])\.([0-9]{1,3})")
_ILI = re.compile(r"i[0-9]+")
_KEY = re.compile(r".+%(25)?[1-5]:.*")
_MODERN_KEY = re.compile(r".+%(25)?modern:[0-9]+")


def find_entries(workspace: Workspace, lexicon: StoredLexicon, word: str) -> Sequence[tuple[str, Pos]]:
    """The entries that a word or phrase may be a form of."""
    typed = tidy(word)
    if lexicon.language != ENGLISH:
        return get_word_forms(workspace, lexicon).entries(typed.replace("_", " "))
    return [(lemma, pos) for pos in POS_NAMES for lemma in base_forms(typed, pos, lexicon)]


def find_senses(
    workspace: Workspace, lexicon: StoredLexicon, word: str
) -> Mapping[tuple[str, Pos], tuple[Sense, ...]]:
    return lexicon.senses(find_entries(workspace, lexicon, word))


def find_identifier(lexicon: StoredLexicon, query: str) -> tuple[str, Sense | None] | None:
    """The synset that any identifier names, and the sense if it names one."""
    with lexicon.one_connection():
        if sense := find_sense(lexicon, query):
            return sense.synset, sense
        return (synset, None) if (synset := find_synset(lexicon, query)) else None


def require_identifier(lexicon: StoredLexicon, query: str) -> tuple[str, Sense | None]:
    if found := find_identifier(lexicon, query):
        return found
    raise NotFoundError(f"{lexicon.title} has no synset {query!r}. An id looks like 08420278-n or dog.n.01.")


def tidy(query: str) -> str:
    if len(query) > MAX_QUERY_LENGTH:
        raise LimitError(f"A look-up takes one word or identifier of at most {MAX_QUERY_LENGTH} characters.")
    return "_".join(unicodedata.normalize("NFC", query).lower().split())


def find_sense(lexicon: StoredLexicon, query: str) -> Sense | None:
    key = tidy(query)
    spellings = [query.strip()]
    if _KEY.fullmatch(key):
        key = key.replace("%25", "%") + ":" * (4 - key.count(":"))
        # Corpora leave markers in keys, and some write satellites with the type of head adjectives.
        key = re.sub(r"\((a|p|ip)\)", "", key)
        spellings += [key, key.replace("%3:", "%5:"), key.replace("%5:", "%3:")]
    elif _MODERN_KEY.fullmatch(key):
        spellings.append(key.replace("%25", "%"))
    found = lexicon.senses_by_id(spellings)
    return next((found[spelling] for spelling in spellings if spelling in found), None)


def find_synset(lexicon: StoredLexicon, query: str) -> str | None:
    typed = tidy(query)
    if match := _NAME.fullmatch(typed):
        return _named(lexicon, f"{match[1]}.{int(match[2]):02}") or _numbered(lexicon, typed)
    if _ILI.fullmatch(typed):
        return _named(lexicon, typed)
    spellings = [query.strip()]
    if match := _OFFSET.fullmatch(typed) or _LETTER_FIRST.fullmatch(typed):
        spellings.append(f"{int(match['offset']):08}-{match['pos'].replace('s', 'a')}")
    return next(filter(None, (first_synset(layer, spellings) for layer in layers(lexicon))), None)


def _named(lexicon: StoredLexicon, name: str) -> str | None:
    return next(filter(None, (synset_named(layer, name) for layer in layers(lexicon))), None)


def _numbered(lexicon: StoredLexicon, name: str) -> str | None:
    """As in NLTK, any of a synset's words can name it: bank.n.02 is the second sense of the noun."""
    lemma, letter, number = name.rsplit(".", 2)
    entries = [(lemma, pos) for pos in POS_NAMES if pos == letter.replace("s", "a")]
    senses = [sense for senses in lexicon.senses(entries).values() for sense in senses]
    if letter == "s":
        senses = [sense for sense in senses if "%5:" in sense.id]
    return senses[int(number) - 1].synset if 0 < int(number) <= len(senses) else None

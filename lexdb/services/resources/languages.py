"""The languages to choose among: those that are loaded, and those that can be."""

from dataclasses import dataclass

from lexdb.lang.offered import OFFERED, usual_name, wordnet_language
from lexdb.services.resources.catalogue import list_resources
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH


@dataclass(frozen=True)
class LanguageChoice:
    lang: str  # what chooses it: the code, or NAME:VERSION for a language's further wordnets
    language: str
    name: str
    loaded: bool
    wordnet: str | None = None  # as NAME:VERSION


def list_languages(workspace: Workspace) -> list[LanguageChoice]:
    """English, the other loaded wordnets by name, and then the languages that can be loaded."""
    choices: dict[str, LanguageChoice] = {}
    # In the order in which `get_lexicon` prefers them.
    for each in sorted(list_resources(workspace, "wordnet"), key=lambda x: (not x.is_default, -x.id)):
        lang, name = each.language, usual_name(each.language)
        if lang in choices:
            lang, name = each.selector, f"{name} · {each.title}"
        choices[lang] = LanguageChoice(lang, each.language, name, True, each.selector)
    loaded = sorted(choices.values(), key=lambda each: (each.language != ENGLISH, each.name))
    have = {wordnet_language(each.language) for each in loaded}
    return loaded + [
        LanguageChoice(code, code, name, False) for code, name in OFFERED.items() if code not in have
    ]


def find_language(workspace: Workspace, code: str) -> LanguageChoice | None:
    """None if the language is neither loaded nor offered."""
    wanted = wordnet_language(code)
    return next(
        (each for each in list_languages(workspace) if wordnet_language(each.language) == wanted), None
    )

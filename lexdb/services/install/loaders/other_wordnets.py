"""Loading the Open Multilingual Wordnet, WN-LMF files and IndoWordNet. Each needs WordNet 3.0."""

from dataclasses import replace
from pathlib import Path

from lexdb.errors import InputError
from lexdb.formats.wordnets.indowordnet import LANGUAGES, read_english_links, read_indowordnet
from lexdb.formats.wordnets.lmf import read_lmf
from lexdb.formats.wordnets.omw import read_omw
from lexdb.lang.codes import language_name
from lexdb.services.install.loaders import linking
from lexdb.services.install.loaders.wordnet import store_wordnet, without_collection
from lexdb.services.resources.catalogue import DEFAULTS, checksum, list_resources
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named, language_code
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Progress, no_progress

# The language that the Open Multilingual Wordnet has for each wider one.
_OMW_LANGUAGES = {"ara": "arb", "zho": "cmn", "sqi": "als", "msa": "zsm", "nor": "nob"}
_LINKING = "Linking to WordNet 3.0"


@without_collection()
def load_omw(
    workspace: Workspace, path: Path | None, lang: str | None, progress: Progress = no_progress
) -> None:
    """One language: from a tab file, a folder of them, or else NLTK's data."""
    language = language_code(lang) if lang else None
    language = language and _OMW_LANGUAGES.get(language, language)
    if path and path.is_file():
        file = path
    elif language:
        file = _omw_file(workspace, path, language, progress)
    else:
        raise InputError(f"Choose one of the languages in {path} with --lang.")
    progress(f"Reading {file.name}", 0, None)
    wordnet, lines = read_omw(file)
    stated = language_code(wordnet.language)
    if language not in (None, stated, _OMW_LANGUAGES.get(stated)):
        raise InputError(f"{file} is in {stated}, not {language}. Leave --lang out.")
    progress(_LINKING, 0, None)
    english = get_lexicon_named(workspace, *WORDNET_30)
    known = english.synset_ids(lines.keys())
    if 2 * len(known) < len(lines):
        line = min(number for id_, number in lines.items() if id_ not in known)
        raise InputError(
            f"{file}, line {line}: WordNet 3.0 lacks this synset and most others. Give a file made for 3.0."
        )
    source = "wiktionary" if file.name.startswith("wn-wikt-") else "1.4"
    unknown = len(lines) - len(known)
    wordnet = replace(
        wordnet,
        name=f"omw-{stated}",
        version=wordnet.checksum[:8] if path else source,
        title=f"{language_name(stated)}: {wordnet.title}",
        language=stated,
        synsets=[synset for synset in wordnet.synsets if synset.id in known],
        counts={"synsets unknown to WordNet 3.0 left out": unknown} if unknown else {},
    )
    linked = linking.link_concepts(wordnet, {synset.id: synset.id for synset in wordnet.synsets}, english)
    store_wordnet(workspace, linking.ranked_as_in_english(linked, english), progress)


@without_collection()
def load_lmf(workspace: Workspace, path: Path, progress: Progress = no_progress) -> None:
    """Every lexicon in the file is read and checked before the first is stored."""
    wordnets = read_lmf(path, language_code, progress)
    taken = {(each.name, each.version) for each in list_resources(workspace) if each.kind != "wordnet"}
    taken |= DEFAULTS.items()
    for wordnet in wordnets:
        if (wordnet.name, wordnet.version) in taken or wordnet.name == "lexdb":
            raise InputError(f"{path}: the name {wordnet.name}:{wordnet.version} is taken. Change the id.")
        taken.add((wordnet.name, wordnet.version))
    english = get_lexicon_named(workspace, *WORDNET_30)
    for wordnet in wordnets:
        progress(_LINKING, 0, None)
        concepts = {} if wordnet.language == ENGLISH else linking.concepts_by_ili(wordnet, english)
        linked = linking.link_concepts(wordnet, concepts, english)
        store_wordnet(workspace, linking.with_counts_by_key(linked, english), progress)


@without_collection()
def load_indowordnet(
    workspace: Workspace, path: Path, lang: str | None, links: Path | None, progress: Progress = no_progress
) -> None:
    """Without `lang`, the language is the one in the file's name, as in all.tamil, or else Hindi."""
    named = next((code for code, name in LANGUAGES.items() if path.suffix.lower() == f".{name}"), None)
    language = language_code(lang) if lang else named or "hin"
    if language not in LANGUAGES:
        raise InputError(f"IndoWordNet has no language {lang!r}. Choose from {', '.join(LANGUAGES)}.")
    if named not in (None, language):
        raise InputError(f"{path} is named as {named}, not {language}. Leave --lang out.")
    progress(f"Reading {path.name}", 0, None)
    wordnet = read_indowordnet(path, language)
    if links:
        progress(_LINKING, 0, None)
        english = get_lexicon_named(workspace, *WORDNET_30)
        own = {synset.id for synset in wordnet.synsets}
        concepts = linking.concepts_by_gloss(
            [x for x in read_english_links(links) if x.synset in own], english
        )
        if not concepts:
            raise InputError(f"No link in {links} matches both wordnets. Check that it belongs to {path}.")
        wordnet = replace(wordnet, checksum=wordnet.checksum[:32] + checksum([links])[:32])
        wordnet = linking.link_concepts(wordnet, concepts, english)
    store_wordnet(workspace, wordnet, progress)


def _omw_file(workspace: Workspace, folder: Path | None, language: str, progress: Progress) -> Path:
    """A wordnet project's file (the fuller, for Italian's two), or else the words drawn from Wiktionary."""
    for package, prefix in (("omw-1.4", "wn-data"), ("extended_omw", "wn-wikt")):
        root = folder or nltk_folder(workspace.settings, package, progress)
        if files := list(root.rglob(f"{prefix}-{language}.tab")):
            return max(files, key=lambda file: file.stat().st_size)
    raise InputError(
        f"{folder or 'The Open Multilingual Wordnet'} has no {language}. Try `lexdb load lmf FILE`."
    )

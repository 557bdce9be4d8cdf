"""Loading WN-LMF files and IndoWordNet. Each needs WordNet 3.0."""

from dataclasses import replace
from pathlib import Path

from lexdb.errors import InputError
from lexdb.formats.wordnets.indowordnet import LANGUAGES, read_english_links, read_indowordnet
from lexdb.formats.wordnets.lmf import read_lmf
from lexdb.services.install.loaders import linking
from lexdb.services.install.loaders.wordnet import store_wordnet, without_collection
from lexdb.services.resources.catalogue import DEFAULTS, checksum, list_resources
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named, language_code
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Progress, no_progress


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
        progress(linking.LINKING, 0, None)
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
        progress(linking.LINKING, 0, None)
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

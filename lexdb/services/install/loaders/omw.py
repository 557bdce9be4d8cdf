"""Loading a language of the Open Multilingual Wordnet: all of its sources, joined into one wordnet."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from lexdb.errors import InputError
from lexdb.formats.wordnets.omw import read_omw
from lexdb.formats.wordnets.records import SynsetRecord, WordnetRecord
from lexdb.lang.codes import language_name
from lexdb.lang.generic.spelling import key_of
from lexdb.lang.offered import wordnet_language
from lexdb.services.install.loaders import linking
from lexdb.services.install.loaders.wordnet import store_wordnet, without_collection
from lexdb.services.resources.sources.nltk_data import newest_folder, nltk_folder
from lexdb.services.resources.wordnet_reader import StoredLexicon
from lexdb.services.resources.wordnets import WORDNET_30, get_lexicon_named, language_code
from lexdb.services.workspace import Workspace
from lexdb.types import Progress, no_progress

# Wiktionary treats these as one.
_IN_WIKTIONARY = {"hrv": "hbs", "srp": "hbs", "bos": "hbs"}
# Those with a wordnet project in releases 1.4 and 2.0. The others need neither package.
_WITH_PROJECT = frozenset(
    "als arb bul cat cmn dan ell eus fin fra glg heb hrv ind isl ita jpn lit nld nno nob pol por ron "
    "slk slv spa swe tha zsm".split()
)


@without_collection()
def load_omw(
    workspace: Workspace,
    path: Path | None,
    lang: str | None,
    progress: Progress = no_progress,
    *,
    release: str | None = None,
) -> None:
    """One language: from a tab file, a folder of them, or else NLTK's data."""
    language = wordnet_language(language_code(lang)) if lang else None
    version = None
    if release and (path or release != "1.4"):
        raise InputError("--name 1.4, without a PATH, keeps to that release. Leave it out for the newest.")
    if path and path.is_file():
        files = [path]
    elif not language:
        raise InputError(f"Choose one of the languages in {path} with --lang.")
    elif path:
        files = _files([path], language)
    else:
        version, folders = _fetched(workspace, language, release, progress)
        files = _files(folders, language)
    if not files:
        raise InputError(
            f"{path or 'The Open Multilingual Wordnet'} has no {language}. Try `lexdb load lmf FILE`."
        )

    english = get_lexicon_named(workspace, *WORDNET_30)
    sources = [_read(file, english, progress) for file in files]
    if files == [path]:  # elsewhere the file's name tells: the header of Wiktionary's Arabic is mistyped
        stated = language_code(sources[0].language)
        if language not in (None, stated, wordnet_language(stated)):
            raise InputError(f"{path} is in {stated}, not {language}. Leave --lang out.")
        language = stated
    assert language

    progress(linking.LINKING, 0, None)
    wordnet = _joined(sources, language, linking.concept_counts(english))
    wordnet = replace(wordnet, name=f"omw-{language}", version=version or wordnet.checksum[:8])
    concepts = {synset.id: synset.id for synset in wordnet.synsets}
    store_wordnet(workspace, linking.link_concepts(wordnet, concepts, english), progress)


def _fetched(
    workspace: Workspace, language: str, release: str | None, progress: Progress
) -> tuple[str, list[Path]]:
    """The version is the first source's. The others only add senses, so what was tagged with it stands."""
    extended = nltk_folder(workspace.settings, "extended_omw", progress)
    if language not in _WITH_PROJECT:
        return "wiktionary", [extended]
    if release:
        projects = nltk_folder(workspace.settings, "omw-1.4", progress)
    else:
        projects = newest_folder(workspace.settings, "omw-2.0", "omw-1.4", progress)
    return projects.name.removeprefix("omw-"), [projects, extended]


def _files(folders: Sequence[Path], language: str) -> list[Path]:
    """The wordnet projects' files, the fullest first, then Wiktionary's and CLDR's."""
    names = (f"data-{language}", f"wikt-{_IN_WIKTIONARY.get(language, language)}", f"cldr-{language}")
    return [
        file
        for name in names
        for folder in folders
        for file in sorted(folder.rglob(f"wn-{name}.tab"), key=lambda file: (-file.stat().st_size, file))
    ]


def _read(file: Path, english: StoredLexicon, progress: Progress) -> WordnetRecord:
    progress(f"Reading {file.name}", 0, None)
    wordnet, lines = read_omw(file)
    known = english.synset_ids(lines.keys())
    if 2 * len(known) < len(lines):
        line = min(number for id_, number in lines.items() if id_ not in known)
        raise InputError(
            f"{file}, line {line}: WordNet 3.0 lacks this synset and most others. Give a file made for 3.0."
        )
    return replace(
        wordnet,
        synsets=[synset for synset in wordnet.synsets if synset.id in known],
        counts={**wordnet.counts, "synsets unknown to WordNet 3.0 left out": len(lines) - len(known)},
    )


def _joined(sources: Sequence[WordnetRecord], language: str, in_english: Counter[str]) -> WordnetRecord:
    """The format has no sense order. First come the senses that most sources list, by English frequency."""
    key = cache(key_of)
    synsets: dict[str, SynsetRecord] = {}
    listings: Counter[tuple[str, str]] = Counter()
    counts: Counter[str] = Counter()
    for source in sources:
        counts.update(source.counts)
        for synset in source.synsets:
            listings.update({(synset.id, key(word.form)) for word in synset.words})
            synsets[synset.id] = _merged(synsets[synset.id], synset) if synset.id in synsets else synset
        if len(sources) > 1:
            counts[f"words listed by {source.title}"] = sum(len(synset.words) for synset in source.synsets)

    step = max(in_english.values(), default=0) + 1
    ranked = [
        synset._replace(
            words=[
                word._replace(rank=-listings[id_, key(word.form)] * step - in_english[id_])
                for word in synset.words
            ]
        )
        for id_, synset in synsets.items()
    ]
    first, *others = sources
    wordnet = replace(
        first,
        title=f"{language_name(language)}: {', '.join(source.title for source in sources)}",
        language=language,
        synsets=ranked,
        irregular_forms=list(dict.fromkeys(form for source in sources for form in source.irregular_forms)),
        counts=+counts,
    )
    if not others:
        return wordnet
    return replace(
        wordnet,
        licence="; ".join(f"{source.title}: {source.licence}" for source in sources),
        credit="; ".join(dict.fromkeys(part for source in sources for part in source.credit.split("; "))),
        checksum=hashlib.sha256("".join(source.checksum for source in sources).encode()).hexdigest(),
    )


def _merged(first: SynsetRecord, second: SynsetRecord) -> SynsetRecord:
    """A word that differs from one already there only in optional marks is the same word."""
    present = {(key_of(word.form), word.form[0].isupper()) for word in first.words}
    added = [word for word in second.words if (key_of(word.form), word.form[0].isupper()) not in present]
    return first._replace(
        words=[*first.words, *added],
        gloss=first.gloss or second.gloss,
        examples=first.examples or second.examples,
    )

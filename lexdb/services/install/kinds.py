"""The kinds of resource that a user can load. A new kind is a function and a row in `KINDS`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lexdb.errors import InputError
from lexdb.formats.documents.limits import MAX_FILE_BYTES
from lexdb.formats.documents.records import Source, Upload
from lexdb.services.install.loaders.framenet import load_framenet
from lexdb.services.install.loaders.omw import load_omw
from lexdb.services.install.loaders.other_wordnets import load_indowordnet, load_lmf
from lexdb.services.install.loaders.parallel import (
    COMTRANS_TITLES,
    is_linked,
    language_pair,
    load_comtrans,
    load_parallel,
)
from lexdb.services.install.loaders.tagged import load_public_tagged, load_tagged
from lexdb.services.install.loaders.text import load_public_text, load_text
from lexdb.services.install.loaders.thesaurus import load_roget
from lexdb.services.install.loaders.wordnet import load_wordnet
from lexdb.services.install.setup import migrate
from lexdb.services.install.translations import corpus_name, load_translations
from lexdb.services.resources.catalogue import DEFAULTS, Resource, list_resources, missing_parts
from lexdb.services.resources.sources.nltk_data import framenet_release, newest_folder, nltk_folder
from lexdb.services.resources.sources.roget_wheel import roget_file
from lexdb.services.resources.supplement import load_supplement
from lexdb.services.resources.wordnets import language_code
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Progress, no_progress

_WORDNET_PACKAGES = {"3.0": "wordnet", "3.1": "wordnet31", "oewn": "wordnet2021", "oewn:2021": "wordnet2021"}


@dataclass(frozen=True)
class Request:
    """Without a path, the kind's default resource is fetched and loaded again."""

    path: Path | None = None
    lang: str | None = None
    name: str | None = None
    links: Path | None = None


@dataclass(frozen=True)
class Kind:
    summary: str
    load: Callable[[Workspace, Request, Progress], None]
    options: tuple[str, ...] = ()  # the fields of a request that it uses, besides the path
    needs_path: bool = False
    needs_wordnet: bool = False  # it is linked to WordNet 3.0, or checked against it


def load(workspace: Workspace, kind: str, request: Request, progress: Progress = no_progress) -> Resource:
    """The last resource of those that the request loads."""
    return load_all(workspace, kind, request, progress)[-1]


def load_all(workspace: Workspace, kind: str, request: Request, progress: Progress) -> list[Resource]:
    """A file may hold several wordnets."""
    check_request(kind, request)
    migrate(workspace, progress)
    other_version = kind == "wordnet" and (request.name or "3.0") != "3.0"
    if (KINDS[kind].needs_wordnet or other_version) and "wordnet" in missing_parts(workspace):
        _wordnet(workspace, Request(), progress)
    before = {resource.id for resource in list_resources(workspace)}
    KINDS[kind].load(workspace, request, progress)
    return [resource for resource in list_resources(workspace) if resource.id not in before]


def check_request(kind: str, request: Request) -> None:
    if kind not in KINDS:
        raise InputError(f"{kind!r} is not a kind of resource. Choose from {', '.join(KINDS)}.")
    _refuse(request, {"lang", "name", "links"} - set(KINDS[kind].options), f"to a {kind} resource")
    if KINDS[kind].needs_path and not request.path:
        raise InputError(f"There is no default {kind} resource. Give the PATH of a file.")
    if kind == "omw" and not (request.path or request.lang):
        raise InputError("Choose a language with --lang, such as --lang fra.")
    if kind == "modern" and request.path:
        raise InputError("The supplement comes with lexdb. Leave out the PATH.")
    for path in (request.path, request.links):
        if path and not path.exists():
            raise InputError(f"{path} does not exist. Check the path.")


def _wordnet(workspace: Workspace, request: Request, progress: Progress) -> None:
    if request.path is None:
        _refuse(request, {"lang"}, "without a PATH")
        name = (request.name or "3.0").lower()
        package = _WORDNET_PACKAGES.get(name)
        if package is None:
            raise InputError(f"Give a PATH, or choose with --name among {', '.join(_WORDNET_PACKAGES)}.")
        if name == "oewn":
            folder = newest_folder(workspace.settings, "english_wordnet", package, progress)
        else:
            folder = nltk_folder(workspace.settings, package, progress)
    else:
        _refuse(request, {"name"}, "with a PATH")
        folder = request.path
    load_wordnet(workspace, folder, progress, lang=request.lang or ENGLISH)


def _modern(workspace: Workspace, request: Request, progress: Progress) -> None:
    load_supplement(workspace)


def _omw(workspace: Workspace, request: Request, progress: Progress) -> None:
    load_omw(workspace, request.path, request.lang, progress, release=request.name)


def _lmf(workspace: Workspace, request: Request, progress: Progress) -> None:
    assert request.path
    load_lmf(workspace, request.path, progress)


def _indowordnet(workspace: Workspace, request: Request, progress: Progress) -> None:
    assert request.path
    load_indowordnet(workspace, request.path, request.lang, request.links, progress)


def _roget(workspace: Workspace, request: Request, progress: Progress) -> None:
    load_roget(workspace, request.path or roget_file(workspace.settings, progress), progress)


def _framenet(workspace: Workspace, request: Request, progress: Progress) -> None:
    load_framenet(workspace, request.path or framenet_release(workspace.settings, progress), progress)


def _tagged(workspace: Workspace, request: Request, progress: Progress) -> None:
    if request.path is None:
        _refuse(request, {"lang"}, "without a PATH")
        load_public_tagged(workspace, request.name or "semcor", progress)
    else:
        language = language_code(request.lang or ENGLISH)
        load_tagged(workspace, request.path, _own_name(request.name, request.path), language, progress)


def _parallel(workspace: Workspace, request: Request, progress: Progress) -> None:
    if request.path and not (request.links or is_linked(request.path)):
        file = Source(request.path.name, Upload("", request.path).read(MAX_FILE_BYTES + 1))
        load_translations(workspace, [file], request.lang, corpus_name(request.name, [file.name]), progress)
        return
    if request.path:
        name = _own_name(request.name, request.path)
        load_parallel(workspace, request.path, request.links, name, request.lang or "", progress)
        return
    _refuse(request, {"name", "links"}, "without a PATH")
    for languages in COMTRANS_TITLES:
        if request.lang and language_pair(request.lang) == language_pair(languages):
            load_comtrans(
                workspace, nltk_folder(workspace.settings, "comtrans", progress), languages, progress
            )
            return
    raise InputError(f"Give a PATH, or choose a part of COMTRANS with --lang: {', '.join(COMTRANS_TITLES)}.")


def _text(workspace: Workspace, request: Request, progress: Progress) -> None:
    if request.path is None:
        _refuse(request, {"lang"}, "without a PATH")
        load_public_text(workspace, request.name, progress)
    else:
        language = language_code(request.lang or ENGLISH)
        load_text(workspace, request.path, _own_name(request.name, request.path), language, progress)


def _own_name(given: str | None, path: Path) -> str:
    # Any other suffix stays, so that train.en-fr and train.de-en are two corpora.
    name = (given or re.sub(r"(?<=.)\.(txt|tsv|zip|pos|(data\.)?xml)$", "", path.resolve().name)).strip()
    if name in DEFAULTS or not name or not name.isprintable():
        raise InputError(f"{name!r} cannot name a corpus of your own. Choose another name with --name.")
    return name


def _refuse(request: Request, options: set[str], context: str) -> None:
    for option in sorted(options):
        if getattr(request, option):
            raise InputError(f"--{option} does not apply {context}. Leave it out.")


KINDS = {
    "wordnet": Kind("A WordNet database folder; or by name, 3.1 or oewn", _wordnet, ("lang", "name")),
    "modern": Kind(
        "The model-written supplement of senses that WordNet 3.0 lacks", _modern, needs_wordnet=True
    ),
    "omw": Kind("A language of the Open Multilingual Wordnet", _omw, ("lang", "name"), needs_wordnet=True),
    "lmf": Kind("A WN-LMF file, plain or compressed", _lmf, needs_path=True, needs_wordnet=True),
    "indowordnet": Kind(
        "Hindi WordNet or IndoWordNet files",
        _indowordnet,
        ("lang", "links"),
        needs_path=True,
        needs_wordnet=True,
    ),
    "roget": Kind("Roget's Thesaurus: Project Gutenberg's ebook 22 or 10681", _roget),
    "framenet": Kind("FrameNet 1.7, as a folder or a zip", _framenet, needs_wordnet=True),
    "tagged": Kind(
        "A sense-tagged file, folder or zip: SemCor, unified or Senseval format",
        _tagged,
        ("lang", "name"),
        needs_wordnet=True,
    ),
    "parallel": Kind(
        "Translations: two files, a table or TMX; or pairs with word links",
        _parallel,
        ("lang", "name", "links"),
    ),
    "text": Kind("Running text: a file or a folder of .txt files", _text, ("lang", "name")),
}

"""Loading a sense-tagged corpus: SemCor, the Senseval words, or a user's own."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lexdb.db.bulk import batched, insert_rows, next_id
from lexdb.db.tables.corpora import corpus_documents, corpus_labels, corpus_sentences, corpus_tokens
from lexdb.errors import InputError
from lexdb.formats.corpora.semcor import SemcorDocument
from lexdb.formats.corpora.tagged import CorpusFile, files_at, read_tagged
from lexdb.services.install.loaders.corpus_collection import add_collection, gold_senses
from lexdb.services.install.loaders.progress import reported
from lexdb.services.install.loaders.sense_keys import match_keys
from lexdb.services.resources.catalogue import Load, ResourceInfo, own_resource, replace_resource
from lexdb.services.resources.sources.nltk_data import nltk_folder
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Progress, TaggedDocument, TaggedToken

_public = partial(ResourceInfo, kind="tagged", language=ENGLISH, checksum="")
PUBLIC_CORPORA = {
    "semcor": _public(
        name="semcor",
        version="3.0",
        title="SemCor 3.0",
        licence="Princeton's WordNet licence: any use, with its copyright notice",
        credit="Princeton University; mapped to WordNet 3.0 by Rada Mihalcea",
    ),
    "senseval": _public(
        name="senseval",
        version="2",
        title="Senseval words: hard, interest, line, serve",
        licence="No licence stated; NLTK distributes it with permission",
        credit="Ted Pedersen, University of Minnesota, and Senseval",
    ),
}
_SENTENCES_PER_INSERT = 2_000

UNCHECKED = "tags that no person checked"


def load_semcor(workspace: Workspace, folder: Path, progress: Progress) -> None:
    _load(workspace, PUBLIC_CORPORA["semcor"], files_at(folder), progress)


def load_public_tagged(workspace: Workspace, name: str, progress: Progress) -> None:
    if name not in PUBLIC_CORPORA:
        raise InputError(f"Give a PATH, or choose a corpus with --name: {', '.join(PUBLIC_CORPORA)}.")
    _load(
        workspace, PUBLIC_CORPORA[name], files_at(nltk_folder(workspace.settings, name, progress)), progress
    )


def load_tagged(workspace: Workspace, path: Path, name: str, language: str, progress: Progress) -> None:
    if name in PUBLIC_CORPORA:
        raise InputError(f"{name!r} cannot name a corpus of your own. Choose another name with --name.")
    _load(workspace, own_resource("tagged", name, language, ()), files_at(path), progress)


def files_checksum(files: Sequence[CorpusFile]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.data)
    return digest.hexdigest()


def _load(workspace: Workspace, info: ResourceInfo, files: Sequence[CorpusFile], progress: Progress) -> None:
    documents = read_tagged(files, progress)
    sentences = [sentence for document in documents for sentence in document.sentences]
    tagged = [token for sentence in sentences for token in sentence if token.labels]
    lexicon = get_lexicon(workspace)
    keys = match_keys(lexicon, {label for token in tagged for label in token.labels})
    senses = gold_senses(lexicon, info.name, tagged, keys)

    with replace_resource(workspace, replace(info, checksum=files_checksum(files))) as load:
        _insert(load, documents, keys, f"Loading {info.title}", progress)
        add_collection(load, info, documents, senses, lexicon, progress)
        counts = {
            UNCHECKED: sum(token.unchecked for token in tagged),
            "tokens with repaired keys": sum(
                any(keys.get(label, label) != label for label in token.labels) for token in tagged
            ),
            "tokens with unknown keys": sum(
                any("%" in label and label not in keys for label in token.labels) for token in tagged
            ),
            "tokens with its own labels": sum(
                any("%" not in label and label not in keys for label in token.labels) for token in tagged
            ),
        }
        load.counts.update(
            documents=len(documents), sentences=len(sentences), tokens=sum(map(len, sentences))
        )
        load.counts["tagged tokens"] = len(tagged)
        load.counts.update({name: count for name, count in counts.items() if count})


def _insert(
    load: Load, documents: Sequence[TaggedDocument], keys: Mapping[str, str], task: str, progress: Progress
) -> None:
    connection = load.connection
    numbered = list(enumerate(documents, next_id(connection, corpus_documents)))
    insert_rows(connection, corpus_documents, [(id_, load.resource_id, each.name) for id_, each in numbered])
    places = (
        (id_, number, each.paragraphs[number] if isinstance(each, SemcorDocument) else None, sentence)
        for id_, each in numbered
        for number, sentence in enumerate(each.sentences)
    )
    batches = list(batched(enumerate(places, next_id(connection, corpus_sentences)), _SENTENCES_PER_INSERT))
    for batch in reported(batches, task, progress):
        tokens, labels = [], []
        for id_, (*_, sentence) in batch:
            for position, token in enumerate(sentence):
                values = (token.text, token.pos, token.lemma, token.word_class, token.name_class)
                tokens.append((id_, position, *values, token.instance))
                if token.labels:
                    labels += [(id_, position, *label) for label in _labels(token, keys)]
        insert_rows(connection, corpus_sentences, [(id_, *place[:3]) for id_, place in batch])
        insert_rows(connection, corpus_tokens, tokens)
        insert_rows(connection, corpus_labels, labels)


def _labels(token: TaggedToken, keys: Mapping[str, str]) -> Iterator[tuple[int, str, str | None, bool]]:
    spellings = {keys.get(label, label): label for label in token.labels}
    for rank, (key, label) in enumerate(spellings.items()):
        yield rank, key, None if key == label else label, label in keys

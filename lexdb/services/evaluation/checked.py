"""A collection's checked tags as a gold corpus. No method learns from corrections while it is scored."""

from sqlalchemy import exists, select

from lexdb.db.tables.documents import collections, documents
from lexdb.errors import InputError
from lexdb.formats.corpora.tagged import CorpusFile, read_tagged
from lexdb.services.documents.collections import Collection, get_collection
from lexdb.services.documents.export import export_collection
from lexdb.services.documents.stored import get_document
from lexdb.services.documents.tagged_passages import IS_CORRECTED, IS_TAGGED
from lexdb.services.evaluation.gold import GoldCorpus
from lexdb.services.install.loaders.tagged import files_checksum
from lexdb.services.resources.corpora import get_tagged_corpus
from lexdb.services.resources.raw_text import COLLECTION_PREFIX
from lexdb.services.resources.wordnets import run_selector
from lexdb.services.workspace import Workspace
from lexdb.types import Progress, TaggedCorpus

_ADVICE = "Check a sample of its tags first."
_SET_PHRASE = 30  # letters; any two corpora may share a few sentences that are no longer


def checked_names(workspace: Workspace) -> list[str]:
    """`collection:NAME` for each collection that has had a correction."""
    corrected = exists().where(documents.c.collection_id == collections.c.id, IS_CORRECTED)
    with workspace.database.read() as connection:
        names = connection.scalars(select(collections.c.name).where(corrected).order_by(collections.c.name))
        return [COLLECTION_PREFIX + name for name in names]


def checked_collection(workspace: Workspace, name: str) -> tuple[Collection, str]:
    """The collection that a gold corpus's name stands for, and the `lang` of its tags."""
    collection = get_collection(workspace, name.removeprefix(COLLECTION_PREFIX))
    query = select(documents.c.id).where(documents.c.collection_id == collection.id, IS_CORRECTED, IS_TAGGED)
    with workspace.database.read() as connection:
        document_id = connection.scalar(query.order_by(documents.c.id).limit(1))
    if document_id is None:
        raise InputError(f"No person has checked a tag of {collection.name}. {_ADVICE}", "corpus")
    return collection, run_selector(get_document(workspace, document_id).versions or {})


def checked_gold(workspace: Workspace, name: str, progress: Progress) -> GoldCorpus:
    collection, lang = checked_collection(workspace, name)
    export = export_collection(workspace, collection.name, "xml", checked=True)
    files = [CorpusFile("checked.data.xml", "".join(export.pieces).encode())]
    if b"<instance " not in files[0].data:
        raise InputError(f"No tag of {collection.name} has been checked and given a sense. {_ADVICE}")
    name, texts = COLLECTION_PREFIX + collection.name, read_tagged(files, progress)
    return GoldCorpus(name, files_checksum(files), texts, lang=lang, is_collection=True)


def refuse_learnt(workspace: Workspace, gold: GoldCorpus, source: str) -> None:
    """An export of the collection may have been loaded as training data, under any name."""
    tested = _tagged_sentences(gold)
    shared = tested & _tagged_sentences(get_tagged_corpus(workspace, source))
    if len(shared) > len(tested) / 10 or any(len(sentence) > _SET_PHRASE for sentence in shared):
        raise InputError(
            f"{source} has tags on sentences of {gold.name}, so a method would be scored on what it learnt. "
            "Leave out the corpus option, and cross-validate."
        )


def _tagged_sentences(corpus: TaggedCorpus) -> set[str]:
    return {
        "".join(token.text for token in sentence).replace("_", "").replace(" ", "")
        for document in corpus.documents()
        for sentence in document.sentences
        if any(token.labels for token in sentence)
    }

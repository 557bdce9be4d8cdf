"""Roget's Thesaurus, with its link to a wordnet's synsets. The link is built if it is absent."""

from sqlalchemy import Connection, select

from lexdb.db.bulk import insert_rows
from lexdb.db.tables.resources import resources
from lexdb.db.tables.thesaurus import roget_heads, roget_links
from lexdb.errors import NotReadyError
from lexdb.services.resources.catalogue import get_resource
from lexdb.services.resources.models import ModelCache
from lexdb.services.resources.thesaurus_reader import StoredThesaurus
from lexdb.services.resources.wordnets import get_lexicon, get_lexicon_named
from lexdb.services.workspace import Workspace
from lexdb.types import Lexicon, Progress, no_progress


def get_thesaurus(
    workspace: Workspace, lexicon: Lexicon | None = None, progress: Progress = no_progress
) -> StoredThesaurus:
    """Linked to the synsets that a wordnet uses; by default, to WordNet 3.0's."""
    lexicon = (lexicon or get_lexicon(workspace)).concepts
    wordnet_id = get_lexicon_named(workspace, lexicon.inventory, lexicon.version).resource_id
    roget = get_resource(workspace, "roget", "roget")
    thesaurus = StoredThesaurus(workspace.database, roget.id, roget.checksum, wordnet_id)
    return workspace.keep(
        ("thesaurus", lexicon.inventory, lexicon.version),
        thesaurus,
        lambda: _linked(workspace, thesaurus, lexicon, progress),
    )


def _linked(
    workspace: Workspace, thesaurus: StoredThesaurus, lexicon: Lexicon, progress: Progress
) -> StoredThesaurus:
    with workspace.database.read() as connection:
        if _has_links(connection, thesaurus):
            return thesaurus
    from lexdb.wsd.knowledge.roget_link import link_synsets

    models = ModelCache(workspace, lexicon, progress)
    links = sorted(link_synsets(models, thesaurus.titles(), thesaurus.words()))
    with workspace.database.write() as connection:
        # The lock holds off a reload, and another process that has built the same links meanwhile.
        both = resources.c.id.in_([thesaurus.resource_id, thesaurus.wordnet_id])
        if len(connection.execute(select(resources.c.id).where(both).with_for_update()).all()) < 2:
            raise NotReadyError("Roget's Thesaurus or the wordnet was reloaded while in use. Try again.")
        if not _has_links(connection, thesaurus):
            heads = select(roget_heads).where(roget_heads.c.resource_id == thesaurus.resource_id)
            ids = {head.number: head.id for head in connection.execute(heads)}
            rows = ((thesaurus.wordnet_id, synset, ids[number], score) for synset, number, score in links)
            insert_rows(connection, roget_links, rows)
    return thesaurus


def _has_links(connection: Connection, thesaurus: StoredThesaurus) -> bool:
    query = select(roget_links.c.synset).where(roget_links.c.wordnet_id == thesaurus.wordnet_id)
    return connection.scalar(query.limit(1)) is not None

"""Loading Roget's Thesaurus. Either ebook replaces the other."""

from pathlib import Path

from lexdb.db.bulk import insert_rows, next_id
from lexdb.db.tables.thesaurus import roget_categories, roget_heads, roget_words
from lexdb.formats.thesaurus.outline import read_thesaurus
from lexdb.services.resources.catalogue import ResourceInfo, checksum, replace_resource
from lexdb.services.workspace import Workspace
from lexdb.text.decode import decode
from lexdb.types import ENGLISH, Progress


def load_roget(workspace: Workspace, path: Path, progress: Progress) -> None:
    progress("Loading Roget's Thesaurus", 0, None)
    text = decode(path.read_bytes())
    thesaurus = read_thesaurus(str(path), text)
    with replace_resource(workspace, _info(text, checksum([path]))) as load:
        connection = load.connection
        ids = {
            category: key
            for key, category in enumerate(thesaurus.categories, next_id(connection, roget_categories))
        }
        heads = list(enumerate(thesaurus.heads, next_id(connection, roget_heads)))
        category_rows = [
            (key, load.resource_id, c.parent and ids[c.parent], c.level, c.number, c.title)
            for c, key in ids.items()
        ]
        head_rows = [(key, load.resource_id, ids[h.category], h.number, h.title, h.note) for key, h in heads]
        numbers = {head.number for head in thesaurus.heads}
        word_rows = [
            (
                key,
                position,
                pos,
                paragraph,
                group,
                word,
                _lemma(word),
                obsolete,
                note,
                see if see in numbers else None,
            )
            for key, head in heads
            for position, (pos, paragraph, group, word, obsolete, note, see) in enumerate(head.words)
        ]
        insert_rows(connection, roget_categories, category_rows)
        insert_rows(connection, roget_heads, head_rows)
        insert_rows(connection, roget_words, word_rows)
        levels = [category.level for category in thesaurus.categories]
        load.counts.update(
            classes=levels.count("class"),
            sections=levels.count("section"),
            heads=len(heads),
            words=len(word_rows),
        )


def _lemma(word: str) -> str:
    return word.lower().rstrip("!?").replace(" ", "_")


def _info(text: str, digest: str) -> ResourceInfo:
    ebook, licence, credit = (
        22,
        "Public domain in the USA",
        "Peter Mark Roget; MICRA, Inc.; Project Gutenberg",
    )
    if "L. John Old" in text:
        ebook, credit = 10681, f"{credit}; L. John Old"
        licence += "; its editor asks that it stay out of commercial products (ebook 22 has no such request)"
    return ResourceInfo(
        kind="roget",
        name="roget",
        version="1911",
        title=f"Roget's Thesaurus 1911 (ebook {ebook})",
        language=ENGLISH,
        licence=licence,
        credit=credit,
        checksum=digest,
    )

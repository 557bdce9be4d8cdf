"""Walking from a synset: up its paths, down its tree, or one step along its relations."""

from dataclasses import dataclass
from typing import Any

from lexdb.errors import InputError
from lexdb.services.lexicon.queries import require_identifier
from lexdb.services.lexicon.records import RelationGroup, brief_json
from lexdb.services.lexicon.relation_names import RELATIONS, REVERSES
from lexdb.services.lexicon.relations import ALL_LINKS, hypernym_paths, relation_groups
from lexdb.services.lexicon.taxonomy import get_taxonomy
from lexdb.services.paging import PAGE_SIZE, Page, page_of
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import ENGLISH, Synset


@dataclass(frozen=True, slots=True)
class Branch:
    synset: Synset
    descendants: int  # how many synsets lie below it, at any depth

    def as_json(self) -> dict[str, Any]:
        return {**brief_json(self.synset), "descendants": self.descendants}


def hyponyms(
    workspace: Workspace,
    identifier: str,
    lang: str = ENGLISH,
    *,
    cursor: int | None = None,
    limit: int = PAGE_SIZE,
) -> Page[Branch]:
    """The kinds and instances just below a synset, those with the most below them first."""
    lexicon = get_lexicon(workspace, lang)
    synset, _ = require_identifier(lexicon, identifier)
    taxonomy = get_taxonomy(workspace, lexicon)
    children = sorted(taxonomy.children.get(synset, ()), key=taxonomy.descendants, reverse=True)
    page = page_of(children, cursor=cursor, limit=limit)
    synsets = lexicon.synsets(page.items)
    return Page([Branch(synsets[id_], taxonomy.descendants(id_)) for id_ in page.items], page.next)


def paths_to(workspace: Workspace, identifier: str, lang: str = ENGLISH) -> tuple[tuple[Synset, ...], ...]:
    """Every hypernym path, from a root down to the synset."""
    lexicon = get_lexicon(workspace, lang)
    with lexicon.one_connection():
        return hypernym_paths(lexicon, require_identifier(lexicon, identifier)[0])


def surroundings(
    workspace: Workspace, identifier: str, lang: str = ENGLISH, *, links: slice = ALL_LINKS
) -> tuple[Synset, tuple[RelationGroup, ...]]:
    """A synset and its relations; for a sense key, without those of its other words."""
    lexicon = get_lexicon(workspace, lang)
    with lexicon.one_connection():
        id_, sense = require_identifier(lexicon, identifier)
        synset = lexicon.synsets([id_])[id_]
        return synset, relation_groups(lexicon, synset, sense, links)


def related(workspace: Workspace, identifier: str, relation: str, lang: str = ENGLISH) -> list[Synset]:
    groups = {group.name: group for group in surroundings(workspace, identifier, lang)[1]}
    if relation in groups:
        return list(dict.fromkeys(link.synset for link in groups[relation].links))
    if relation not in RELATIONS and relation not in REVERSES:
        raise InputError(f"{identifier} has no relation {relation!r}. It has: {', '.join(groups) or 'none'}.")
    return []

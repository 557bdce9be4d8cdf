"""Roget's Thesaurus from class down to head, each word with its WordNet senses."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import select

from lexdb.db.tables.thesaurus import roget_categories, roget_heads, roget_words
from lexdb.errors import NotFoundError
from lexdb.services.lexicon.queries import tidy
from lexdb.services.resources.catalogue import get_resource
from lexdb.services.resources.thesaurus import get_thesaurus
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.types import POS_NAMES, Pos, Sense

WORD_CLASSES = {
    **{str(pos): name for pos, name in POS_NAMES.items()},
    **{"pron": "pronoun", "int": "interjection", "phr": "phrase"},
}


@dataclass(frozen=True, slots=True)
class Head:
    number: str  # such as 16 or 16a
    title: str


@dataclass(frozen=True, slots=True)
class Category:
    id: int  # changes when Roget is loaded again
    level: str  # class, division, section, subsection or group
    number: str | None
    title: str
    heads: list[Head]  # those directly under it, which come before its categories
    categories: list["Category"]

    def all_heads(self) -> list[Head]:
        return [*self.heads, *(head for category in self.categories for head in category.all_heads())]

    def as_json(self) -> dict[str, Any]:
        return {
            **_category_json(self),
            "heads": [asdict(head) for head in self.heads],
            "categories": [category.as_json() for category in self.categories],
        }


@dataclass(frozen=True, slots=True)
class HeadWord:
    text: str
    lemma: str
    pos: str  # a key of WORD_CLASSES
    paragraph: int
    group: int  # the words between two semicolons
    obsolete: bool
    note: str | None
    see_head: str | None
    in_wordnet: bool
    senses: tuple[Sense, ...]  # those of its senses that are linked to this head

    def as_json(self) -> dict[str, Any]:
        plain = ("text", "lemma", "pos", "paragraph", "group", "obsolete", "note", "see_head", "in_wordnet")
        senses = [{"sense_key": each.key, "synset": each.synset, "gloss": each.gloss} for each in self.senses]
        return {**{name: getattr(self, name) for name in plain}, "senses": senses}


@dataclass(frozen=True, slots=True)
class HeadView:
    number: str
    title: str
    note: str | None
    categories: tuple[Category, ...]  # from its class down
    words: tuple[HeadWord, ...]
    previous: Head | None
    next: Head | None

    def as_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "title": self.title,
            "note": self.note,
            "categories": [_category_json(category) for category in self.categories],
            "words": [word.as_json() for word in self.words],
        }


def roget_classes(workspace: Workspace) -> list[Category]:
    resource = get_resource(workspace, "roget", "roget")
    return workspace.keep("roget classes", resource.id, lambda: _read_classes(workspace, resource.id))


def roget_head(workspace: Workspace, query: str) -> HeadView:
    """A head by its number or title."""
    classes, typed = roget_classes(workspace), tidy(query).strip("#.")
    placed = list(_placed_heads(classes, ()))
    titled = typed.replace("_", " ")
    matching = (
        at for at, (head, _) in enumerate(placed) if typed == head.number or titled == head.title.lower()
    )
    if (at := next(matching, None)) is None:
        raise NotFoundError(
            f"Roget's Thesaurus has no head {query!r}. Give a number, such as 16a, or a title."
        )
    head, categories = placed[at]
    word = roget_words.c
    words = (
        select(roget_heads.c.note.label("head_note"), word.text, word.lemma, word.pos, word.paragraph)
        .add_columns(word.word_group, word.obsolete, word.note, word.see_head)
        .join_from(roget_heads, roget_words)
        .where(roget_heads.c.category_id == categories[-1].id, roget_heads.c.number == head.number)
        .order_by(word.position)
    )
    with workspace.database.read() as connection:
        rows = connection.execute(words).all()
    lexicon, senses = get_lexicon(workspace), defaultdict(list)
    for synset in lexicon.senses_by_synset(head_scores(workspace, head.number)).values():
        for sense in synset:
            senses[sense.lemma, sense.pos].append(sense)
    known = lexicon.entries()
    return HeadView(
        head.number,
        head.title,
        rows[0].head_note if rows else None,
        categories,
        tuple(
            HeadWord(
                text=row.text,
                lemma=row.lemma,
                pos=row.pos,
                paragraph=row.paragraph,
                group=row.word_group,
                obsolete=row.obsolete,
                note=row.note,
                see_head=row.see_head,
                in_wordnet=any((row.lemma, pos) in known for pos in POS_NAMES),
                senses=tuple(sorted(senses[row.lemma, row.pos], key=lambda sense: sense.rank)),
            )
            for row in rows
        ),
        placed[at - 1][0] if at else None,
        placed[at + 1][0] if at + 1 < len(placed) else None,
    )


def head_scores(workspace: Workspace, number: str) -> Mapping[str, float]:
    """The synsets of WordNet 3.0 that are linked to a head."""
    return get_thesaurus(workspace).synsets_under(number)


def heads_listing(workspace: Workspace, entries: Collection[tuple[str, Pos]]) -> dict[str, str]:
    """The titles of the heads that list any of these entries, by number."""
    query = (
        select(roget_heads.c.number, roget_heads.c.title, roget_words.c.lemma, roget_words.c.pos)
        .join_from(roget_words, roget_heads)
        .where(roget_words.c.lemma.in_({lemma for lemma, _ in entries}))
        .order_by(roget_words.c.head_id)
    )
    with workspace.database.read() as connection:
        rows = connection.execute(query).all()
    return {number: title for number, title, lemma, pos in rows if (lemma, pos) in entries}


def _read_classes(workspace: Workspace, resource_id: int) -> list[Category]:
    with workspace.database.read() as connection:
        category_rows, head_rows = (
            connection.execute(
                select(table).where(table.c.resource_id == resource_id).order_by(table.c.id)
            ).all()
            for table in (roget_categories, roget_heads)
        )
    categories = {row.id: Category(row.id, row.level, row.number, row.title, [], []) for row in category_rows}
    for row in category_rows:
        if row.parent_id is not None:
            categories[row.parent_id].categories.append(categories[row.id])
    for row in head_rows:
        categories[row.category_id].heads.append(Head(row.number, row.title))
    return [categories[row.id] for row in category_rows if row.parent_id is None]


def _placed_heads(
    categories: list[Category], above: tuple[Category, ...]
) -> Iterator[tuple[Head, tuple[Category, ...]]]:
    for category in categories:
        path = (*above, category)
        yield from ((head, path) for head in category.heads)
        yield from _placed_heads(category.categories, path)


def _category_json(category: Category) -> dict[str, Any]:
    return {"level": category.level, "number": category.number, "title": category.title}

"""The lexicon's records as lines of text. A line with no indent is a heading."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from lexdb.lang.en.heteronyms import sounds_of
from lexdb.services.bilingual.translations import Translations
from lexdb.services.lexicon.compare import Comparison
from lexdb.services.lexicon.frames import FrameView
from lexdb.services.lexicon.records import Joins, Link, Member, SynsetView, WordView
from lexdb.services.lexicon.roget_heads import WORD_CLASSES, Category, HeadView
from lexdb.services.lexicon.similarity import MEASURES
from lexdb.services.lexicon.uses import CorpusUse, DocumentUse
from lexdb.text.framenet import Example
from lexdb.types import POS_NAMES, Sense, Synset


def section(heading: str, lines: Iterable[str], if_empty: str | None = None) -> list[str]:
    body = [f"  {line}" for line in list(lines) or filter(None, [if_empty])]
    return [heading, *body] if body else []


def word_lines(view: WordView) -> Iterator[str]:
    for entry in view.entries:
        yield f"{_words([entry.lemma])} ({POS_NAMES[entry.pos]})"
        for found in entry.senses:
            sense, synset = found.sense, found.synset
            yield f" {sense.rank:>2}. {_words(synset.words)}: {synset.gloss}"
            yield from (f'     "{example}"' for example in synset.examples)
            count = f"count {sense.count}" if sense.count else None
            yield f"     {_spaced(sense.id, synset.id, synset.name, count, *_sounds(sense))}"
    yield from section("Roget heads", (f"{number}. {title}" for number, title in view.roget.items()))
    yield from section("FrameNet frames", view.framenet)


def synset_lines(view: SynsetView) -> Iterator[str]:
    synset = view.synset
    yield f"{_words(synset.words)} ({POS_NAMES[synset.pos]})"
    yield f"  {synset.gloss}"
    for example in synset.examples:
        yield "  " + _spaced(f'"{example}"', view.example_sources.get(example))
    yield f"  {_spaced(synset.id, synset.name, synset.ili, synset.supersense)}"
    yield from section("Senses", (_member(each) for each in view.members if view.sense in (None, each.sense)))
    yield from section("Verb frames", view.frames)
    yield from section(
        "Hypernym paths", (" > ".join(map(_first_word, path)) for path in view.hypernym_paths if path[1:])
    )
    for group in view.relations:
        yield from section(f"{group.label} ({group.name})", map(_link, group.links))
    yield from _joined_lines(view.joins)


def synset_line(synset: Synset) -> str:
    return f"{synset.id}  {_words(synset.words)}: {synset.gloss}"


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    yield from section("Senses", map(synset_line, (comparison.first, comparison.second)))
    yield from section("Lowest common hypernym", map(synset_line, comparison.lowest_common_hypernyms), "None")
    if comparison.path:
        yield from section("Shortest path", [" - ".join(map(_first_word, comparison.path))])
    yield "Similarity"
    for name, value in comparison.similarities.items():
        yield f"  {MEASURES[name][0]:<18}{'undefined' if value is None else f'{value:.4f}'}"


def outline_lines(categories: Iterable[Category], indent: str = "") -> Iterator[str]:
    for category in categories:
        yield indent + _spaced(category.number, category.title)
        yield from (f"{indent}  #{head.number}  {head.title}" for head in category.heads)
        yield from outline_lines(category.categories, indent + "  ")


def head_lines(head: HeadView) -> Iterator[str]:
    yield from section(f"{head.number}. {head.title}", [" > ".join(each.title for each in head.categories)])
    for pos, words in groupby(head.words, lambda word: word.pos):
        lines = (_spaced(word.text, *(sense.id for sense in word.senses)) for word in words)
        yield from section(f"{WORD_CLASSES[pos].capitalize()}s", lines)


def frame_lines(frame: FrameView) -> Iterator[str]:
    yield from section(frame.name, frame.definition.splitlines(), "No definition")
    for core_type, elements in groupby(frame.elements, lambda element: element.core_type):
        lines = (": ".join([each.name, *each.definition.splitlines()[:1]]) for each in elements)
        yield from section(f"{core_type} elements", lines)
    for label, related in groupby(frame.relations, lambda each: each.label):
        yield from section(label, (each.name for each in related))
    for unit in frame.units:
        senses = (_spaced(sense.id, sense.gloss) for sense, _ in unit.senses)
        yield from section(unit.name, [unit.definition, *senses, *map(_annotated, unit.examples)])


def _annotated(example: Example) -> str:
    line = ""
    for elements, pieces in groupby(example.pieces(), lambda piece: piece[2]):
        words = "".join(f"*{text}*" if is_unit else text for text, is_unit, _ in pieces)
        line += f"[{', '.join(elements)}: {words}]" if elements else words
    return line


def _joined_lines(joins: Joins) -> Iterator[str]:
    yield from section("Roget heads", (f"{head.number}. {head.title}" for head in joins.roget))
    yield from section("Frames evoked", (_spaced(each.name, each.unit) for each in joins.frames_evoked))
    yield from section(
        "Other languages", (f"{each.language_name}: {_words(each.words)}" for each in joins.languages)
    )
    yield from section("Translations", map(_translations, joins.translations))
    yield from section("In your documents", map(_use, joins.uses))
    yield from section("In SemCor", map(_use, joins.semcor))


def _member(member: Member) -> str:
    form = _words([member.form]) + (f"({member.marker})" if member.marker else "")
    spoken = [f"/{text}/" for text, _ in member.pronunciations] or _sounds(member.sense)
    return _spaced(form, *spoken, member.sense.id, f"count {member.sense.count}")


def _sounds(sense: Sense) -> list[str]:
    return [f"{word} /{sound}/" for word, sound in sounds_of(sense).items()]


def _link(link: Link) -> str:
    target = _words([link.target_word] if link.target_word else link.synset.words)
    return _spaced(
        link.synset.id, f"{_words([link.source_word])} -> {target}" if link.source_word else target
    )


def _translations(found: Translations) -> str:
    words = ", ".join(f"{word} ({times})" for word, times in found.words)
    return f"{found.language_name}: {words or 'no aligned word'}"


def _use(use: CorpusUse | DocumentUse) -> str:
    return f"{use.document}: {use.left}[{use.text}]{use.right}"


def _first_word(synset: Synset) -> str:
    return _words(synset.words[:1]) or synset.id


def _words(forms: Iterable[str]) -> str:
    return ", ".join(forms).replace("_", " ")


def _spaced(*parts: str | None) -> str:
    return "  ".join(filter(None, parts))

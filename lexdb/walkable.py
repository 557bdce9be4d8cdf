"""The methods that senses and synsets share, under NLTK's names. They read the library's database."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from lexdb.types import Sense, Synset

W = TypeVar("W", bound="Walkable")


def from_library(module: str) -> Any:
    """Records lie beneath the library and may be unpickled without it, so they find it only when asked."""
    return import_module(f"lexdb.library.{module}")


def _synsets_along(relation: str, *classes: str) -> Callable[["Walkable"], "list[Synset]"]:
    def walk(self: "Walkable") -> "list[Synset]":
        return [each for each in self.related(relation) if not classes or each.pos in classes]

    walk.__doc__ = f"The synsets one step along `{relation}`."
    return walk


def _senses_along(relation: str) -> Callable[["Walkable"], "list[Sense]"]:
    def walk(self: "Walkable") -> "list[Sense]":
        return list(from_library("walking").related_senses(self, relation))

    walk.__doc__ = f"The senses one step along `{relation}`."
    return walk


def _similarity(measure: str) -> Callable[["Walkable", "Walkable"], float | None]:
    def similarity(self: "Walkable", other: "Walkable") -> float | None:
        """None unless both are nouns or both are verbs."""
        found: float | None = from_library("walking").compare(self, other).similarities[measure]
        return found

    return similarity


class Walkable:
    __slots__ = ()

    def _address(self) -> tuple[str, str]:
        """Its identifier, and the `lang` that chooses its wordnet."""
        raise NotImplementedError

    def related(self, relation: str) -> "list[Synset]":
        """The synsets one step along a relation, named as in WN-LMF."""
        return list(from_library("walking").related(self, relation))

    hypernyms = _synsets_along("hypernym")
    hyponyms = _synsets_along("hyponym")
    instance_hypernyms = _synsets_along("instance_hypernym")
    instance_hyponyms = _synsets_along("instance_hyponym")
    member_holonyms = _synsets_along("holo_member")
    part_holonyms = _synsets_along("holo_part")
    substance_holonyms = _synsets_along("holo_substance")
    member_meronyms = _synsets_along("mero_member")
    part_meronyms = _synsets_along("mero_part")
    substance_meronyms = _synsets_along("mero_substance")
    attributes = _synsets_along("attribute")
    entailments = _synsets_along("entails")
    causes = _synsets_along("causes")
    also_sees = _synsets_along("also")
    similar_tos = _synsets_along("similar", "a")
    verb_groups = _synsets_along("similar", "v")
    topic_domains = _synsets_along("domain_topic")
    region_domains = _synsets_along("domain_region")
    usage_domains = _synsets_along("exemplifies")

    antonyms = _senses_along("antonym")
    pertainyms = _senses_along("pertainym")
    derivationally_related_forms = _senses_along("derivation")

    path_similarity = _similarity("path")
    wup_similarity = _similarity("wup")
    lch_similarity = _similarity("lch")
    res_similarity = _similarity("res")
    lin_similarity = _similarity("lin")
    jcn_similarity = _similarity("jcn")

    def closure(self, relation: Callable[["Walkable"], Iterable[W]], depth: int = -1) -> Iterator[W]:
        """All that repeating a step reaches, nearest first, such as `closure(lambda s: s.hypernyms())`."""
        level: list[Walkable] = [self]
        seen = {self._address()}
        while level and depth:
            reached = {each._address(): each for source in level for each in relation(source)}
            new = [each for address, each in reached.items() if address not in seen]
            seen.update(reached)
            yield from new
            level, depth = list(new), depth - 1

    def hypernym_paths(self) -> "list[list[Synset]]":
        """Each runs from a root down to its own synset."""
        return self._paths()

    def root_hypernyms(self) -> "list[Synset]":
        return list(dict.fromkeys(path[0] for path in self._paths()))

    def min_depth(self) -> int:
        return min(map(len, self._paths())) - 1

    def max_depth(self) -> int:
        return max(map(len, self._paths())) - 1

    def lowest_common_hypernyms(self, other: "Walkable") -> "list[Synset]":
        return list(from_library("walking").compare(self, other).lowest_common_hypernyms)

    def shortest_path_distance(self, other: "Walkable") -> int | None:
        path = from_library("walking").compare(self, other).path
        return len(path) - 1 if path else None

    def definition(self) -> str:
        return str(from_library("walking").synset_of(self).gloss)

    def lemmas(self, lang: str | None = None) -> "list[Sense]":
        """The sense of each word that has this meaning, in its own wordnet or in another language's."""
        return list(from_library("walking").lemmas(self, lang))

    def lemma_names(self, lang: str | None = None) -> list[str]:
        return [sense.form for sense in self.lemmas(lang)]

    def translations(self) -> dict[str, list[str]]:
        """The words for this meaning in each other language that is loaded, by ISO 639-3 code."""
        return dict(from_library("walking").translations(self))

    def to_nltk(self) -> Any:
        """NLTK's `Synset` for this meaning, or None if WordNet 3.0 lacks it."""
        return from_library("nltk_synsets").to_nltk(self)

    def _paths(self) -> "list[list[Synset]]":
        return [list(path) for path in from_library("walking").hypernym_paths(self)]

    def _repr_html_(self) -> str:
        return str(from_library("display").meaning_html(self))

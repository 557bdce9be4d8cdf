"""What the registry knows about a method without importing it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from lexdb.errors import InputError
from lexdb.types import ENGLISH
from lexdb.wsd.options import Option, OptionValue

if TYPE_CHECKING:
    from lexdb.wsd.method import Method, Resources

DEFAULT_METHOD = "neural"
DEFAULT_WITHOUT_MODEL = "pagerank"  # for a language that no model reads, or a wordnet with no link to English

# These wrap any method, so every method takes them.
SHARED_OPTIONS = (
    Option("one_sense_per_discourse", False, "Give all uses of a word in a passage the sense that most get."),
    Option("one_sense_per_collocation", False, "Give a word one sense wherever it has the same neighbour."),
)


@dataclass(frozen=True)
class MethodInfo:
    name: str
    family: str
    summary: str
    implementation: str  # module:Class under lexdb.wsd, imported only when the method runs
    options: tuple[Option, ...] = ()
    needs: tuple[str, ...] = ("wordnet",)
    any_language: bool = False
    outside_english: str | None = None  # another implementation, for the languages that a model reads

    def parse_options(self, given: Mapping[str, object]) -> dict[str, OptionValue]:
        known = {option.name: option for option in (*self.options, *SHARED_OPTIONS)}
        if unknown := sorted(given.keys() - known.keys()):
            remedy = f"Its options are {', '.join(known)}."
            raise InputError(f"The method {self.name} has no option {unknown[0]!r}. {remedy}")
        return {name: option.parse(given.get(name, option.default)) for name, option in known.items()}

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "family": self.family,
            "summary": self.summary,
            "default": self.name == DEFAULT_METHOD,
            "needs": list(self.needs),
            "options": [
                {
                    "name": option.name,
                    "default": option.default,
                    "allowed": option.allowed,
                    "help": option.help,
                }
                for option in (*self.options, *SHARED_OPTIONS)
            ],
        }

    def build(self, resources: "Resources", options: Mapping[str, OptionValue]) -> "Method":
        from lexdb.wsd.discourse import with_one_sense

        own = {option.name: options[option.name] for option in self.options}
        other = self.outside_english if resources.lexicon.language != ENGLISH else None
        return with_one_sense(
            resolve_name(f"lexdb.wsd.{other or self.implementation}")(resources, **own),
            per_discourse=bool(options["one_sense_per_discourse"]),
            per_collocation=bool(options["one_sense_per_collocation"]),
        )

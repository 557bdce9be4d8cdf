"""Facts about a language, given its ISO 639-3 code."""

from functools import cache

_RIGHT_TO_LEFT_SCRIPTS = frozenset("Adlm Arab Armi Hebr Mand Nkoo Rohg Samr Syrc Thaa".split())


def language_name(code: str) -> str:
    """Its English name, or the code if the registry of language tags lists none."""
    names = _names()
    return names.get(code) or names.get(language_tag(code), code)


@cache
def language_tag(code: str) -> str:
    """The short tag that HTML and most libraries use, such as fr, or ar for Standard Arabic."""
    import langcodes

    return langcodes.standardize_tag(code, macro=True)


def is_right_to_left(code: str) -> bool:
    return script_of(code) in _RIGHT_TO_LEFT_SCRIPTS


@cache
def script_of(code: str) -> str | None:
    """The ISO 15924 code of the script that it is most often written in."""
    import langcodes

    return langcodes.Language.get(language_tag(code)).maximize().script


@cache
def _names() -> dict[str, str]:
    from langcodes.registry_parser import parse_registry

    records = parse_registry()  # type: ignore[no-untyped-call]
    languages = (record for record in records if record.get("Type") == "language")
    return {record["Subtag"]: record["Description"][0].partition(" (")[0] for record in languages}

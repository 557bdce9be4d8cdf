"""How people name a language: in an option, a heading, a TMX file or a file's name."""

import re
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.lang.offered import OFFERED, code_named, wordnet_language
from lexdb.types import ENGLISH

_OWN_NAMES = {
    name: code
    for code, names in {
        ENGLISH: "anglais englisch inglés ingles inglese inglês engels engelska angielski "
        "английский 英语 英文 英語",
        "fra": "français francais französisch francés francese",
        "deu": "deutsch allemand alemán tedesco",
        "spa": "español espanol castellano espagnol spanisch",
        "ita": "italiano italien italienisch",
        "por": "português portugues",
        "nld": "nederlands",
        "swe": "svenska",
        "pol": "polski",
        "rus": "русский",
        "cmn": "中文",
        "jpn": "日本語",
    }.items()
    for name in names.split()
}
_SIDE_WORDS = frozenset(
    "source src target tgt trg original translation translated text sentence segment reference".split()
)
# A region in capitals or a script belongs to the language before it: pt-BR is one language, pt-en two.
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-(?:[A-Z][a-z]{3}|[A-Z]{2}|\d{3})\b)+(?<!-EN)|[^-]+")


class Named(NamedTuple):
    language: str  # ISO 639-3
    tag: str  # as it was given, in lower case and with any region

    def is_in(self, language: str) -> bool:
        return wordnet_language(self.language) == wordnet_language(language)


def named(text: str) -> Named | None:
    """From a name, a code, or a tag such as fr-CA or EN_us."""
    import langcodes

    tag = text.strip().lower().replace("_", "-")
    if code := code_named(tag) or _OWN_NAMES.get(tag):
        return Named(code, tag)
    try:
        language = langcodes.Language.get(tag.partition("-")[0])
        return Named(language.to_alpha3(), tag) if language.language and language.is_valid() else None
    except (LookupError, ValueError):
        return None


def asked_languages(lang: str | None) -> list[Named]:
    """From `en-fr`, `en-US-pt-BR` or `en,fr`; or from `fr`, with English understood."""
    text = (lang or "").strip()
    parts = re.split(r"\s*[,:/>]\s*|\s+", text)
    if len(parts) == 1 and not code_named(text):
        parts = _LANGUAGE.findall(text)
    if len(parts) == 4:
        parts = ["-".join(parts[:2]), "-".join(parts[2:])]
    found = [each for part in parts if (each := named(part))]
    if len(found) != len(parts) or len(found) > 2:
        raise InputError(f"{text[:60]!r} is not a pair of languages. Give one such as --lang en-fr.", "lang")
    return found


def heading_language(cell: str) -> Named | None:
    """That of a heading such as French, fr-CA, Source (en), English (UK) or text_de."""
    words = [word for word in _words(cell) if word not in _SIDE_WORDS]
    is_one_name = len(words) == 1 or (len(words) <= 4 and re.search(r"\(|^\S+[-_]\S+$", cell))
    if not words or not is_one_name or not (first := named(words[0])):
        return None
    # Most short words are the code of some language.
    is_likely = first.is_in(ENGLISH) or wordnet_language(first.language) in OFFERED or len(words[0]) == 2
    return first._replace(tag="-".join(words)) if is_likely else None


def names_a_side(cell: str) -> bool:
    """Whether a heading is such as Source, or Translated text."""
    return bool(words := _words(cell)) and _SIDE_WORDS.issuperset(words)


def file_language(name: str) -> Named | None:
    """That of a name such as news.fr or book_en.txt."""
    words = _words(re.sub(r"(?i)\.txt$", "", name)[-40:])
    return heading_language(words[-1]) if words else None


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", cell.lower()) if len(cell) <= 40 else []

"""How many words `lexdb repair` gets right, beside each word's commonest spelling.

    python -m benchmarks.repair DATA

DATA holds plain/ and wsd-eval/. Each language but English is measured if its wordnet is loaded.
"""

import gzip
import json
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click
import regex

from benchmarks.measures import read_gold
from lexdb.services.install.setup import open_workspace
from lexdb.services.resources.wordnets import list_lexicons
from lexdb.services.tagging.repair import Repairer, repaired
from lexdb.text.gold import running_text
from lexdb.text.sentences import split_sentences
from lexdb.types import ENGLISH, Lexicon
from lexdb.wsd.repair.letters import CAPITAL, LOWER, MIXED, UPPER, bare, in_case, with_accents
from lexdb.wsd.repair.spellings import Spellings
from lexdb.wsd.repair.usage import shipped_usage

Change = Callable[[str], str]

_WORD = regex.compile(r"\p{L}+")
# A sentence that begins in lower case, "i", or three words in capitals.
_CARELESS = regex.compile(r"(?:\A|\n\n|\p{Ll}{4}[.!?] +)\p{Ll}+ |\bi\b(?!\.)|(?:\b\p{Lu}{2,}\W+){3}")


def without_accents(text: str) -> str:
    return regex.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


DAMAGE: dict[str, Change] = {
    "lower case": str.lower,
    "no accents": without_accents,
    "capitals, no accents": lambda text: without_accents(text).upper(),
    "undamaged": str,
}


def word_pairs(texts: Sequence[str], damage: Change, repair: Change) -> Iterator[tuple[str, str]]:
    """Each word as it was written and as it came back. A word stands between spaces, and has a letter."""
    for text in texts:
        pairs = zip(text.split(), repair(damage(text)).split(), strict=True)
        yield from (pair for pair in pairs if _WORD.search(pair[0]))


def share_right(texts: Sequence[str], damage: Change, repair: Change) -> float:
    marks = [written == found for written, found in word_pairs(texts, damage, repair)]
    return 100 * sum(marks) / len(marks)


def by_lexdb(repairer: Repairer) -> Change:
    return lambda text: repaired(text, repairer.changes(text))


def by_frequency(lexicon: Lexicon) -> Change:
    """Each word's commonest spelling in the same lists, and a capital to begin each sentence."""
    usage = shipped_usage()
    spellings = None if lexicon.language == ENGLISH else Spellings(lexicon, usage)

    def accented(match: regex.Match[str]) -> str:
        return (
            with_accents(match[0], spellings.of(bare(match[0])).spellings[0].text) if spellings else match[0]
        )

    def cased(match: regex.Match[str]) -> str:
        word, is_clitic = match[0], match.string[match.start() - 1 : match.start()] in ("'", "’")
        levels = usage.levels([word])[0]
        levels = levels[-1] if spellings else levels.sum(axis=0)
        if spellings and not levels.any():
            return in_case(word, CAPITAL if spellings.of(bare(word)).cases[CAPITAL].prior > 0 else LOWER)
        case = LOWER if is_clitic and not spellings else int(levels.argmax()) if levels.any() else CAPITAL
        return (usage.mixed(word) or word) if case == MIXED else in_case(word, case)

    def repair(text: str) -> str:
        is_caseless = text.islower() or text.isupper()
        text = _WORD.sub(accented, text)
        if not is_caseless:
            return text
        letters = list(_WORD.sub(cased, in_case(text, LOWER)))
        for sentence in split_sentences(in_case(text, UPPER)):
            if first := regex.compile(r"\w").search(text, sentence.start, sentence.end):
                letters[first.start()] = in_case(letters[first.start()], UPPER)
        return "".join(letters)

    return repair


def plain_texts(data: Path, name: str, *genres: str) -> list[str]:
    with gzip.open(data / "plain" / f"{name}.jsonl.gz") as file:
        return [each["text"] for each in map(json.loads, file) if each["id"].startswith(genres or "")]


def _sets(data: Path) -> Iterator[tuple[str, str, list[str]]]:
    for name, year in (("news", "2013"), ("medicine, computing and society", "2015")):
        documents = read_gold(data / "wsd-eval" / f"semeval{year}")
        yield ENGLISH, name, [running_text(document)[0] for document in documents]
    yield ENGLISH, "MASC", plain_texts(data, "masc-dev")
    yield ENGLISH, "blogs and newsgroups", plain_texts(data, "classes-dev", "weblog", "newsgroup")
    yield (
        ENGLISH,
        "mail, reviews and answers",
        plain_texts(data, "classes-dev", "email", "reviews", "answers"),
    )
    careful = [text for text in plain_texts(data, "classes-dev") if not _CARELESS.search(text)]
    yield ENGLISH, "the carefully typed documents of those two", careful
    for language in ("fra", "spa", "deu"):
        yield language, "news", plain_texts(data, f"{language}-dev")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    workspace = open_workspace()
    loaded = {lexicon.language for lexicon in list_lexicons(workspace)}
    print(
        "| Text | Words | Damage | Commonest spelling | lexdb | Words a CPU-second |\n" + "| --- " * 6 + "|"
    )
    for language, name, texts in _sets(data):
        if language not in loaded:
            continue
        repairer = Repairer(workspace, language)
        ours, baseline = by_lexdb(repairer), by_frequency(repairer.lexicon)
        ours(texts[0].upper())  # loads the models
        words = sum(1 for _ in word_pairs(texts, str, str))
        kinds = ["lower case"] if language == ENGLISH else ["no accents", "capitals, no accents"]
        for kind in [*kinds, "undamaged"]:
            start = time.process_time()
            right = share_right(texts, DAMAGE[kind], ours)
            speed = words / (time.process_time() - start)
            other = "" if kind == "undamaged" else f"{share_right(texts, DAMAGE[kind], baseline):.1f}"
            print(
                f"| {language}, {name} | {words:,} | {kind} | {other} | {right:.1f} | {speed:,.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()

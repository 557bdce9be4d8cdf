"""The share of gold words whose synset is among the candidates, which bounds every method's accuracy.

The sets are as `plain.py` describes, with a `lang` on each line. Their languages must be loaded.

    python benchmarks/candidates.py [--misses] SET.jsonl.gz...
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from pathlib import Path

from lexdb.lang.generic.forms import WordForms
from lexdb.lang.generic.implied import ImpliedSenses
from lexdb.lang.generic.tokeniser import Tokeniser
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.workspace import Workspace
from lexdb.text.passages import split_passages
from lexdb.types import Entry, Span

LONGEST_MULTIWORD = 10


def entries_by_span(forms: WordForms, text: str) -> dict[Span, list[Entry]]:
    """Of every word and multiword, before any method chooses among those that overlap."""
    found = defaultdict(list)
    for document in map(Tokeniser(forms).document, split_passages(text)):
        tokens = [token for token in document if token.text != "-"]
        words = [token.text for token in tokens]
        for first, token in enumerate(tokens):
            for size, entry in forms.matches(words[first : first + LONGEST_MULTIWORD]):
                found[token.start, tokens[first + size - 1].end].append(entry)
    return found


def measure(workspace: Workspace, path: Path, show_misses: bool) -> None:
    with gzip.open(path) as file:
        documents = list(map(json.loads, file))
    lexicon = get_lexicon(workspace, documents[0]["lang"])
    forms, implied = WordForms(lexicon), ImpliedSenses(lexicon)
    outcomes: Counter[str] = Counter()
    for document in documents:
        found = entries_by_span(forms, document["text"])
        for span in document["spans"]:
            entries = found[span["start"], span["end"]]
            listed = {sense.synset for senses in lexicon.senses(entries).values() for sense in senses}
            further = {sense.synset for each in implied.of(entries).values() for sense, _ in each}
            if not listed.isdisjoint(span["synsets"]):
                outcome = "listed"
            elif not further.isdisjoint(span["synsets"]):
                outcome = "implied"
            else:
                outcome = "other senses" if entries else "no entry"
                if show_misses:
                    print(outcome, document["text"][span["start"] : span["end"]], *span["synsets"], sep="\t")
            outcomes[outcome] += 1
    shares = ", ".join(f"{name} {count / outcomes.total():.1%}" for name, count in sorted(outcomes.items()))
    print(f"{path.name}, {lexicon.selector}: {outcomes.total()} gold words; {shares}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    for each in arguments.sets:
        measure(Workspace(), each, arguments.misses)

"""The share of gold words whose synset is among the candidates, which bounds every method's accuracy.

The sets are as `plain.py` describes, with a `lang` on each line. Their languages must be loaded.

    python benchmarks/candidates.py [--misses] SET.jsonl.gz...
"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

from lexdb.lang.generic.implied import ImpliedSenses
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.analysis import get_analyser
from lexdb.services.workspace import Workspace
from lexdb.text.passages import split_passages


def measure(workspace: Workspace, path: Path, show_misses: bool) -> None:
    with gzip.open(path) as file:
        documents = list(map(json.loads, file))
    lexicon = get_lexicon(workspace, documents[0]["lang"])
    analyser = get_analyser(workspace, lexicon)
    implied = ImpliedSenses(lexicon)
    outcomes: Counter[str] = Counter()
    for document in documents:
        texts = [analyser.analyse(passage) for passage in split_passages(document["text"])]
        words = {
            (text.tokens[word.tokens[0]].start, text.tokens[word.tokens[-1]].end): word
            for text in texts
            for word in text.words
        }
        for span in document["spans"]:
            word = words.get((span["start"], span["end"]))
            synsets = [sense.synset for sense in word.candidates] if word else []
            further = implied.of({(sense.lemma, sense.pos) for sense in word.candidates} if word else ())
            if {*synsets} & {*span["synsets"]}:
                outcome = "listed"
            elif any(sense.synset in span["synsets"] for each in further.values() for sense, _ in each):
                outcome = "implied"
            else:
                outcome = "other senses" if word else "no word"
            outcomes[outcome] += 1
            outcomes["first"] += bool(synsets) and synsets[0] in span["synsets"]
            if show_misses and outcome not in ("listed", "implied"):
                print(outcome, document["text"][span["start"] : span["end"]], *span["synsets"], sep="\t")
    total = sum(len(document["spans"]) for document in documents)
    shares = ", ".join(f"{name} {count / total:.1%}" for name, count in sorted(outcomes.items()))
    print(f"{path.name}, {lexicon.selector}: {total} gold words; {shares}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    for each in arguments.sets:
        measure(Workspace(), each, arguments.misses)

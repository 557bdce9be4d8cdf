"""The table of each word's frequency in each case, from spaCy's word counts and four cased vocabularies."""

import gzip
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import numpy as np
import regex
from huggingface_hub import hf_hub_download

from lexdb.wsd.repair.letters import MIXED, case_of
from lexdb.wsd.repair.usage import SOURCES, STEPS
from training.sources import OWN_DATA

_FILES = {
    "roberta": ("FacebookAI/roberta-base", "vocab.json", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"),
    "bert": ("google-bert/bert-base-cased", "vocab.txt", "cd5ef92a9fb2f889e972770a36d4ed042daf221e"),
    "t5": ("google-t5/t5-small", "tokenizer.json", "df1b051c49625cf57a3d0d8d3863ed4d13564fe4"),
    "xlm-r": ("FacebookAI/xlm-roberta-base", "tokenizer.json", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"),
}
_WORD = regex.compile(r"\p{Cased}+(?:['&]\p{Cased}+)?|(?:\p{Cased}{1,2}\.){2,}")
_NEW_NAME_LEVEL = 7  # the counts of forums are older than these names
_FLOOR = -20.5  # of a log probability
_RAREST = -18.3  # a word is kept if one of its spellings is commoner


def write_usage(path: Path) -> None:
    levels: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((len(SOURCES), MIXED + 1), np.uint8))
    mixed: dict[str, str] = {}
    for row, source in enumerate(SOURCES):
        for spelling, chance in sorted(_chances(source), key=lambda each: -each[1]):
            word = spelling.lower()
            if (chance > _RAREST or word in levels) and _WORD.fullmatch(spelling):
                case = case_of(spelling)
                levels[word][row, case] = levels[word][row, case] or max(round((chance - _FLOOR) * STEPS), 1)
                if case == MIXED:
                    mixed.setdefault(word, spelling)
    for spelling in (OWN_DATA / "new-names.txt").read_text(encoding="utf-8").split():
        forums = levels[spelling.lower()][0]
        forums[case_of(spelling)] = max(forums.max() + 2 * STEPS, _NEW_NAME_LEVEL * STEPS)
        if case_of(spelling) == MIXED:
            mixed[spelling.lower()] = spelling
    words = sorted(levels)
    spellings = "\n".join(mixed.get(word, word) for word in words).encode()
    table = np.ascontiguousarray(np.array([levels[word] for word in words]).T)  # so, it compresses best
    np.savez_compressed(path, spellings=np.frombuffer(spellings, np.uint8), levels=table)


def _chances(source: str) -> Iterator[tuple[str, float]]:
    """Each spelling with its log probability. Where there are only ranks, Zipf's law gives that."""
    if source == "forums":
        counts = files("spacy_lookups_data") / "data" / "en_lexeme_prob.json.gz"
        yield from json.loads(gzip.decompress(counts.read_bytes())).items()
        return
    model, name, revision = _FILES[source]
    content = Path(hf_hub_download(model, name, revision=revision)).read_text(encoding="utf-8")
    if name == "tokenizer.json":
        pieces = json.loads(content)["model"]["vocab"]
        yield from ((piece[1:], chance) for piece, chance in pieces if piece.startswith("▁"))
    elif name == "vocab.json":
        ranks = json.loads(content).items()
        whole = ((piece[1:], rank) for piece, rank in ranks if piece[0] == "Ġ" and piece[1:].isascii())
        yield from ((word, -2.5 - math.log(rank)) for word, rank in whole)
    else:
        words = [word for word in content.split("\n") if len(word) > 1 and word.isalpha()]
        yield from ((word, -2.5 - math.log(rank)) for rank, word in enumerate(words, 1))

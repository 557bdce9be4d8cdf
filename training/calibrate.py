"""The small linear models, fitted on the SemCor documents that the encoders never saw."""

import json
import random
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lexdb.lang.en.multiword_choice import features, usage_key
from lexdb.lang.en.multiwords import Match, Multiwords
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.gold import gold_passages, tokens_under, with_gold_words
from lexdb.text.tokens import tokenise
from lexdb.types import Token
from lexdb.wsd.neural import shipped
from lexdb.wsd.neural.reader import Reader
from lexdb.wsd.neural.small import Neural
from training.corpus import Corpus
from training.examples import fair_priors, label_counts
from training.regression import fit_softmax

# SemCor's counts suit SemCor better than other text, and their full weight costs the rare senses dearly.
# The share is where the log loss on SemEval-2007 is lowest.
FREQUENCY_SHARE = 1 / 3


def fit_multiwords(corpus: Corpus) -> None:
    usage = corpus.once("multiword-usage", lambda: _multiword_usage(corpus))
    shipped.MULTIWORD_USAGE.write_text(json.dumps(usage, sort_keys=True, separators=(",", ":")) + "\n")
    rows, accepted = [], []
    for tokens, match, as_one in _judged_matches(corpus, "held-out", Reader(corpus.lexicon)):
        rows.append(features(tokens, match, usage))
        accepted.append(as_one)
    names = sorted({name for row in rows for name in row})
    evidence = [
        np.array([[0.0] * len(names), [row.get(name, 0) for name in names]], np.float32) for row in rows
    ]
    _save(
        "multiwords",
        dict(zip(names, fit_softmax(evidence, [[not each, each] for each in accepted]), strict=True)),
    )


def fit_method(corpus: Corpus, method: str, names: Sequence[str]) -> None:
    _save(method, dict.fromkeys(names, 0.0))
    tagger = get_tagger(corpus.workspace, method)
    neural, chance = tagger.prepare(), random.Random(0)
    assert isinstance(neural, Neural)
    evidence, gold = [], []
    for document in corpus.semcor["held-out"]:
        own = label_counts(document)
        for passage, words in gold_passages(document):
            text, pairs = with_gold_words(tagger.analyse(passage), words, corpus.lexicon)
            found = neural.evidence(text, [target for target, _ in pairs])
            for (target, token), rows in zip(pairs, found, strict=True):
                right = [sense.id in token.labels for sense in target.senses]
                if len(right) > 1 and any(right):
                    rows[:, -1] = fair_priors(target.senses, own, chance)
                    evidence.append(rows)
                    gold.append(right)
    weights = np.array(fit_softmax(evidence, gold), np.float32)
    weights[-1] *= FREQUENCY_SHARE
    [sharpness] = fit_softmax([(rows @ weights)[:, None] for rows in evidence], gold)
    _save(method, dict(zip(names, (sharpness * weights).tolist(), strict=True)))


def _multiword_usage(corpus: Corpus) -> dict[str, list[int]]:
    usage: dict[str, list[int]] = {}
    for part in ("all-words", "verbs"):
        for _, match, as_one in _judged_matches(corpus, part):
            if part == "all-words" or match.entry.pos == "v":
                usage.setdefault(usage_key(match), [0, 0])[not as_one] += 1
    return usage


def _judged_matches(
    corpus: Corpus, part: str, read: Reader | None = None
) -> Iterator[tuple[list[Token], Match, bool]]:
    """Each unsplit match in a part of SemCor, and whether SemCor has it as one word of that class."""
    multiwords = Multiwords(corpus.lexicon)
    for passage, words in (each for document in corpus.semcor[part] for each in gold_passages(document)):
        tokens = multiwords.join_broken_words(tokenise(passage))
        if read:
            read(tokens)
        gold = {tokens_under(tokens, word.start, word.end): word.token for word in words}
        for match in multiwords.matches(tokens):
            word = gold.get(match.tokens)
            # SemCor joins some runs of function words and gives them no sense.
            if not match.is_split and (word is None or word.labels):
                yield tokens, match, word is not None and word.word_class == match.entry.pos


def _save(name: str, coefficients: Mapping[str, float]) -> None:
    rounded = {feature: round(value, 3) for feature, value in coefficients.items()}
    (shipped.FOLDER / f"{name}.json").write_text(json.dumps(rounded, indent=2) + "\n")

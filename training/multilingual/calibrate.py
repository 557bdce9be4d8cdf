"""Fitting the weights of the evidence, on a sitting that the head has not seen, in ten languages at once."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexdb.services.resources.crossing import get_word_forms
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.text.document import Document
from lexdb.types import Vectors
from lexdb.wsd.multilingual.analyser import MultilingualAnalyser, Options
from lexdb.wsd.multilingual.evidence import Evidence
from lexdb.wsd.multilingual.head import Head
from lexdb.wsd.multilingual.proposals import Word
from lexdb.wsd.neural.model import Model
from training.multilingual import parliament
from training.multilingual.examples import Reading
from training.multilingual.labels import UNKNOWN, Labelled
from training.regression import fit_chances

_SHARE = 0.3
_MOST_USES = 2  # of a word: the head knows the proceedings' common ones better than it knows any other text's
# Translators paraphrase, so the labels overstate how often none of a word's senses fits, by these log odds.
_PARAPHRASE = 1.5
_FOR_HOMONYMS = {"benefit of the doubt": 0.6, "neighbours, by supersense": 0.3, "class": 0.6}


class Choice(NamedTuple):
    features: Sequence[str]
    evidence: Vectors  # a row for each candidate, and then one for none of them
    chances: Vectors


def calibrate(reading: Reading, folder: Path) -> None:
    model = Model(folder)
    head = Head(reading.encoder, model)
    held_out = reading.corpus.once(
        "multilingual-held-out",
        lambda: [each[:2] for each in reading.translations(parliament.HELD_OUT, _SHARE, random.Random(0))],
    )
    choices: list[Choice] = []
    for language, group in groupby(held_out, lambda each: each[0]):
        lexicon = get_lexicon(reading.corpus.workspace, language)
        evidence = Evidence(lexicon, get_word_forms(reading.corpus.workspace, lexicon), head)
        choices += _choices(evidence, [sentence for _, sentence in group])
    weights = fit_chances([each.evidence for each in choices], [each.chances for each in choices])
    fitted = dict(zip(choices[0].features, weights, strict=True))
    fitted["none"] -= _PARAPHRASE
    coefficients = {name: round(each, 3) for name, each in fitted.items()}
    manifest = model.manifest | {"coefficients": {"senses": coefficients, "homonyms": _FOR_HOMONYMS}}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def _choices(evidence: Evidence, sentences: Sequence[Labelled]) -> Iterator[Choice]:
    analyser, uses = MultilingualAnalyser(evidence), Counter[str]()
    labels = Labelled([], *(np.concatenate([each[column] for each in sentences]) for column in (1, 2, 3)))
    first = 0
    for document in map(Document.of, parliament.as_passages([each.words for each in sentences])):
        own = labels.onto(document.texts, range(first, first := first + len(document)))
        read = evidence.head.read(document)
        words: list[Word] = []
        for word in evidence.proposer.words(document, read):
            written = " ".join(document.texts[index] for index in word.tokens)
            content = list(evidence.matcher.content_tokens(document, word.tokens))
            if UNKNOWN not in own.classes[content] and uses[written] < _MOST_USES:
                uses[written] += 1
                words.append(word)
        if words:
            spans = [list(evidence.matcher.content_tokens(document, word.tokens)) for word in words]
            yield from _labelled(analyser.options(document, read, words), spans, own)


def _labelled(options: Options, spans: Sequence[list[int]], labels: Labelled) -> Iterator[Choice]:
    offers, (groups, columns, *_), none = options
    of_senses = np.pad(np.column_stack(list(columns.values())), ((0, 0), (0, len(none))))
    of_none = np.pad(np.column_stack(list(none.values())), ((0, 0), (len(columns), 0)))
    for tokens, offer, start, last in zip(spans, offers, groups.starts, of_none, strict=True):
        # A multiword has a sense only as far as all of its words have it.
        right = (labels.chances[tokens, :, None] * (labels.rows[tokens, :, None] == offer.rows)).sum(1).min(0)
        rows = np.vstack([of_senses[start : start + len(right)], last])
        chances = np.append(right, max(1 - right.sum(), 0))
        yield Choice([*columns, *none], rows.astype(np.float32), chances.astype(np.float32))

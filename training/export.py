"""Writing trained weights into a folder for each model."""

import json
import random
import shutil
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from lexdb.lang.en.tags import TAGS
from lexdb.types import Vectors
from lexdb.wsd.neural import base_models
from lexdb.wsd.neural.graph import build_graph, quantise_rows
from lexdb.wsd.neural.model import Model
from lexdb.wsd.neural.outputs import MEANING
from lexdb.wsd.neural.sense_vectors import SenseVectors
from training.batches import batches, pack
from training.corpus import Corpus
from training.learner import Learner
from training.ranges import with_ranges
from training.regression import ridge

_GLOSS_SAMPLES = 4000
_RANGE_SAMPLES = 200


def export_small(learner: Learner, corpus: Corpus, folder: Path) -> None:
    write_manifest(folder, base_models.SMALL, {})
    shutil.copy(corpus.earlier / "neural/vocabulary.txt", folder)
    windows = [each.window for part in ("all-words", "treebank") for each in corpus.examples(part)]
    sample = random.Random(0).sample(windows, min(_RANGE_SAMPLES, len(windows)))
    (folder / "encoder.onnx").write_bytes(build_graph(with_ranges(learner.encoder.arrays(), sample)))
    vectors, scales = quantise_rows(learner.vectors.detach().numpy())
    np.save(folder / "sense-vectors.npy", vectors)
    arrays = {"scales": scales, "typical_noun": _typical_noun(learner, corpus)}
    save_file(arrays, folder / "senses.safetensors")
    from_gloss = _gloss_map(SenseVectors(corpus.lexicon, Model(folder)), corpus)
    save_file(
        arrays | {"from_gloss": np.ascontiguousarray(from_gloss, np.float16)}, folder / "senses.safetensors"
    )
    (folder / "multiword-usage.json").write_text(
        json.dumps(_multiword_usage(corpus), separators=(",", ":")) + "\n"
    )


def export_large(learner: Learner, folder: Path) -> None:
    write_manifest(folder, base_models.LARGE, {})
    added = {
        name: np.ascontiguousarray(array, np.float16)
        for name, array in learner.encoder.arrays().items()
        if name.startswith("head.") or name.endswith((".left", ".right"))
    }
    save_file(added, folder / "adapters.safetensors")


def write_manifest(folder: Path, base: str, fitted: Mapping[str, object]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    about = {"name": folder.name, "language": "eng", "base": base, "revision": base_models.REVISIONS[base]}
    (folder / "manifest.json").write_text(json.dumps({**about, **fitted}, indent=2) + "\n")


@torch.no_grad()
def _typical_noun(learner: Learner, corpus: Corpus) -> Vectors:
    rows = pack(corpus.examples("held-out"), random.Random(0))[:48]
    nouns = [TAGS.index(tag) for tag in ("NN", "NNS", "NNP")]
    meanings = [learner.encoder(batch)[batch.tags[:, nouns].any(1), MEANING] for batch in batches(rows)]
    return torch.cat(meanings).mean(0).numpy()


def _gloss_map(senses: SenseVectors, corpus: Corpus) -> Vectors:
    """From a sense's description to its vector. New senses are most like those that SemCor lacks."""
    unseen = [sense for sense in corpus.lexicon.all_senses() if not sense.count and sense.rank > 1]
    sample = random.Random(0).sample(unseen, min(_GLOSS_SAMPLES, len(unseen)))
    return ridge(np.stack([senses.describe(sense) for sense in sample]), senses.of(sample))


def _multiword_usage(corpus: Corpus) -> dict[str, list[int]]:
    usage: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for part in ("all-words", "masc", "treebank"):
        for instance in (each for example in corpus.examples(part) for each in example.instances):
            if len(instance.tokens) > 1 and instance.entry:
                usage[".".join(instance.entry)][instance.gold[-1]] += 1
    return dict(sorted(usage.items()))

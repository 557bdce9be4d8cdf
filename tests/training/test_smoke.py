"""A few steps of training on the shipped model and our own examples, and the way back to a graph."""

import random
from itertools import islice

import numpy as np

from lexdb.services.resources.wordnets import get_lexicon
from lexdb.text.document import Document
from lexdb.text.passages import split_passages
from lexdb.wsd.neural.encoder import Encoder
from lexdb.wsd.neural.graph import build_graph
from lexdb.wsd.neural.model import SHIPPED, shipped
from lexdb.wsd.neural.outputs import MEANING, WIDTH


def test_the_shipped_graph_is_read_back_as_it_was_built(torch):
    from training.start import small_weights

    model, [passage] = shipped("neural"), split_passages("We fished from the bank of the river.")
    document = Document.of(passage)
    rebuilt = Encoder(build_graph(small_weights(SHIPPED), int8=False), model.cutter)
    first, second = (
        each.encode(document, [0] * len(document))[:, MEANING] for each in (model.encoder, rebuilt)
    )
    assert np.corrcoef(first.ravel(), second.ravel())[0, 1] > 0.995


def test_training_learns_a_label_and_resumes(workspace, torch, tmp_path):
    from training import sources, start
    from training.batches import collate, pack
    from training.examples import ExampleMaker
    from training.learner import Learner
    from training.loop import train
    from training.transformer import KIND_PARTS, Transformer

    lexicon = get_lexicon(workspace)
    # A wrong label on purpose, as the shipped model knows the right ones.
    wrong = "bank%1:17:01::"
    (tmp_path / "own.txt").write_text(f"She paid the money into the [bank|{wrong}].\n", encoding="utf-8")
    [own] = sources.written_examples(tmp_path / "own.txt", lexicon.senses_by_id([wrong]))
    maker = ExampleMaker(lexicon, shipped("neural").cutter)
    [taught] = maker.examples(own, None)
    others = [
        each for text in islice(sources.modern_examples(lexicon), 3) for each in maker.examples(text, None)
    ]
    rows = pack([taught] * 5 + others, random.Random(0))[:1]

    def chance_after(steps):
        weights = start.small_weights(SHIPPED) | {
            name: np.zeros((size, WIDTH)) for name, size in KIND_PARTS.items()
        }
        encoder = Transformer(weights, weights.keys() - {"words", "kinds", "positions", "epsilon"})
        vectors = torch.from_numpy(start.sense_vectors(SHIPPED))
        learner = Learner(encoder, vectors, torch.zeros(len(vectors)), sense_rate=0.35).eval()
        if steps:
            train(learner, 2e-3, rows * steps, 1, rows, tmp_path / "checkpoint.pt")
        return learner(collate([[taught]]))[1].softmax(1)[0, 0].item()

    before, after, resumed = chance_after(0), chance_after(20), chance_after(20)
    assert before < 0.5 < after == resumed

"""From a few labelled sentences to a model's folder that the tagger reads."""

import random

import numpy as np

from lexdb.services.resources.multilingual import get_encoder
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.document import Document
from lexdb.wsd.multilingual.features import word_features
from lexdb.wsd.multilingual.head import Head
from lexdb.wsd.neural.model import Model
from lexdb.wsd.neural.rows import row_of

ENGLISH = ["The dog drinks water in the garden .", "My mother bought a red car yesterday .", "It rains ."]
FRENCH = ["Le chien boit de l' eau dans le jardin .", "Ma mère a acheté une voiture rouge hier ."]


def test_labels_cross_to_a_translation_and_the_written_head_has_learnt_them(
    encoder_workspace, torch, tmp_path
):
    from training.multilingual import parliament
    from training.multilingual.examples import gathered
    from training.multilingual.export import write_head
    from training.multilingual.head import train_head
    from training.multilingual.labels import label_passage
    from training.multilingual.topics import train_topics

    encoder = get_encoder(encoder_workspace)
    english, french = ([line.split() for line in lines] for lines in (ENGLISH, FRENCH))
    assert parliament.pair_sentences(encoder, english, french) == {0: 0, 1: 1}
    labelled = label_passage(get_tagger(encoder_workspace), next(parliament.as_passages(english)))
    projected = [
        parliament.project(one, encoder.pieces(one.words), words, encoder.pieces(words), [()] * len(words))
        for one, words in zip(labelled, french, strict=False)
    ]
    [dog] = get_lexicon(encoder_workspace).synsets(["02084071-n"]).values()
    assert projected[0].rows[1, 0] == row_of(dog.id, dog.ili)

    examples = gathered([(each, word_features(encoder, each.words)) for each in projected], random.Random(0))
    used, rows = np.unique(examples.rows, return_inverse=True)  # so that the table is small
    examples = examples._replace(rows=rows - 1)
    head = train_head(examples, np.random.default_rng(0).normal(size=(len(used) - 1, 16)).astype("f4"), 4000)
    write_head(head, train_topics(head, examples), examples, [dog] * len(used), tmp_path)

    written = Head(encoder, Model(tmp_path))
    meanings = written.read(Document.of(next(parliament.as_passages(french[:1])))).meanings
    vectors, biases = written.vectors(np.arange(len(used) - 1))
    assert used[1 + (vectors @ meanings[1] + biases).argmax()] == row_of(dog.id, dog.ili)

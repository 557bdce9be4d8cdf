import numpy as np

from lexdb.services.resources.multilingual import get_encoder
from lexdb.wsd.neural.flat import unit


def test_translations_are_each_others_nearest(encoder_workspace):
    encoder = get_encoder(encoder_workspace)
    english, english_words = encoder.pieces("the red house burns".split())
    french, french_words = encoder.pieces("la maison rouge brûle".split())
    nearest = french_words[(unit(english) @ unit(french).T).argmax(axis=1)]
    assert dict(zip(english_words.tolist(), nearest.tolist(), strict=True)).items() >= {1: 2, 2: 1}.items()


def test_every_piece_of_a_long_sentence_is_read_once(encoder_workspace):
    encoder = get_encoder(encoder_workspace)
    for size in (1, 126, 127, 188, 189, 400):
        words = [*(["le", "chat", "et"] * size)[: size - 1], "\ud800"]
        states, sizes = encoder.states(words)
        ids = [piece for word in words for piece in encoder.split(word)]
        assert sizes.sum() == size
        assert np.array_equal(states[:, 0], encoder.embed(ids))

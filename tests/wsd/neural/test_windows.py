import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexdb.text.document import Document
from lexdb.wsd.neural.model import shipped
from lexdb.wsd.neural.windows import WINDOW

WORDS = ["the", "Bank", "antidisestablishmentarianism", "🎸", "https://example.org/" + "a1/" * 40, "\u200d"]
sentences = st.lists(st.tuples(st.sampled_from(WORDS), st.integers(1, 300)), min_size=1, max_size=6)


def pieces_read(texts, numbers):
    places = np.arange(len(texts))
    document = Document(texts, places, places + 1, np.array(numbers))
    read = []
    for window in shipped("neural").cutter.windows(document, [0] * len(texts)):
        assert len(window.ids) <= WINDOW
        read += [
            window.ids[first : first + size].tolist()
            for first, size in zip(window.firsts, window.sizes, strict=True)
        ]
    return read


@given(sentences)
def test_every_token_is_read_once_however_long_its_sentence(sentences):
    texts = [word for word, size in sentences for _ in range(size)]
    numbers = [number for number, (_, size) in enumerate(sentences) for _ in range(size)]
    alone = {word: pieces_read([word], [0])[0] for word in WORDS}
    assert pieces_read(texts, numbers) == [alone[word] for word in texts]


def test_a_document_has_the_very_same_vectors_in_any_company():
    chance, encoder = random.Random(0), shipped("neural").encoder
    words = "the bank Rivers . , interest antidisestablishmentarianism paid 12".split()
    documents = []
    for size in (1, 1, 2, 5, 5, 5, 9, 9, 9, 9, 140):
        places = np.arange(size)
        documents.append(Document(chance.choices(words, k=size), places, places + 1, places // 7))
    documents += documents[:8]  # so that windows surely share calls
    together = encoder.encode_all(documents, [0] * sum(map(len, documents)))
    alone = np.concatenate([encoder.encode(each, [0] * len(each)) for each in documents])
    assert np.array_equal(together, alone)

from hypothesis import given
from hypothesis import strategies as st

from lexdb.types import Token
from lexdb.wsd.neural.shipped import window_cutter
from lexdb.wsd.neural.windows import WINDOW

WORDS = ["the", "Bank", "antidisestablishmentarianism", "🎸", "https://example.org/" + "a1/" * 40, "\u200d"]
sentences = st.lists(st.tuples(st.sampled_from(WORDS), st.integers(1, 300)), min_size=1, max_size=6)


@given(sentences)
def test_every_token_is_read_once_however_long_its_sentence(sentences):
    tokens = [Token(word, 0, 1, number) for number, (word, size) in enumerate(sentences) for _ in range(size)]
    cutter = window_cutter()
    alone = {word: next(cutter.windows([Token(word, 0, 1, 0)])).ids[1:-1].tolist() for word, _ in sentences}
    read = []
    for window in cutter.windows(tokens):
        assert len(window.ids) <= WINDOW
        read += [
            window.ids[start:end].tolist()
            for start, end in zip(window.bounds, window.bounds[1:], strict=False)
        ]
    assert read == [alone[token.text] for token in tokens]

import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.errors import InputError
from lexdb.text.decode import decode
from lexdb.text.document import Document
from lexdb.text.passages import split_passages

PIECES = [
    "The",
    "bank",
    "n't",
    "’s",
    "U.S.",
    "Mr.",
    ".",
    "!",
    "“",
    "”",
    "-",
    " ",
    " ",
    "\n",
    "\r\n\r\n",
    "🎸",
    "é",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join)


def words(text):
    return [token.text for passage in split_passages(text) for token in Document.of(passage)]


def sentences(text):
    return [text[start:end] for passage in split_passages(text) for start, end in passage.sentences]


@given(texts)
def test_passages_cover_the_text_and_tokens_lie_in_their_sentences(text):
    passages = list(split_passages(text))
    assert "".join(passage.text for passage in passages) == text
    for passage in passages:
        last = passage.start
        for token in Document.of(passage):
            start, end = passage.sentences[token.sentence - passage.first_sentence]
            assert max(start, last) <= token.start < token.end <= end
            last = token.end


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't; you cannot.", ["I", "ca", "n't", ";", "you", "can", "not", "."]),
        ("Zoë’s at five o’clock", ["Zoë", "'s", "at", "five", "o'clock"]),
        ("(see https://example.org/a).", ["(", "see", "https://example.org/a", ")", "."]),
        ("AT&T rose 3.5% in the U.S.", ["AT&T", "rose", "3.5", "%", "in", "the", "U.S."]),
        ("ﬁne inter\u00adest\u00a0rate", ["fine", "interest", "rate"]),
        (unicodedata.normalize("NFD", "café"), ["café"]),
        ("isn`t isn´t isnʼt isn 't isnâ€™t isn&#x27;t", ["is", "n't"] * 6),
        ("a cafÃ© &amp; a caf&eacute;&nbsp;bar", ["a", "café", "&", "a", "café", "bar"]),
        ('<p class="x">One</p> **big**† [b]hat[/b]®[12] if a<b', ["One", "big", "hat", "if", "a", "<", "b"]),
        ("H₂O in km² of sea\u200bweed", ["H2O", "in", "km", "of", "seaweed"]),
        ("नमस्ते दुनिया।", ["नमस्ते", "दुनिया", "।"]),
    ],
)
def test_tokens(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. Baker met Dr. J. Bush.", "They left."],
        ["“Shut the gate.”", "The sheep left."],
        ["“Why?” she asked.", "Nobody knew."],
        ["He moved to the U.S.", "The U.S. Army hired him."],
        ["it was late.", "we left."],
        ["It sank.²", "Few swam.[3][4]", "Lee et al. (1990) count six."],
        ["No towels<br>", "No soap"],
        ["यह घर है।", "वह बड़ा है।"],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_blank_line_ends_a_sentence_and_a_line_break_does_not():
    assert sentences("A title\r\n\r\nA credit\r\ncard") == ["A title", "A credit\r\ncard"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Terms of credit", "Card holders must pay the whole sum by the end of each month."],
        ["Q: You saw it", "A: From the door", "Q: And then"],
        ["You will need", "- Flour", "- Two eggs"],
    ],
)
def test_a_line_break_that_was_meant_ends_a_sentence(lines):
    assert sentences("\n".join(lines)) == sentences("\r\n".join(lines)) == lines


def test_a_missing_space_does_not_join_sentences():
    assert sentences("It rained.We left!Nobody saw e.g.Rome.") == [
        "It rained.",
        "We left!",
        "Nobody saw e.g.Rome.",
    ]


def test_a_tower_of_accents_is_cut_short():
    [word] = words("a" + "\u0301\u0316" * 75_000)
    assert len(word) <= 31


def test_wrapping_does_not_move_the_passages():
    text = "The old sheep left the field before dawn. " * 600

    def cuts(text):
        return [passage.first_sentence for passage in split_passages(text)]

    assert len(cuts(text)) > 2
    assert cuts(text) == cuts("\r\n".join(textwrap.wrap(text, 30)))


def test_text_without_punctuation_comes_apart_too():
    assert max(len(Document.of(passage)) for passage in split_passages("word " * 9000)) <= 2500


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman"]
)
def test_decoding(encoding):
    text = "“Zoë’s café” charges £5.\r\nThat is naïve, and the crème brûlée isn’t worth it."
    assert decode(text.encode(encoding)) == text


def test_binary_is_refused():
    with pytest.raises(InputError, match="binary"):
        decode(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))

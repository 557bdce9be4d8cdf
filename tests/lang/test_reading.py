"""English as people type it, before any model reads it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.lang.en.modern import modern_synsets
from lexdb.lang.en.reading import Reader
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.text.passages import split_passages


@pytest.fixture(scope="module")
def reader(workspace):
    return Reader(get_lexicon(workspace))


def read(reader, text):
    [passage] = split_passages(text)
    return reader.read(passage)


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("He was walkin' and talkin", "He was walking and talking"),
        ("She lov'd him, and he'd carry'd it", "She loved him , and he 'd carried it"),
        ("Thou knowest that he walketh and hopeth", "You know that he walks and hopes"),
        ("What art thou? Her art sells", "What are you ? Her art sells"),
        ("It is sooo goood", "It is so good"),
        ("Larkin and Elizabeth came to-day", "Larkin and Elizabeth came today"),
        ("They re-signed and re-elected him", "They re - signed and reelected him"),
        ("the govern-\nment's well-known plan", "the government 's well - known plan"),
    ],
)
def test_the_standard_spelling_is_read(reader, typed, standard):
    assert " ".join(read(reader, typed).document.texts) == standard


@pytest.mark.parametrize(
    ("text", "barred"),
    [
        ("At 11:15 pm I am up, as the PM is", ["pm"]),
        ("Mm, it is 10 mm wide", ["Mm"]),
        ("Grant: Where?\nHope Lane: Here, Grant.", ["Grant", ":", "Hope", "Lane", ":"]),
        ("Warning: the floor is wet.\nWalk slowly.", []),
    ],
)
def test_a_words_place_can_rule_out_a_tag(reader, text, barred):
    reading = read(reader, text)
    assert [reading.document.texts[index] for index in sorted(reading.barred)] == barred


PIECES = [
    "re",
    "-",
    "cover",
    "'d",
    "'",
    "walk",
    "in",
    " ",
    "\n",
    "<b>",
    "¹",
    "thou",
    "art",
    "9",
    "am",
    "A:",
    ".",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), min_size=1, max_size=30).map("".join))
def test_tokens_stay_in_order_and_within_the_text(reader, text):
    for passage in split_passages(text):
        document, types, barred, repeated = reader.read(passage)
        edges = [edge for token in document for edge in (token.start, token.end)]
        assert edges == sorted(edges)
        assert all(
            token.text and passage.start <= token.start < token.end <= passage.end for token in document
        )
        assert {*barred, *repeated} <= set(range(len(document))) == set(range(len(types)))


def test_the_supplement_hangs_from_wordnet_under_keys_of_its_own(workspace):
    synsets, lexicon = modern_synsets(), get_lexicon(workspace)
    hypernyms = lexicon.synsets({each.hypernym for each in synsets})
    assert len(synsets) >= 600
    assert [each.number for each in synsets] == list(range(1, len(synsets) + 1))
    assert all(hypernyms[each.hypernym].pos == each.pos and each.gloss and each.examples for each in synsets)
    assert not lexicon.synsets({each.id for each in synsets})

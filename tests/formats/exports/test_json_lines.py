import json
import pickle
from dataclasses import FrozenInstanceError, fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.formats.exports import jsonl
from lexdb.types import Alternative, Sense, Tag
from lexdb.types.frozen import quick_maker

texts, shares = st.text('a"\\\né\x85', max_size=3), st.floats(0, 1)
maybe = st.none() | texts
senses = st.builds(Sense, *[texts] * 3, maybe, texts, st.just("n"), texts, maybe, maybe, texts, maybe)
tags = st.builds(
    Tag,
    *(maybe, st.just(1), st.just(2), st.just(3), texts, senses, texts, st.just("evidence"), shares),
    st.lists(st.builds(Alternative, senses, shares), max_size=2).map(tuple),
    metadata=st.sampled_from([None, None, {}, {"year": 1999}]),
    document_id=st.sampled_from([None, None, 7]),
)


@given(tags)
def test_a_line_is_the_tags_record_in_its_order(tag):
    assert list(jsonl.write([tag])) == [
        json.dumps(tag.as_json(), ensure_ascii=False).translate(jsonl.ESCAPES) + "\n"
    ]


def test_a_quickly_made_record_is_like_any_other():
    given = "wordnet", "3.0", "id", None, "dog", "n", "1-n", None, None, "a pet", None
    made = quick_maker(Sense)(*given)
    assert type(made) is Sense
    assert made == Sense(*given) == pickle.loads(pickle.dumps(made))
    with pytest.raises(FrozenInstanceError):
        setattr(made, fields(Sense)[0].name, "other")

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.errors import InputError
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages


def lemmas(workspace, text, **arguments):
    return {tag.text: tag.sense.lemma for tag in get_tagger(workspace).tag(text, **arguments)}


@given(
    st.lists(
        st.sampled_from(["bank", "gave", "up", "it", "New", "York", "-", ".", "🎸", "’s", "\n"]) | st.text()
    )
)
def test_a_tag_is_exactly_its_slice(workspace, pieces):
    text = " ".join(pieces)
    tags = list(get_tagger(workspace).tag(text))
    assert [tag.text for tag in tags] == [text[tag.start : tag.end] for tag in tags]
    assert [tag.start for tag in tags] == sorted({tag.start for tag in tags})


def test_half_a_surrogate_pair_is_passed_over(workspace):
    assert lemmas(workspace, "The dog \ud83c barked.") == {"dog": "dog", "barked": "bark"}


def test_a_figure_with_a_unit_is_no_missing_word(workspace):
    [passage] = split_passages("She ran 100m at 6pm on the 2nd day.")
    [(tags, untagged)] = get_tagger(workspace).read_passages([passage])
    assert ([tag.text for tag in tags], untagged) == (["ran", "2nd", "day"], [])


def test_a_target_is_found_in_any_form(workspace):
    assert lemmas(workspace, "The banks fell. We robbed a bank.", target="Bank") == {
        "banks": "bank",
        "bank": "bank",
    }


def test_a_split_multiword_lists_its_parts(workspace):
    [tag] = get_tagger(workspace).tag("She turned the light off.", target="turn off")
    assert tag.as_json()["parts"] == [[4, 10], [21, 24]]


def test_a_word_cut_at_a_line_end_is_one_word(workspace):
    found = lemmas(workspace, "The govern-\nment hired a well-\nknown actor.")
    assert found["govern-\nment"] == "government"
    assert found["well-\nknown"] == "well-known"


def test_corpus_lesk_names_the_words_that_overlap(workspace):
    [passage] = split_passages("We fished from the bank of the river, where the water was deep.")
    explanation = get_tagger(workspace, "corpus-lesk").explain(passage, 20)
    assert explanation.tag.sense.key == "bank%1:17:01::"
    assert "river" in [clue.text for clue in explanation.candidates[0].clues]


def test_back_off_and_single_senses_are_recorded(workspace):
    tagger = get_tagger(workspace, "corpus-lesk")
    assert [tag.basis for text in ("the bank", "the aardvark") for tag in tagger.tag(text)] == [
        "fallback",
        "only-sense",
    ]


@pytest.mark.parametrize(("offset", "reason"), [(0, "function word"), (3, "auxiliary"), (16, "name")])
def test_an_untagged_word_has_a_reason(workspace, offset, reason):
    [passage] = split_passages("He has seen Mr. Baker.")
    assert reason in get_tagger(workspace).explain(passage, offset).reason


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("guess", {}, "no method 'guess'"),
        ("corpus-lesk", {"window": "0"}, "from 1 to 500"),
        ("first-sense", {"window": "3"}, "no option 'window'"),
    ],
)
def test_bad_methods_and_options_are_refused(workspace, method, options, message):
    with pytest.raises(InputError, match=message):
        get_tagger(workspace, method, options=options)


def test_the_command_goes_on_past_a_bad_file(run_cli, tmp_path):
    good = tmp_path / "good.txt"
    good.write_text("Geese hiss.", encoding="utf-16")
    result = run_cli("tag", str(tmp_path / "missing.txt"), str(good))
    assert result.returncode == 1
    assert "missing.txt: No such file" in result.stderr
    assert json.loads(result.stdout.splitlines()[0])["lemma"] == "goose"


def test_the_command_prints_words_with_no_sense_on_request(run_cli):
    text = "Mr. Baker recorded a podcast."
    plain, more = (run_cli("tag", *extra, input=text).stdout.splitlines() for extra in ([], ["--untagged"]))
    records = list(map(json.loads, more))
    assert [(each["text"], each.get("reason")) for each in records] == [
        ("Baker", "name"),
        ("recorded", None),
        ("podcast", "unknown"),
    ]
    assert plain == more[1:2]
    assert list(records[2]) == [*records[1], "reason"]
    assert [records[2][name] for name in ("lemma", "pos", "sense_key", "synset")] == [
        "podcast",
        "n",
        None,
        None,
    ]
    table = run_cli("tag", "--untagged", "--format", "csv", input=text).stdout.splitlines()
    assert [line.rpartition(",")[2] for line in table] == ["reason", "name", "", "unknown"]

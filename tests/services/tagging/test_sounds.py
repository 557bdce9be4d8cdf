from dataclasses import replace

import pytest
from lxml import etree

from benchmarks.sounds import by_lexdb, cases
from lexdb.lang.en.heteronyms import Sound
from lexdb.services.install.loaders.omw import load_omw
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.services.tagging.sounds import pronounce
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages
from lexdb.types import NO_SENSE, Alternative, Tag
from tests.services.review.conftest import Editor

FISH, VOICE, PART = "bass%1:13:01::", "bass%1:10:00::", "bass%1:10:01::"


def phonemes(ssml):
    return [(each.text, each.get("ph")) for each in etree.fromstring(ssml.encode()).iter("{*}phoneme")]


def sense(workspace, key):
    return get_lexicon(workspace).senses_by_id([key])[key]


def tag_on(text, word, sense, basis="corrected", *scores):
    start = text.index(word)
    return Tag(None, 0, start, start + len(word), word, sense, "neural", basis, *scores)


def said(workspace, text, tags=None):
    [passage] = split_passages(text)
    tags = get_tagger(workspace).read_passages([passage])[0].tags if tags is None else tags
    return " ".join(f"{each.text}={each.ipa}" for each in pronounce(workspace, passage, tags))


def test_accuracy(workspace):
    asked = list(cases("test"))
    assert sum(by_lexdb(workspace, case) == case.sound for case in asked) >= 196


@pytest.mark.parametrize(
    ("text", "sounds"),
    [
        ("Wind up the clock, and hand me the bass guitar.", "Wind=waɪnd bass=beɪs"),
        ("The bass swam past the bait.", "bass=bæs"),
        ("THEY REFUSE TO SIGN THE CONTRACT.", "REFUSE=ɹɪˈfjuz CONTRACT=ˈkɑntɹækt"),
        ("She smiled when the White Rabbit read out her name.", "read=ɹɛd"),
        ("Let the White Rabbit read out her name.", "read=ɹid"),
        ("The project’s aim doesn't matter.", "project’s=ˈpɹɑdʒɛkts"),
        ("We will re-count the votes at record.com for a nice job.", ""),
    ],
)
def test_only_whole_heteronyms_get_a_sound(workspace, text, sounds):
    assert said(workspace, text) == sounds


def test_untagged_words_get_one_too(workspace):
    assert said(workspace, "They record a world record.", []) == "record=ɹɪˈkɔɹd record=ˈɹɛkɚd"


def test_senses_that_share_a_sound_outweigh_the_best_one(workspace):
    text = "It is a bass."
    others = tuple(Alternative(sense(workspace, key), 0.3) for key in (VOICE, PART))
    assert (
        said(workspace, text, [tag_on(text, "bass", sense(workspace, FISH), "evidence", 0.4, others)])
        == "bass=beɪs"
    )


@pytest.mark.parametrize(
    ("text", "word", "key", "sound"),
    [
        ("He plays bass in a band.", "bass", FISH, "bæs"),
        ("It is a lead pipe.", "lead", "lead%1:04:01::", "lid"),  # against a phrase
        ("She has read it.", "read", "read%2:31:00::", "ɹɛd"),
        ("She tied a bow in her hair.", "bow", "prow%1:06:00::", "baʊ"),
        ("We caught a bass in the lake.", "bass", None, "bæs"),
    ],
)
def test_a_correction_decides(workspace, text, word, key, sound):
    chosen = sense(workspace, key) if key else NO_SENSE
    assert said(workspace, text, [tag_on(text, word, chosen)]) == f"{word}={sound}"


def test_a_users_own_sense_tells_its_class(workspace):
    text, own = "It is a world record.", replace(sense(workspace, "record%2:32:00::"), key="record%user:1")
    assert said(workspace, text, [tag_on(text, "record", own)]) == "record=ɹɪˈkɔɹd"


@pytest.mark.parametrize(
    ("word", "ipa", "key", "belies"),
    [
        ("bass", "bæs", VOICE, True),
        ("Bass’s", "ˈbæsɪz", FISH, False),
        ("read", "ɹɛd", "read%2:31:00::", False),
    ],
)
def test_a_sound_may_speak_against_the_sense(workspace, word, ipa, key, belies):
    assert Sound(0, len(word), word, ipa).belies(sense(workspace, key)) == belies


def test_the_command(run_cli):
    text = "R&D <b> will\x0c record a world record.\n"
    whole = run_cli("tag", "--format", "ssml", input=text).stdout
    assert "".join(etree.fromstring(whole.encode()).itertext()) == text.replace("\x0c", " ")
    assert phonemes(whole) == [("record", "ɹɪˈkɔɹd"), ("record", "ˈɹɛkɚd")]


def test_exports_and_pages_follow_a_correction(fresh_workspace):
    editor, text = Editor(fresh_workspace), "She plays the bass guitar, and he sings bass on the record."
    document, at = editor.add(text, method="neural"), text.rindex("bass")
    editor.client.put(f"{document}/corrections", json={"start": at, "end": at + 4, "sense_key": FISH})
    export = editor.client.get(f"{document}/export?format=ssml")
    assert export.mimetype == "application/ssml+xml"
    assert phonemes(export.text) == [("bass", "beɪs"), ("bass", "bæs"), ("record", "ˈɹɛkɚd")]
    assert phonemes(editor.client.get(f"{document}/export?format=ssml&checked=1").text) == [("bass", "bæs")]

    def shown(reply):
        return " ".join("".join(etree.HTML(reply.text).itertext()).split())

    assert "bass is said /bæs/" in shown(editor.client.get(f"{document.removeprefix('/api/v1')}?at={at}"))
    pasted = editor.client.post("/try/explanation", data={"text": text, "at": text.index("bass")})
    assert "bass is said /beɪs/" in shown(pasted)
    pasted = editor.client.post(
        "/try/explanation", data={"text": "It is made of lead.", "at": 14, "method": "first-sense"}
    )
    assert "/lɛd/, which suggests another sense." in shown(pasted)
    assert editor.client.get("/api/v1/senses/bass%251:13:01::").json["sounds"] == {"bass": "bæs"}
    page = shown(editor.client.get("/senses/bass%251:13:01::"))
    assert "/bæs/" in page and "/beɪs/" not in page


def test_other_languages_are_left_alone(tiny_workspace, tmp_path):
    file = tmp_path / "wn-data-fra.tab"
    file.write_text("# Mine\tfra\thttp://example.org\tCC0\n02084071-n\tfra:lemma\tchien\n")
    load_omw(tiny_workspace, file, "fra")
    editor = Editor(tiny_workspace)
    document = editor.add("Le chien est content, et le chat mange une minute.", lang="fra")
    export = editor.client.get(f"{document}/export?format=ssml").text
    assert 'xml:lang="fr"' in export and "est content, et" in export and not phonemes(export)

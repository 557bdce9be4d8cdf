import re
from fnmatch import filter as matching

import pytest

from lexdb.lang.en import heteronyms as table
from lexdb.lang.en.heteronym_cues import phrases, sound_in_phrase, topic_tokens, topics
from lexdb.lang.en.heteronyms import heteronym, heteronyms, sounds_of
from lexdb.lang.en.morphology import base_forms
from lexdb.lang.en.tags import TAGS
from lexdb.services.resources.wordnets import get_lexicon
from lexdb.types import POS_NAMES, Sense, Token

SYLLABLE = re.compile("aɪ|aʊ|eɪ|oʊ|ɔɪ|[iuæɑɔəɚɛɝɪʊʌ]")


def sense(key):
    lemma, _, rest = key.partition("%")
    pos = "nvara"[int(rest[0]) - 1] if rest[0].isdigit() else "n"
    return Sense("wordnet", "3.0", key, key, lemma.lower(), pos, "", None, None, "", None, form=lemma)


def test_each_word_has_several_well_formed_sounds():
    spellings = [spelling for row in table.rows_of(table.FILE) for spelling in row[0]]
    assert len(spellings) == len(set(spellings)) > len(table.rows_of(table.FILE)) > 250
    for word in heteronyms().values():
        assert len(word.sounds) > 1, word
        for sound in word.sounds:
            assert re.fullmatch("[bdfhjklmnpstvwzðŋɡɹʃʒθˈˌ]*", SYLLABLE.sub("", sound)), sound
            assert sound.count("ˈ") == (len(SYLLABLE.findall(sound)) > 1), sound
    for spelling, listed in [*phrases().items(), *topics().items()]:
        assert {sound for sound, _ in listed} <= set(heteronyms()[spelling].sounds), spelling


@pytest.mark.parametrize(
    ("key", "sounds"),
    [
        ("bass%1:13:01::", {"bass": "bæs"}),
        ("bass_guitar%1:06:00::", {"bass": "beɪs"}),
        ("largemouth_bass%1:13:00::", {"bass": "bæs"}),
        ("bow%2:32:00::", {"bow": "baʊ"}),
        ("bow%2:36:00::", {"bow": "boʊ"}),
        ("wind_up%2:35:00::", {"wind": "waɪnd"}),
        ("get_wind%2:31:00::", {"wind": "wɪnd"}),
        ("mass-produce%2:36:00::", {"produce": "pɹəˈdus"}),
        ("red_lead%1:27:00::", {"lead": "lɛd"}),
        ("in_the_lead%4:02:00::", {"lead": "lid"}),
        ("tears%1:04:00::", {"tears": "tɪɹz"}),
        ("present_perfect%1:10:00::", {"present": "ˈpɹɛzənt", "perfect": "ˈpɝfɪkt"}),
        ("Job%1:18:00::", {"Job": "dʒoʊb"}),
        ("job%1:04:00::", {}),
        ("bass%user:1", {}),
    ],
)
def test_the_sounds_of_a_sense(key, sounds):
    assert sounds_of(sense(key)) == sounds


@pytest.mark.parametrize(
    ("tagged", "sound"),
    [
        ("I/PRP used/VBD to/TO swim/VB", "just"),
        ("It/PRP IS/AUX often/RB used/VBN to/TO cut/VB", "juzd"),
        ("It/PRP is/AUX used/VBN to/IN rain/NN", "just"),
        ("I/PRP used/VBD a/DT map/NN to/TO steer/VB", None),
        ("into/IN Polish/NN", "ˈpoʊlɪʃ"),
        ("into/IN polish/NN", None),
    ],
)
def test_phrases(tagged, sound):
    tokens = [Token(word, 0, 0, 0, tag) for word, tag in (each.split("/") for each in tagged.split())]
    index, word = next((i, word) for i, token in enumerate(tokens) if (word := heteronym(token.text)))
    assert sound_in_phrase(word, tokens, index) == sound


def test_a_topic_word_counts_for_the_nearer_use():
    tokens = [Token(word, 0, 0, 0) for word in "Bass swim while we play bass loudly".split()]
    assert (topic_tokens(tokens, 0), topic_tokens(tokens, 5)) == ([0, 1, 2], [3, 4, 5, 6])


def test_every_selector_names_something_in_wordnet(workspace):
    lexicon = get_lexicon(workspace)
    lemmas = [lemma for lemma, _ in lexicon.entries()]
    for (spelling, *_), _, *others in table.rows_of(table.FILE):
        word = spelling.lower()
        own = [(lemma, pos) for pos in POS_NAMES for lemma in base_forms(word, pos, lexicon)]
        keys = [each.key.partition("%")[2] for found in lexicon.senses(own).values() for each in found]
        for selector in (each for cell in others for each in cell[1:] if each not in (*POS_NAMES, *TAGS)):
            if selector[0].isdigit():
                assert matching(keys, f"{selector}*"), (word, selector)
            else:
                assert matching(lemmas, selector) if "*" in selector else selector in lemmas, (word, selector)

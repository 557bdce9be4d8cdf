"""The library in a language other than English."""

import pytest

import lexdb
from lexdb.library import installation
from lexdb.nltk import lesk

FRENCH = {"lang": "fra", "method": "first-sense"}


@pytest.fixture(autouse=True)
def library(multilingual, monkeypatch):
    monkeypatch.setattr(installation, "_opened", multilingual)


def test_a_word_that_is_asked_for():
    text = "Des pommes de terre"
    assert [tag.sense.lemma for tag in lexdb.tag(text, target="pomme", **FRENCH)] == ["pomme"]
    assert [tag.text for tag in lexdb.tag(text, span=(4, 10), **FRENCH)] == ["pommes"]
    assert [lexdb.tag_tokens(["ferme"], pos=[pos], **FRENCH)[0].sense.pos for pos in "na"] == ["n", "a"]


def test_meanings_cross_languages():
    [water] = lexdb.senses("eau", lang="fra")
    english = lexdb.senses("water")[0]
    assert (english.lemma_names("fra"), english.translations()) == (["eau"], {"fra": ["eau"]})
    assert (water.lemma_names("eng"), water.path_similarity(english)) == (["water", "H2O"], 1)
    assert water.to_nltk() == lesk(["de", "l'eau"], "eau", lang="fra") == english.to_nltk()
    below = [synset for parent in water.hypernyms() for synset in parent.hyponyms()]
    assert ["eau"] in [synset.lemma_names() for synset in below]
    assert lexdb.synset(water.synset, lang="fra").hypernym_path[-1].lemma_names() == ["eau"]

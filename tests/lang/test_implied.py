"""Senses that a word's English translations suggest."""

from lexdb.lang.generic.implied import ImpliedSenses
from lexdb.services.install.kinds import Request, load
from lexdb.services.resources.wordnets import get_lexicon

RIVERSIDE, FIRM = "09213565-n", "08420278-n"


def test_a_word_is_offered_the_other_senses_of_its_translation(tiny_workspace, tmp_path):
    path = tmp_path / "words.tab"
    path.write_text(f"# Own\tdeu\t-\tCC0\n{FIRM}\tlemma\tBank\n14845743-n\tlemma\tWasser\n")
    load(tiny_workspace, "omw", Request(path))
    german = get_lexicon(tiny_workspace, "de")
    found = ImpliedSenses(german).of([("bank", "n"), ("wasser", "n"), ("nichts", "n")])
    [(sense, chance)] = found["bank", "n"]
    assert (sense.id, sense.form, sense.is_listed, sense.key) == (f"bank@{RIVERSIDE}", "Bank", False, None)
    assert sense.inventory == "omw-deu" and 0 < chance < 1
    assert found["wasser", "n"] == found["nichts", "n"] == ()

    found = german.senses_by_id([sense.id, "bank@00000001-n", f"@{RIVERSIDE}"])
    assert [(each.id, each.gloss, each.inventory) for each in found.values()] == [
        (sense.id, sense.gloss, "omw-deu")
    ]
    assert [each.synset for each in german.senses([("bank", "n")])["bank", "n"]] == [FIRM]
    assert ImpliedSenses(get_lexicon(tiny_workspace)).of([("bank", "n")]) == {("bank", "n"): ()}

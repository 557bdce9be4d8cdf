import pytest

from lexdb.formats.wordnets.lmf import read_lmf
from lexdb.services.install.kinds import Request, load
from lexdb.services.resources.wordnets import get_lexicon, language_code


def entry(form, spelled, count=""):
    return (
        f'<LexicalEntry id="e-{spelled}"><Lemma writtenForm="{form}" partOfSpeech="n"/>'
        f'<Sense id="own-{spelled}" synset="s-{spelled}">{count}</Sense></LexicalEntry>'
        f'<Synset id="s-{spelled}" ili="" partOfSpeech="n"/>'
    )


@pytest.mark.parametrize(
    ("form", "spelled", "key"),
    [
        ("e-mail", "e--mail__1.10.00..", "e-mail%1:10:00::"),
        ("e-mail", "e-mail__1.10.00..", "e-mail%1:10:00::"),
        ("Hercules'-club", "hercules-apos---club__1.20.01..", "hercules'-club%1:20:01::"),
        ("Hercules'-club", "hercules-ap--club__1.20.01..", "hercules'-club%1:20:01::"),
        ("TCP/IP", "tcp-sol-ip__1.10.00..", "tcp/ip%1:10:00::"),
        ("LGBT+", "lgbt-plus-__1.14.00..", "lgbt+%1:14:00::"),
        ("used to", "used_to__5.00.00.accustomed-sp-to.00", "used_to%5:00:00:accustomed_to:00"),
        ("blue-collar", "blue--collar__5.00.00.lower-class.00", "blue-collar%5:00:00:lower-class:00"),
    ],
)
def test_keys_are_true_in_each_editions_spelling(lmf_file, form, spelled, key):
    [wordnet] = read_lmf(lmf_file(entry(form, spelled)), language_code)
    assert wordnet.synsets[0].words[0].sense_id == key


@pytest.mark.parametrize("own_count", [0, 7])
def test_counts_are_carried_over_by_key_unless_it_has_its_own(tiny_workspace, lmf_file, own_count):
    shared, new = "bank%1:14:00::", "bank%1:14:09::"
    count = f"<Count>{own_count}</Count>" if own_count else ""
    body = entry("bank", "bank__1.14.00..") + entry("bank", "bank__1.14.09..", count)
    load(tiny_workspace, "lmf", Request(lmf_file(body)))
    counts = {
        key: each.count
        for key, each in get_lexicon(tiny_workspace, "own").senses_by_id([shared, new]).items()
    }
    assert counts == {shared: 0 if own_count else 20, new: own_count}

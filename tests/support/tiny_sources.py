"""A miniature of each default resource.

The wordnet is `tiny_wordnet.tsv`: WordNet 3.0's keys, ids and counts, with our glosses and a flatter tree.
A word's senses are in the order of the rows.
"""

import csv
import hashlib
from collections import defaultdict
from pathlib import Path

from lexdb.formats.wordnets.records import (
    Example,
    IrregularForm,
    RelationRecord,
    SynsetRecord,
    WordnetRecord,
    WordRecord,
)

_WORDNET = Path(__file__).with_name("tiny_wordnet.tsv")
_INVERSES = {
    "hypernym": "hyponym",
    "instance_hypernym": "instance_hyponym",
    "mero_part": "holo_part",
    "antonym": "antonym",
    "similar": "similar",
}
_IRREGULAR = {
    "n": "mice:mouse children:child",
    "v": "paid:pay lent:lend gave:give given:give sold:sell bought:buy went:go gone:go ran:run running:run "
    "sat:sit sitting:sit saw:see seen:see ate:eat eaten:eat",
    "a": "better:good best:good worse:bad worst:bad bigger:big biggest:big",
}

ROGET = """\
CLASS I
THINGS

SECTION I. NATURE

#1. Animal.-- N. animal, dog, cat, horse, mouse; bird, crane.
     V. bark, chase.

#2. River.-- N. river, water, bank; boat.
     Adj. steep.

SECTION II. TRADE

#3. Money.-- N. money, loan, interest, bank.
     V. pay, lend, deposit; buy, sell.

#4. Vehicle.-- N. vehicle, car, automobile, truck, bus; wheel, driver.
     V. travel, go.

*** END OF THE THESAURUS
"""

# A word is FORM/TAG, or FORM/TAG/KEY.
TAGGED = {
    "money": [
        "She/PRP paid/VB/pay%2:40:00:: the/DT money/NN/money%1:21:00:: into/IN the/DT bank/NN/bank%1:14:00::",
        "The/DT bank/NN/bank%1:14:00:: lends/VB/lend%2:40:00:: money/NN/money%1:21:00::",
        "He/PRP pays/VB/pay%2:40:00:: interest/NN/interest%1:21:00:: on/IN a/DT loan/NN/loan%1:21:00::",
    ],
    "river": [
        "We/PRP sat/VB/sit%2:35:00:: on/IN the/DT bank/NN/bank%1:17:01:: of/IN a/DT river/NN/river%1:17:00::",
        "The/DT river/NN/river%1:17:00:: has/VBZ a/DT steep/JJ/steep%3:00:00:: bank/NN/bank%1:17:01::",
        "A/DT dog/NN/dog%1:05:00:: chased/VB/chase%2:38:00:: the/DT crane/NN/crane%1:05:00::",
    ],
}

PAIRS = {
    "en-fr": "The bank lends money .\nLa banque prête de l' argent .\n0-0 1-1 2-2 3-5 4-6\n"
    "The bank is steep .\nLa rive est raide .\n0-0 1-1 2-2 3-3 4-4\n",
    "de-en": "Die Bank verleiht Geld .\nThe bank lends money .\n0-0 1-1 2-2 3-3 4-4\n"
    "Das Ufer ist steil .\nThe bank is steep .\n0-0 1-1 2-2 3-3 4-4\n",
}


def wordnet():
    with _WORDNET.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    ids = {row["name"]: row["id"] for row in rows}
    relations = defaultdict(list)
    for row in rows:
        for name, target in (relation.split("=") for relation in row["relations"].split()):
            words = (0, 0) if name == "antonym" else ()
            relations[row["id"]].append(RelationRecord(name, ids[target], *words))
            relations[ids[target]].append(RelationRecord(_INVERSES[name], row["id"], *words))
    return WordnetRecord(
        name="wordnet",
        version="3.0",
        title="WordNet 3.0",
        language="eng",
        licence="MIT",
        credit="lexdb",
        checksum=hashlib.sha256(_WORDNET.read_bytes()).hexdigest(),
        synsets=[_synset(row, relations[row["id"]]) for row in rows],
        irregular_forms=[
            IrregularForm(form, pos, lemma)
            for pos, pairs in _IRREGULAR.items()
            for form, lemma in (pair.split(":") for pair in pairs.split())
        ],
    )


def write_sources(folder):
    """`roget.txt`, the folder `semcor`, and COMTRANS's two files."""
    (folder / "semcor").mkdir(parents=True)
    (folder / "roget.txt").write_text(ROGET, encoding="utf-8")
    for name, sentences in TAGGED.items():
        body = "".join(f"<s>{''.join(map(_word, each.split()))}<punc>.</punc></s>" for each in sentences)
        xml = f'<contextfile><context filename="{name}"><p>{body}</p></context></contextfile>'
        (folder / "semcor" / f"{name}.xml").write_text(xml, encoding="utf-8")
    for languages, text in PAIRS.items():
        (folder / f"alignment-{languages}.txt").write_text(text, encoding="latin-1")


def _synset(row, relations):
    senses = (sense.split("=") for sense in row["keys_and_counts"].split())
    return SynsetRecord(
        id=row["id"],
        pos=row["id"][-1],
        words=[WordRecord(key.partition("%")[0], key.lower(), True, 1, int(count)) for key, count in senses],
        gloss=row["gloss"],
        examples=[Example(row["example"])] if row["example"] else [],
        relations=relations,
        satellite=".s." in row["name"],
        name=row["name"],
        ili=row["ili"],
        supersense=row["supersense"],
    )


def _word(word):
    form, tag, *key = word.split("/")
    sense = ' lemma="{}" lexsn="{}"'.format(*key[0].split("%")) if key else ""
    return f'<wf pos="{tag}"{sense}>{form}</wf>'

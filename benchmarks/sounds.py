"""How often a heteronym gets the right sound, beside espeak-ng if it is installed.

The sentences in heteronyms/ are model-written and model-labelled. Tune on `development`, never on `test`.
"""

import argparse
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from lexdb.lang.en.heteronym_cues import phrases, topics
from lexdb.lang.en.heteronyms import heteronym
from lexdb.library.installation import workspace
from lexdb.services.tagging.sounds import pronounce
from lexdb.services.tagging.tagger import get_tagger
from lexdb.text.passages import split_passages

FOLDER = Path(__file__).with_name("heteronyms")
_VOWEL = "aeiouæɑɐɒɔəɚɛɜɝɪʊʌᵻ"
_ALIKE = str.maketrans({"ɐ": "ə", "ᵻ": "ə", "ɜ": "ɚ", "ɝ": "ɚ", "ɾ": "t", "ː": None, "ˌ": None})


class Case(NamedTuple):
    text: str
    start: int
    word: str
    sound: str


def cases(name):
    for line in (FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        sound, marked = line.split("\t")
        before, word, after = re.split(r"[\[\]]", marked)
        yield Case(before + word + after, len(before), word, sound)


def by_lexdb(space, case):
    [passage] = split_passages(case.text)
    [(tags, _)] = get_tagger(space).read_passages([passage])
    return next((each.ipa for each in pronounce(space, passage, tags) if each.start == case.start), None)


def by_espeak(case):
    """The word's sound that is nearest to any word that espeak-ng says. A tie counts as right."""
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-us", "--stdin"]
    said = subprocess.run(command, input=case.text, capture_output=True, text=True, check=True).stdout.split()

    def distance(sound):
        return min(Levenshtein.distance(_plain(sound), _plain(word)) for word in said), sound != case.sound

    return min(heteronym(case.word).sounds, key=distance)


def _plain(ipa):
    """With the stress just before its vowel, as espeak-ng writes it, and none in a word of one syllable."""
    ipa = re.sub(f"ˈ([^{_VOWEL}]*)", r"\1ˈ", ipa.translate(_ALIKE))
    return ipa if len(re.findall(f"[{_VOWEL}]+", ipa)) > 1 else ipa.replace("ˈ", "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["development", "test"])
    parser.add_argument(
        "--errors", action="store_true", help="list the sentences that each system gets wrong"
    )
    parser.add_argument("--no-cues", action="store_true", help="go by the chances of the senses alone")
    given = parser.parse_args()
    if given.no_cues:
        phrases().clear()
        topics().clear()
    systems = {"lexdb": lambda case: by_lexdb(workspace(), case)}
    if shutil.which("espeak-ng"):
        systems["espeak-ng"] = by_espeak
    systems["the usual sound"] = lambda case: heteronym(case.word).usual
    asked, shares = list(cases(given.set)), {}
    for name, system in systems.items():
        wrong = [(case, said) for case in asked if (said := system(case)) != case.sound]
        shares[name] = 1 - len(wrong) / len(asked)
        print(f"{name}: {len(asked) - len(wrong)} of {len(asked)}, {shares[name]:.1%}")
        for case, said in wrong if given.errors and name != "the usual sound" else ():
            print(f"  {said} for {case.sound}: {case.text}")
    if given.set == "test" and shares["lexdb"] < 0.9:
        raise SystemExit("lexdb is under the floor of 90%.")


if __name__ == "__main__":
    main()

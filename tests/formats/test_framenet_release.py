"""Reading FrameNet: a miniature, and the real release beside NLTK's reader."""

import random
import re
import shutil
import zipfile
from operator import attrgetter

import pytest

from lexdb.errors import InputError
from lexdb.formats.framenet.abridging import abridged, is_needed
from lexdb.formats.framenet.files import release_files
from lexdb.formats.framenet.release import read_release
from lexdb.services.resources.sources.nltk_data import framenet_release
from lexdb.text.framenet import Relation
from lexdb.types import no_progress
from tests.support.tiny_framenet import write_framenet

_UNIT = re.compile(rb'<lexUnit status="(?!Problem)[^>]* ID="(\d+)"')


@pytest.fixture
def folder(tmp_path):
    return write_framenet(tmp_path / "corpora/framenet_v17")


def read(path):
    return read_release(path, no_progress)


def test_frames_have_plain_definitions_and_units_with_labelled_examples(folder):
    release = read(folder)
    frames = {frame.name: frame for frame in release.frames}
    frame = frames["Commerce_buy"]
    assert frame.definition == "A Buyer pays for Goods.\n“Al bought it.”"
    assert [unit[1:4] for unit in frame.units] == [("buy.v", "buy", "v"), ("shop (for).v", "shop", "v")]
    first, *others = frame.units[0].examples
    assert [(first.text[start:end], element) for start, end, element in first.labels] == [
        ("Zoë", "Buyer"),
        ("bought", None),
        ("a <b> & a car", "Goods"),
    ]
    assert [example.text.split()[2] for example in others] == ["3", "5", "7", "9"]
    assert ("car", True, ["Vehicle"]) in frames["Vehicle"].units[0].examples[0].pieces()
    assert len(release.relations) == 3
    assert Relation("Subframe", "Commerce_scenario", "Commerce_goods-transfer") in release.relations


def test_every_way_to_give_a_release_reads_the_same(folder, tmp_path):
    whole = shutil.make_archive(tmp_path / "whole", "zip", folder.parent)
    with zipfile.ZipFile(tmp_path / "abridged", "w") as short, release_files(folder) as files:
        for name in filter(is_needed, files):
            short.writestr(name, abridged(name, files[name]()))
        short.writestr("frame/._Vehicle.xml", b"\0\5\26\7")
    for path in (tmp_path, folder.parent, tmp_path / whole, tmp_path / "abridged"):
        assert read(path) == read(folder)


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("lu/lu100.xml", lambda text: text[:-900], "lu/lu100.xml is damaged"),
        ("frame/Vehicle.xml", lambda text: "", "frame/Vehicle.xml is damaged"),
        ("frame/Vehicle.xml", lambda text: text.replace('ID="5"', 'ID="five"'), "bad name or number"),
        ("frame/Businesses.xml", lambda text: re.sub(r'ID="1\d\d"', 'ID="100"', text), "the same ID"),
        ("frRelation.xml", None, "frRelation.xml is missing"),
    ],
)
def test_a_damaged_release_is_refused_by_its_file(folder, name, damage, message):
    if damage:
        (folder / name).write_text(damage((folder / name).read_text("utf-8")), "utf-8")
    else:
        (folder / name).unlink()
    with pytest.raises(InputError, match=message):
        read(folder)


@pytest.mark.parametrize("part", ["lu", "frRelation.xml"])
def test_a_part_of_a_release_is_not_one(folder, part):
    with pytest.raises(InputError, match="is not FrameNet"):
        read(folder / part)


def test_a_sample_of_the_real_release_agrees_with_nltk(loaded_settings, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus.reader.framenet import FramenetCorpusReader

    with release_files(framenet_release(loaded_settings)) as files:
        names = sorted(name for name in files if name.startswith("frame/") and name.endswith(".xml"))
        assert len(names) == 1221
        chosen = random.Random(1).sample(names, 20)
        units = [number for name in chosen for number in _UNIT.findall(files[name]())[:4]]
        indexes = ("frRelation.xml", "frameIndex.xml", "luIndex.xml", "semTypes.xml")
        for name in (*indexes, *chosen, *(f"lu/lu{int(number)}.xml" for number in units)):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(files[name]())
    for name in set(names) - set(chosen):  # empty, but then the reader keeps their relations
        (tmp_path / name).write_text(f'<frame name="{name[6:-4]}" ID="0"/>')
    release = read(tmp_path)
    frames, relations = [frame for frame in release.frames if frame.number], release.relations
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    peer, examples = FramenetCorpusReader(str(tmp_path), []), 0
    assert len(relations) == 2070
    assert set(relations) == {(r.type.name, r.superFrameName, r.subFrameName) for r in peer.frame_relations()}
    for frame in frames:
        theirs = peer.frame(frame.number)
        assert theirs.name == frame.name
        assert _letters(theirs.definition) == _letters(frame.definition)
        assert {each[:2] for each in frame.elements} == {(e.name, e.coreType) for e in theirs.FE.values()}
        assert {(u.number, u.name, _letters(u.definition)) for u in frame.units} == {
            (u.ID, u.name, _letters(u.definition)) for u in theirs.lexUnit.values()
        }
        for unit in filter(attrgetter("examples"), frame.units):
            annotations = [
                (sentence.text.rstrip(), {*((*span, None) for span in each.Target), *each.FE[0]})
                for sentence in theirs.lexUnit[unit.name].exemplars
                for each in sentence.annotationSet[1:]
                if "Target" in each and "FE" in each
            ]
            for text, labels in unit.examples:
                # NLTK keeps the second and third layers of elements apart.
                assert any(text == its_text and its <= set(labels) for its_text, its in annotations), text
                examples += 1
    assert examples > 100


def _letters(text):
    return "".join(filter(str.isalnum, text))

"""The readers of WN-LMF, the Open Multilingual Wordnet and IndoWordNet."""

import bz2
import gzip
import lzma
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexdb.errors import InputError, LimitError
from lexdb.formats.wordnets import lmf_xml
from lexdb.formats.wordnets.indowordnet import read_indowordnet
from lexdb.formats.wordnets.lmf import read_lmf
from lexdb.formats.wordnets.omw import read_omw
from lexdb.formats.wordnets.records import Example, Pronunciation, RelationRecord
from lexdb.services.resources.wordnets import language_code

BODY = """\
<LexicalEntry id="e1"><Lemma writtenForm="bull's eye" partOfSpeech="n">
<Pronunciation variety="GB">bUlzaI</Pronunciation></Lemma><Form writtenForm="bulls' eyes"/>
<Sense id="own-bull-ap-s_eye__1.15.00.." synset="s1"><Count>4</Count></Sense></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="of" partOfSpeech="p"/><Sense id="of" synset="s3"/></LexicalEntry>
<Synset id="s1" ili="in"><SynsetRelation relType="hypernym" target="s2"/></Synset>
<Synset id="s2" ili="i1" partOfSpeech="n"><Definition>a &amp; b</Definition></Synset>
<Synset id="s3" ili="" partOfSpeech="p"/>"""


def read(path):
    return read_lmf(path, language_code)


def test_lmf_gives_keys_pronunciations_forms_and_both_directions(lmf_file):
    [wordnet] = read(lmf_file(BODY))
    eye, above = wordnet.synsets
    [word] = eye.words
    assert (word.sense_id, word.is_key, word.tag_count) == ("bull's_eye%1:15:00::", True, 4)
    assert word.pronunciations == (Pronunciation("bUlzaI", "GB"),)
    assert (eye.ili, above.ili, above.gloss) == (None, "i1", "a & b")
    assert above.relations == [RelationRecord("hyponym", "s1")]
    assert wordnet.irregular_forms == [("bulls'_eyes", "n", "bull's_eye")]
    assert wordnet.counts == {"synsets of other word classes left out": 1}


def test_every_version_of_lmf(shared_data):
    files = {v: read(shared_data / f"data/wordnets/mini-lmf-{v}.xml") for v in ("1.0", "1.1", "1.3", "1.4")}
    english, spanish = files["1.0"]
    assert (english.language, spanish.language) == ("eng", "spa")
    assert english.checksum != spanish.checksum
    assert english.synsets[0].examples == [Example("this is information")]
    assert english.synsets[2].words[0].frames == ("Somebody ----s something", "Something ----s something")
    assert RelationRecord("derivation", "test-en-0002-n", 0, 0) in english.synsets[2].relations
    [japanese] = files["1.1"]
    assert [word.form for word in japanese.synsets[1].words] == ["事例", "例え"]
    assert japanese.synsets[2].words[0].frames == ("ある人が何かを----",)
    assert japanese.counts == {"unsupported lexicon extensions left out": 1}
    assert {synset.gloss for synset in files["1.3"][0].synsets} == {"one two three"}
    assert [word.rank for word in files["1.4"][0].synsets[0].words] == [3, 2, 1, 2, 2]


@pytest.mark.parametrize(
    "packing", [gzip, bz2, lzma, "zip", "xztar"], ids=lambda x: getattr(x, "__name__", x)
)
def test_packed_lmf_reads_the_same_unless_cut_short(lmf_file, tmp_path, packing):
    plain, packed = lmf_file(BODY), tmp_path / "packed"
    if isinstance(packing, str):
        shutil.move(shutil.make_archive(packed, packing, tmp_path, plain.name), packed)
    else:
        packed.write_bytes(packing.compress(plain.read_bytes()))
    assert read(packed)[0].synsets == read(plain)[0].synsets
    packed.write_bytes(packed.read_bytes()[:200])
    with pytest.raises(InputError, match="cannot be unpacked"):
        read(packed)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('synset="s1"', 'synset="s9"', "line 6: it refers to 's9'"),
        ('target="s2"', 'target="s9"', "line 8: it refers to 's9'"),
        ('<Synset id="s3"', '<Synset id="s2"', "line 10: the id 's2' is there twice"),
        ('writtenForm="of" ', "", "line 7: Lemma has no writtenForm"),
        (">4<", ">four<", "line 6: 'four' is not a whole number"),
        ("</Definition>", "", "line 9: the XML is not well formed"),
        ("&amp;", "&and;", "line 9: it uses the XML entity 'and'"),
    ],
)
def test_malformed_lmf_names_its_line(lmf_file, old, new, message):
    with pytest.raises(InputError, match=message):
        read(lmf_file(BODY.replace(old, new)))


def test_lmf_entities_and_dtds_are_not_read(lmf_file, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("not a DTD")
    assert read(lmf_file(BODY, doctype=f'<!DOCTYPE LexicalResource SYSTEM "{other.as_uri()}">'))
    doctype = f'<!DOCTYPE LexicalResource [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(InputError, match="line 1: it uses the XML entity"):
        read(lmf_file(BODY.replace("&amp;", "&x;"), doctype=doctype))


def test_lmf_past_the_limit_or_only_an_extension_is_refused(lmf_file, monkeypatch):
    path = lmf_file(BODY)
    path.write_text(path.read_text().replace("Lexicon", "LexiconExtension"))
    with pytest.raises(InputError, match="only an extension"):
        read(path)
    monkeypatch.setattr(lmf_xml, "MAX_XML_BYTES", 100)
    with pytest.raises(LimitError):
        read(path)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(BODY)), st.integers(0, 30), st.text('<>"&/ a1', max_size=3))
def test_damaged_lmf_is_consistent_or_refused_in_one_line(lmf_file, at, cut, added):
    try:
        [wordnet] = read(lmf_file(BODY[:at] + added + BODY[at + cut :]))
    except InputError as error:
        assert "line" in str(error) and "\n" not in str(error)
    else:
        targets = {relation.target for synset in wordnet.synsets for relation in synset.relations}
        assert targets <= {synset.id for synset in wordnet.synsets}


def test_omw_reads_as_saved_on_windows_and_names_a_bad_line(french_file, tmp_path):
    path = tmp_path / "other.tab"
    path.write_bytes(french_file.read_text().replace("\n", "\r\n\r\n").encode("utf-16"))
    assert read_omw(path).wordnet.synsets == read_omw(french_file).wordnet.synsets
    path.write_text(french_file.read_text().replace("08420278-n\tfra:def", "bank\tfra:def"))
    with pytest.raises(InputError, match="line 4: expected a synset"):
        read_omw(path)


def test_indowordnet_reads_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "all.hindi"
    path.write_text('1\t"जल,पानी"\t"द्रव:""एक""  /  ""दो"""\tnoun\r\n', encoding="utf-8-sig")
    [water] = read_indowordnet(path, "hin").synsets
    assert (len(water.words), water.gloss, water.examples) == (2, "द्रव", [Example("एक"), Example("दो")])


def test_the_real_line_of_hindi_wordnet(shared_data, tmp_path):
    path = tmp_path / "data_txt"
    line = (shared_data / "data/wordnets/hindi-wordnet-line.txt").read_text().strip()
    path.write_text(f"{line}\n00000008 02 01 जन्मा 0000 | पैदा हुआ\n00000047 01 01 जीव 0000 | प्राणी\n")
    unborn = read_indowordnet(path, "hin").synsets[0]
    assert (unborn.pos, len(unborn.words), unborn.gloss) == ("a", 11, "जिसने जन्म न लिया हो")
    assert len(unborn.examples) == 1
    assert [each[:2] for each in unborn.relations] == [("antonym", "iwn-8"), ("modifies_noun", "iwn-47")]
    path.write_text(line.replace(" 0005 ", " 0004 "))
    with pytest.raises(InputError, match="line 1"):
        read_indowordnet(path, "hin")

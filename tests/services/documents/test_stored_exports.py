import csv
import errno
import io
import json

import conllu
import pytest
from lxml import etree

from lexdb.errors import InputError
from lexdb.formats.corpora.tagged import CorpusFile, files_at
from lexdb.formats.exports import unified
from lexdb.services.accounts.api_tokens import create_token
from lexdb.services.accounts.users import add_first_admin
from lexdb.services.documents import export
from lexdb.services.evaluation.gold import gold_from_files, stored_gold
from lexdb.services.evaluation.run import Plan, evaluate
from lexdb.services.install.loaders.tagged import load_tagged
from lexdb.types import no_progress
from tests.support.accounts import PASSWORD

TEXT = "The dog saw a mouse. The farmer paid money to the bank. A zorb sat."
RIVER, FIRM, DOG = "bank%1:17:01::", "bank%1:14:00::", "dog%1:05:00::"
TABLE = b"text,year,author\nThe dog saw a cat in the boat.,1901,=Ada\nA horse ran to the river.,1950,Bo\n"
EXPORT = "/api/v1/collections/default/export"


def checked_document(editor):
    document = editor.add(TEXT)
    for words, key in (("dog", DOG), ("mouse", None), ("bank", FIRM), ("zorb", DOG)):
        assert editor.put(document, words, key).status_code == 200
    return document


def lines(reply):
    return [json.loads(line) for line in reply.text.splitlines()]


def scored(workspace, files):
    gold = gold_from_files(workspace, files, no_progress)
    return evaluate(workspace, gold, {"first-sense": {}}, Plan()).reports[0]


def test_an_export_tells_what_people_said_even_after_a_run_has_learnt_it(each_editor):
    editor = each_editor
    add_first_admin(editor.workspace, "ada", PASSWORD)
    editor.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {create_token(editor.workspace, 'ada', 't')}"
    document = checked_document(editor)
    editor.retag(document)
    editor.put(document, "bank", FIRM)
    checked = lines(editor.client.get(f"{EXPORT}?checked=true"))
    assert [
        (t["text"], t["checked"], t["original_sense_key"], t["sense_key"], t["author"]) for t in checked
    ] == [
        ("dog", "confirmed", DOG, DOG, "ada"),
        ("mouse", "no-sense", "mouse%1:05:00::", None, "ada"),
        ("bank", "changed", RIVER, FIRM, "ada"),
        ("zorb", "added", None, DOG, "ada"),
    ]
    everything = editor.tags(document)
    assert [tag for tag in everything if tag["checked"]] == [tag for tag in checked if tag["lemma"]]
    assert (editor.tag(document, "farmer")["author"], everything[0]["document_id"]) == (None, 3)


def test_the_token_formats_tell_it_too(editor):
    checked_document(editor)
    got = {name: editor.client.get(f"{EXPORT}?checked=1&format={name}").text for name in export.FORMATS}
    outcomes = ["confirmed", "no-sense", "changed", "added"]
    for name in ("xml", "semcor"):
        root = etree.fromstring(got[name].encode())
        assert (root.xpath("//@checked"), root.xpath("//@document_id")) == (outcomes, ["3"])
    notes = [word["misc"] for sentence in conllu.parse(got["conllu"]) for word in sentence]
    assert [each["Checked"] for each in notes if "Checked" in each] == outcomes
    assert got["key"].split()[1::2] == [DOG, FIRM, DOG]


def test_metadata_reaches_exports_and_lexdb_tag(editor, run_cli, tiny_settings, tmp_path):
    editor.upload({"rows.csv": TABLE}, method="first-sense", text_column="text")
    editor.work()
    assert lines(editor.client.get(EXPORT))[0]["metadata"] == {"year": "1901", "author": "=Ada"}
    (tmp_path / "rows.csv").write_bytes(TABLE)
    printed = run_cli(
        "tag", str(tmp_path / "rows.csv"), "-m", "first-sense", "--format", "csv", settings=tiny_settings
    )
    for text in (editor.client.get(f"{EXPORT}?format=csv").text, printed.stdout):
        rows = list(csv.DictReader(io.StringIO(text)))
        assert {(row["year"], row["metadata.author"], row["author"]) for row in rows} == {
            ("1901", "'=Ada", ""),
            ("1950", "Bo", ""),
        }


def test_short_and_long_documents_keep_their_own_words(editor):
    texts = ["A dog.", "The cat sat by the river. " * 500, "One old horse.", "No.", "The boat."]
    editor.upload({f"{n}.txt": text.encode() for n, text in enumerate(texts)}, method="first-sense")
    editor.work()
    tags = lines(editor.client.get(EXPORT))
    assert len(tags) == editor.client.get("/api/v1/collections/default").json["tags"] > 1000
    assert all(texts[int(t["document"][0])][t["start"] : t["end"]] == t["text"] for t in tags)
    assert tags == sorted(tags, key=lambda tag: (tag["document_id"], tag["start"]))


def test_the_xml_and_its_keys_are_one_snapshot(each_editor, tmp_path, monkeypatch):
    editor = each_editor
    editor.add(TEXT)
    editor.upload({"later.txt": b"A cat saw a horse."}, method="first-sense")

    def keys_after_the_job(passages):
        editor.work()
        return unified.write_keys(passages)

    monkeypatch.setitem(export.FORMATS, "key", export.Format("", "", "", keys_after_the_job))
    paths = {"xml": tmp_path / "a.xml", "key": tmp_path / "a.key"}
    assert export.save_collection(editor.workspace, "default", paths) == 1
    assert etree.parse(paths["xml"]).xpath("//instance/@id") == paths["key"].read_text().split()[::2]


def test_a_full_disk_leaves_the_earlier_files(editor, tmp_path, monkeypatch):
    editor.add(TEXT)

    def fill_the_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setitem(export.FORMATS, "key", export.Format("", "", "", fill_the_disk))
    (tmp_path / "a.xml").write_text("good")
    with pytest.raises(InputError, match="was not written: No space"):
        export.save_collection(
            editor.workspace, "default", {"xml": tmp_path / "a.xml", "key": tmp_path / "a.key"}
        )
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.xml": "good"}


@pytest.mark.parametrize("formats", [("xml", "key"), ("xml",), ("semcor",)])
def test_only_checked_tags_are_gold(editor, formats):
    def exported():
        got = {name: editor.client.get(f"{EXPORT}?format={name}").data for name in formats}
        return [CorpusFile(f"a.{export.FORMATS[name].extension}", data) for name, data in got.items()]

    document = editor.add(TEXT)
    with pytest.raises(InputError, match="No person checked any tag"):
        scored(editor.workspace, exported())
    editor.put(document, "dog", DOG)
    editor.put(document, "bank", FIRM)
    report = scored(editor.workspace, exported())
    assert (report["instances"], report["f1"]) == (2, 50)
    assert "as no person checked them" in report["notes"][0]


def test_an_unchecked_export_loads_but_is_not_gold_until_a_person_writes_its_keys(editor, tmp_path):
    editor.add(TEXT)
    paths = {"xml": tmp_path / "a.xml", "key": tmp_path / "a.gold.key.txt"}
    export.save_collection(editor.workspace, "default", paths)
    load_tagged(editor.workspace, paths["xml"], "own", "eng", no_progress)
    with pytest.raises(InputError, match="no person checked"):
        stored_gold(editor.workspace, "own", no_progress)
    keys = paths["key"].read_text().splitlines()
    paths["key"].write_text(next(line for line in keys if RIVER in line).replace(RIVER, FIRM))
    assert scored(editor.workspace, files_at(paths["xml"]))["notes"] == [
        f"{len(keys) - 1} of {len(keys)} instances are left out, as the key file has no sense for them."
    ]

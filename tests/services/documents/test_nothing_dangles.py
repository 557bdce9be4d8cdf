"""What stays, and what goes, when a document, an added sense or a wordnet's file changes."""

from lexdb.db.transfer import stored_tables
from lexdb.services.install.loaders.omw import load_omw

SENSES = "/api/v1/added-senses"


def add_sense(editor, **given):
    body = {"lemma": "mouse", "gloss": "a timid person", "hypernym": "person.n.01"} | given
    return editor.client.post(SENSES, json=body).json["sense_key"]


def everything_stored(workspace):
    with workspace.database.read() as connection:
        return repr([connection.execute(table.select()).all() for table in stored_tables(connection)])


def test_a_deleted_document_leaves_nothing(each_editor):
    editor = each_editor
    secret = " ".join(f"The bank hid zorblax {n} money loan." for n in range(15)).encode()
    other = " ".join(f"The bank had river water boat {n}." for n in range(15)).encode()
    files = {"quuxname.txt": secret, "other.txt": other}
    document = editor.upload(files, method="first-sense").json["documents"][0]["id"]
    editor.upload({"quuxname copy.txt": secret}, method="first-sense")
    editor.work()
    editor.retag(f"/api/v1/documents/{document}")
    job = editor.client.post("/api/v1/inductions", json={"corpus": "default", "word": "bank"}).json["job"]
    editor.work()
    induction = f"/api/v1/inductions/{job['id']}"
    assert "zorblax" in editor.client.get(induction).text

    editor.client.delete(f"/api/v1/documents/{document}")
    stored = everything_stored(editor.workspace)
    assert [word for word in ("zorblax", "quuxname") if word in stored] == []
    assert "river water" in editor.client.get(induction).text
    for page in ("/jobs/1", "/jobs/2", "/jobs/3", f"/induction/{job['id']}"):
        assert editor.client.get(page).status_code == 200


def test_an_undo_passes_over_a_removed_sense(editor):
    document, key = editor.add("The cat saw a mouse."), add_sense(editor)
    editor.put(document, "mouse", key)
    editor.put(document, "mouse", "mouse%1:06:00::")
    assert editor.client.delete(f"{SENSES}/{key}").status_code == 204
    editor.undo(document, "mouse")
    tag = editor.tag(document, "mouse")
    assert (tag["sense_key"], tag["checked"]) == ("mouse%1:05:00::", None)


def test_an_edited_gloss_shows_in_the_lexicon_and_on_tags(each_editor):
    editor = each_editor
    document, key = editor.add("The cat saw a mouse."), add_sense(editor)
    editor.put(document, "mouse", key)
    for gloss in ("a shy person", "a quiet person"):
        assert editor.client.patch(f"{SENSES}/{key}", json={"gloss": gloss}).json["gloss"] == gloss
        assert editor.tag(document, "mouse")["gloss"] == gloss
        assert gloss in editor.client.get("/words/mouse").text


def test_an_added_sense_outlives_an_edit_of_its_wordnets_file(editor, tmp_path):
    file = tmp_path / "wn-data-fra.tab"
    file.write_text("# Mine\tfra\thttp://example.org\tCC0\n02084071-n\tfra:lemma\tchien\n")
    load_omw(editor.workspace, file, "fra")
    key = add_sense(editor, lemma="cabot", hypernym="02084071-n", lang="fra")
    file.write_text(file.read_text() + "02121620-n\tfra:lemma\tchat\n")
    load_omw(editor.workspace, file, "fra")
    assert [each["sense_key"] for each in editor.client.get(f"{SENSES}?lang=fra").json["senses"]] == [key]
    assert [editor.client.get(f"/words/{word}?lang=fra").status_code for word in ("chat", "cabot")] == [
        200
    ] * 2
    assert editor.client.get(SENSES).json["senses"] == []

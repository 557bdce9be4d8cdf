import pytest
from click.testing import CliRunner

from lexdb.cli import main
from lexdb.web.http.limits import MAX_PASTE_CHARACTERS, MAX_TAG_CHARACTERS

FRENCH = (
    "LE GOUVERNEMENT A ANNONCE QUE LES PRIX VONT AUGMENTER DANS TOUTES LES VILLES DU PAYS PENDANT L'HIVER."
)


@pytest.fixture
def lexdb(tiny_workspace, monkeypatch):
    monkeypatch.setenv("LEXDB_HOME", str(tiny_workspace.settings.home))
    return lambda *arguments, input=None: CliRunner().invoke(main, list(map(str, arguments)), input=input)


def test_the_command_keeps_line_ends_and_a_subtitles_timing(lexdb, tmp_path):
    path = tmp_path / "film.srt"
    path.write_text("1\r\n00:00:01,000 --> 00:00:02,000\r\nI SAW IT.\r\n\r\n", "utf-16", newline="")
    assert lexdb("repair", path).stdout_bytes == b"1\r\n00:00:01,000 --> 00:00:02,000\r\nI saw it.\r\n\r\n"
    assert lexdb("repair", input="it is a dog.").stdout == "It is a dog."


@pytest.mark.parametrize("content", [b"", b" \n", b"\x00\x01\x02" * 99, FRENCH.lower().encode(), None])
def test_the_command_refuses_what_tagging_does_in_the_same_words(lexdb, tmp_path, content):
    path = tmp_path / "notes.txt"
    if content is not None:
        path.write_bytes(content)
    repair, tag = lexdb("repair", path), lexdb("tag", path)
    assert (repair.exit_code, repair.stdout, repair.stderr) == (1, "", tag.stderr)


def test_the_route_lists_each_change(tiny_site):
    def post(**body):
        return tiny_site.client.post("/api/v1/repair", json=body)

    assert post(text="🙂 i DON'T see it").json["changes"] == [
        {"start": 2, "end": 3, "before": "i", "after": "I"}
    ]
    assert post(text="I DON'T.").json == {
        "text": "I don't.",
        "changes": [{"start": 2, "end": 7, "before": "DON'T", "after": "don't"}],
    }
    assert post(text="").json == {"text": "", "changes": []}
    assert post(text="a" * (MAX_TAG_CHARACTERS + 1)).status_code == 413
    assert post(text=FRENCH).json["detail"]["language"] == "fra"


def test_the_page_marks_changes_and_keeps_refused_text(tiny_site):
    def post(text):
        return tiny_site.client.post("/repair", data={"text": text})

    page = post("i saw <script>").text
    assert '<mark title="Was i">I</mark> saw &lt;script&gt;</p>' in page
    assert "There is no text" in post(" ").text
    refused = post("z" * (MAX_PASTE_CHARACTERS + 1))
    assert refused.status_code == 413
    assert "z" * MAX_PASTE_CHARACTERS in refused.text
    assert "<language-offer" in post(FRENCH).text

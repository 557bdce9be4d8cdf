"""The formats that hold one document."""

import unicodedata

import pytest
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.formats.documents.read import read_passages
from lexdb.services.tagging.tagger import get_tagger
from tests.support.samples import SENTENCES, epub, open_document, pdf, word_file, zipped

FIRST, SECOND = SENTENCES
FILES = {
    "a.txt": f"{FIRST}\n\n{SECOND}".encode("utf-16"),
    "a.MD": f"---\ntitle: Logs\n---\n# {FIRST}\n```\nx = 1\n```\n> She *turned* the [café](x) light off.",
    "a.html": f"<title>T</title><style>p{{}}</style><nav><p>Home</nav><p>{FIRST}<p hidden>No"
    "<div>She <b>tur</b>ned\n  the caf&eacute; light off.<script>x</script>",
    "page": f"<!DOCTYPE html><td>{FIRST}<td>{SECOND}",
    "a.docx": word_file(SENTENCES),
    "a.epub": epub(SENTENCES),
    "a.odt": open_document(f"<text:h>{FIRST}</text:h><text:p>{SECOND}</text:p>"),
    "a.rtf": rf"{{\rtf1\ansi {FIRST}\par {SECOND}}}".encode("cp1252"),
    "a.xml": f'<?xml version="1.0" encoding="cp1252"?><a><b>{FIRST}</b><b>{SECOND}</b></a>'.encode("cp1252"),
    "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n- {FIRST}\n- {SECOND}\n",
    "a.eml": f"Subject: Re: {FIRST}\nMIME-Version: 1.0\n\n{SECOND}",
    "a.pdf": pdf([["The crane lif-", "ted a heavy log onto", "the river bank.", "", SECOND]]),
}
GERMAN = (
    "Die Kinder spielten den ganzen Nachmittag im Garten, während ihre Eltern das Abendessen vorbereiteten "
    "und sich über die bevorstehende Reise unterhielten."
)
FRENCH = (
    "La commission a présenté un rapport important sur la situation des transports dans la région, et le "
    "parlement doit encore examiner cette question avant la fin de la session."
)
LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
DRM = {"META-INF/encryption.xml": '<e><CipherReference URI="b/text/part%200.xhtml"/></e>'}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_text(texts, name):
    assert texts(name, FILES[name]) == [f"{FIRST}\n\n{SECOND}"]


@pytest.mark.parametrize("name", ["a.docx", "a.epub", "a.pdf", "a.odt", "a.rtf", "a.xml", "a.srt"])
def test_a_signature_counts_for_more_than_the_name(texts, name):
    assert texts("download.txt", FILES[name]) == texts(name, FILES[name])


def test_mail_is_known_by_its_headers_unless_it_is_given_as_text(texts):
    message = FILES["a.eml"]
    assert texts("download", message) == texts("a.eml", message) != [message]
    assert texts("a.txt", message) == texts("-", message) == [message]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.html", b"<p> </p>", "no text"),
        ("a.txt", bytes(range(256)) * 4, "binary"),
        ("a.pdf", FILES["a.pdf"][:200], "damaged"),
        ("a.pdf", b"Not found", "damaged"),
        ("a.docx", FILES["a.docx"][:-100], "damaged"),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": "<w"}), "damaged"),
        ("a.epub", zipped({"META-INF/container.xml": "<a/>"}), "damaged"),
        ("a.pdf", pdf([[FIRST]], LOCK), "encrypted"),
        ("a.epub", epub(SENTENCES, **DRM), "encrypted"),
        ("a.docx", bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.pdf", pdf([None, None]), "scanned"),
        ("a.xlsx", zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "damaged"),
        ("a.rtf", rb"{\rtf1 Hello", "cut short"),
        ("a.xml", b"<TEI><text><p>Hello</text></TEI>", "line 1"),
        ("a.xml", b'<a><b c="Hello"/></a>', "no text"),
        ("a.tex", FIRST, "LaTeX"),
        ("a.txt", "% A paper\n\\documentclass{article}", "LaTeX"),
        ("a.pptx", zipped({"[Content_Types].xml": "", "ppt/a.xml": ""}), "PowerPoint"),
        ("a.doc", bytes.fromhex("d0cf11e0a1b11ae1") + "WordDocument\0".encode("utf-16-le"), "DOC"),
        ("a.odt", zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "encrypted"),
        ("a.md", "> " * 300 + FIRST, "nested"),
        ("a", b"\x89PNG\r\n", "an image"),
        ("a.txt", GERMAN, "language, English: it reads as 'de'"),
        ("a.txt", FRENCH, "'fr'"),
        ("a.txt", f"{FIRST * 10} {GERMAN * 200} {FIRST * 40}", "'de'"),
        (
            "a.txt",
            "孩子们整个下午都在花园里玩耍，而他们的父母则在准备晚餐，谈论着即将到来的旅行。" * 3,
            "'zh'",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_file_that_gives_no_text_says_why(texts, name, content, cause):
    [text] = texts(name, content)
    assert text.startswith("!")
    assert cause in text


@pytest.mark.parametrize(
    "text",
    [
        "Guten Morgen, mein Freund.",
        "Twas brillig, and the slithy toves did gyre and gimble in the wabe: all mimsy were the borogoves, "
        "and the mome raths outgrabe.",
        "Whan that Aprille with his shoures soote, the droghte of March hath perced to the roote, and bathed "
        "every veyne in swich licour",
        "omg lolz dat wuz sooo gr8 tbh idk wat ur doin rn but pls txt me l8r kthx gonna chillax wiv da boiz "
        "2nite innit bruv",
        "Giuseppe Verdi, Giacomo Puccini, Gioachino Rossini, Vincenzo Bellini, Gaetano Donizetti and Claudio "
        "Monteverdi.",
        "tiramisu, bruschetta, gnocchi alla romana, ossobuco, panna cotta, risotto, focaccia and carpaccio "
        "with prosciutto",
        f"{FIRST * 4} {GERMAN}",
        "12 34 56 " * 50,
    ],
    ids=lambda text: text[:12],
)
def test_short_or_odd_text_is_not_refused(texts, text):
    assert texts("a.txt", text) == [text]


def test_a_pdf_loses_its_headers_and_keeps_real_hyphens(texts):
    pages = [
        [
            "On Cranes 7",
            "",
            "It is a well-",
            "known bird, be-",
            "cause it has an Anglo-",
            "Saxon name and a car-",
        ],
        ["On Cranes 8", "", "pet of feathers.", "It flies.", "It wades.", "", "- 8 -"],
    ]
    assert texts("a.pdf", pdf(pages)) == [
        "It is a well-known bird, because it has an Anglo-Saxon name and a carpet of feathers. "
        "It flies. It wades."
    ]


def test_a_pdf_keeps_a_refrain_and_chapter_titles(texts):
    pages = [[f"Chapter {n}", "", "The rain falls", "on the river", "", "And so it goes."] for n in (1, 1, 2)]
    pages[1][0] = "More rain"
    [text] = texts("a.pdf", pdf(pages))
    assert (text.count("Chapter"), text.count("And so it goes.")) == (2, 3)


def test_word_files_are_read_with_their_tables_and_tracked_changes(texts):
    def change(document):
        for xml in (
            "<w:del {}><w:r><w:delText>old</w:delText><w:tab/></w:r></w:del>",
            "<w:ins {}><w:r><w:t>new</w:t><w:noBreakHyphen/><w:t>born</w:t></w:r></w:ins>",
        ):
            document.paragraphs[0]._p.append(parse_xml(xml.format(nsdecls("w"))))
        document.add_table(1, 2).rows[0].cells[1].text = "A cell"

    assert texts("a.docx", word_file(["A "], change)) == ["A new-born\n\nA cell"]


def test_deep_markup_loses_no_text(texts):
    assert texts("a.html", "<div>" * 3000 + "Deep<sup>1</sup> down") == ["Deep down"]


def test_layout_does_not_change_the_senses(workspace, sources, lexicon):
    def senses(name, content):
        passages = read_passages(*sources(name, content), lexicon)
        return [tag.sense.id for passage in passages for tag in tagger.read_passages([passage])[0].tags]

    tagger = get_tagger(workspace, "first-sense")
    text = "The café by the bank raised its interest rates, because she turned the light off."
    expected = senses("a.txt", text)
    assert len(expected) > 4
    for other in (text.replace(" ", "\r\n"), text.replace(" ", "\xa0"), unicodedata.normalize("NFD", text)):
        assert senses("a.txt", other) == expected
    lines = ["The café by the bank raised its in-", "terest", "rates, be-", "cause she turned the light off."]
    assert senses("a.pdf", pdf([lines])) == expected


@settings(max_examples=150)
@given(st.sampled_from(["a.epub", "a.pdf", "a.html", "a.odt", "a.rtf", "a.xml", "a.srt", "a.eml"]), st.data())
def test_damage_gives_a_text_or_a_reason(texts, name, data):
    content = bytearray(FILES[name] if isinstance(FILES[name], bytes) else FILES[name].encode())
    for _ in range(3):
        content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    assert all(text.strip() and "\0" not in text for text in texts(name, bytes(content)))

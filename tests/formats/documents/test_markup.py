"""What is text and what is not, in the formats with markup."""

from email.message import EmailMessage

import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from tests.support.samples import open_document, word_file


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('The plan<a href="#n1"><sup>e</sup></a> failed<sup>[2]</sup>.', "The plan failed."),
        ('The bar<a href="#n1">[b]</a> shut. <a href="#r1">↩</a>', "The bar shut."),
        ('The plan<a href="#n1">e</a> in <a href="#b">B</a>', "The plan in B"),
        ("On the 3<sup>rd</sup>, 5 m<sup>2</sup> of H<sub>2</sub>O", "On the 3rd, 5 m² of H2O"),
        ('A car<span class="pagenum">[Pg 12]</span>pet', "A carpet"),
        ('A car<span epub:type="pagebreak">xii</span>pet', "A carpet"),
        ('<img alt="T">rains left', "Trains left"),
        ("<style>.x{display:none}@media print{.y{display:none}}</style><p class=x>No<p class=y>Yes", "Yes"),
        ('<p style="visibility: hidden">No</p><input placeholder="Name"><del>No</del>Yes', "Yes"),
        ('<meta charset="iso-8859-2">Łódź'.encode("iso-8859-2"), "Łódź"),
        ('<meta charset="iso-8859-1">It’s'.encode("cp1252"), "It’s"),
        ('<?xml version="1.0" encoding="koi8-r"?><html>да'.encode("koi8-r"), "да"),
    ],
)
def test_html(texts, markup, expected):
    assert texts("a.html", markup) == [expected]


@pytest.mark.parametrize(
    "tag", ["script", "style", "textarea", "title", "select", "template", "!-- note", "your name"]
)
def test_a_bare_tag_in_markdown_hides_nothing(texts, tag):
    for text in (f"Use a <{tag}> here.\n\nGoats eat hay.", f"<{tag}> comes first.\n\nGoats eat hay."):
        assert texts("a.md", text) == [text]


def test_markdown_keeps_what_follows_an_open_fence_and_its_notes(texts):
    text = "A `<title>` plan[^e].\n\n<!-- No -->\n\n[^e]: Hay\n\n```\nGoats eat."
    assert texts("a.md", text) == ["A <title> plan.\n\nHay\n\nGoats eat."]


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        ('<w:r><w:t>river</w:t><w:br w:type="column"/><w:t>Winter</w:t></w:r>', "river\nWinter"),
        ('<w:r><w:rPr><w:rStyle w:val="Heir"/></w:rPr><w:t>No</w:t></w:r><w:r><w:t>Yes</w:t></w:r>', "Yes"),
        (
            '<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>car</w:t><w:softHyphen/><w:t>pet</w:t></w:r>',
            "carpet",
        ),
        (
            "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent><w:r><w:t>Click here</w:t></w:r>"
            "</w:sdtContent></w:sdt><w:sdt><w:sdtContent><w:r><w:t>Filled</w:t></w:r></w:sdtContent></w:sdt>",
            "Filled",
        ),
        (
            '<w:r><w:t>plan</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>'
            "e</w:t></w:r>",
            "plan",
        ),
        (
            '<w:pPr><w:framePr w:dropCap="drop"/></w:pPr><w:r><w:t>T</w:t></w:r></w:p><w:p><w:r>'
            "<w:t>rains</w:t></w:r>",
            "Trains",
        ),
    ],
    ids=range(6),
)
def test_word(texts, xml, expected):
    def change(document):
        secret, heir = (
            document.styles.add_style(name, WD_STYLE_TYPE.CHARACTER) for name in ("Secret", "Heir")
        )
        secret.font.hidden, heir.base_style = True, secret
        document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}><w:p>{xml}</w:p></w:body>"))

    assert texts("a.docx", word_file([], change)) == [expected]


def test_open_document(texts):
    styles = '<style:style style:name="T1"><style:text-properties text:display="none"/></style:style>'
    body = (
        "<text:tracked-changes><text:p>Deleted</text:p></text:tracked-changes>"
        "<text:p>The plan<text:note><text:note-citation>e</text:note-citation><text:note-body><text:p>A note."
        "</text:p></text:note-body></text:note><text:s/>fai<text:soft-page-break/>"
        'led<text:span text:style-name="T1">'
        "Hidden</text:span><office:annotation><text:p>Comment</text:p></office:annotation>.</text:p>"
        "<table:table><table:table-row><table:table-cell><text:p>One<text:tab/>cell<text:placeholder>Name"
        "</text:placeholder></text:p></table:table-cell></table:table-row></table:table>"
    )
    assert texts("a.odt", open_document(body, styles)) == ["The plan failed.\n\nOne\tcell\n\nA note."]


def test_rtf(texts):
    rtf = (
        r"{\rtf1\ansi\ansicpg1250{\fonttbl{\f0 Arial;}}{\info{\title Title}}{\header\pard Header\par}"
        r"The plan{\super e}{\*\footnote\pard{\super e} A note.} fai\-led{\v  Hidden} in \'a3\'f3d\'9f.\page "
        r'{\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt{A link}}}'
        r"\par One\cell Two \u-10179?\u-8704?\cell\row}"
    )
    assert texts("a.rtf", rtf) == ["The plan failed in Łódź.\n\nA link\n\nOne\n\nTwo 😀\n\nA note."]


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (
            "<TEI><teiHeader><title>No</title></teiHeader><text><p>The <choice>\n<sic>shp</sic>"
            "\n<corr>ship</corr>\n"
            '</choice><note n="1">A note.</note> left<lb/>the har-\n <pb break="no"/><fw>HEAD 12</fw>\n bour '
            "<del>early</del><app><rdg>soon</rdg><lem>late</lem></app>.</p><lg><l>One</l><l>Two</l>"
            "</lg></text></TEI>",
            "The ship left the harbour late.\n\nOne\n\nTwo\n\nA note.",
        ),
        ("<text><s><w>Dogs</w><w>do</w><w>n't</w><w>fly</w><pc>.</pc></s></text>", "Dogs don't fly."),
        ('<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY b "bar">]><a>A caf&eacute; &b;</a>', "A café bar"),
        (
            "<article><front><journal-meta><issn>1</issn></journal-meta></front><body><p>Cows<sup>"
            '<xref ref-type="bibr">3</xref></sup> eat <italic>gr</italic>ass.</p></body></article>',
            "Cows eat grass.",
        ),
        (
            "<rss><item><title>Hay</title><description>&lt;p&gt;Cows eat.&lt;/p&gt;</description>"
            "</item></rss>",
            "Hay\n\nCows eat.",
        ),
    ],
    ids=range(5),
)
def test_xml(texts, xml, expected):
    assert texts("a.xml", xml) == [expected]


def test_xml_reads_no_other_file(texts, tmp_path):
    (tmp_path / "secret").write_text("Secret")
    [text] = texts(
        "a.xml", f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]><a>A &e;</a>'
    )
    assert text.startswith("!The XML is damaged")


def test_web_subtitles(texts):
    cues = (
        "WEBVTT Title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE A remark\n\n"
        "first-cue\n00:01.000 --> 00:02.000 align:start\n<v Ann>Bread &amp; ice\n\n"
        "00:02.000 --> 00:03.000\n<v Ann><c.yellow>cream</c>. [music]\n\n00:03.000 --> 00:04.000\n<v Bo>No.\n"
    )
    assert texts("a.vtt", cues) == ["Bread & ice cream.\n\nNo."]
    rolling = (
        "WEBVTT\n\n00:00.000 --> 00:02.000\n \nwe<00:00:01.000><c> walked</c>\n\n"
        "00:02.000 --> 00:02.010\nwe walked\n \n\n00:02.010 -->"
        " 00:04.000\nwe walked\nto<00:00:03.000><c> town</c>\n"
    )
    assert texts("a.vtt", rolling) == ["we walked to town"]


def test_a_message_is_read_once_and_its_attachments_apart(texts, sources):
    message = EmailMessage()
    message["Subject"], message["Date"] = "Café", "Tue, 5 Mar 2024 10:00:00 +0000"
    message.set_content("We went to Łódź.", charset="iso-8859-2", cte="base64")
    message.add_alternative("<p>We went to <b>Łódź</b>.", subtype="html", charset="iso-8859-2")
    message.add_attachment(word_file(["A report."]), "application", "octet-stream", filename="b.docx")
    message.add_attachment(b"\x89PNG", "image", "png", filename="logo.png")
    assert texts("a.eml", bytes(message)) == ["Café\n\nWe went to Łódź.", "A report."]
    body, attached = sources("a.eml", bytes(message))
    assert (body.metadata["date"], attached.name) == ("2024-03-05", "a.eml/b.docx")


def test_a_mailbox_gives_each_message(texts):
    start = (
        "From a@example.org Tue Mar  5 10:00:00 2024\nContent-Type: text/plain; format=flowed; delsp=yes\n\n"
    )
    assert texts("a.mbox", f"{start}A car \npet.\n>From here\n\n{start}Yes.\n> A credit\n> card?\n") == [
        "A carpet.\nFrom here",
        "Yes.\n\nA credit\ncard?",
    ]

import re

from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from lexdb.formats.exports import ssml
from lexdb.formats.exports.sentences import TaggedPassage
from lexdb.lang.en.heteronyms import Sound
from lexdb.types import Passage

NS = "{http://www.w3.org/2001/10/synthesis}"
LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def passage(text, start=0, name="a", **more):
    return TaggedPassage(name, Passage(start, text, 0, ()), [], **more)


def written(*passages):
    return etree.fromstring("".join(ssml.write(passages)).encode())


PIECES = st.lists(st.sampled_from([*"a &<>\r\n\t\0\x0c\ud800\uffff😀", "]]>", "&#13;", "</p>"])).map("".join)


@given(PIECES, PIECES)
def test_any_text_comes_back_but_for_what_xml_cannot_hold(first, second):
    root = written(passage(f"{first}.", name=first), passage(second, len(first) + 1))
    assert "".join(root.itertext()) == re.sub("[\0\x0c\ud800\uffff]", " ", f"{first}.{second}")
    assert {child.tag for child in root} == {f"{NS}mark", f"{NS}p"}
    assert not any(len(child) for child in root)


def test_documents_paragraphs_and_sounds():
    root = written(
        passage("Title\r\n\r\nOne\r\nline. ", name='"a" & b'),
        passage("A bass.\n\n", 20, sounds=[Sound(22, 26, "bass", "bæs")]),
        passage("Content.", name="c", language="fra"),
    )
    assert (root.tag, dict(root.attrib)) == (f"{NS}speak", {"version": "1.1", LANG: "en-US"})
    assert [(each.get("name") or "".join(each.itertext()), each.get(LANG)) for each in root] == [
        ('"a" & b', None),
        ("Title", None),
        ("One\r\nline. A bass.", None),
        ("c", None),
        ("Content.", "fr"),
    ]
    [phoneme] = root.iter(f"{NS}phoneme")
    assert (phoneme.text, dict(phoneme.attrib)) == ("bass", {"alphabet": "ipa", "ph": "bæs"})


def test_no_text_is_an_empty_speech():
    assert (written().tag, len(written())) == (f"{NS}speak", 0)

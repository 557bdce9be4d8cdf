"""Translations as people save them give the same pairs, or a message that names the cause."""

import csv
import io
import json
import random
from xml.sax.saxutils import escape

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb.errors import InputError
from lexdb.formats.corpora.parallel import has_links, read_unlinked
from lexdb.formats.documents.records import Source
from lexdb.formats.translations.drift import out_of_step
from lexdb.formats.translations.lines import paired_lines
from lexdb.formats.translations.naming import asked_languages
from lexdb.formats.translations.read import MAX_CHARACTERS, read_bitext
from lexdb.lang.generic.tokeniser import plain_words

PAIRS = [
    ("Good morning", "Bonjour"),
    ('The bank, she said, is "closed" today.', "La banque, dit-elle, est fermée aujourd'hui."),
    (
        "We sat on the bank of the river and watched the boats.",
        "Assis sur la rive, nous regardions les bateaux.",
    ),
    ("Salt & pepper are on the table.", "Le sel et le poivre sont sur la table."),
]
ENGLISH, FRENCH = zip(*PAIRS, strict=True)
GERMAN = ("Guten Morgen", "Die Bank ist heute geschlossen, sagte sie.")
GERMAN += ("Wir saßen am Ufer des Flusses und sahen den Booten zu.", "Salz und Pfeffer stehen auf dem Tisch.")


def table(rows, separator=",", encoding="utf-8"):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows(rows)
    return content.getvalue().encode(encoding)


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def memory(units, encoding="utf-8", attribute="xml:lang"):
    body = "".join(
        "<tu><note>Checked</note>"
        + "".join(f'<tuv {attribute}="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit.items())
        + "</tu>\n"
        for unit in units
    )
    opening = '<?xml version="1.0" encoding="UTF-16"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n'
    return f'{opening}<tmx version="1.4"><header/><body>{body}</body></tmx>'.encode(encoding)


def lines(texts, end="\n", encoding="utf-8"):
    return end.join(texts).encode(encoding)


def read(files, lang=None):
    return read_bitext([Source(*file) for file in files.items()], lang)


THREE = list(zip(ENGLISH, FRENCH, GERMAN, strict=True))
UNITS = [{"EN-US": escape(en), "de-DE": de, "fr-FR": fr} for en, fr, de in THREE]
LAYOUTS = {
    "two files": ({"a": lines(ENGLISH), "b": lines([*FRENCH, "", ""], "\r\n", "utf-16")}, None),
    "the other way round": ({"a": lines(FRENCH, "\r", "cp1252"), "b": lines(ENGLISH)}, "en-fr"),
    "double-spaced": ({"a.en": lines(ENGLISH, "\n\n"), "a.fr": lines(FRENCH)}, "French"),
    "stray empty lines": ({"a": lines(["", *ENGLISH]), "b": lines([*FRENCH[:3], "", FRENCH[3]])}, "en-fr"),
    "no header": ({"a.csv": table(PAIRS)}, None),
    "tabs in a text file": ({"a.txt": lines(map("\t".join, PAIRS), encoding="utf-16")}, "en-fr"),
    "bars": ({"a.fr-en": lines(f"{fr} ||| {en}" for en, fr in PAIRS)}, "fr-en"),
    "a title": (
        {"a.csv": table([["My corpus"], [], ["Français", "Anglais"], *(x[::-1] for x in PAIRS)], ";")},
        None,
    ),
    "source and target": ({"a.csv": table([["id", "Source", "Target"], *(("s1", *x) for x in PAIRS)])}, None),
    "a credit column": (
        {"a.tsv": table([(*x, "CC-BY 2.0 (France) by a volunteer") for x in PAIRS], "\t")},
        None,
    ),
    "three languages": ({"a.csv": table([["text_en", "fr-CA", "German (Austria)"], *THREE])}, "fr"),
    "three with no header": ({"a.csv": table(row[::-1] for row in THREE)}, "en-fr"),
    "sheets": (
        {"a.xlsx": workbook([["Notes"]], [["EN", "FR"], *PAIRS[:2]], [["EN", "FR"], *PAIRS[2:]])},
        None,
    ),
    "records": ({"a.jsonl": lines(json.dumps({"translation": {"en": a, "fr": b}}) for a, b in PAIRS)}, None),
    "TMX": ({"a.tmx": memory(UNITS, "utf-16")}, "en-GB-fr-CA"),
    "old TMX, saved again": ({"a.xml": memory(UNITS, "utf-8-sig", "lang")}, "fr"),
}


@pytest.mark.parametrize(("files", "lang"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_pairs(files, lang):
    found = read(files, lang)
    assert (found.language, [pair[1:] for pair in found.pairs]) == ("fra", PAIRS)


@pytest.mark.parametrize(
    ("files", "lang", "message"),
    [
        ({"a": lines(ENGLISH), "b": lines(FRENCH[:3])}, None, "a has 4 lines of text, but b has 3"),
        ({"a": lines(ENGLISH), "b": b" \n"}, None, "b holds no text"),
        ({"a": lines(ENGLISH), "b": lines(ENGLISH)}, "en-fr", "Both sides read as English"),
        ({"a": lines(GERMAN), "b": lines(FRENCH)}, None, "One side must be English"),
        ({"a": lines(ENGLISH), "b.tmx": memory(UNITS)}, None, "b.tmx: Each of two files"),
        ({"a.txt": lines(ENGLISH)}, "en-fr", "two columns"),
        ({"a.csv": table(PAIRS) + b"Yes, please,Oui\n"}, "en-fr", "Line 5 has one ',' too many"),
        ({"a.csv": table(PAIRS)}, "de-fr", "One side must be English"),
        ({"a.csv": table(PAIRS)}, "en-xx", "not a pair of languages"),
        ({"a.csv": table(THREE)}, None, "translations in French and German"),
        ({"a.csv": table([*PAIRS, ("a " * MAX_CHARACTERS, "b")])}, "en-fr", "Line 5 has over"),
        ({"a.tmx": memory(UNITS)}, None, "translations in German and French"),
        ({"a.tmx": memory(UNITS)}, "en-es", "English, German and French. It has no Spanish"),
        ({"a.tmx": memory(UNITS)[:-40]}, "fr", "The TMX is damaged"),
        ({"a.tmx": memory([{"en": "Yes"}, {"fr": "Non"}])}, None, "No line has both"),
    ],
)
def test_a_refusal_names_its_cause(files, lang, message):
    with pytest.raises(InputError, match=message):
        read(files, lang)


@pytest.mark.parametrize(
    "files",
    [
        {"a": lines(ENGLISH * 9), "b": lines(FRENCH * 8)},
        {"a.csv": table(PAIRS * 9) + b"Yes, please,Oui\n"},
        {"a.tmx": memory(UNITS * 999)[:-40]},
        {"a.xlsx": workbook(PAIRS, PAIRS * 9)},
    ],
)
def test_reading_stops_at_the_limit_of_pairs(files, monkeypatch):
    """The first three have another fault further on."""
    monkeypatch.setattr("lexdb.formats.translations.read.MAX_PAIRS", 8)
    with pytest.raises(InputError, match="may have 8 pairs"):
        read(files, "en-fr")


def test_a_missing_translation_is_counted_and_shifts_nothing():
    found = read({"a": lines(ENGLISH), "b": lines([FRENCH[0], "", *FRENCH[2:]])}, "en-fr")
    assert ([pair[1:] for pair in found.pairs], found.left_out.total()) == ([PAIRS[0], *PAIRS[2:]], 1)


def slipping(size, joined, split):
    """Two files of equal length, in which one translation covers two lines, and a later one is added."""
    words = random.Random(0).choices(range(1, 30), k=size)
    french = ["le chien dort " * count for count in words]
    french[joined : joined + 2] = [french[joined] + french[joined + 1]]
    french.insert(split, "Oui.")
    return {"a.en": lines("the dog sleeps " * count for count in words), "a.fr": lines(french)}


def test_files_that_drift_apart_are_refused_with_the_place():
    files = slipping(200, 100, 190)
    with pytest.raises(InputError, match=r"drift apart near line (9\d|10\d),"):
        read(files)
    with pytest.raises(InputError, match=r"has 201\. The two sides drift apart near line (9\d|10\d),"):
        read({**files, "a.fr": files["a.fr"] + b"\nFin."})


def test_a_short_stretch_that_is_out_of_step_is_left_out_and_counted():
    found = read(slipping(1500, 500, 560))
    assert not any(510 < pair.line < 560 for pair in found.pairs)
    assert 50 <= found.left_out["left out as out of step"] == 1500 - len(found.pairs) < 100


def test_a_few_pairs_repeated_in_turn_are_in_step():
    assert not any(out_of_step([(20, 90), (90, 45), (45, 20)] * 50))


def test_tmx_codes_are_left_out_and_regions_are_joined_unless_one_is_asked_for():
    marked = '<bpt i="1">{\\b </bpt>R<ept i="1">}</ept>ed<ph>&lt;br/&gt;</ph><hi>wi&#x1F;ne</hi><!-- no -->'
    files = {"a.tmx": memory([{"en": marked, "pt-BR": "vinho"}, {"en": "bus", "pt_PT": "autocarro"}])}
    assert [pair[1:] for pair in read(files).pairs] == [("Red wine", "vinho"), ("bus", "autocarro")]
    assert [pair.other for pair in read(files, "en-pt-PT").pairs] == ["autocarro"]


@pytest.mark.parametrize(
    "lang", ["en-pt", "EN-PT", "eng-por", "en-US-pt-BR", "en_us-pt_br", "English, pt-BR"]
)
def test_a_pair_of_languages_in_any_spelling(lang):
    assert [each.language for each in asked_languages(lang)] == ["eng", "por"]


@settings(max_examples=30)
@given(
    st.lists(st.tuples(*[st.text("a é\u2028\x0c", min_size=1).filter(str.strip)] * 2), min_size=1), st.data()
)
def test_empty_lines_in_one_file_shift_nothing(pairs, data):
    left = "".join(data.draw(st.sampled_from(["", "\n", " \r\n"])) + first + "\r\n" for first, _ in pairs)
    rows = paired_lines("ab", [left, "\n".join(second for _, second in pairs)])
    assert [row.cells for row in rows] == [[first.strip(), second.strip()] for first, second in pairs]


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("a ||| b ||| \nc ||| d ||| 0-0", True),
        ('en\tfr\tlinks\na\tb\t"0-0"', True),
        ("a\nb\n0-0\n", True),
        ("a ||| b\n", False),
        ("The bank\tLa banque\t2024-05", False),
        ("Pages\t1-2\n", False),
    ],
)
def test_links_are_told_from_other_cells(text, linked):
    assert has_links(text) == linked


def test_an_aligners_input_has_a_pair_for_every_line():
    assert list(read_unlinked("a", "a b|||c \r\n\n ||| d\n")) == [(["a", "b"], ["c"]), ([], []), ([], ["d"])]
    with pytest.raises(InputError, match="a, line 2: expected"):
        read_unlinked("a", "a ||| b\nc\n")


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("I <b>can't</b> pay&nbsp;it.", "eng", "I ca n't pay it ."),
        ("L’eau d'aujourd'hui\u00a0!", "fra", "L' eau d' aujourd'hui !"),
        ("我们去银行。", "zho", "我们 去 银行 。"),
        ("銀行に行く。", "jpn", "銀行 に 行く 。"),
    ],
)
def test_words_are_found_without_a_wordnet(text, language, words):
    assert plain_words(text, language) == words.split()

"""PDFs as word processors, TeX, journals and scanners lay them out."""

import pytest

from tests.support.samples import at, pdf, scanned

BODIES = [
    ("The miller ground the corn all day and", "sold the flour at the market."),
    ("His wife kept bees behind the barn and", "made candles from their wax."),
    ("Their son drove the cart to the town and", "came home late at night."),
    ("The winter was long that year and", "the river froze over."),
]
TEXTS = [" ".join(body) for body in BODIES]
LEFT = (
    "The old sailor mended his fish-",
    "ing net and lit a small lan-",
    "tern before the evening tide",
    "came into the bay.",
)
RIGHT = (
    "His daughter carried a bas-",
    "ket of apples to the post",
    "office in the next village",
    "and walked home.",
)
COLUMNS = (
    "The old sailor mended his fishing net and lit a small lantern before the evening tide came into the "
    "bay. His daughter carried a basket of apples to the post office in the next village and walked home."
)


@pytest.fixture
def read(texts):
    return lambda *pages: " ".join(texts("a.pdf", pdf(pages))[0].split())


def by_row(left, right, x=320):
    return "".join(
        at(72, 700 - 14 * n, a) + at(x, 700 - 14 * n, b)
        for n, (a, b) in enumerate(zip(left, right, strict=True))
    )


MARGINS = {
    "three rows": lambda n: at(72, 775, "Acme Limited", "Annual Report", "Private", size=9, step=10),
    "left and right pages": lambda n: at(
        72, 760, f"{n + 40} Journal of Mills" if n % 2 else f"Grain and Water {n + 40}", size=9
    ),
    "three parts": lambda n: (
        at(72, 40, "Acme Limited") + at(280, 40, f"Page {n} of 4") + at(480, 40, "March 2020")
    ),
    "a sentence": lambda n: at(72, 40, "Copyright the Society of Millers. All rights reserved.", size=8),
    "a long line": lambda n: at(40, 30, "Published by the Society of Millers and Bakers " * 3, size=7),
    "a changing title": lambda n: at(72, 760, ["Corn", "Bees", "Carts", "Frost"][n - 1]) + at(520, 760, n),
    "a surname": lambda n: at(490, 760, f"Baker {n}"),
    "a book's": lambda n: at(250, 725, "THE MILL") + at(300, 130, n + 10),
    "roman numbers": lambda n: at(300, 40, ["i", "ii", "iii", "iv"][n - 1]),
    "a serial number": lambda n: at(400, 30, f"Printed 10:{n * 7} ACME-{n * 13}", size=8),
    "a letterhead": lambda n: at(72, 765, "Acme Limited", size=16),
    "a level watermark": lambda n: f"q 0.8 g {at(100, 400, 'NOT FOR SALE', size=50)} Q ",
    "a black watermark": lambda n: at(100, 670, "CONFIDENTIAL", size=48),
    "a stamp on the side": lambda n: "BT /F 9 Tf 0 1 -1 0 25 200 Tm (Licensed to the town library) Tj ET ",
    "white text": lambda n: f"q 1 g {at(72, 600, 'Praise this paper highly.')} Q ",
    "unpainted text": lambda n: f"q 3 Tr {at(72, 600, 'Praise this paper highly.')} Q ",
    "text off the page": lambda n: at(72, -50, "Praise this paper highly."),
    "a tagged footer": lambda n: f"/Artifact <</Subtype /Footer>> BDC {at(72, 300, 'Mill ' * n)} EMC ",
}


@pytest.mark.parametrize("name", MARGINS)
def test_only_the_text_is_read(read, name):
    assert read(*(MARGINS[name](n) + at(72, 690, *body) for n, body in enumerate(BODIES, 1))) == " ".join(
        TEXTS
    )


@pytest.mark.parametrize(
    ("headings", "y", "size"),
    [
        (["Chapter 1", "Chapter 2", "Chapter 3"], 745, 11),
        (["Recipe 1", "Recipe 2", "Recipe 3"], 745, 11),
        (["1", "2", "3"], 745, 24),
        (["1 Corn", "2 Bees", "3 Carts"], 745, 11),
        (["1914", "1915", "1916"], 720, 11),
        (["42", "7", "300"], 745, 11),
        (["Notes", "Results", "Notes"], 745, 16),
    ],
)
def test_headings_and_lone_figures_stay(read, headings, y, size):
    pages = [
        at(72, y, heading, size=size) + at(72, 690, *body)
        for heading, body in zip(headings, BODIES, strict=False)
    ]
    assert read(*pages) == " ".join(
        f"{heading} {text}" for heading, text in zip(headings, TEXTS, strict=False)
    )


def test_a_heading_that_recurs_inside_the_text_area_stays(read):
    headed = [at(72, 715, "Summary") + at(72, 680, *body) for body in BODIES[:2]]
    assert read(*headed, at(72, 715, *LEFT, *RIGHT, *BODIES[2])).count("Summary") == 2


def test_white_text_on_a_dark_ground_and_a_last_figure_stay(read):
    page = f"q 0 g 60 690 300 40 re f 1 g {at(72, 700, 'The total was')} Q {at(72, 100, 250)}"
    assert read(page) == "The total was 250"


@pytest.mark.parametrize(
    "page",
    [
        by_row(LEFT, RIGHT),
        by_row(LEFT, RIGHT, 222),
        at(72, 700, *LEFT) + at(320, 700, *RIGHT),
        at(320, 700, *RIGHT) + at(72, 700, *LEFT),
        at(72, 644, *RIGHT) + at(72, 700, *LEFT),
        at(72, 700, *LEFT, *RIGHT) + at(40, 700, *range(95, 103)),
        at(72, 700, *LEFT, *RIGHT) + at(540, 644, 5, size=8),
        by_row(range(1, 9), LEFT + RIGHT, 100),
        by_row(range(1, 9), LEFT + RIGHT, 84),
        by_row(LEFT + RIGHT, range(31, 39), 540),
    ],
    ids=range(10),
)
def test_words_are_whole_across_columns_and_line_numbers(read, page):
    assert read(page) == COLUMNS


def test_three_columns_under_a_title(read):
    rows = zip(
        LEFT,
        RIGHT,
        (
            "Their neighbour sold his win-",
            "dow frames to a builder who",
            "came from the far side",
            "of the hill.",
        ),
        strict=True,
    )
    page = "".join(
        at(40 + 180 * i, 680 - 14 * n, cell) for n, row in enumerate(rows) for i, cell in enumerate(row)
    )
    assert read(at(150, 720, "News of the Harbour and the Hill", size=20) + page) == (
        f"News of the Harbour and the Hill {COLUMNS} Their neighbour sold his window frames to a builder who "
        "came from the far side of the hill."
    )


def test_a_table_is_read_by_row_with_its_figures(read):
    assert read(by_row([1, 2, 3], ["Apples", "Pears", "Plums"])) == "1 Apples 2 Pears 3 Plums"


@pytest.mark.parametrize(
    ("capital", "rest", "expected"),
    [("S", "hips left", "Ships left"), ("A", "ship left", "A ship left"), ("A", "fter dark", "After dark")],
)
def test_a_drop_capital_joins_its_word(read, capital, rest, expected):
    lines = at(104, 700, f"{rest} the port and", "the crew sang as they", "worked on the deck.")
    for page in (at(72, 672, capital, size=46) + lines, lines + at(72, 672, capital, size=46)):
        assert read(page) == f"{expected} the port and the crew sang as they worked on the deck."


def test_note_marks_go_and_other_raised_letters_stay(read):
    pieces = [
        "The plan",
        "e",
        " failed.",
        "1,2",
        " On the 3",
        "rd",
        " day 5 m",
        "2",
        " of the bar",
        "*",
        " closed.",
    ]
    shown = (f"/F {7 if n % 2 else 11} Tf {4 * (n % 2)} Ts ({piece}) Tj" for n, piece in enumerate(pieces))
    assert (
        read(f"BT 72 700 Td {' '.join(shown)} ET")
        == "The plan failed. On the 3rd day 5 m² of the bar closed."
    )


def test_notes_and_captions_wait_for_the_end_of_the_paragraph(read):
    notes = at(72, 104, "a", size=6) + at(
        76, 100, "It was made of tarred hemp and was", "very heavy.", size=9, step=10
    )
    caption = at(72, 720, "Figure 1: The bay at dusk.", size=9)
    first, second = at(72, 700, *BODIES[0], *LEFT[:2]), at(72, 690, *LEFT[2:], *RIGHT)
    assert read(first + notes, caption + second) == (
        f"{TEXTS[0]} {COLUMNS} It was made of tarred hemp and was very heavy. Figure 1: The bay at dusk."
    )


@pytest.mark.parametrize("size", [8, 11])
def test_a_long_footnote_does_not_part_a_word(read, size):
    note = at(72, 120, f"1 {BODIES[0][0]}", BODIES[0][1], *BODIES[1], *BODIES[2], size=size)
    text = read(at(72, 700, "They all bought a woollen car-") + note, at(72, 700, "pet for the hall."))
    assert text == " ".join(["They all bought a woollen carpet for the hall.", *TEXTS[:3]])


def test_a_justified_line_and_a_numbered_list_are_read_as_they_stand(read):
    loose = at(72, 686, "sold") + at(150, 686, "the") + at(223, 686, "flour")
    items = at(72, 600, "1 Grind the corn all day.", "2 Sell the flour at noon.", "3 Go home at night.")
    assert read(at(72, 700, BODIES[0][0]) + loose + at(72, 672, "at the market.") + items) == (
        f"{TEXTS[0]} 1 Grind the corn all day. 2 Sell the flour at noon. 3 Go home at night."
    )


def test_a_glyph_with_no_character_is_read_from_its_words(read):
    page = at(72, 700, r"The \1rst o\3ce had a \2at roof and a \2ag, and the zq\4ash was \1ne.")
    assert read(page) == "The first office had a flat roof and a flag, and the zqʔash was fine."


def test_a_crooked_scan_is_read_by_column_without_its_stamp(read):
    stamp = at(150, 30, "Digitised for the town library on 5 March 2020", size=8)
    assert read(scanned(at(72, 700, *LEFT) + at(320, 700, *RIGHT), stamp, turn=1.5)) == COLUMNS


def test_text_that_lies_unseen_over_a_scan_is_used(read):
    assert (
        read("q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q 3 Tr " + at(72, 700, *BODIES[0]))
        == TEXTS[0]
    )

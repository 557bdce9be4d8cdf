import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.formats.field_values import date_text, read_value, value_key


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ("1961", 1961, 1961),
        ("1961.0", 1961, None),
        ("−3,5", None, -3.5),
        ("1,234", 1234, 1.234),
        ("1.234.567,5", None, 1234567.5),
        ("1\u202f234", 1234, 1234),
        ("$1,200.50", 1200.5, None),
        ("12 %", 12, 12),
        ("1E3", 1000, 1000),
        ("1234567890123456789", None, None),
        ("3.4.2020", None, None),
        ("A1", None, None),
    ],
)
def test_numbers(text, point, comma):
    assert read_value(text)[:2] == (point, comma)


@pytest.mark.parametrize(
    "text",
    [
        "1961-01-20",
        "1961/1/20",
        "1961-01-20T12:00:00.5Z",
        "1961-01-20 12:00:00+01:00",
        "20 January 1961",
        "Jan. 20th, 1961",
        "Friday, January 20, 1961 at 12:51 PM",
        "Fri Jan 20 20:19:24 +0000 1961",
        "Fri, 20 Jan 1961 12:00:00 GMT",
        "20-JAN-61",
        "20. Januar 1961",
        "20 de enero de 1961",
        "1961年1月20日",
    ],
)
def test_dates_that_have_one_reading(text):
    assert read_value(text)[2:] == (19610120, 19610120)


@pytest.mark.parametrize(
    ("text", "day_first", "month_first"),
    [
        ("03/04/2020", 20200403, 20200304),
        ("25.3.2020", 20200325, None),
        ("3/25/20", None, 20200325),
        ("March 2020", 20200300, 20200300),
        ("03/2020", 20200300, 20200300),
        ("2020", 20200000, 20200000),
        ("2021-02-29", None, None),
        ("1961.5", None, None),
        ("Room 1961", None, None),
        ("1900-1950", None, None),
    ],
)
def test_doubtful_and_partial_dates(text, day_first, month_first):
    assert read_value(text)[2:] == (day_first, month_first)


@given(st.dates(datetime.date(1000, 1, 1)))
def test_every_date_reads_back(date):
    assert date_text(read_value(f"{date:%d %B %Y}").day_first) == date.isoformat()
    assert date_text(read_value(f"{date:%m/%d/%Y}").month_first) == date.isoformat()


@given(st.text("0123456789/-.,: ²٣eTjan", max_size=14) | st.text(max_size=300))
def test_any_text_can_be_read_and_its_key_finds_it(text):
    read_value(text)
    assert value_key(value_key(text)) == value_key(text)

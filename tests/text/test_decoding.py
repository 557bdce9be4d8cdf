"""Code pages, stray bytes and control characters."""

import pytest

from lexdb.errors import InputError
from lexdb.text.decode import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("I don’t like it – not at all.", "cp1252"),
        ("The tickets cost £5 each, and we paid at the door.", "cp1252"),
        ("He sent a naïve résumé to the café, but the manager didn’t read it.", "cp1252"),
        ("id,text\n1,The café was nice.\n2,José said “it’s good” and paid.", "mac-roman"),
        ("Lech Wałęsa spoke in Gdańsk to the workers.", "cp1250"),
        ("We flew from İstanbul to Muğla and met Ayşe.", "cp1254"),
        ("We drove from Rīga to Šiauliai and Klaipėda.", "cp1257"),
        ("The café served crème brûlée to the señor.", "cp437"),
        ("Привет, как дела у тебя сегодня?", "koi8-r"),
        ("Привет, как дела у тебя сегодня?", "cp866"),
        ("孩子们整个下午都在花园里玩耍，而他们的父母则在准备晚餐。", "gb18030"),
        ("子供たちは午後ずっと庭で遊んでいました。", "shift_jis"),
        ("子供たちは午後ずっと庭で遊んでいました。", "iso2022_jp"),
    ],
)
def test_any_code_page_is_read(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["The café was shut, and we didn’t wait.\n", "It isn’t “far” to Málaga.\n"])
def test_a_stray_byte_does_not_garble_utf_8(text):
    assert decode(text.encode() * 3 + b"It cost \xa35.") == f"{text * 3}It cost £5."


def test_a_declared_charset_wins_unless_the_bytes_rule_it_out():
    assert decode(b"caf\xe9", "windows-1251") == "cafй"
    for declared in ("utf-8", "utf-16", "no such charset"):
        assert decode(b"We had tea at the caf\xe9.", declared) == "We had tea at the café."


def test_a_stray_control_character_is_read_or_named():
    prose = "The dog ran across the field and into the wood. " * 20
    assert decode(f"{prose}A\0dog\a \x1b[1mran\x1b[0m.".encode()) == f"{prose}A dog\a     ran    ."
    with pytest.raises(InputError, match=r"Line 2 has the control character U\+0007"):
        decode(b"A dog\nran\a.")
    with pytest.raises(InputError, match="binary"):
        decode(b"ab" + b"\x01\x02c" * 20)

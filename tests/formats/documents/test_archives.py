"""Folders and zip archives, and the limits on them."""

import io
import struct
import tracemalloc
import zipfile

import pytest

from lexdb.formats.documents import limits
from lexdb.formats.documents.records import Upload
from lexdb.formats.documents.unpack import unpack
from tests.support.samples import SENTENCES, word_file, zipped


def patched(archive, offset, layout, value):
    """With one field of the first member's directory entry changed."""
    content = bytearray(archive)
    struct.pack_into(layout, content, content.index(b"PK\x01\x02") + offset, value)
    return bytes(content)


def test_an_archive_gives_its_documents_under_safe_names(sources):
    members = {
        "../../up.txt": "One",
        "/root\\é\x1b.txt": "Two",
        "empty/": "",
        "__MACOSX/._a": "x",
        "b/.DS_Store": "x",
        "inner.zip": zipped({"t.csv": "text\nThree", "w.docx": word_file(SENTENCES)}),
    }
    assert [source.name for source in sources("a.zip", zipped(members))] == [
        "a.zip/up.txt",
        "a.zip/root/é\ufffd.txt",
        "a.zip/inner.zip/t (row 1).csv",
        "a.zip/inner.zip/w.docx",
    ]


def test_a_folder_is_walked_without_its_clutter_or_loops(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("a.txt", "b/c.txt", "b/~$d.docx", ".hidden"):
        (tmp_path / name).write_text("Text")
    (tmp_path / "loop").symlink_to(tmp_path)
    *files, loop = unpack([Upload("top", tmp_path)])
    assert [file.name for file in files] == ["top/a.txt", "top/b/c.txt"]
    assert "link" in loop.reason


@pytest.mark.parametrize(
    ("offset", "layout", "value", "cause"),
    [
        (8, "<H", 1, "encrypted"),
        (10, "<H", zipfile.ZIP_BZIP2, "compressed"),
        (16, "<I", 0, "damaged"),
        (24, "<I", 200 * limits.MB, "over 100 MB"),
        (38, "<I", 0o120777 << 16, "link"),
    ],
)
def test_a_bad_member_fails_alone(texts, offset, layout, value, cause):
    bad, good = texts("a.zip", patched(zipped({"a.txt": "One", "b.txt": "Two"}), offset, layout, value))
    assert cause in bad
    assert good == "Two"


@pytest.mark.parametrize(
    ("limit", "value", "content", "cause"),
    [
        ("MAX_MEMBERS", 2, zipped(dict.fromkeys("abc", "x")), "2 files"),
        ("MAX_MEMBERS", 2, zipped({f"{n}": "x" for n in range(100)}), "2 files"),
        ("MAX_UNPACKED_BYTES", 10, zipped({"a": "x" * 11}), "unpack to"),
        ("MAX_NESTING", 1, zipped({"b.zip": zipped({"a": "x"})}), "nested 1 deep"),
        ("MAX_PARTS", 2, zipped({"t.csv": "text\na\nb\nc"}), "2 rows"),
        ("MAX_CELLS", 2, zipped({"t.csv": "text,,\na,,"}), "2 cells"),
        ("MAX_CHARACTERS", 2, zipped({"a": "abc"}), "2 characters"),
        ("MAX_FILE_BYTES", 100_000, word_file(["x" * 200_000]), "unpacks to"),
    ],
    ids=range(8),
)
def test_limits_are_named(texts, monkeypatch, limit, value, content, cause):
    monkeypatch.setattr(limits, limit, value)
    [reason] = texts("a.zip", content)
    assert cause in reason


def test_limits_count_over_all_archives(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10)
    first, second = unpack(Upload("a.zip", io.BytesIO(zipped({"a": "x" * 6}))) for _ in range(2))
    assert first.content == b"x" * 6
    assert "in all" in second.reason


def test_a_member_that_understates_its_size_is_not_inflated(sources):
    bomb = patched(zipped({"a.txt": b"a" * 20 * limits.MB}), 24, "<I", 10)
    tracemalloc.start()
    [rejected] = sources("a.zip", bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "damaged" in rejected.reason
    assert peak < limits.MB

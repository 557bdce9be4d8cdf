import pytest

from lexdb.files import staged


def test_an_entry_appears_only_when_it_is_complete(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyError), staged(tmp_path, "a") as folder:
        (folder / "a").write_text("half")
        raise KeyError
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}

    with staged(tmp_path, "a") as folder:
        (folder / "a").write_text("new")
        (folder / "scratch").touch()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "new"}


def test_what_a_killed_holder_of_the_lock_left_is_cleared(tmp_path):
    with staged(tmp_path, lock="fetch") as folder:
        pass
    (folder / "half").mkdir(parents=True)
    with staged(tmp_path, lock="fetch") as again:
        assert not list(again.iterdir())
    assert not list(tmp_path.iterdir())

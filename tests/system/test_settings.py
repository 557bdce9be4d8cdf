import os
import re
from pathlib import Path

from lexdb.settings import Settings

ROOT = Path(__file__).parents[2]


class RecordingEnvironment(dict):
    def get(self, name, default=None):
        return self.setdefault(name, default)


def test_the_documented_settings_are_exactly_those_that_the_code_uses():
    read = RecordingEnvironment()
    Settings.from_environment(read)
    named = {
        name
        for folder in ("lexdb", "migrations", "web", "workers")
        for path in (ROOT / folder).rglob("*.py")
        for name in re.findall(r"\bLEXDB_[A-Z_]+", path.read_text())
    }
    settings_section = (ROOT / "docs/reference/configuration.md").read_text().split("\n## ")[0]
    assert set(re.findall(r"^\| `(\w+)` \|", settings_section, re.MULTILINE)) == {*read, *named}


def test_the_database_is_sqlite_in_the_home_folder_by_default(tmp_path):
    settings = Settings.from_environment({"LEXDB_HOME": str(tmp_path)})
    assert settings.database_url == f"sqlite:///{tmp_path / 'lexdb.sqlite3'}"
    assert settings.broker_url is None


def test_an_empty_variable_counts_as_unset():
    read = RecordingEnvironment()
    defaults = Settings.from_environment(read)
    assert Settings.from_environment(dict.fromkeys(read, "")) == defaults


def test_folders_become_absolute():
    settings = Settings.from_environment({"LEXDB_HOME": "~/words", "NLTK_DATA": f"a{os.pathsep}b"})
    assert settings.home == Path.home() / "words"
    assert settings.nltk_data == (Path.cwd() / "a", Path.cwd() / "b")


def test_trusted_hosts_are_read_as_people_type_them():
    settings = Settings.from_environment({"LEXDB_TRUSTED_HOSTS": " Words.Example.org, lab  lab2,"})
    assert settings.trusted_hosts == ("words.example.org", "lab", "lab2")


def test_the_brokers_password_may_be_in_a_file(tmp_path):
    (tmp_path / "password").write_text("a/b@c\n")
    given = {"LEXDB_BROKER_URL": "redis://queue/0", "LEXDB_BROKER_PASSWORD_FILE": str(tmp_path / "password")}
    url = Settings.from_environment(given).broker_url
    assert url == "redis://:a%2Fb%40c@queue/0"
    assert Settings.from_environment(given | {"LEXDB_BROKER_URL": url}).broker_url == url

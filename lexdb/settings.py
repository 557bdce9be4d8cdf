"""Settings, read once from the environment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import platformdirs

from lexdb.errors import InputError

_MODELS = ("LEXDB_LARGE_MODEL", "LEXDB_MULTILINGUAL_MODEL")


@dataclass(frozen=True)
class Settings:
    home: Path
    cache: Path
    database_url: str
    broker_url: str | None = None
    nltk_data: tuple[Path, ...] = ()
    trusted_hosts: tuple[str, ...] = ()
    url: str | None = None
    model_folders: Mapping[str, Path] = field(default_factory=dict, hash=False)  # by variable

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        home = _folder(environment.get("LEXDB_HOME") or platformdirs.user_data_dir("lexdb"))
        nltk_data = environment.get("NLTK_DATA", "").split(os.pathsep)
        trusted_hosts = environment.get("LEXDB_TRUSTED_HOSTS", "").lower().replace(",", " ").split()
        return cls(
            home=home,
            cache=_folder(environment.get("LEXDB_CACHE") or platformdirs.user_cache_dir("lexdb")),
            database_url=environment.get("LEXDB_DATABASE_URL") or f"sqlite:///{home / 'lexdb.sqlite3'}",
            broker_url=_broker_url(environment),
            nltk_data=tuple(_folder(each) for each in nltk_data if each),
            trusted_hosts=tuple(trusted_hosts),
            url=_url(environment.get("LEXDB_URL") or ""),
            model_folders={name: _folder(environment[name]) for name in _MODELS if environment.get(name)},
        )


def _broker_url(environment: Mapping[str, str]) -> str | None:
    url, file = environment.get("LEXDB_BROKER_URL"), environment.get("LEXDB_BROKER_PASSWORD_FILE")
    if not url or not file or "@" in url:
        return url or None
    try:
        password = _folder(file).read_bytes().strip()
    except OSError as error:
        raise InputError(
            f"Cannot read {file}: {error.strerror}. Check LEXDB_BROKER_PASSWORD_FILE."
        ) from error
    return url.replace("://", f"://:{quote(password, safe='')}@", 1)


def _url(text: str) -> str | None:
    url = text.strip().rstrip("/")
    if url and not re.fullmatch(r"https?://[^/?#@\s]+", url, re.IGNORECASE):
        raise InputError(
            "LEXDB_URL is not usable. Give a scheme and a host, as in https://words.example.org."
        )
    return url or None


def _folder(name: str) -> Path:
    return Path(name).expanduser().absolute()

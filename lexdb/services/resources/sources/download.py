"""Downloads that resume where they stopped and are checked before they are used."""

import hashlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import requests

from lexdb.errors import NotReadyError
from lexdb.types import Progress

TIMEOUT = (10, 60)  # seconds to connect, and between bytes
_FRUITLESS_ATTEMPTS = 3


class SourceError(NotReadyError):
    """One source failed; another may still work."""


class Digest(NamedTuple):
    algorithm: str
    value: str

    def matches(self, path: Path) -> bool:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, lambda: hashlib.new(self.algorithm, usedforsecurity=False))
        return digest.hexdigest() == self.value.lower()


def download(url: str, digest: Digest, target: Path, task: str, progress: Progress) -> None:
    """Complete whatever part of the file is already at `target`. It matches the digest on return."""
    target.parent.mkdir(parents=True, exist_ok=True)
    resumed = target.exists()
    if resumed and digest.matches(target):
        return
    _fetch(url, target, task, progress)
    if digest.matches(target):
        return
    target.unlink()
    if not resumed:
        raise SourceError(f"the file from {urlsplit(url).hostname} has the wrong checksum")
    download(url, digest, target, task, progress)


def describe(url: str, error: requests.RequestException) -> str:
    """A short cause. The exception's own text is long, and may hold a proxy's password."""
    host = urlsplit(url).hostname
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"{host} answered {error.response.status_code}"
    if isinstance(error, requests.exceptions.SSLError):
        return f"no trusted connection to {host}; REQUESTS_CA_BUNDLE can name your network's certificate"
    return f"the connection to {host} failed"


def _fetch(url: str, target: Path, task: str, progress: Progress) -> None:
    target.touch()
    furthest, failures = target.stat().st_size, 0
    while True:
        try:
            return _append_rest(url, target, task, progress)
        except requests.RequestException as error:
            size = target.stat().st_size
            failures = 0 if size > furthest else failures + 1
            furthest = max(furthest, size)
            if failures == _FRUITLESS_ATTEMPTS:
                raise SourceError(describe(url, error)) from error


def _append_rest(url: str, target: Path, task: str, progress: Progress) -> None:
    done = target.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT) as response:
        if response.status_code == requests.codes.range_not_satisfiable:
            return
        response.raise_for_status()
        if response.status_code != requests.codes.partial_content:
            done = 0
        length = response.headers.get("Content-Length", "")
        total = done + int(length) if length.isdecimal() else None
        with target.open("ab" if done else "wb") as file:
            for block in response.iter_content(1 << 16):
                done += file.write(block)
                progress(task, done, total)

"""NLTK's own package index."""

from pathlib import Path

import requests
from lxml import etree

from lexdb.services.resources.sources.cache import unzip
from lexdb.services.resources.sources.download import TIMEOUT, Digest, SourceError, describe, download
from lexdb.types import Progress

INDEX_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/index.xml"


def fetch(name: str, target: Path, downloads: Path, progress: Progress) -> None:
    """A target that is named as a zip stays one."""
    task = f"Downloading {name}"
    progress(task, 0, None)
    url, digest = _look_up(name)
    archive = downloads / f"{name}.zip"
    download(url, digest, archive, task, progress)
    if target.suffix == ".zip":
        target.parent.mkdir(parents=True, exist_ok=True)
        archive.replace(target)
    else:
        unzip(archive, target)
        archive.unlink()


def _look_up(name: str) -> tuple[str, Digest]:
    try:
        response = requests.get(INDEX_URL, timeout=TIMEOUT)
        response.raise_for_status()
        index = etree.fromstring(response.content, etree.XMLParser(resolve_entities=False))
    except requests.RequestException as error:
        raise SourceError(describe(INDEX_URL, error)) from error
    except etree.XMLSyntaxError as error:
        raise SourceError("something other than the index answered") from error
    for package in index.iter("package"):
        if package.get("id") == name and (url := package.get("url")):
            if sha256 := package.get("sha256_checksum"):
                return url, Digest("sha256", sha256)
            return url, Digest("md5", package.get("checksum", ""))
    raise SourceError(f"{name} is not listed")

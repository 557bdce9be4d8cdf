"""NLTK's data as conda-forge packages it: one large archive, for networks that block NLTK's index."""

import asyncio
import bz2
import shutil
import tarfile
import zipfile
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

import rattler
from rattler.exceptions import GatewayError

from lexdb.files import staged
from lexdb.formats.framenet.abridging import abridged, is_needed
from lexdb.services.resources.sources.cache import ABRIDGED_FRAMENET, FETCH, FRAMENET
from lexdb.services.resources.sources.download import Digest, SourceError, download
from lexdb.types import Progress

CHANNEL = "conda-forge"
PACKAGE = "nltk_data ==2022.05.27"
DIGEST = Digest("sha256", "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e")
_QUERY_SECONDS = 300


def fetch(packages: Collection[str], root: Path, downloads: Path, progress: Progress) -> None:
    """Put each package, such as `corpora/semcor`, under `root`, in one pass over the archive."""
    task = "Downloading NLTK's data from conda-forge"
    progress(task, 0, None)
    archive = downloads / "nltk_data.tar.bz2"
    if not (archive.exists() and DIGEST.matches(archive)):
        download(_url(downloads), DIGEST, archive, task, progress)
    with staged(root, *packages, lock=FETCH) as folder:
        _extract(archive, packages, folder, progress)
    archive.unlink()


def _url(downloads: Path) -> str:
    async def query(folder: Path) -> list[list[rattler.RepoDataRecord]]:
        records = rattler.Gateway(folder).query([CHANNEL], ["linux-64"], [PACKAGE], recursive=False)
        return await asyncio.wait_for(records, _QUERY_SECONDS)

    try:
        with staged(downloads, lock=FETCH) as folder:
            found = asyncio.run(query(folder))
    except (GatewayError, TimeoutError) as error:
        raise SourceError("the channel cannot be reached") from error
    for records in found:
        for record in records:
            if record.sha256 == bytes.fromhex(DIGEST.value):
                return str(record.url)
    raise SourceError(f"the channel has no {PACKAGE}")


def _extract(archive: Path, packages: Collection[str], folder: Path, progress: Progress) -> None:
    size = archive.stat().st_size
    with ExitStack() as files:
        raw = files.enter_context(archive.open("rb"))
        tar = files.enter_context(tarfile.open(fileobj=files.enter_context(bz2.open(raw)), mode="r:"))
        framenet = None
        if ABRIDGED_FRAMENET in packages:
            (path := folder / ABRIDGED_FRAMENET).parent.mkdir()
            framenet = files.enter_context(zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=4))
        for member in tar:
            progress("Unpacking NLTK's data", raw.tell(), size)
            parts = PurePosixPath(member.name.removeprefix("lib/nltk_data/")).parts
            package, name = "/".join(parts[:2]), "/".join(parts[2:])
            if not member.isfile() or ".." in parts or not (source := tar.extractfile(member)):
                continue
            if package in packages:
                target = folder.joinpath(*parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as file:
                    shutil.copyfileobj(source, file)
            elif framenet and package == f"corpora/{FRAMENET}" and is_needed(name):
                framenet.writestr(f"{FRAMENET}/{name}", abridged(name, source.read()))

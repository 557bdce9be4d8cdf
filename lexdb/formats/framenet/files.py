"""The files of a release, in a folder or a zip."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from lexdb.errors import InputError
from lexdb.formats.documents.zips import ZIP_SIGNATURES, member_path, open_zip, read_member

# What reads each file, by its path within the release.
Files = Mapping[str, Callable[[], bytes]]

_DEEPEST = ("", "*/", "corpora/*/")


@contextmanager
def release_files(path: Path) -> Iterator[Files]:
    """The release may be in a folder of its own there, as it is in NLTK's data."""
    if path.is_dir():
        roots = (found.parent.parent for above in _DEEPEST for found in path.glob(f"{above}frame/*.xml"))
        if not (root := next(roots, None)):
            raise _no_release(path)
        found = (file for pattern in ("*.*", "frame/*.xml", "lu/*.xml") for file in root.glob(pattern))
        yield {file.relative_to(root).as_posix(): file.read_bytes for file in found}
        return
    with path.open("rb") as stream:
        if stream.read(4) not in ZIP_SIGNATURES:
            raise _no_release(path)
        archive = open_zip(stream)
        members = [(member_path(each), each) for each in archive.infolist() if not each.is_dir()]
        tops = [parts[:-2] for parts, _ in members if parts[-2:-1] == ["frame"]]
        if (top := min(tops, key=len, default=None)) is None:
            raise _no_release(path)
        yield {
            "/".join(parts[len(top) :]): partial(read_member, archive, member)
            for parts, member in members
            if parts[: len(top)] == top
        }


def _no_release(path: Path) -> InputError:
    return InputError(
        f"{path.resolve().name} is not FrameNet: it has no folder named frame. "
        "Give the whole release, as a folder or a zip."
    )

"""A passage's tokens as two compact values: what searches scan, and where each token is in the text."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# `form` indexes the passage's own list of forms. `label` is that of the tag which starts here, or 0.
TOKEN = np.dtype([("form", "<u4"), ("label", "<u4"), ("marks", "<u2")])

# The bits of `marks`.
CONFIDENCE = UNRATED = 1023  # in thousandths, or all ones for none
OPENS = 1024  # the first token of a sentence
JOINED = 2048  # goes on with the multiword of the token before

_COUNT_BYTES = 4


def pack_words(tokens: Array, forms: Sequence[str]) -> bytes:
    count = len(tokens).to_bytes(_COUNT_BYTES, "little")
    return zlib.compress(count + _planes(tokens) + "".join(f"{form}\0" for form in forms).encode())


def unpack_words(packed: Sequence[bytes]) -> tuple[Array, list[str], Array]:
    """The tokens of several passages, the list that their `form` indexes, and how many each passage has."""
    planes, texts = [], []
    for each in map(zlib.decompress, packed):
        count = int.from_bytes(each[:_COUNT_BYTES], "little")
        planes.append(np.ndarray((TOKEN.itemsize, count), np.uint8, each, _COUNT_BYTES))
        texts.append(each[_COUNT_BYTES + count * TOKEN.itemsize :])
    sizes = np.array([each.shape[1] for each in planes])
    listed = np.array([text.count(0) for text in texts])
    tokens = np.concatenate(planes, axis=1).T.copy().view(TOKEN).ravel()
    tokens["form"] += np.repeat(listed.cumsum() - listed, sizes).astype(np.uint32)
    return tokens, b"".join(texts).decode().split("\0")[:-1], sizes


def pack_places(spans: Array) -> bytes:
    return zlib.compress(_planes(np.diff(spans.ravel(), prepend=0).astype("<i4")))


def unpack_places(packed: bytes) -> Array:
    """A row for each token: its start and end in the document."""
    steps = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(4, -1).T.copy().view("<i4")
    return steps.cumsum().reshape(-1, 2)


def _planes(values: Array) -> bytes:
    """Every value's first byte, then every second byte, and so on, which compresses far better."""
    return values.view(np.uint8).reshape(-1, values.itemsize).T.tobytes()

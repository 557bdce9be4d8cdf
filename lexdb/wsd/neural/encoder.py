"""A vector for each token, from an ONNX model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnxruntime

from lexdb.text.document import Document, Integers
from lexdb.types import Vectors
from lexdb.wsd.neural.windows import WindowCutter

GPU = "CUDAExecutionProvider"
# A model with this key in its metadata gives a window the same vectors whatever else is in the batch.
FIXED_SCALES = "fixed scales"
# With more, the states outgrow the processor's cache.
_PIECES_PER_CALL = 256


def has_gpu() -> bool:
    """onnxruntime-gpu lists its provider even where the CUDA libraries are missing, so it has to be tried."""
    if GPU not in onnxruntime.get_available_providers():
        return False
    from onnxruntime.datasets import get_example

    trial = onnxruntime.InferenceSession(get_example("sigmoid.onnx"), providers=[GPU, "CPUExecutionProvider"])
    return GPU in trial.get_providers()


def session(model: bytes | Path, *, gpu: bool = False) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Work is spread over processes, where threads would only compete.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # The fused operator takes four times as long as the two that it replaces.
    options.add_session_config_entry("optimization.disable_specified_optimizers", "SkipLayerNormFusion")
    return onnxruntime.InferenceSession(model, options, [GPU] * gpu + ["CPUExecutionProvider"])


class Encoder:
    def __init__(self, model: bytes | Path, cutter: WindowCutter, *, gpu: bool = False) -> None:
        self._session = session(model, gpu=gpu)
        self._cutter = cutter
        # Otherwise int8 scales are taken from the whole input, so a batch would couple its windows.
        self._may_batch = FIXED_SCALES in self._session.get_modelmeta().custom_metadata_map

    def encode(self, document: Document, kinds: Sequence[int]) -> Vectors:
        """The mean over each token's pieces. There must be at least one token."""
        return self.encode_all([document], kinds)

    def encode_all(self, documents: Sequence[Document], kinds: Sequence[int]) -> Vectors:
        """The same vectors as each document has alone, end to end."""
        cut, pieces = self._cutter.cut(documents, kinds), None
        for places in self._batches(cut.bounds):
            [found] = self._session.run(None, {"ids": cut.ids[places], "kinds": cut.kinds[places]})
            if pieces is None:
                pieces = np.empty((len(cut.ids), found.shape[2]), np.float32)
            pieces[places] = found
        assert pieces is not None
        means = pieces[cut.firsts]
        for piece in range(1, cut.sizes.max()):
            longer = np.flatnonzero(cut.sizes > piece)
            means[longer] += pieces[cut.firsts[longer] + piece]
        split = np.flatnonzero(cut.sizes > 1)
        means[split] /= cut.sizes[split, None].astype(np.float32)
        return means

    def _batches(self, bounds: Sequence[int]) -> Iterator[Integers]:
        """The places of each call's pieces. Its windows are equally long, as padding would change them."""
        by_length = defaultdict(list)
        for start, end in pairwise(bounds):
            by_length[end - start].append(start)
        for length, starts in by_length.items():
            count = _PIECES_PER_CALL // length if self._may_batch else 1
            for first in range(0, len(starts), count):
                yield np.add.outer(starts[first : first + count], np.arange(length))

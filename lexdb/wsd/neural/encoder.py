"""A vector for each token, from an ONNX model."""

from collections.abc import Sequence

import numpy as np
import onnxruntime

from lexdb.text.document import Document
from lexdb.types import Vectors
from lexdb.wsd.neural.windows import WindowCutter

GPU = "CUDAExecutionProvider"


def has_gpu() -> bool:
    """onnxruntime-gpu lists its provider even where the CUDA libraries are missing, so it has to be tried."""
    if GPU not in onnxruntime.get_available_providers():
        return False
    from onnxruntime.datasets import get_example

    trial = onnxruntime.InferenceSession(get_example("sigmoid.onnx"), providers=[GPU, "CPUExecutionProvider"])
    return GPU in trial.get_providers()


def session(model: bytes, *, gpu: bool = False) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Work is spread over processes, where threads would only compete.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, [GPU] * gpu + ["CPUExecutionProvider"])


class Encoder:
    def __init__(self, model: bytes, cutter: WindowCutter, *, gpu: bool = False) -> None:
        self._session = session(model, gpu=gpu)
        self._cutter = cutter

    def encode(self, document: Document, kinds: Sequence[int]) -> Vectors:
        """The mean over each token's pieces. There must be at least one token."""
        means = []
        # One window a call: int8 scales are taken from the whole input, so a batch would couple its windows.
        for ids, piece_kinds, _, firsts, sizes in self._cutter.windows(document, kinds):
            [[pieces]] = self._session.run(None, {"ids": ids[None], "kinds": piece_kinds[None]})
            mean = pieces[firsts]
            for token in np.flatnonzero(sizes > 1).tolist():
                first, size = int(firsts[token]), int(sizes[token])
                mean[token] = np.add.reduce(pieces[first : first + size]) / size
            means.append(mean)
        return np.concatenate(means)

"""A linear layer in int8, which onnxruntime runs three times as fast as NumPy runs it in float32."""

import numpy as np

from lexdb.types import Vectors
from lexdb.wsd.neural.encoder import session
from lexdb.wsd.neural.graph import build_linear


class Linear:
    def __init__(self, matrix: Vectors, bias: Vectors) -> None:
        """The matrix has a row for each input."""
        # All inputs share one scale. One that has small weights has large values, which would drown the rest.
        self._balance = np.linalg.norm(matrix, axis=1).clip(min=1e-8)
        self._session = session(build_linear(matrix.T / self._balance, bias))

    def __call__(self, rows: Vectors) -> Vectors:
        """The scale is taken from all the rows, so they must be of one text."""
        outputs: Vectors = self._session.run(None, {"rows": rows * self._balance})[0]
        return outputs

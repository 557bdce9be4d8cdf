"""Fitting linear models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from lexdb.types import Vectors


def ridge(inputs: NDArray[Any], outputs: NDArray[Any], strength: float = 0.02) -> Vectors:
    """Least squares, with each input's weight held back in proportion to its variance."""
    inputs = inputs.astype(np.float64)
    penalty = np.diag(strength * len(inputs) * inputs.var(axis=0) + 1e-9)
    return np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ outputs).astype(np.float32)


def fit_softmax(evidence: Sequence[Vectors], gold: Sequence[Sequence[bool]]) -> list[float]:
    """The weights under which a softmax over each set of rows makes the gold ones likeliest."""
    rows = pad_sequence([torch.from_numpy(each) for each in evidence], batch_first=True)
    right = pad_sequence([torch.tensor(each) for each in gold], batch_first=True)
    present = torch.arange(rows.shape[1]) < torch.tensor([len(each) for each in gold])[:, None]
    weights = torch.zeros(rows.shape[2], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        chances = (rows @ weights).masked_fill(~present, -1e4).log_softmax(1)
        total = weights.square().sum() / 4 - chances.masked_fill(~right, -1e4).logsumexp(1).sum()
        total.backward()
        return total

    optimiser.step(loss)
    return weights.tolist()

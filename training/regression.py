"""Fitting linear models."""

from collections.abc import Callable, Sequence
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
    """The weights under which a softmax over each set of rows makes any of the gold ones likeliest."""
    right = pad_sequence([torch.tensor(each) for each in gold], batch_first=True)
    return _fit(evidence, lambda logs: logs.masked_fill(~right, -1e4).logsumexp(1).sum())


def fit_chances(evidence: Sequence[Vectors], chances: Sequence[Vectors]) -> list[float]:
    """The weights under which that softmax comes closest to the given chances."""
    given = pad_sequence(list(map(torch.from_numpy, chances)), batch_first=True)
    return _fit(evidence, lambda logs: (logs * given).sum())


def _fit(evidence: Sequence[Vectors], likelihood: Callable[[torch.Tensor], torch.Tensor]) -> list[float]:
    rows = pad_sequence([torch.from_numpy(each) for each in evidence], batch_first=True)
    present = torch.arange(rows.shape[1]) < torch.tensor(list(map(len, evidence)))[:, None]
    weights = torch.zeros(rows.shape[2], requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logs = (rows @ weights).masked_fill(~present, -1e4).log_softmax(1)
        total = weights.square().sum() / 4 - likelihood(logs)
        total.backward()
        return total

    optimiser.step(loss)
    return weights.tolist()

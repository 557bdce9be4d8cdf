"""Training the network that `lexdb.wsd.repair.english.case_scores` runs."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexdb.wsd.neural.outputs import WIDTH as MEANING
from lexdb.wsd.repair.english import REACHES
from lexdb.wsd.repair.letters import MIXED
from training.repair.examples import UNKNOWN, Example

Batch = tuple[Tensor, Tensor, Tensor, Tensor]  # features, types, which rows are tokens, and cases

_WIDTH = 128
_BATCH_TOKENS = 2000
_EPOCHS = 6


class Network(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.first = nn.Linear(features, _WIDTH)
        self.layers = nn.ModuleList(nn.Linear(parts * _WIDTH, _WIDTH) for parts in (3, 3, 4))
        self.last = nn.Linear(_WIDTH, MIXED + 1)

    def forward(self, features: Tensor, types: Tensor, is_token: Tensor) -> Tensor:
        # Strong dropout on the meanings, by which the names of the training text could be learnt by heart.
        features = torch.cat([self._dropped(features[:, :MEANING], 0.3), features[:, MEANING:]], 1)
        hidden: Tensor = self._dropped(self.first(features).relu(), 0.1) * is_token
        for layer, reach in zip(self.layers, REACHES, strict=True):
            parts = [hidden.roll(reach, 0), hidden, hidden.roll(-reach, 0)]
            if layer is self.layers[-1]:
                sums = torch.zeros(hidden.shape).index_add(0, types, hidden.float())
                parts.append((sums.index_select(0, types) / types.bincount()[types, None]).to(hidden.dtype))
            hidden = (hidden + self._dropped(layer(torch.cat(parts, 1)).relu(), 0.1)) * is_token
        scores: Tensor = self.last(hidden)
        return scores

    def _dropped(self, values: Tensor, share: float) -> Tensor:
        if not self.training:
            return values
        # Rows share their masks, as drawing one for each would take longer than all the rest.
        masks = functional.dropout(values.new_ones(61, values.shape[1]), share)
        return values * masks.index_select(0, torch.randint(len(masks), (len(values),)))


def train(examples: Sequence[Example]) -> Network:
    torch.manual_seed(0)
    chance = random.Random(0)
    taught = [each for each in examples if not each.held_out]
    batches = list(_batches(chance.sample(taught, len(taught))))
    held_out = list(_batches([each for each in examples if each.held_out]))
    network = Network(examples[0].features.shape[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    for epoch in range(_EPOCHS):
        network.train()
        for step, (*inputs, cases) in enumerate(chance.sample(batches, len(batches)), 1):
            done = (epoch + step / len(batches)) / _EPOCHS
            optimiser.param_groups[0]["lr"] = 3e-3 * min(30 * done, 1 - done)
            optimiser.zero_grad()
            with torch.autocast("cpu"):
                scores = network(*inputs).float()
            (functional.cross_entropy(scores, cases, reduction="sum") / _BATCH_TOKENS).backward()
            optimiser.step()
        print(f"epoch {epoch + 1}: {_accuracy(network, held_out):.2%} of held-out words", flush=True)
    return network


@torch.no_grad()
def _accuracy(network: Network, batches: Sequence[Batch]) -> float:
    network.eval()
    with torch.autocast("cpu"):
        right = [(network(*inputs).argmax(1) == cases)[cases != UNKNOWN] for *inputs, cases in batches]
    return float(torch.cat(right).float().mean())


def _batches(examples: Sequence[Example]) -> Iterator[Batch]:
    """Examples end to end, with empty rows between them that keep them apart."""
    batches = np.cumsum([len(each.cases) for each in examples]) // _BATCH_TOKENS
    for members in np.split(np.arange(len(examples)), np.flatnonzero(np.diff(batches)) + 1):
        batch = [examples[index] for index in members]
        # Few sizes, as the matrix library prepares code for each.
        size = -(-sum(len(each.cases) + max(REACHES) for each in batch) // 128) * 128
        features = torch.zeros(size, batch[0].features.shape[1])
        types, is_token, cases = torch.arange(size), torch.zeros(size, 1), torch.full((size,), UNKNOWN)
        start = 0
        for each in batch:
            rows = slice(start, start + len(each.cases))
            features[rows], cases[rows] = torch.from_numpy(each.features), torch.from_numpy(each.cases)
            types[rows], is_token[rows] = torch.from_numpy(each.types) + start, 1
            start = rows.stop + max(REACHES)
        yield features.bfloat16(), types, is_token.bfloat16(), cases

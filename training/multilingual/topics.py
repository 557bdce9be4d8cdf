"""Training a second, small model: which synsets the meanings of a word's neighbours make likelier.

The head leans on a word's commonest reading. This never sees the word, so it can find a homonym's rare one.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexdb.wsd.multilingual.neighbours import REACH
from training.multilingual.examples import Examples
from training.multilingual.head import WIDTH, Head

_WIDTH = 64
_BATCH = 512
_EPOCHS = 5
_USUAL = 20  # uses of a synset, beyond which each counts for less


class Topics(nn.Module):
    def __init__(self, descriptions: Tensor, meanings: Tensor) -> None:
        super().__init__()
        self.descriptions, self.mean, self.spread = descriptions, meanings.mean(0), meanings.std()
        self.of_neighbours = nn.Linear(WIDTH, _WIDTH)
        self.of_synset = nn.Linear(descriptions.shape[1], _WIDTH, bias=False)

    def loss(self, neighbours: Tensor, rows: Tensor) -> Tensor:
        """Each context must pick its own synset from the batch's, so a score is a log ratio of chances."""
        contexts = self.of_neighbours((neighbours - self.mean) / self.spread)
        return functional.cross_entropy(
            contexts @ self.of_synset(self.descriptions[rows]).T, torch.arange(len(rows))
        )


def train_topics(head: Head, running_text: Examples) -> Topics:
    torch.manual_seed(0)
    has_sense = running_text.rows[:, 0] >= 0
    rows = torch.from_numpy(running_text.rows[has_sense, 0]).long()
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        batches = torch.from_numpy(running_text.features[has_sense]).split(4096)
        meanings = torch.cat([head(batch.float())[:, :WIDTH].float() for batch in batches])
    steps = [step for step in range(-REACH, REACH + 1) if step]
    topics, shares = Topics(head.descriptions, meanings), (_USUAL / torch.bincount(rows)[rows]).sqrt()
    order = torch.cat([(torch.rand(len(rows)) < shares).nonzero()[:, 0] for _ in range(_EPOCHS)])
    batches = order[torch.randperm(len(order))].split(_BATCH)
    optimiser = torch.optim.AdamW(topics.parameters(), 2e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / len(batches))
    for batch in batches:
        places = (batch[:, None] + torch.tensor(steps)) % len(rows)
        is_other = (rows[places] != rows[batch, None])[..., None]
        neighbours = (meanings[places] * is_other).sum(1) / is_other.sum(1).clamp(min=1)
        topics.loss(neighbours, rows[batch]).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return topics

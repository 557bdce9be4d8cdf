"""The training loop: seeded, and resumable from its last checkpoint."""

import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn

from training.batches import Row, batches, collate
from training.learner import Learner

_STEPS_BETWEEN_CHECKPOINTS = 200
_STEPS_BETWEEN_SCORES = 400
_WARM_UP_STEPS = 60


def train(
    model: Learner,
    rate: float,
    rows: Sequence[Row],
    rows_per_step: int,
    held_out: Sequence[Row],
    checkpoint: Path,
) -> None:
    """Rates warm up, then fall in a line to zero."""
    optimisers = model.optimisers(rate)
    steps, done = len(rows) // rows_per_step, 0
    rates = [group["lr"] for optimiser in optimisers for group in optimiser.param_groups]
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["done"]
        model.load_state_dict(saved["model"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
    totals: dict[str, float] = {}
    model.train()
    for step in range(done + 1, steps + 1):
        torch.manual_seed(step)
        share = min(step / _WARM_UP_STEPS, (steps - step + 1) / steps)
        for group, peak in zip((each for one in optimisers for each in one.param_groups), rates, strict=True):
            group["lr"] = peak * share
        losses, _ = model(
            collate(rows[(step - 1) * rows_per_step : step * rows_per_step], random.Random(step))
        )
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(
            [each for group in optimisers[0].param_groups for each in group["params"]], 1.0
        )
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        totals = {name: totals.get(name, 0) + loss.item() / 50 for name, loss in losses.items()}
        if step % 50 == 0:
            report = " ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(f"{time.strftime('%X')} step {step} of {steps}: {report}", flush=True)
            totals = {}
        if step % _STEPS_BETWEEN_CHECKPOINTS == 0 or step == steps:
            states = [optimiser.state_dict() for optimiser in optimisers]
            torch.save(
                {"done": step, "model": model.state_dict(), "optimisers": states}, f"{checkpoint}.part"
            )
            Path(f"{checkpoint}.part").replace(checkpoint)
        if step % _STEPS_BETWEEN_SCORES == 1 or step == steps:
            print(f"Held-out accuracy on ambiguous words: {_accuracy(model, held_out):.1%}", flush=True)
    model.eval()


@torch.no_grad()
def _accuracy(model: Learner, rows: Sequence[Row]) -> float:
    model.eval()
    right = []
    for batch in batches(rows):
        best = model(batch)[1].masked_fill(~batch.present, -1e4).argmax(1, keepdim=True)
        is_hard = (batch.present.sum(1) > 1) & (batch.weights == 1) & ~batch.is_unlisted
        right.append(batch.gold.gather(1, best)[is_hard])
    model.train()
    return torch.cat(right).float().mean().item()

"""An encoder and the sense vectors, with the losses that train them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexdb.wsd.neural.outputs import JOINS, LITERAL, MEANING, TAG_LOGITS, UNLISTED, WIDTH
from training.batches import Batch
from training.transformer import KIND_PARTS, Transformer, project

# Roughly. It is fixed, so that every instance weighs the same.
INSTANCES_PER_STEP = 250
PRIOR_WEIGHT = 0.7
_LOSS_WEIGHTS = {"senses": 1, "glosses": 0.08, "level": 0.08, "teacher": 0.25, "tags": 0.5, "joins": 0.3}
_TEACHER_SYNSETS = 384


class Learner(nn.Module):
    def __init__(self, encoder: Transformer, vectors: Tensor, supersenses: Tensor, sense_rate: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.vectors = nn.Parameter(vectors, requires_grad=sense_rate > 0)
        self._supersenses = supersenses
        self._sense_rate = sense_rate

    def optimisers(self, rate: float) -> list[torch.optim.Optimizer]:
        """`rate` is for the encoder's layers."""
        trained = {name: weight for name, weight in self.encoder.weights.items() if weight.requires_grad}
        head = [trained.pop("head.weight"), trained.pop("head.bias")]
        tables = [trained.pop(name) for name in KIND_PARTS if name in trained]
        groups = [
            {"params": list(trained.values()), "lr": rate},
            {"params": head, "lr": 8e-4},
            {"params": tables, "lr": 4e-4},
        ]
        return [
            torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
            torch.optim.SGD([self.vectors], lr=self._sense_rate),
        ]

    def forward(self, batch: Batch) -> tuple[dict[str, Tensor], Tensor]:
        """The losses by name, and a score for each candidate of each instance."""
        outputs = self.encoder(batch)
        pooled = torch.sparse.mm(batch.instance_means, outputs)
        vectors = functional.embedding(batch.synsets, self.vectors, sparse=True)
        products = project(pooled[:, MEANING], vectors)
        scores = products.gather(1, batch.candidates) + PRIOR_WEIGHT * batch.priors
        scores = scores.masked_fill(~batch.present, -1e4)
        best = batch.candidates.gather(1, batch.gold.int().argmax(1, keepdim=True))[:, 0]
        is_sure = (batch.gold.sum(1) == 1) & ~batch.is_unlisted
        # Telling the gold synset from all others of the batch teaches what vectors mean, for unseen senses.
        losses = {"glosses": functional.cross_entropy(products[is_sure], best[is_sure], reduction="sum")}
        if outputs.shape[1] == WIDTH:
            losses["senses"] = (_choice_losses(scores, batch.gold) * ~batch.is_unlisted).sum()
        else:
            losses |= self._small_losses(batch, outputs, pooled, scores, best, is_sure)
            # A difference from the teacher counts as far as it moves one sense's score against another's.
            some = vectors.detach()[torch.randperm(len(vectors))[:_TEACHER_SYNSETS]]
            errors = project(outputs[batch.is_taught, MEANING] - batch.taught, some - some.mean(0))
            losses["teacher"] = errors.square().mean(1).sum()
        return {
            name: _LOSS_WEIGHTS[name] * loss / INSTANCES_PER_STEP for name, loss in losses.items()
        }, scores

    def _small_losses(
        self, batch: Batch, outputs: Tensor, pooled: Tensor, scores: Tensor, best: Tensor, is_sure: Tensor
    ) -> dict[str, Tensor]:
        none = torch.where(batch.is_multiword, pooled[:, LITERAL], pooled[:, UNLISTED])
        with_none = torch.column_stack([scores, none])
        gold = torch.column_stack([batch.gold, batch.is_unlisted])
        # Had the dictionary lacked the gold sense and those like it, "none" should have won.
        supersenses = self._supersenses[batch.synsets]
        is_near = supersenses[batch.candidates] == supersenses[best][:, None]
        far = scores.masked_fill(is_near, -1e4).logsumexp(1)
        labelled, known = batch.tags.any(1), batch.joins >= 0
        return {
            "senses": (_choice_losses(with_none, gold) * batch.weights).sum(),
            "level": functional.softplus(far - none)[is_sure].sum(),
            "tags": _choice_losses(outputs[labelled, TAG_LOGITS], batch.tags[labelled]).sum(),
            "joins": functional.binary_cross_entropy_with_logits(
                outputs[known, JOINS], batch.joins[known], reduction="sum"
            ),
        }


def _choice_losses(logits: Tensor, allowed: Tensor) -> Tensor:
    """Cross-entropy, where any of several answers will do."""
    return -logits.log_softmax(1).masked_fill(~allowed, -1e4).logsumexp(1)

"""The encoder in PyTorch, over the same named weights that the ONNX graph is built from."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexdb.lang.en.word_types import CASES, CLASS_SETS, COMMONEST
from lexdb.wsd.neural.base_models import HEADS, Weights, depth
from training.batches import Batch

DROPOUT = 0.1
KIND_PARTS = {"by case": CASES, "by classes": CLASS_SETS, "by commonest": COMMONEST}
# bfloat16 pays only where the processor has instructions for it.
PRODUCT_TYPE = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def project(x: Tensor, w: Tensor) -> Tensor:
    """x times the transpose of w."""
    return functional.linear(x.to(PRODUCT_TYPE), w.to(PRODUCT_TYPE)).float()


class Transformer(nn.Module):
    """Trains the named weights. A linear part `P` also gets `P.left` times `P.right` where those exist."""

    def __init__(self, weights: Weights, trained: set[str]) -> None:
        super().__init__()
        self.depth = depth(weights)
        self.epsilon = float(weights["epsilon"][0])
        self.weights = {
            name: nn.Parameter(torch.from_numpy(np.array(array, np.float32)), requires_grad=name in trained)
            for name, array in weights.items()
        }
        self.trained = nn.ParameterList(self.weights[name] for name in sorted(trained))
        self._frozen = {
            name: weight.detach().to(PRODUCT_TYPE)
            for name, weight in self.weights.items()
            if name not in trained
        }

    def arrays(self) -> Weights:
        weights = self.weights | ({"kinds": self._kinds()} if "kinds" in self.weights else {})
        return {name: weight.detach().numpy() for name, weight in weights.items()}

    def forward(self, batch: Batch) -> Tensor:
        """The head's output for each token."""
        weights = self.weights
        hidden = weights["words"][batch.ids] + functional.embedding(batch.positions, weights["positions"])
        if "kinds" in weights:
            hidden = hidden + functional.embedding(batch.kinds, self._kinds())
        mask = torch.where(batch.segments[:, None, :, None] == batch.segments[:, None, None, :], 0.0, -1e4)
        if "distance_bias" in weights:
            mask = mask + weights["distance_bias"]
        mask = mask.to(PRODUCT_TYPE).expand(-1, HEADS, -1, -1).flatten(0, 1)
        hidden = self._norm(hidden.flatten(0, 1), "norm")
        for layer in range(self.depth):
            name = f"layers.{layer}"
            qkv = self._linear(hidden, f"{name}.qkv").view(*batch.ids.shape, 3, HEADS, -1)
            queries, keys, values = qkv.permute(2, 0, 3, 1, 4).flatten(1, 2)
            # Written out, as PyTorch's fused attention takes twice as long backwards on a CPU.
            scores = torch.baddbmm(mask, queries, keys.mT, alpha=keys.shape[-1] ** -0.5)
            attended = (scores.softmax(2) @ values).unflatten(0, (-1, HEADS))
            change = self._linear(attended.transpose(1, 2).reshape(hidden.shape), f"{name}.out")
            hidden = self._norm(hidden + self._drop(change), f"{name}.first_norm")
            change = self._linear(functional.gelu(self._linear(hidden, f"{name}.up")), f"{name}.down")
            hidden = self._norm(hidden + self._drop(change), f"{name}.second_norm")
        return self._linear(torch.sparse.mm(batch.token_means, hidden), "head").float()

    def _kinds(self) -> Tensor:
        """Most kinds are rare, so what is learnt goes to their three parts."""
        case, classes, commonest = (self.weights[name] for name in KIND_PARTS)
        return self.weights["kinds"] + (commonest[:, None, None] + classes[:, None] + case).flatten(0, 2)

    def _linear(self, x: Tensor, name: str) -> Tensor:
        x = x.to(PRODUCT_TYPE)
        result = functional.linear(x, self._factor(f"{name}.weight"), self._factor(f"{name}.bias"))
        if f"{name}.left" in self.weights:
            narrow = functional.linear(x, self._factor(f"{name}.right"))
            return result.addmm(narrow, self._factor(f"{name}.left").T)
        return result

    def _factor(self, name: str) -> Tensor:
        return self._frozen[name] if name in self._frozen else self.weights[name].to(PRODUCT_TYPE)

    def _norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(x, weight.shape, weight, bias, self.epsilon)

    def _drop(self, x: Tensor) -> Tensor:
        if not (self.training and x.requires_grad):
            return x
        # Rows of a small table of masks, since drawing a number for every value is slow.
        masks = torch.rand(64, x.shape[1]).ge_(DROPOUT).div_(1 - DROPOUT).to(x.dtype)
        return x * masks[torch.randint(len(masks), (len(x),))]

"""An encoder's weights as an ONNX model, built from onnxruntime's fused operators."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, ValueInfoProto, helper, numpy_helper

from lexdb.wsd.neural.base_models import HEADS, Weights, depth
from lexdb.wsd.neural.encoder import FIXED_SCALES

# Without VNNI, x86 adds pairs of byte products in 16 bits; seven-bit weights cannot overflow that.
_WEIGHT_LEVELS = 63
_SHAPE = ("batch", "pieces")


def quantise_rows(matrix: NDArray[Any], levels: int = 127) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8).astype(np.float32) / levels
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def build_graph(weights: Weights, *, int8: bool = True) -> bytes:
    """A model from `ids` and `kinds`, each [batch, pieces], to a vector for each piece.

    Where the weights have a `.range` for the input of each linear layer, int8's scales are fixed by those.
    """
    graph = _Graph(weights, int8)
    hidden = graph.embed()
    bias = [""] * 2 + [graph.distance_bias()] if "distance_bias" in weights else []
    for layer in range(depth(weights)):
        hidden = graph.layer(hidden, f"layers.{layer}", bias)
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT32, _SHAPE) for name in ("ids", "kinds")]
    return graph.serialise(inputs, [graph.linear(hidden, "head") if "head.weight" in weights else hidden])


def build_layers(weights: Weights, marks: Sequence[int]) -> bytes:
    """A model from the `states` at the first of these depths to those at each other. 0 is the embeddings."""
    graph, hidden, outputs = _Graph(weights, int8=True), "states", []
    if not marks[0]:
        hidden = graph.add_positions(hidden, "states")
    for layer in range(marks[0], marks[-1]):
        hidden = graph.layer(hidden, f"layers.{layer}", [])
        if layer + 1 in marks:
            outputs.append(hidden)
    shape = (*_SHAPE, len(weights["norm.bias"]))
    return graph.serialise([helper.make_tensor_value_info("states", TensorProto.FLOAT, shape)], outputs)


def build_linear(matrix: NDArray[Any], bias: NDArray[Any]) -> bytes:
    """A model of one layer, from `rows`. The matrix has a row for each output."""
    graph = _Graph({"only.weight": matrix, "only.bias": bias}, int8=True)
    rows = helper.make_tensor_value_info("rows", TensorProto.FLOAT, ("count", matrix.shape[1]))
    return graph.serialise([rows], [graph.linear("rows", "only")])


class _Graph:
    def __init__(self, weights: Weights, int8: bool) -> None:
        self._weights = weights
        self._int8 = int8
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        self._model = helper.make_model(
            helper.make_graph([], "encoder", [], []), opset_imports=opsets, ir_version=9
        )
        self._graph = self._model.graph
        self._has_ranges = int8 and any(name.endswith(".range") for name in weights)
        if self._has_ranges:
            helper.set_model_props(self._model, {FIXED_SCALES: "yes"})

    def add(
        self, operator: str, *inputs: str | NDArray[Any], outputs: int = 1, **attributes: Any
    ) -> list[str]:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        results = [f"{operator}{len(self._graph.node)}_{index}" for index in range(outputs)]
        self._graph.node.append(helper.make_node(operator, names, results, **attributes))
        return results

    def plain(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.add(operator, *inputs, **attributes)[0]

    def fused(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.plain(operator, *inputs, domain="com.microsoft", **attributes)

    def embed(self) -> str:
        table, scales = quantise_rows(self._weights["words"])
        words = self.plain("Cast", self.plain("Gather", table, "ids"), to=TensorProto.FLOAT)
        total = self.plain("Mul", words, self.plain("Gather", scales[:, None], "ids"))
        if "kinds" in self._weights:
            total = self.plain("Add", total, self.plain("Gather", self._weights["kinds"], "kinds"))
        return self.add_positions(total, "ids")

    def add_positions(self, embedded: str, given: str) -> str:
        return self.add_and_norm(embedded, self._cut(self._weights["positions"], 0, given), "norm")

    def layer(self, hidden: str, name: str, bias: Sequence[str]) -> str:
        qkv = self.add("Split", self.linear(hidden, f"{name}.qkv"), outputs=3, axis=2, num_outputs=3)
        attended = self.fused("MultiHeadAttention", *qkv, *bias, num_heads=HEADS)
        hidden = self.add_and_norm(hidden, self.linear(attended, f"{name}.out"), f"{name}.first_norm")
        expanded = self.fused("Gelu", self.linear(hidden, f"{name}.up"))
        return self.add_and_norm(hidden, self.linear(expanded, f"{name}.down"), f"{name}.second_norm")

    def distance_bias(self) -> str:
        return self._cut(self._cut(self._weights["distance_bias"][None], 2), 3)

    def linear(self, source: str, name: str) -> str:
        matrix, bias = self._pair(name)
        if not self._int8:
            return self.plain("Add", self.plain("MatMul", source, matrix.T), bias)
        table, scales = quantise_rows(matrix, _WEIGHT_LEVELS)
        if not self._has_ranges:
            return self.fused("DynamicQuantizeMatMul", source, table.T, scales, "", bias)
        least, most = self._weights[f"{name}.range"]
        step = np.array((most - least) / 255, np.float32)
        zero = np.array(np.rint(-least / step), np.uint8)
        levels = self.plain("QuantizeLinear", source, step, zero)
        return self.fused("MatMulIntegerToFloat", levels, table.T, step, scales, zero, "", bias)

    def add_and_norm(self, first: str, second: str, name: str) -> str:
        total, epsilon = self.plain("Add", first, second), float(self._weights["epsilon"][0])
        return self.plain("LayerNormalization", total, *self._pair(name), epsilon=epsilon)

    def serialise(self, inputs: Sequence[ValueInfoProto], outputs: Sequence[str]) -> bytes:
        self._graph.input.extend(inputs)
        self._graph.output.extend(
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs
        )
        return bytes(self._model.SerializeToString())

    def _cut(self, source: str | NDArray[Any], axis: int, given: str = "ids") -> str:
        """The source, shortened along an axis to the number of pieces in an input."""
        pieces = self.plain("Shape", given, start=1, end=2)
        return self.plain("Slice", source, np.array([0]), pieces, np.array([axis]))

    def _pair(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name

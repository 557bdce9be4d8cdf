"""The range of each linear layer's input, which fixes the scales of int8."""

from collections.abc import Sequence

import numpy as np
import onnx

from lexdb.types import Vectors
from lexdb.wsd.neural.base_models import LINEAR_PARTS, Weights, depth
from lexdb.wsd.neural.encoder import session
from lexdb.wsd.neural.graph import build_graph
from lexdb.wsd.neural.windows import Window

_NARROWING = np.array([1, 0.75])
_TRIAL_WINDOWS = 36


def with_ranges(weights: Weights, windows: Sequence[Window]) -> Weights:
    """Those of the median window, narrowed where that brings the outputs nearer to float32's."""
    fixed, trial = weights | _median_ranges(weights, windows), windows[:_TRIAL_WINDOWS]
    exact = _outputs(build_graph(weights, int8=False), trial)

    def error(tried: Weights) -> float:
        return float(np.square(_outputs(build_graph(tried), trial) - exact).mean())

    least = error(fixed)
    # A few states in the feed-forward layers are huge, and to clip them leaves finer steps for the rest.
    for name in [name for name in fixed if name.endswith((".up.range", ".down.range"))]:
        while (found := error(narrower := fixed | {name: fixed[name] * _NARROWING})) < least:
            fixed, least = narrower, found
    return fixed


def _median_ranges(weights: Weights, windows: Sequence[Window]) -> Weights:
    model = onnx.load_from_string(build_graph(weights))
    inputs = [node.input[0] for node in model.graph.node if node.op_type == "DynamicQuantizeMatMul"]
    model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, inputs))
    run = session(model.SerializeToString()).run
    extremes = [
        [(each.min(), each.max()) for each in run(inputs, {"ids": ids[None], "kinds": kinds[None]})]
        for ids, kinds, *_ in windows
    ]
    names = [f"layers.{layer}.{part}" for layer in range(depth(weights)) for part in LINEAR_PARTS]
    ranges = zip([*names, "head"], np.median(extremes, axis=0), strict=True)
    return {f"{name}.range": own for name, own in ranges}


def _outputs(graph: bytes, windows: Sequence[Window]) -> Vectors:
    run = session(graph).run
    return np.concatenate(
        [run(None, {"ids": ids[None], "kinds": kinds[None]})[0][0, 1:-1] for ids, kinds, *_ in windows]
    )

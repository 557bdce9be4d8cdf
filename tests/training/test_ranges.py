import numpy as np

from lexdb.wsd.neural.encoder import FIXED_SCALES, session
from lexdb.wsd.neural.graph import build_graph
from training.ranges import with_ranges

SHAPES = {"qkv": (72, 24), "out": (24, 24), "up": (96, 24), "down": (24, 96)}


def test_fixed_scales_keep_a_small_encoder_near_to_float32():
    chance = np.random.default_rng(0)
    weights = {name: chance.normal(size=(40, 24)) for name in ("words", "kinds", "positions")}
    for name, shape in {"head": (8, 24), **{f"layers.0.{part}": SHAPES[part] for part in SHAPES}}.items():
        weights |= {f"{name}.weight": chance.normal(0, 0.2, shape), f"{name}.bias": np.zeros(shape[0])}
    for name in ("norm", "layers.0.first_norm", "layers.0.second_norm"):
        weights |= {f"{name}.weight": np.ones(24), f"{name}.bias": np.zeros(24)}
    weights = {name: each.astype(np.float32) for name, each in weights.items()} | {"epsilon": [1e-12]}
    ids = chance.integers(40, size=(10, 20), dtype=np.int32)

    fixed = session(build_graph(with_ranges(weights, [(each, each) for each in ids])))
    exact = session(build_graph(weights, int8=False))
    [found], [expected] = (each.run(None, {"ids": ids, "kinds": ids}) for each in (fixed, exact))
    assert FIXED_SCALES in fixed.get_modelmeta().custom_metadata_map
    assert np.abs(found - expected).mean() < 0.05 * np.abs(expected).mean()

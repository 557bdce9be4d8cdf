from importlib.util import find_spec

import pytest

from tests.support.system import missing


@pytest.fixture
def torch():
    if not find_spec("torch"):
        missing("PyTorch is not installed")
    import torch

    torch.set_num_threads(1)
    return torch

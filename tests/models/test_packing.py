import pytest
import torch

from radarcli.models.loading import load_namer
from radarcli.models.packing import pack_layers

PAIRS = [("load the user", " from disk"), ("save", " it")]


def test_a_model_scores_the_same_at_every_stage_of_packing(tiny):
    namer = load_namer(tiny["causal"], None, torch.device("cpu"), torch.float32)
    expected = namer.score(PAIRS)
    stages = [namer.score(PAIRS) for _ in pack_layers(namer)]
    if not stages:
        pytest.skip("needs an x86 processor")
    assert stages == [pytest.approx(expected, abs=0.01)] * 22


def test_other_precisions_and_architectures_are_left_alone(tiny):
    for kind, dtype in (("causal", torch.bfloat16), ("unixcoder", torch.float32)):
        assert not [*pack_layers(load_namer(tiny[kind], None, torch.device("cpu"), dtype))]

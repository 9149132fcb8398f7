import shutil

import pytest
import torch

from radarcli.models import loading
from radarcli.models.adapters import identify_base, save_adapter
from radarcli.models.causal import Causal
from radarcli.models.packing import is_worth_packing

CPU = torch.device("cpu")
PAIRS = [("load the user", " from disk"), ("save", " it")]
LAYER = "model.layers.0.mlp.down_proj"


@pytest.mark.skipif(not is_worth_packing(CPU, torch.float32), reason="needs an x86 processor")
@pytest.mark.parametrize("whole", [False, True])
def test_a_packed_model_scores_as_the_plain_one_with_the_same_weights(tiny, tmp_path, monkeypatch, whole):
    folder, path = shutil.copytree(tiny["causal"], tmp_path / "model"), tmp_path / "weights.safetensors"
    model = Causal(tiny["causal"], torch.bfloat16).model
    model.save_pretrained(folder)
    weight, noise = model.get_submodule(LAYER).weight, torch.Generator().manual_seed(0)
    up, down = torch.randn(len(weight), 2, generator=noise), torch.randn(2, weight.shape[1], generator=noise)
    factors, replaced = ({}, {f"{LAYER}.weight": up @ down}) if whole else ({LAYER: (up, down)}, {})
    save_adapter(path, factors, identify_base(model, [f"{LAYER}.weight"]), {"base": "tiny"}, replaced)
    expected = loading.load_namer(folder, path, CPU, torch.float32).score(PAIRS)
    monkeypatch.setattr(loading, "choose_precision", lambda _: torch.float32)
    packed = loading.load_namer(folder, path, CPU)
    assert not any(isinstance(each, torch.nn.Linear) for each in packed.network.modules())
    assert packed.score(PAIRS) == pytest.approx(expected, abs=0.01)
    assert loading.load_namer(folder, None, CPU).score(PAIRS) != pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("kind", "dtype"), [("causal", torch.bfloat16), ("unixcoder", torch.float32)])
def test_other_precisions_and_architectures_are_not_packed(tiny, monkeypatch, kind, dtype):
    monkeypatch.setattr(loading, "choose_precision", lambda _: dtype)
    namer = loading.load_namer(tiny[kind], None, CPU)
    assert any(isinstance(each, torch.nn.Linear) for each in namer.network.modules())
    expected = loading.load_namer(tiny[kind], None, CPU, torch.float32).score(PAIRS)
    assert namer.score(PAIRS) == pytest.approx(expected, abs=0.2)

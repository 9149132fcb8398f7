import shutil

import pytest
import torch
import transformers

from radarcli.models import loading
from radarcli.models.adapters import identify_base, save_adapter
from radarcli.models.llama import Layer

CPU = torch.device("cpu")
PAIRS = [("load the user", " from disk"), ("save", " it")]
LAYER = "model.layers.0.mlp.up_proj"


def save_model(family, tiny, folder):
    """With shared keys, biases where the family has them, and weights large enough for each to matter."""
    shutil.copytree(tiny["causal"], folder)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=transformers.AutoConfig.from_pretrained(folder).vocab_size,
        hidden_size=32,
        intermediate_size=48,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        tie_word_embeddings=True,
    )
    model, noise = transformers.AutoModelForCausalLM.from_config(config), torch.Generator().manual_seed(0)
    for name, each in model.named_parameters():
        each.data.normal_(float("norm" in name), 0.2, generator=noise)
    model.bfloat16().save_pretrained(folder)
    return model


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 0.01), (torch.bfloat16, 0.2)])
@pytest.mark.parametrize("family", ["llama", "qwen2"])
@pytest.mark.parametrize("whole", [False, True])
def test_a_packed_model_answers_as_the_plain_one(
    tiny, tmp_path, monkeypatch, whole, family, dtype, tolerance
):
    folder, path = tmp_path / "model", tmp_path / "weights.safetensors"
    model, noise = save_model(family, tiny, folder), torch.Generator().manual_seed(0)
    saved = (folder / "model.safetensors").read_bytes()
    up, down = torch.randn(48, 2, generator=noise), torch.randn(2, 32, generator=noise) / 4
    factors, replaced = ({}, {f"{LAYER}.weight": up @ down}) if whole else ({LAYER: (up, down)}, {})
    save_adapter(path, factors, identify_base(model, [f"{LAYER}.weight"]), {"base": "tiny"}, replaced)
    plain = loading.load_namer(folder, path, CPU, torch.float32)
    monkeypatch.setattr(loading, "choose_precision", lambda _: dtype)
    packed = loading.load_namer(folder, path, CPU)
    assert any(isinstance(each, Layer) for each in packed.network.modules())
    assert packed.score(PAIRS) == pytest.approx(plain.score(PAIRS), abs=tolerance)
    (best, *_), (expected, *_) = (
        each.generate_names(["def"], 3, spaced=False)[0] for each in (packed, plain)
    )
    assert best.likelihood == pytest.approx(expected.likelihood, abs=tolerance)
    assert loading.load_namer(folder, None, CPU).score(PAIRS) != pytest.approx(
        plain.score(PAIRS), abs=tolerance
    )
    assert (folder / "model.safetensors").read_bytes() == saved


def test_other_architectures_are_not_packed(tiny):
    namer = loading.load_namer(tiny["unixcoder"], None, CPU)
    assert any(isinstance(each, torch.nn.Linear) for each in namer.network.modules())
    expected = loading.load_namer(tiny["unixcoder"], None, CPU, torch.float32).score(PAIRS)
    assert namer.score(PAIRS) == pytest.approx(expected, abs=0.2)

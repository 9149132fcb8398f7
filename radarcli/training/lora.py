"""Low-rank adapters while they are trained."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer

from radarcli.models.adapters import Factors, identify_base, save_adapter


def add_adapter(model: Any, targets: Sequence[str], rank: int, start: Factors) -> None:
    """Freeze the model and give the targets factors. Factors to `start` from set both targets and rank."""
    rank = next((len(down) for _, down in start.values()), rank)
    # alpha equals the rank, so the change to a weight is just the product of its factors.
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=[*(start or targets)]), model)
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.data = parameter.data.float()
    for name, pair in start.items():
        for parameter, value in zip(_factors(model.get_submodule(name)), pair, strict=True):
            parameter.data.copy_(value)


def save_trained(model: Any, path: Path, card: dict[str, Any]) -> None:
    layers: dict[str, Any] = {
        name: each for name, each in model.named_modules() if isinstance(each, LoraLayer)
    }
    factors = {name: _factors(layer) for name, layer in layers.items()}
    save_adapter(path, factors, identify_base(model, (f"{name}.weight" for name in layers)), card)


def _factors(layer: Any) -> tuple[torch.Tensor, torch.Tensor]:
    return layer.lora_B["default"].weight, layer.lora_A["default"].weight

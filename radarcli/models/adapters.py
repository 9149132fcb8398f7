"""radar's trained weights: low-rank changes to a base model, in one safetensors file."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from radarcli.errors import RadarError

FORMAT = 1
Factors = Mapping[str, tuple[torch.Tensor, torch.Tensor]]
"""For each linear layer, the matrices (up, down) whose product is added to its weight."""


def save_adapter(path: Path, factors: Factors, base_weights: Mapping[str, torch.Tensor], **card: Any) -> None:
    """`card` names the base and holds whatever the back end needs besides."""
    tensors = {
        f"{layer}.{side}": matrix.detach().to("cpu", torch.float16).contiguous()
        for layer, pair in factors.items()
        for side, matrix in zip(("up", "down"), pair, strict=True)
    }
    identity = _identify_base(base_weights[layer] for layer in sorted(factors))
    unfinished = path.with_suffix(".partial")
    header = json.dumps({"format": FORMAT, "base_digest": identity, **card})
    unfinished.write_bytes(save(tensors, {"radar": header}))
    unfinished.replace(path)


def read_adapter(model: torch.nn.Module, path: Path) -> tuple[Factors, dict[str, Any]]:
    """The factors and their card. The model must be their base."""
    try:
        with safe_open(path, "pt") as stored:
            card = json.loads(stored.metadata()["radar"])
            tensors = {key: stored.get_tensor(key).float() for key in stored.offset_keys()}
    except (SafetensorError, KeyError, TypeError) as error:
        raise RadarError(f"{path} is not a weights file of radar's; train it again") from error
    if card["format"] > FORMAT:
        raise RadarError(f"{path} was made by a newer radar; upgrade radar")
    layers = sorted({key.rpartition(".")[0] for key in tensors})
    weights = {name.removesuffix(".weight"): value for name, value in model.named_parameters()}
    if card["base_digest"] != _identify_base(weights[layer] for layer in layers if layer in weights):
        raise RadarError(
            f"{path} was trained on {card['base']}; use that model, or train weights for this one"
        )
    return {layer: (tensors[f"{layer}.up"], tensors[f"{layer}.down"]) for layer in layers}, card


@torch.no_grad()
def merge_adapter(model: torch.nn.Module, path: Path) -> dict[str, Any]:
    """Add the weights to the model, and return their card."""
    factors, card = read_adapter(model, path)
    for layer, (up, down) in factors.items():
        model.get_parameter(f"{layer}.weight").add_(up @ down)
    return card


def _identify_base(weights: Iterable[torch.Tensor]) -> str:
    """By content, so that a copy of the base under another name is accepted and a namesake is not."""
    digest = hashlib.sha256()
    for weight in weights:
        digest.update(weight[0].detach().to("cpu", torch.bfloat16).view(torch.int16).numpy().tobytes())
    return digest.hexdigest()

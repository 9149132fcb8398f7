"""radar's trained weights: changes to a base model, usually of low rank, in one safetensors file."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save
from transformers.pytorch_utils import Conv1D

from radarcli.errors import RadarError
from radarcli.models.cards import read_card, wrap_card

Factors = Mapping[str, tuple[torch.Tensor, torch.Tensor]]
"""For each linear layer, the matrices (up, down) whose product is added to its weight."""


def save_adapter(
    path: Path,
    factors: Factors,
    base_digest: str,
    card: Mapping[str, Any],
    whole: Mapping[str, torch.Tensor] | None = None,
) -> None:
    """`card` names the base and holds whatever the back end needs besides. `whole` replaces parameters."""
    tensors = {f"{name}.whole": value for name, value in (whole or {}).items()} | {
        f"{layer}.{side}": matrix
        for layer, pair in factors.items()
        for side, matrix in zip(("up", "down"), pair, strict=True)
    }
    halved = {key: value.detach().to("cpu", torch.float16).contiguous() for key, value in tensors.items()}
    unfinished = path.with_suffix(".partial")
    unfinished.write_bytes(save(halved, wrap_card({"base_digest": base_digest, **card})))
    unfinished.replace(path)


def read_adapter(model: torch.nn.Module, path: Path) -> tuple[Factors, dict[str, Any]]:
    """The factors and their card. The model must be their base."""
    factors, whole, card = _read(model, path)
    if whole:
        raise RadarError(f"{path} replaces all of a model's weights; go on with --rank 0, or start --fresh")
    return factors, card


def merge_adapter(model: torch.nn.Module, path: Path) -> dict[str, Any]:
    """Apply the weights to the model, and return their card."""
    factors, _, card = prepare_merge(model, path)
    for name, pair in factors.items():
        layer: Any = model.get_submodule(name)
        add_factors(layer.weight.T if isinstance(layer, Conv1D) else layer.weight, *pair)
    return card


def prepare_merge(
    model: torch.nn.Module, path: Path, dtype: torch.dtype | None = None
) -> tuple[Factors, bool, dict[str, Any]]:
    """Replaces the parameters that the file has whole, in `dtype`.

    Returns the factors, whether any parameter was replaced, and the card.
    """
    factors, whole, card = _read(model, path)
    if whole:
        model.to(dtype=dtype).load_state_dict(whole, strict=False)
    return factors, bool(whole), card


@torch.no_grad()
def add_factors(weight: torch.Tensor, up: torch.Tensor, down: torch.Tensor) -> None:
    weight.addmm_(up.to(weight.dtype), down.to(weight.dtype))


def identify_base(model: torch.nn.Module, names: Iterable[str]) -> str:
    """By the named parameters' content, so that a copy of the base is accepted and a namesake is not."""
    weights = {name.replace(".base_layer", ""): value for name, value in model.named_parameters()}
    digest = hashlib.sha256()
    for name in sorted(weights.keys() & set(names)):
        row = weights[name].detach()[:1].to("cpu", torch.bfloat16)
        digest.update(row.view(torch.int16).numpy().tobytes())
    return digest.hexdigest()


def _read(model: torch.nn.Module, path: Path) -> tuple[Factors, dict[str, torch.Tensor], dict[str, Any]]:
    card, tensors = read_card(path), load_file(path)
    whole = {key.removesuffix(".whole"): value for key, value in tensors.items() if key.endswith(".whole")}
    layers = sorted(key.removesuffix(".up") for key in tensors if key.endswith(".up"))
    if card["base_digest"] != identify_base(model, [*whole, *(f"{layer}.weight" for layer in layers)]):
        raise RadarError(
            f"{path} was trained on {card['base']}; use that model, or train weights for this one"
        )
    return {layer: (tensors[f"{layer}.up"], tensors[f"{layer}.down"]) for layer in layers}, whole, card

"""Choosing a language model's back end."""

from pathlib import Path

import torch

from radarcli.models.adapters import merge_adapter
from radarcli.models.causal import Causal
from radarcli.models.device import choose_precision, move_model
from radarcli.models.hub import is_two_way
from radarcli.models.network import Network
from radarcli.models.trees import TreeReader
from radarcli.models.unixcoder import Unixcoder


def load_network(folder: Path, dtype: torch.dtype) -> Network:
    return Unixcoder(folder, dtype) if is_two_way(folder) else Causal(folder, dtype)


def load_namer(
    folder: Path, weights: Path | None, device: torch.device, dtype: torch.dtype | None = None
) -> TreeReader:
    dtype = dtype or choose_precision(device)
    network = load_network(folder, dtype)
    if weights:
        merge_adapter(network.model, weights)
    return TreeReader(move_model(network, device, dtype), device)

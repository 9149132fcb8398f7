"""Choosing a model's back end."""

from pathlib import Path
from typing import Any

import torch

from radarcli.models.adapters import merge_adapter
from radarcli.models.causal import Causal
from radarcli.models.causal_editor import CausalEditor
from radarcli.models.causal_writer import CausalWriter
from radarcli.models.device import choose_device, choose_precision, move_model
from radarcli.models.encoder import Encoder
from radarcli.models.framing import ChatFraming, Framing
from radarcli.models.hub import is_encoder_decoder, is_two_way
from radarcli.models.network import Network
from radarcli.models.protocols import Editor, Writer
from radarcli.models.seq2seq import Seq2Seq
from radarcli.models.trees import TreeReader
from radarcli.models.unixcoder import Unixcoder


def load_role(role: str, folder: Path, weights: Path | None, device: str) -> Any:
    load: Any = {"encoder": Encoder, "namer": load_namer, "editor": load_editor, "victim": load_victim}[role]
    return load(folder, weights, choose_device(device))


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


def load_editor(folder: Path, weights: Path | None, device: torch.device) -> Editor:
    if isinstance(network := _load_coder(folder, weights, device), Seq2Seq):
        return network
    return CausalEditor(Framing(network) if weights else ChatFraming(network, folder))


def load_victim(folder: Path, weights: Path | None, device: torch.device) -> Writer:
    network = _load_coder(folder, weights, device)
    return network if isinstance(network, Seq2Seq) else CausalWriter(network)


def _load_coder(folder: Path, weights: Path | None, device: torch.device) -> Causal | Seq2Seq:
    dtype = choose_precision(device)
    network = Seq2Seq(folder, dtype) if is_encoder_decoder(folder) else Causal(folder, dtype)
    if weights:
        merge_adapter(network.model, weights)
    move_model(network, device, dtype)
    return network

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
from radarcli.models.hub import is_encoder_decoder, is_llama_like, is_two_way
from radarcli.models.network import Network
from radarcli.models.packing import pack_model
from radarcli.models.protocols import Editor, Writer
from radarcli.models.seq2seq import Seq2Seq
from radarcli.models.trees import TreeReader
from radarcli.models.unixcoder import Unixcoder


def load_role(role: str, folder: Path, weights: Path | None, device: str) -> Any:
    load: Any = {"encoder": Encoder, "namer": load_namer, "editor": load_editor, "victim": load_victim}[role]
    return load(folder, weights, choose_device(device))


def load_network(folder: Path, dtype: torch.dtype) -> Network:
    return _choose_network(folder)(folder, dtype)


def _choose_network(folder: Path) -> type[Unixcoder] | type[Causal]:
    return Unixcoder if is_two_way(folder) else Causal


def load_namer(
    folder: Path, weights: Path | None, device: torch.device, dtype: torch.dtype | None = None
) -> TreeReader:
    return TreeReader(_load_for_inference(_choose_network(folder), folder, weights, device, dtype), device)


def load_editor(folder: Path, weights: Path | None, device: torch.device) -> Editor:
    if isinstance(network := _load_coder(folder, weights, device), Seq2Seq):
        return network
    return CausalEditor(Framing(network) if weights else ChatFraming(network, folder))


def load_victim(folder: Path, weights: Path | None, device: torch.device) -> Writer:
    network = _load_coder(folder, weights, device)
    return network if isinstance(network, Seq2Seq) else CausalWriter(network)


def _load_coder(folder: Path, weights: Path | None, device: torch.device) -> Causal | Seq2Seq:
    kind = Seq2Seq if is_encoder_decoder(folder) else Causal
    network: Causal | Seq2Seq = _load_for_inference(kind, folder, weights, device)
    return network


def _load_for_inference(
    kind: Any, folder: Path, weights: Path | None, device: torch.device, dtype: torch.dtype | None = None
) -> Any:
    """A `dtype` is kept to. Without one, the model is made as fast as the device allows."""
    tuned = not dtype and device.type == "cpu" and is_llama_like(folder)
    dtype = dtype or choose_precision(device)
    if tuned:
        pack_model((network := kind(folder, None)).model, folder, weights, dtype)
    else:
        network = kind(folder, dtype)
        if weights:
            merge_adapter(network.model, weights)
    return move_model(network, device, dtype)

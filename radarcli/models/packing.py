"""Rebuilding a Llama or Qwen2 model for a CPU, one layer at a time, so that it is never in memory twice.

Without bf16, a step of a beam search spends its time on fetching and rearranging fp32 weights. Stored as
fp16 in the order that FBGEMM reads them, a step is about twice as fast, and the sums are still in fp32.
"""

import ctypes
import platform
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open

from radarcli.models.adapters import add_factors, prepare_merge
from radarcli.models.llama import Layer

_MOST_THREADS = 4


class _Linear(torch.nn.Module):
    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self._multiply: Callable[..., torch.Tensor] = torch.nn.functional.linear
        self._operands = [weight, bias]
        if weight.dtype == torch.float32 and torch.backends.quantized.engine in ("x86", "fbgemm"):
            self._multiply = torch.ops.quantized.linear_dynamic_fp16.default
            self._operands = [torch.ops.quantized.linear_prepack_fp16(weight, bias)]

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return self._multiply(states, *self._operands)


class _Lookup(torch.nn.Module):
    """Embeddings that stay in their file's precision, and on the disk until they are needed."""

    def __init__(self, table: torch.Tensor, dtype: torch.dtype) -> None:
        super().__init__()
        self._table, self._dtype = table, dtype

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self._table[ids].to(self._dtype)


def pack_model(model: Any, folder: Path, weights: Path | None, dtype: torch.dtype) -> None:
    """From its file's precision, with radar's weights merged in."""
    factors, replaced, _ = prepare_merge(model, weights, dtype) if weights else ({}, False, {})
    names = {layer: name for name, layer in model.named_modules() if type(layer) is torch.nn.Linear}
    files = {
        key: file for file in folder.glob("model*.safetensors") for key in safe_open(file, "pt").offset_keys()
    }

    def read(layer: torch.nn.Linear) -> torch.Tensor:
        key = f"{names[layer]}.weight"
        # The model maps its whole file, and would keep in memory each page that was read through it.
        mapped = key in files and not replaced
        weight = (safe_open(files[key], "pt").get_tensor(key) if mapped else layer.weight.detach()).to(dtype)
        if names[layer] in factors:
            add_factors(weight, *factors[names[layer]])
        return weight

    def join(*layers: torch.nn.Linear) -> _Linear:
        parts, biases = [*map(read, layers)], [each.bias.detach() for each in layers if each.bias is not None]
        return _Linear(
            torch.cat(parts) if parts[1:] else parts[0], torch.cat(biases).to(dtype) if biases else None
        )

    # The head, which is the largest, comes first. One layer is packed by one thread.
    with ThreadPoolExecutor(min(_MOST_THREADS, torch.get_num_threads())) as threads:
        head = threads.submit(join, model.lm_head)
        model.model.layers = torch.nn.ModuleList(
            [*threads.map(lambda each: Layer(each, join), model.model.layers)]
        )
    model.lm_head = head.result()
    model.model.embed_tokens = _Lookup(model.model.embed_tokens.weight.detach(), dtype)
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)  # It would keep 200 MB of the unpacked weights.

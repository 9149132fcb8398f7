"""Half-size weights for x86 processors without bf16.

A step of a beam search reads a few tokens, so its time goes on fetching and rearranging fp32 weights.
Stored as fp16 in the order that FBGEMM reads them, such a step is about twice as fast, and the sums
are still in fp32. Each layer is packed as it is read, so the whole model is never in memory in fp32.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open

from radarcli.models.adapters import add_factors, prepare_merge

_MOST_THREADS = 4


class _Packed(torch.nn.Module):
    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self._packed = torch.ops.quantized.linear_prepack_fp16(weight, bias if bias is None else bias.float())

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        product: torch.Tensor = torch.ops.quantized.linear_dynamic_fp16(states, self._packed)
        return product


def is_worth_packing(device: torch.device, dtype: torch.dtype) -> bool:
    slow = device.type == "cpu" and dtype == torch.float32
    return slow and torch.backends.quantized.engine in ("x86", "fbgemm")


def pack_model(model: Any, folder: Path, weights: Path | None) -> None:
    """From any precision, with radar's weights merged in. It must never read a linear layer's weight."""
    factors = prepare_merge(model, weights, torch.float32)[0] if weights else {}
    files = {
        key: file for file in folder.glob("model*.safetensors") for key in safe_open(file, "pt").offset_keys()
    }

    @torch.no_grad()
    def pack(name: str) -> None:
        layer, key = model.get_submodule(name), f"{name}.weight"
        # The model maps its whole file, and would keep in memory each page that was read through it.
        mapped = key in files and layer.weight.dtype != torch.float32
        weight = (safe_open(files[key], "pt").get_tensor(key) if mapped else layer.weight).float()
        if name in factors:
            add_factors(weight, *factors[name])
        model.set_submodule(name, _Packed(weight, layer.bias))

    # The head, which is the largest, comes first. One layer is packed by one thread.
    names = [name for name, each in model.named_modules() if type(each) is torch.nn.Linear][::-1]
    with ThreadPoolExecutor(min(_MOST_THREADS, torch.get_num_threads())) as threads:
        list(threads.map(pack, names))
    model.float()

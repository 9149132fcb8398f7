"""Half-size weights for x86 processors without bf16.

A step of a beam search reads a few tokens, so its time goes on fetching and rearranging fp32 weights.
Stored as fp16 in the order that FBGEMM reads them, such a step is about twice as fast, and the sums
are still in fp32. Packing takes seconds, so only a process that will answer many requests does it.
"""

from collections.abc import Iterator

import torch

_PACKABLE = ("llama", "qwen2")
"""Architectures that only call their linear layers, and never read those layers' weights."""


class _Packed(torch.nn.Module):
    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        self._packed = torch.ops.quantized.linear_prepack_fp16(layer.weight.detach(), layer.bias)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        product: torch.Tensor = torch.ops.quantized.linear_dynamic_fp16(states, self._packed)
        return product


def pack_layers(back_end: object) -> Iterator[str]:
    """Packs a layer at each step, and yields its name. The model can be used between steps."""
    if (network := getattr(back_end, "network", None)) is None:
        return
    model = network.model
    slow = model.device.type == "cpu" and model.dtype == torch.float32
    if slow and model.config.model_type in _PACKABLE and torch.backends.quantized.engine in ("x86", "fbgemm"):
        for name in [name for name, each in model.named_modules() if type(each) is torch.nn.Linear]:
            model.set_submodule(name, _Packed(model.get_submodule(name)))
            yield name

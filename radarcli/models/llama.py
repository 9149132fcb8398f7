"""A Llama or Qwen2 layer for inference on a CPU.

A step of a search reads a few tokens, so much of its time goes on starting small operations. This layer has
fewer than transformers' own, and does not copy the cache for each head that shares it.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch.nn.functional import rms_norm, scaled_dot_product_attention

Join = Callable[..., torch.nn.Module]
"""Makes one layer of linear layers that have the same input, with their outputs side by side."""


class Layer(torch.nn.Module):
    """It must be given its mask ready made."""

    def __init__(self, plain: Any, join: Join) -> None:
        super().__init__()
        attention, mlp = plain.self_attn, plain.mlp
        self._number, self._width = attention.layer_idx, attention.head_dim
        self._heads = [attention.config.num_attention_heads, attention.config.num_key_value_heads]
        self._first_norm, self._second_norm = plain.input_layernorm, plain.post_attention_layernorm
        self._inward = join(attention.q_proj, attention.k_proj, attention.v_proj)
        self._outward, self._activate = join(attention.o_proj), mlp.act_fn
        self._up, self._down = join(mlp.gate_proj, mlp.up_proj), join(mlp.down_proj)
        self._signs = torch.tensor([-1, 1]).repeat_interleave(self._width // 2)

    def forward(
        self,
        states: torch.Tensor,
        attention_mask: torch.Tensor,
        position_embeddings: tuple[torch.Tensor, torch.Tensor],
        cache: Any = None,
        **_: Any,
    ) -> torch.Tensor:
        heads = self._inward(_normalize(states, self._first_norm)).unflatten(-1, (-1, self._width))
        placed, value = heads.transpose(1, 2).split([sum(self._heads), self._heads[1]], 1)
        query, key = self._rotate(placed, *position_embeddings).split(self._heads, 1)
        if cache is not None:
            key, value = cache.update(key, value, self._number)
        seen = scaled_dot_product_attention(query, key, value, attention_mask, enable_gqa=True)
        states = self._outward(seen.transpose(1, 2).flatten(2)).add_(states)
        gate, up = self._up(_normalize(states, self._second_norm)).chunk(2, -1)
        change: torch.Tensor = self._down(self._activate(gate).mul_(up))
        return change.add_(states)

    def _rotate(self, heads: torch.Tensor, cos: torch.Tensor, sin: torch.Tensor) -> Any:
        swapped = heads.roll(self._width // 2, -1)
        return (heads * cos[:, None]).addcmul_(swapped, (sin * self._signs)[:, None])


def _normalize(states: torch.Tensor, norm: Any) -> torch.Tensor:
    return rms_norm(states, states.shape[-1:], norm.weight, norm.variance_epsilon)

"""Attention on a CPU for models whose heads share keys and values.

Given a mask, transformers copies the whole cache once for each head that shares it. That suits a GPU's
kernels, but on a CPU it takes as long as the attention itself.
"""

from typing import Any

import torch
from transformers import AttentionInterface

_NAME = "radar_shared_keys"


def share_keys(model: Any) -> None:
    """After this, the model must be given its mask ready made."""
    AttentionInterface.register(_NAME, _attend)
    model.set_attn_implementation(_NAME)


def _attend(
    _layer: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    mask: torch.Tensor,
    scaling: float,
    **_: Any,
) -> tuple[torch.Tensor, None]:
    attend = torch.nn.functional.scaled_dot_product_attention
    return attend(query, key, value, mask, scale=scaling, enable_gqa=True).transpose(1, 2), None

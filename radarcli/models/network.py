"""What scoring, beam search and training need from a language model, whatever its kind."""

from typing import Any

import torch
from tokenizers import Tokenizer

from radarcli.server.pauses import pause

_LONGEST_PROMPT = 512


class Network(torch.nn.Module):
    two_way = False
    """Whether a prompt's tokens also see those after them."""

    def __init__(self, model: Any, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.model, self.tokenizer = model, tokenizer
        self.room = min(_LONGEST_PROMPT, getattr(model.config, "max_position_embeddings", 1024) - 64)
        """For a prompt's tokens."""
        self.lead: list[int] = []
        """The tokens with which every answer starts."""
        self.end: list[int] = []
        """And those with which it ends."""

    def encode(self, text: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def encode_prompt(self, text: str) -> list[int]:
        return self.encode(text)[-self.room :]

    def forward(
        self, ids: torch.Tensor, sees: torch.Tensor, wanted: torch.Tensor, cache: Any = None
    ) -> torch.Tensor:
        """The next token's logits at the `wanted` places of the flattened `ids`.

        `sees` tells, for each row and token, which tokens it attends to, those in the cache first.
        A token's position is the number of tokens before it that it sees.
        """
        pause()
        earlier = sees.tril(sees.shape[-1] - sees.shape[-2] - 1)
        bias = torch.zeros_like(sees, dtype=self.model.dtype).masked_fill(~sees, -torch.inf)[:, None]
        inputs = {"input_ids": ids, "attention_mask": bias, "cache": cache, "use_cache": cache is not None}
        return self._predict(inputs, earlier.sum(-1), wanted)

    def _predict(self, inputs: dict[str, Any], positions: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError

"""Causal language models: SmolLM2, Qwen, CodeGen and the like."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM

from radarcli.errors import RadarError
from radarcli.models.device import load_pretrained
from radarcli.models.network import Network


class Causal(Network):
    def __init__(self, folder: Path, dtype: torch.dtype | None) -> None:
        """Without a `dtype` it is in its file's."""
        super().__init__(*load_pretrained(AutoModelForCausalLM, folder, dtype))
        if hasattr(self.model.base_model, "encoder"):
            raise RadarError(f"the model in {folder} is not a causal language model; choose another")

    def _predict(self, inputs: dict[str, Any], positions: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        # The head is a sixth of a small model's work, so it gets the wanted states alone.
        head = self.model.get_output_embeddings()
        with head.register_forward_pre_hook(lambda _, given: given[0].flatten(0, 1)[wanted][None]):
            logits: torch.Tensor = self.model(**inputs, position_ids=positions).logits[0]
        return logits

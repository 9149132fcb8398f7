"""The fit encoder: a BERT-like model whose mean state places a name near the code that it fits."""

import copy
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import AutoModel

from radarcli.errors import RadarError
from radarcli.models.adapters import merge_adapter
from radarcli.models.device import choose_precision, load_pretrained, move_model, out_of_memory
from radarcli.models.protocols import Vectors
from radarcli.models.unixcoder import enter_encoder_mode
from radarcli.server.pauses import pause

MAX_TOKENS = 128
_TOKENS_A_PASS = 48


def load_base(folder: Path) -> tuple[Any, Tokenizer]:
    model, tokenizer = load_pretrained(AutoModel, folder, torch.float32)
    if not hasattr(getattr(model, "encoder", None), "layer"):
        raise RadarError(f"the model in {folder} is not a BERT-like encoder; choose another encoder")
    model.pooler = None
    enter_encoder_mode(tokenizer)
    tokenizer.enable_truncation(MAX_TOKENS)
    return model, tokenizer


def first_layers(model: Any, count: int | None) -> Any:
    """The same model, sharing its weights, cut off after `count` layers."""
    short = _shallow_copy(model)
    short.encoder = _shallow_copy(model.encoder)
    short.encoder.layer = model.encoder.layer[:count]
    return short


def _shallow_copy(module: Any) -> Any:
    twin = copy.copy(module)
    twin._modules = dict(module._modules)
    return twin


def round_up(number: int, step: int) -> int:
    return -(-number // step) * step


def pad(rows: Sequence[Sequence[int]], height: int, width: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Token ids and their mask. Spare rows hold one token, so that no row is wholly masked."""
    lengths = np.ones(height, np.int64)
    lengths[: len(rows)] = [len(row) for row in rows]
    mask = np.arange(width) < lengths[:, None]
    ids = np.zeros((height, width), np.int64)
    ids[: len(rows)][mask[: len(rows)]] = np.concatenate(rows)
    return torch.from_numpy(ids), torch.from_numpy(mask)


def embed(model: Any, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    # A ready 4-D mask keeps transformers from choosing another kernel for a batch without padding.
    bias = torch.zeros_like(mask, dtype=model.dtype).masked_fill(~mask, -1e4)[:, None, None]
    states = model(input_ids=ids, attention_mask=bias).last_hidden_state
    return torch.nn.functional.normalize((states.float() * mask[..., None]).sum(1), dim=-1)


class Encoder:
    def __init__(
        self, folder: Path, weights: Path | None, device: torch.device, dtype: torch.dtype | None = None
    ) -> None:
        model, self._tokenizer = load_base(folder)
        card = merge_adapter(model, weights) if weights else {}
        self._device = device
        self._model = move_model(model, device, dtype or choose_precision(device))
        # A name has dozens of perturbations, so trained weights can read names with the first layers only.
        self._rough_model = first_layers(self._model, card.get("rough_layers"))
        self.batch_tokens = 768 if device.type == "cpu" else 16384

    def embed_code(self, texts: Sequence[str], *, hasty: bool = False) -> Vectors:
        return self._embed(self._model, texts, 8, hasty)

    def embed_names(self, texts: Sequence[str], *, rough: bool = False, hasty: bool = False) -> Vectors:
        return self._embed(self._rough_model if rough else self._model, texts, 1 if rough else 2, hasty)

    @torch.inference_mode()
    def _embed(self, model: Any, texts: Sequence[str], step: int, hasty: bool) -> Vectors:
        """Half-precision results vary with a batch's shape, so a text's own length fixes that shape."""
        rows = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]
        by_width: dict[int, list[int]] = defaultdict(list)
        widths = _share_widths([*map(len, rows)]) if hasty else [round_up(len(row), step) for row in rows]
        for position, width in enumerate(widths):
            by_width[width].append(position)
        vectors = np.empty((len(rows), model.config.hidden_size), np.float32)
        for width, waiting in by_width.items():
            while waiting:
                pause()
                height = max(1, self.batch_tokens // width)
                batch = waiting[:height]
                ids, mask = pad(
                    [rows[position] for position in batch], len(batch) if hasty else height, width
                )
                try:
                    result = embed(model, ids.to(self._device), mask.to(self._device))
                except torch.OutOfMemoryError as error:
                    if height == 1:
                        raise out_of_memory(self._device) from error
                    self.batch_tokens //= 2
                    continue
                vectors[batch] = result[: len(batch)].cpu().numpy()
                del waiting[:height]
        return vectors


def _share_widths(lengths: Sequence[int]) -> list[int]:
    """Shorter texts join a batch of longer ones for as long as the padding costs less than another pass."""
    widths, width, waste = {}, 0, 0
    for length, count in sorted(Counter(lengths).items(), reverse=True):
        waste += (width - length) * count
        if not width or waste > _TOKENS_A_PASS:
            width, waste = length, 0
        widths[length] = width
    return [widths[length] for length in lengths]

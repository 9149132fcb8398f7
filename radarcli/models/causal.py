"""A causal language model that reads a prompt once for many continuations, under a tree-shaped mask."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM, DynamicCache

from radarcli.errors import RadarError
from radarcli.models.device import choose_precision, load_pretrained, move_model, out_of_memory

_ROOT = -1
_MAX_NAME_TOKENS = 9
_IDENTIFIER_PIECE = re.compile(r"[A-Za-z0-9_]+")


class _TokenTree:
    """Token sequences with their shared beginnings stored once. A parent comes before its children."""

    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.parents: list[int] = []
        self._children: dict[tuple[int, int], int] = {}

    def extend(self, node: int, tokens: Iterable[int]) -> list[int]:
        """Hang the tokens below a node, and return their nodes."""
        path = []
        for token in tokens:
            if (node, token) not in self._children:
                self._children[node, token] = len(self.tokens)
                self.tokens.append(token)
                self.parents.append(node)
            node = self._children[node, token]
            path.append(node)
        return path

    def visibility(self) -> torch.Tensor:
        """Each node sees itself and its ancestors."""
        sees = np.eye(len(self.tokens), dtype=bool)
        for node, parent in enumerate(self.parents):
            if parent != _ROOT:
                sees[node] |= sees[parent]
        return torch.from_numpy(sees)


class CausalModel:
    def __init__(self, folder: Path, device: torch.device, dtype: torch.dtype | None = None) -> None:
        dtype = dtype or choose_precision(device)
        model, self._tokenizer = load_pretrained(AutoModelForCausalLM, folder, dtype)
        if hasattr(model.base_model, "encoder"):
            raise RadarError(f"the model in {folder} is not a causal language model; choose another namer")
        self._model = move_model(model, device, dtype)
        self._device = device

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        try:
            return self._score_together(pairs)
        except torch.OutOfMemoryError as error:
            if len(pairs) == 1:
                raise out_of_memory(self._device) from error
        half = len(pairs) // 2
        return self.score(pairs[:half]) + self.score(pairs[half:])

    @torch.inference_mode()
    def _score_together(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        tree = _TokenTree()
        ends = {prompt: tree.extend(_ROOT, self._encode(prompt))[-1] for prompt in dict(pairs)}
        paths = [tree.extend(ends[prompt], self._encode(text)) for prompt, text in pairs]
        nodes = sorted({node for path in paths for node in path})
        rows = {parent: row for row, parent in enumerate(dict.fromkeys(tree.parents[node] for node in nodes))}
        chances = self._read(tree, list(rows))
        picked = chances[[rows[tree.parents[node]] for node in nodes], [tree.tokens[node] for node in nodes]]
        by_node = dict(zip(nodes, picked.tolist(), strict=True))
        return [sum(by_node[node] for node in path) for path in paths]

    def generate_identifiers(self, prompt: str, count: int) -> list[str]:
        try:
            return self._search_beams(prompt, count)
        except torch.OutOfMemoryError as error:
            raise out_of_memory(self._device) from error

    @torch.inference_mode()
    def _search_beams(self, prompt: str, count: int) -> list[str]:
        """All beams grow in one tree, so they share one copy of the prompt's cache."""
        tree, cache = _TokenTree(), DynamicCache()
        beams: list[tuple[int, list[int]]] = [(tree.extend(_ROOT, self._encode(prompt))[-1], [])]
        totals = torch.zeros(1, device=self._device)
        finished: dict[str, float] = {}
        for step in range(_MAX_NAME_TOKENS + 1):
            chances = self._read(tree, [node for node, _ in beams], cache) + totals[:, None]
            if step:
                endings = chances.masked_fill(self._continues_identifier, -torch.inf).logsumexp(-1)
                for (_, tokens), total in zip(beams, endings.tolist(), strict=True):
                    finished.setdefault(self._tokenizer.decode(tokens), total)
            totals, choices = (
                chances.masked_fill(~self._continues_identifier, -torch.inf).flatten().topk(count)
            )
            if sum(total > totals[0].item() for total in finished.values()) >= count:
                break
            grown = [divmod(choice, chances.shape[1]) for choice in choices.tolist()]
            beams = [(tree.extend(beams[at][0], [token])[0], [*beams[at][1], token]) for at, token in grown]
        return sorted(finished, key=lambda name: -finished[name])[:count]

    def _read(self, tree: _TokenTree, wanted: list[int], cache: Any = None) -> torch.Tensor:
        """Run the nodes that the cache lacks; return the next token's log-probabilities at `wanted`."""
        start = 0 if cache is None else cache.get_seq_length()
        sees = tree.visibility()[start:].to(self._device)
        bias = torch.zeros_like(sees, dtype=self._model.dtype).masked_fill(~sees, -torch.inf)
        logits: torch.Tensor = self._model(
            input_ids=torch.tensor([tree.tokens[start:]], device=self._device),
            position_ids=sees.sum(-1)[None] - 1,
            attention_mask=bias[None, None],
            cache=cache,
            use_cache=cache is not None,
            logits_to_keep=torch.tensor(wanted, device=self._device) - start,
        ).logits[0]
        return logits.float().log_softmax(-1)

    def _encode(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    @cached_property
    def _continues_identifier(self) -> torch.Tensor:
        allowed = torch.zeros(self._model.config.vocab_size, dtype=torch.bool)
        pieces = self._tokenizer.get_vocab().items()
        allowed[[token for text, token in pieces if _IDENTIFIER_PIECE.fullmatch(text)]] = True
        return allowed.to(self._device)

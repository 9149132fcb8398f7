"""Greedy bodies from a causal model. All grow in one tree, so a step reads the weights only once."""

from collections.abc import Sequence

import torch
from transformers import DynamicCache

from radarcli.models.device import out_of_memory
from radarcli.models.network import Network
from radarcli.models.protocols import Stub
from radarcli.models.stubs import PROSE_TOKEN, find_end, write_prompt
from radarcli.models.token_tree import TokenTree
from radarcli.models.trees import TreeReader

_AT_ONCE = 20
"""Attention grows as the square of a tree's size."""


class CausalWriter:
    def __init__(self, network: Network) -> None:
        self.network, self._reader = network, TreeReader(network, network.model.device)
        self.banned = [
            token for text, token in network.tokenizer.get_vocab().items() if PROSE_TOKEN.search(text)
        ]
        ends = network.model.config.eos_token_id
        self._ends = ends if isinstance(ends, list) else [ends]

    def write_bodies(self, stubs: Sequence[Stub], most_tokens: int) -> list[str]:
        groups = (stubs[start : start + _AT_ONCE] for start in range(0, len(stubs), _AT_ONCE))
        try:
            return [text for group in groups for text in self._write(group, most_tokens)]
        except torch.OutOfMemoryError as error:
            raise out_of_memory(self.network.model.device) from error

    def score_start(self, stubs: Sequence[Stub], text: str) -> list[float]:
        pairs = [(write_prompt(stub), text) for stub in stubs]
        return [
            each
            for at in range(0, len(pairs), _AT_ONCE)
            for each in self._reader.score(pairs[at : at + _AT_ONCE])
        ]

    @torch.inference_mode()
    def _write(self, stubs: Sequence[Stub], most_tokens: int) -> list[str]:
        tree, past, decode = TokenTree(self.network), DynamicCache(), self.network.tokenizer.decode
        live = {stub: tree.plant(write_prompt(stub)) for stub in stubs}
        written: dict[Stub, list[int]] = {stub: [] for stub in live}
        room = getattr(self.network.model.config, "max_position_embeddings", 1024) - self.network.room
        for _ in range(min(most_tokens, room)):
            chances = tree.read([*live.values()], past)
            chances[:, self.banned] = -torch.inf
            for stub, token in zip([*live], chances.argmax(-1).tolist(), strict=True):
                written[stub] += [token] * (token not in self._ends)
                if token in self._ends or find_end(decode(written[stub][-3:])) is not None:
                    del live[stub]
                else:
                    live[stub] = tree.extend(live[stub], [token])[0]
            if not live:
                break
        return [(text := decode(written[stub]))[: find_end(text)] for stub in stubs]

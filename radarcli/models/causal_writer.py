"""Greedy bodies from a causal model. All grow in one tree, so a step reads the weights only once."""

from collections.abc import Iterator, Sequence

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
_START_TOKENS = 7


class _Growth:
    """Bodies that have all had the same number of steps."""

    def __init__(self, network: Network, stubs: Sequence[Stub]) -> None:
        self.tree, self.past, self.steps = TokenTree(network), DynamicCache(), 0
        self.live = {stub: self.tree.plant(write_prompt(stub)) for stub in stubs}
        self.written: dict[Stub, list[int]] = {stub: [] for stub in stubs}

    def keep(self, stubs: Sequence[Stub]) -> None:
        """The others would only slow attention down."""
        kept = {stub: node for stub, node in self.live.items() if stub in stubs}
        self.live = dict(zip(kept, self.tree.prune([*kept.values()], self.past), strict=True))


class CausalWriter:
    def __init__(self, network: Network) -> None:
        self.network, self._reader = network, TreeReader(network, network.model.device)
        self.banned = [
            token for text, token in network.tokenizer.get_vocab().items() if PROSE_TOKEN.search(text)
        ]
        ends = network.model.config.eos_token_id
        self._ends = ends if isinstance(ends, list) else [ends]
        self._started: _Growth | None = None
        """The latest starts, from which their bodies can go on."""

    def write_starts(self, stubs: Sequence[Stub]) -> list[str]:
        starts = self._grow(growth := _Growth(self.network, stubs), stubs, _START_TOKENS)
        self._started = growth
        return starts

    def write_bodies(self, stubs: Sequence[Stub], most_tokens: int) -> list[str]:
        started, self._started = self._started, None
        if started and started.written.keys() >= set(stubs) and started.steps <= most_tokens:
            started.keep(stubs)
            return self._grow(started, stubs, most_tokens)
        return [
            text
            for some in _split(stubs)
            for text in self._grow(_Growth(self.network, some), some, most_tokens)
        ]

    def score_start(self, stubs: Sequence[Stub], text: str) -> list[float]:
        groups = ([(write_prompt(stub), text) for stub in some] for some in _split(stubs))
        return [each for pairs in groups for each in self._reader.score(pairs)]

    @torch.inference_mode()
    def _grow(self, growth: _Growth, stubs: Sequence[Stub], most_tokens: int) -> list[str]:
        decode, written = self.network.tokenizer.decode, growth.written
        room = getattr(self.network.model.config, "max_position_embeddings", 1024) - self.network.room
        while (live := growth.live) and growth.steps < min(most_tokens, room):
            try:
                chances = growth.tree.read([*live.values()], growth.past)
            except torch.OutOfMemoryError as error:
                raise out_of_memory(self.network.model.device) from error
            chances[:, self.banned] = -torch.inf
            growth.steps, before = growth.steps + 1, len(live)
            for stub, token in zip([*live], chances.argmax(-1).tolist(), strict=True):
                written[stub] += [token] * (token not in self._ends)
                if token in self._ends or find_end(decode(written[stub][-3:])) is not None:
                    del live[stub]
                else:
                    live[stub] = growth.tree.extend(live[stub], [token])[0]
            if len(live) < before:
                growth.keep([*live])
        return [(text := decode(written[stub]))[: find_end(text)] for stub in stubs]


def _split(stubs: Sequence[Stub]) -> Iterator[Sequence[Stub]]:
    return (stubs[start : start + _AT_ONCE] for start in range(0, len(stubs), _AT_ONCE))

"""Token sequences that share their beginnings, read in one pass under a tree-shaped mask."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch

from radarcli.models.network import Network

ROOT = -1


class TokenTree:
    """Token sequences with their shared beginnings stored once. A parent comes before its children."""

    def __init__(self, network: Network) -> None:
        self.tokens: list[int] = []
        self.parents: list[int] = []
        self._network = network
        self._children: dict[tuple[int, int], int] = {}
        self._blocks: list[slice] = []

    def plant(self, prompt: str) -> int:
        """Add a prompt and what leads into an answer; returns the node that predicts the answer."""
        if self._network.two_way:
            self._children.clear()  # Its first tokens depend on its last, so it shares none.
        path = self.extend(ROOT, self._network.encode_prompt(prompt))
        if self._network.two_way:
            self._blocks.append(slice(path[0], path[-1] + 1))
        return [*path, *self.extend(path[-1], self._network.lead)][-1]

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
        """Each node sees itself and its ancestors, and a two-way prompt all of itself."""
        sees = np.eye(len(self.tokens), dtype=bool)
        for node, parent in enumerate(self.parents):
            if parent != ROOT:
                sees[node] |= sees[parent]
        for block in self._blocks:
            sees[block, block] = True
        return torch.from_numpy(sees)

    def prune(self, leaves: list[int], past: Any) -> list[int]:
        """Forget all but these nodes and their ancestors, in the cache too; returns their new numbers."""
        kept: list[int] = self.visibility()[leaves].any(0).nonzero()[:, 0].tolist()
        read = [node for node in kept if node < past.get_seq_length()]
        for layer in past.layers:
            layer.keys, layer.values = layer.keys[:, :, read], layer.values[:, :, read]
        numbers = {ROOT: ROOT} | {node: number for number, node in enumerate(kept)}
        self.tokens = [self.tokens[node] for node in kept]
        self.parents = [numbers[self.parents[node]] for node in kept]
        self._children = {key: node for node, key in enumerate(zip(self.parents, self.tokens, strict=True))}
        return [numbers[leaf] for leaf in leaves]

    def read(self, wanted: list[int], past: Any = None) -> torch.Tensor:
        """Run the nodes that the cache lacks; return the next token's log-probabilities at `wanted`."""
        start, device = 0 if past is None else past.get_seq_length(), self._network.model.device
        logits: torch.Tensor = self._network(
            torch.tensor([self.tokens[start:]], device=device),
            self.visibility()[None, start:].to(device),
            torch.tensor(wanted, device=device) - start,
            past,
        )
        return logits.float().log_softmax(-1)

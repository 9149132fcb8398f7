"""Batches for a causal model, in which a lesson's prompts share the tokens that they start with."""

from collections.abc import Sequence

import torch

from radarcli.models.encoder import pad, round_up
from radarcli.models.network import Network
from radarcli.models.token_tree import ROOT, TokenTree

Batch = dict[str, torch.Tensor]
TokenLesson = list[tuple[list[int], list[int]]]
"""Prompts, each with its answer."""


def collate_trees(lessons: Sequence[TokenLesson], network: Network) -> Batch:
    """A row is a lesson."""
    trees, targets = [TokenTree(network) for _ in lessons], []
    for row, (tree, lesson) in enumerate(zip(trees, lessons, strict=True)):
        for prompt, answer in lesson:
            nodes = tree.extend(ROOT, prompt + answer[:-1])[-len(answer) :]
            targets += [(row, *each) for each in zip(nodes, answer, strict=True)]
    width = round_up(max(len(tree.tokens) for tree in trees), 8)
    sees = torch.eye(width, dtype=torch.bool).repeat(len(trees), 1, 1)
    for own, tree in zip(sees, trees, strict=True):
        own[: len(tree.tokens), : len(tree.tokens)] = tree.visibility()
    rows, places, labels = map(torch.tensor, zip(*targets, strict=True))
    ids, _ = pad([tree.tokens for tree in trees], len(trees), width)
    return {"ids": ids, "sees": sees, "wanted": rows * width + places, "labels": labels}

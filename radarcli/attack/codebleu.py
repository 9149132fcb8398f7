"""CodeBLEU (Ren et al., 2020) between two functions, from 0 to 1, on radar's parsers."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from radarcli.attack.flow import Edge, list_edges
from radarcli.editing.code import is_comment, is_leaf
from radarcli.editing.roles import is_name
from radarcli.naming.similarity import count_grams
from radarcli.syntax import grammars
from radarcli.syntax.limits import Deadline

_ORDERS = 4
_PLAIN_WEIGHT = 0.2
"""Of a token that is no keyword."""
_NO_MATCH = 0.1
"""Stands for a count of zero, as in the reference implementation."""


class CodeBleu(NamedTuple):
    grams: float
    """BLEU-4."""
    weighted_grams: float
    syntax: float
    flow: float | None
    """None if the reference has no data flow. The other three then share its weight."""

    @property
    def total(self) -> float:
        parts = [each for each in self if each is not None]
        return sum(parts) / len(parts)


class _Reading(NamedTuple):
    grams: list[Counter[tuple[bytes, ...]]]
    keywords: frozenset[bytes]
    subtrees: list[str]
    edges: Counter[Edge]


def compare(candidate: str, reference: str, language: str) -> CodeBleu:
    """Comments, docstrings and layout do not count."""
    found, wanted = _read(candidate, language), _read(reference, language)
    size, wanted_size = found.grams[0].total(), wanted.grams[0].total()
    shared = [one & other for one, other in zip(found.grams, wanted.grams, strict=True)]

    def weigh(grams: Counter[tuple[bytes, ...]]) -> float:
        return sum(
            count * (1 if len(gram) > 1 or gram[0] in wanted.keywords else _PLAIN_WEIGHT)
            for gram, count in grams.items()
        )

    precisions = [(each.total(), own.total()) for each, own in zip(shared, found.grams, strict=True)]
    recalls = [(weigh(each), weigh(own)) for each, own in zip(shared, wanted.grams, strict=True)]
    brevity = math.exp(min(0.0, 1 - wanted_size / size)) if size else 0.0
    shapes = set(found.subtrees)
    return CodeBleu(
        brevity * _average(precisions),
        _average(recalls),
        sum(each in shapes for each in wanted.subtrees) / (len(wanted.subtrees) or 1),
        (found.edges & wanted.edges).total() / wanted.edges.total() if wanted.edges else None,
    )


def _average(shares: Sequence[tuple[float, float]]) -> float:
    logs = (math.log((hits or _NO_MATCH) / max(total, 1)) for hits, total in shares)
    return math.exp(sum(logs) / len(shares)) if shares[0][0] else 0.0


@lru_cache(maxsize=256)
def _read(code: str, language: str) -> _Reading:
    content = ("<?php " * (language == "php") + code).encode(errors="replace")
    root = grammars.parse(language, content, Deadline())
    nodes = [*_walk(root)]
    leaves = [each for each in nodes if is_leaf(each) and each.start_byte < each.end_byte]
    tokens = [content[each.start_byte : each.end_byte] for each in leaves]
    grams = [count_grams(tokens, size) for size in range(1, _ORDERS + 1)]
    # The grammar knows its keywords: they are the words that are no names.
    keywords = (
        text for text, leaf in zip(tokens, leaves, strict=True) if text.isalpha() and not is_name(leaf)
    )
    shapes: dict[Node, str] = {}
    for node in reversed(nodes):
        inner = (shapes[each] for each in node.named_children if each in shapes)
        shapes[node] = f"({node.type}{''.join(inner)})"
    subtrees = [shapes[each] for each in nodes if each.child_count]
    return _Reading(grams, frozenset(keywords), subtrees, list_edges(leaves, tokens))


def _walk(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        docstring = node.type == "expression_statement" and [each.type for each in node.children] == [
            "string"
        ]
        if not (is_comment(node) or docstring):
            yield node
            waiting += [] if is_leaf(node) else reversed(node.children)

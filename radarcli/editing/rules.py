"""A rewriting rule: the shape of some syntax nodes, and what they become."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

PHRASE = "words in a string"
"""The kind of a shape whose text may stand anywhere in a string."""

Route = tuple[int, ...]
"""A shape's place among a rule's shapes, and then among their parts."""


class Freedom(IntEnum):
    exact = 0
    renamed = 1
    """Variables and literals may differ."""
    loose = 2
    """Whole operands and arguments may."""


class Shape(NamedTuple):
    """A syntax node to match: a token, a node with parts, or a hole."""

    kind: str = ""
    text: bytes = b""
    parts: tuple["Shape", ...] = ()
    twin: int = -1
    """For a hole, the number of the first node that must have the same text."""


@dataclass(frozen=True)
class Rule:
    """Nodes are numbered in the order of a walk over the shapes. Equal rules make the same edit."""

    shapes: tuple[Shape, ...]
    """Siblings."""
    edited: tuple[int, int]
    """The first and the last node to replace."""
    template: tuple[bytes | int, ...]
    """Text without the first line's indentation and with a tab for each step, and nodes to copy."""
    within: str = ""
    """The kind of the edited nodes' parent, if lines come or go: a braceless `if` holds one statement."""
    names: tuple[Node, ...] = field(default=(), compare=False)
    """Those of the template's text, in the example."""

    @cached_property
    def numbered(self) -> list[tuple[Shape, Route]]:
        """Every shape, by its node's number."""
        return list(_descend(self.shapes, ()))

    @cached_property
    def tokens(self) -> list[tuple[bytes, Route]]:
        return [(shape.text, route) for shape, route in self.numbered if shape.text]


def _descend(shapes: Sequence[Shape], route: Route) -> Iterator[tuple[Shape, Route]]:
    for at, shape in enumerate(shapes):
        yield shape, (*route, at)
        yield from _descend(shape.parts, (*route, at))

"""A rewriting rule: the shape of some syntax nodes, and what they become."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from tree_sitter import Node

PHRASE = "words in a string"
"""The kind of a shape whose text may stand anywhere in a string."""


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

    def list_tokens(self) -> list[tuple[bytes, tuple[int, ...]]]:
        """Each with its place among the shapes, and then among their parts."""

        def descend(
            shapes: Sequence[Shape], path: tuple[int, ...]
        ) -> Iterator[tuple[bytes, tuple[int, ...]]]:
            for at, shape in enumerate(shapes):
                if shape.text:
                    yield shape.text, (*path, at)
                yield from descend(shape.parts, (*path, at))

        return list(descend(self.shapes, ()))

"""Parses a file, and gets what it can from one with syntax errors."""

from dataclasses import dataclass

from tree_sitter import Node

from radarcli.syntax import grammars
from radarcli.syntax.limits import Deadline
from radarcli.syntax.records import Source


@dataclass(frozen=True, slots=True)
class Parse:
    grammar: str
    root: Node
    error_line: int


def best_parse(source: Source, content: bytes, deadline: Deadline) -> Parse:
    root = grammars.parse(source.language, content, deadline)
    return Parse(source.language, root, _first_error_line(root))


def _first_error_line(root: Node) -> int:
    if not root.has_error:
        return 0
    node = root
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node.start_point.row + 1

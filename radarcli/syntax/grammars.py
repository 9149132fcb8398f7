"""Runs tree-sitter. A grammar is loaded, and its query compiled, on first use."""

from functools import cache
from importlib import import_module, resources

import tree_sitter
from tree_sitter import Node

from radarcli.syntax.languages import LANGUAGES
from radarcli.syntax.limits import MAX_TREE_DEPTH, Deadline

Match = tuple[int, dict[str, list[Node]]]
"""A pattern's index in the query, and its captures."""

_CHUNK_BYTES = 1024


def parse(language: str, content: bytes, deadline: Deadline) -> Node:
    """The root of the syntax tree."""
    parser = tree_sitter.Parser(_grammar(language))
    try:
        # Only a parse that is fed by a function can be cancelled.
        tree = parser.parse(
            lambda offset, _point: content[offset : offset + _CHUNK_BYTES], progress_callback=deadline.passed
        )
    except ValueError:
        deadline.check()
        raise
    return tree.root_node


def match(language: str, root: Node, deadline: Deadline) -> list[Match]:
    cursor = tree_sitter.QueryCursor(_query(language))
    cursor.set_max_start_depth(MAX_TREE_DEPTH)
    matches = cursor.matches(root, progress_callback=deadline.passed)
    deadline.check()
    return matches


@cache
def _grammar(language: str) -> tree_sitter.Language:
    module, _, function = LANGUAGES[language].grammar.partition(":")
    return tree_sitter.Language(getattr(import_module(module), function)())


@cache
def _query(language: str) -> tree_sitter.Query:
    folder = resources.files("radarcli.syntax.languages")
    parts = [(folder / f"{name}.scm").read_text(encoding="utf-8") for name in LANGUAGES[language].queries]
    return tree_sitter.Query(_grammar(language), "\n".join(parts))

"""Parses a file, in several ways if it has syntax errors.

One unclosed bracket can make tree-sitter misread all that follows. Indentation still shows where the
definitions are, so the blocks that do not parse can be hidden and the rest parsed again.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tree_sitter import Node

from radarcli.syntax import grammars, masks
from radarcli.syntax.languages import LANGUAGES
from radarcli.syntax.limits import Deadline
from radarcli.syntax.records import Source

_CONTINUES_BLOCK = re.compile(rb"\s*(?:[{})\]]|(?:end|else|elif|elsif|except|finally|rescue|ensure|where)\b)")
_REPAIR_DEPTH = 3
"""Enough to reach the statements of a method of a class in a namespace."""


@dataclass(frozen=True, slots=True)
class Parse:
    grammar: str
    root: Node


def parses(source: Source, content: bytes, deadline: Deadline) -> Iterator[Parse]:
    """The whole file; then, if that has errors, the file without its broken blocks."""
    grammar = source.language
    if LANGUAGES[grammar].c_family:
        content = masks.hide_macros(content)
    elif grammar == "php":
        content = content.replace(b"\f", b" ")
    root = grammars.parse(grammar, content, deadline)
    if root.has_error and grammar == "cpp" and source.path.lower().endswith(".h"):
        as_c = grammars.parse("c", content, deadline)
        if not as_c.has_error:
            grammar, root = "c", as_c
    yield Parse(grammar, root)
    if not root.has_error:
        return

    lines = masks.hide_conflict_markers(content).splitlines(keepends=True)
    opening = b"<?php " if grammar == "php" else b""

    def is_valid(code: bytes) -> bool:
        deadline.check()
        code = code if code.startswith(b"<?") else opening + code
        return not grammars.parse(grammar, code, deadline).has_error

    repaired = b"".join(_hide_broken_blocks(lines, b"", b"", is_valid, _REPAIR_DEPTH))
    yield Parse(grammar, grammars.parse(grammar, repaired, deadline))


def first_error_line(root: Node) -> int:
    if not root.has_error:
        return 0
    node = root
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node.start_point.row + 1


def _hide_broken_blocks(
    lines: list[bytes], before: bytes, after: bytes, is_valid: Callable[[bytes], bool], depth: int
) -> Iterator[bytes]:
    """Yields the lines' bytes again. `before` and `after` open and close the blocks around them."""
    for block in _blocks(lines):
        code = b"".join(block)
        if is_valid(before + code + after):
            yield code
            continue
        start, end = _interior(block)
        head, tail = b"".join(block[:start]), b"".join(block[end:])
        if depth and start < end and is_valid(before + head + tail + after):
            yield head
            yield from _hide_broken_blocks(block[start:end], before + head, tail + after, is_valid, depth - 1)
            yield tail
        else:
            yield masks.blank(code)


def _blocks(lines: list[bytes]) -> Iterator[list[bytes]]:
    """Cuts before each least-indented line that follows a blank line or the end of a block."""
    level = _level(lines)
    start, may_cut = 0, False
    for index, line in enumerate(lines):
        if line.isspace() or _indent(line) > level or _CONTINUES_BLOCK.match(line):
            may_cut = True
        elif may_cut:
            yield lines[start:index]
            start, may_cut = index, False
        may_cut = may_cut or line.rstrip().endswith((b"}", b";"))
    yield lines[start:]


def _interior(block: list[bytes]) -> tuple[int, int]:
    """The last run of lines that are indented further than the block itself."""
    level = _level(block)
    deeper = [index for index, line in enumerate(block) if not line.isspace() and _indent(line) > level]
    if not deeper:
        return 0, 0
    start = deeper[-1]
    while start and (block[start - 1].isspace() or _indent(block[start - 1]) > level):
        start -= 1
    return start, deeper[-1] + 1


def _level(lines: list[bytes]) -> int:
    return min((_indent(line) for line in lines if not line.isspace()), default=0)


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip(b" \t"))

"""A source file as the editor reads it: normalised bytes, parsed on first use."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise

from tree_sitter import Node

from radarcli.errors import UnreadableSourceError
from radarcli.syntax import limits
from radarcli.syntax.records import Source
from radarcli.syntax.recovery import Parse, parses
from radarcli.syntax.text import normalise

_CODE_INDENT = re.compile(rb"^[ \t]*(?=[^\s*])", re.MULTILINE)
_QUOTED = re.compile(r"(?:^|_)(?:string|string_literal|char_literal|character_literal|regex)$")
_INTERPOLATED = ("interpolation", "template_substitution", "string")
_IMPORT = re.compile(r"import|^use_declaration|_use_declaration|^using_directive|preproc_include")
_WORD = re.compile(rb"\w+")
_LONGEST_LINE = 2000


class Code:
    def __init__(self, source: Source) -> None:
        self.source, self.content = source, normalise(source.content)

    @cached_property
    def root(self) -> Node | None:
        """None for a file that is binary, generated, minified or over a limit."""
        return self._parse.root if self._parse else None

    @property
    def grammar(self) -> str:
        """A header may have been read as C."""
        return self._parse.grammar if self._parse else self.source.language

    @cached_property
    def _parse(self) -> Parse | None:
        try:
            limits.refuse_raw(self.source.content)
            limits.refuse_generated(self.content)
            if 2 * sum(len(line) for line in self.lines if len(line) > _LONGEST_LINE) > len(self.content):
                return None
            return next(parses(self.source, self.content, limits.Deadline()))
        except UnreadableSourceError:
            return None

    @cached_property
    def lines(self) -> list[bytes]:
        return self.content.split(b"\n")

    @cached_property
    def starts(self) -> list[int]:
        """The offset of each line, and of one more."""
        return [0, *accumulate(len(line) + 1 for line in self.lines)]

    @cached_property
    def step(self) -> bytes:
        """One level of indentation."""
        indents = pairwise(_CODE_INDENT.findall(self.content))
        steps = Counter(inner[len(outer) :] for outer, inner in indents if len(inner) > len(outer))
        return max(steps, key=steps.__getitem__, default=b"")

    @cached_property
    def imports(self) -> dict[bytes, Node]:
        """For each word of the top-level imports, its statement."""
        statements = filter(is_import, self.root.children if self.root else ())
        return {word: each for each in statements for word in _WORD.findall(self.text(each))}

    def with_content(self, content: bytes) -> "Code":
        return Code(replace(self.source, content=content))

    def text(self, node: Node) -> bytes:
        return self.content[node.start_byte : node.end_byte]

    def row(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def indent(self, offset: int) -> bytes:
        line = self.lines[self.row(offset)]
        return line[: len(line) - len(line.lstrip(b" \t"))]

    def starts_line(self, offset: int) -> bool:
        return not self.content[self.starts[self.row(offset)] : offset].strip()

    def list_leaves(self, start: int, end: int) -> list[Node]:
        """The tokens that overlap the range."""
        return [node for node in self.walk(start, end) if is_leaf(node) and not is_comment(node)]

    def walk(self, start: int, end: int) -> Iterator[Node]:
        """The nodes that overlap the range, in source order."""
        waiting = [self.root] if self.root else []
        while waiting:
            node = waiting.pop()
            if node.start_byte < node.end_byte and start < node.end_byte and node.start_byte < end:
                yield node
                if not is_leaf(node):
                    waiting += reversed(node.children)

    def count_errors(self) -> int:
        count, waiting = 0, [self.root] if self.root else []
        while waiting:
            node = waiting.pop()
            count += node.is_error or node.is_missing
            waiting += (child for child in node.children if child.has_error)
        return count


def is_comment(node: Node) -> bool:
    return node.is_extra and not node.is_error


def is_leaf(node: Node) -> bool:
    """A string is one token, unless there is code in it."""
    if not node.child_count or is_comment(node):
        return True
    return is_quoted(node) and not any(child.type in _INTERPOLATED for child in node.children)


def is_quoted(node: Node) -> bool:
    return node.is_named and bool(_QUOTED.search(node.type))


def is_import(node: Node) -> bool:
    return node.is_named and bool(_IMPORT.search(node.type))


def list_parts(node: Node) -> list[Node]:
    return [child for child in node.children if not is_comment(child) and child.start_byte < child.end_byte]


def climb(node: Node | None) -> Iterator[Node]:
    while node is not None:
        yield node
        node = node.parent

"""Turns byte ranges of a file into text."""

import codecs
import re

from tree_sitter import Node

_IDENTIFIER = re.compile(r"(?:[^\W\d]|\$)[\w$]*")
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>|(?<=\w)[\[(].*", re.DOTALL)
_INDENT = re.compile(rb"[ \t]*")


def normalise(content: bytes) -> bytes:
    """Drops the byte-order mark and makes every line end LF. Lines and columns stay as they were."""
    return content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def decode(content: bytes) -> str:
    return content.decode("utf-8", errors="replace")


def bare_type(written: str) -> str:
    """`Map` for `java.util.Map<K, V>`, `Stack` for `*Stack[T]`."""
    count = 1
    while count:
        written, count = _TYPE_ARGUMENTS.subn("", written)
    names = _IDENTIFIER.findall(written)
    return names[-1] if names else ""


def code_children(node: Node) -> list[Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if not child.is_extra]


class Text:
    """A normalised file."""

    def __init__(self, content: bytes) -> None:
        self.content = content

    def of(self, node: Node | None) -> str:
        return self.between(node.start_byte, node.end_byte) if node else ""

    def between(self, start: int, end: int) -> str:
        return decode(self.content[start:end])

    def column(self, offset: int) -> int:
        return len(self.between(self._line_start(offset), offset)) + 1

    def indent(self, offset: int) -> str:
        """The indentation of the line that holds this offset."""
        found = _INDENT.match(self.content, self._line_start(offset))
        return decode(found[0]) if found else ""

    def starts_line(self, offset: int) -> bool:
        before = self.skip_back(offset, b" \t\f")
        return before == 0 or self.content[before - 1] == ord("\n")

    def skip_back(self, offset: int, skipped: bytes = b" \t\f\n") -> int:
        """Where the run of skipped bytes that ends at this offset starts."""
        while offset and self.content[offset - 1] in skipped:
            offset -= 1
        return offset

    def _line_start(self, offset: int) -> int:
        return self.content.rfind(b"\n", 0, offset) + 1

"""Finds the comments and decorators that belong to a definition."""

import inspect
import re
import string
import textwrap
from bisect import bisect_left
from dataclasses import dataclass

from tree_sitter import Node

from radarcli.syntax.text import Text

# Words such as `export const`, `private` and `extern "C"` stand between a comment and the node it describes.
_MODIFIER_BYTES = (string.ascii_letters + '_" \t').encode()
_DOTTED_NAME = re.compile(r"(?:unsafe\()?(\w+(?:(?:\.|::|\\)\w+)*)")
_BLOCK_ENDS = re.compile(r"\A(?:/\*+!?|=begin)|(?:\*+/|=end)\Z")
_BLOCK_MARGIN = re.compile(r"^[ \t]*\*+(?=\s|$)", re.MULTILINE)
_LINE_MARKER = re.compile(r"^[ \t]*(?://+!?|#+)", re.MULTILINE)
_DIRECTIVE = re.compile(r"//(?:go:|nolint|export )|(?://|#|/\*) ?(?:eslint-|@ts-|rubocop:|NOLINT|noqa)|#!")
_XML_TAG = re.compile(r"</?(?:summary|remarks|para)>")


@dataclass(frozen=True, slots=True)
class Preamble:
    comments: list[str]
    decorators: list[str]
    """Both as written, in source order."""


class Preambles:
    def __init__(self, text: Text, leads: list[tuple[str, Node]]) -> None:
        self._text = text
        self._by_end = {text.skip_back(node.end_byte): (kind, node) for kind, node in leads}
        self._decorators = [node for kind, node in leads if kind == "decorator"]
        self._decorator_starts = [node.start_byte for node in self._decorators]

    def of(self, start: int, name_start: int) -> Preamble:
        """What stands above a definition, and the decorators between its start and its name."""
        text = self._text
        comments: list[str] = []
        decorators: list[str] = []
        position = start
        if text.skip_back(start) not in self._by_end:
            position = text.skip_back(start, _MODIFIER_BYTES)
        detached = False
        while lead := self._by_end.get(end := text.skip_back(position)):
            kind, node = lead
            if kind == "decorator":
                decorators.append(text.of(node))
            elif kind == "comment" and not detached:
                written = text.of(node).rstrip()
                gap = text.content.count(b"\n", end, position) > 1
                if gap and (comments or not written.startswith("/**") or node.start_byte == 0):
                    detached = True
                elif text.starts_line(node.start_byte) and not _DIRECTIVE.match(written):
                    comments.append(written)
                    detached = written.startswith("/**")
            position = node.start_byte
        first, last = (bisect_left(self._decorator_starts, offset) for offset in (start, name_start))
        inner = [text.of(node) for node in self._decorators[first:last]]
        return Preamble(comments[::-1], decorators[::-1] + inner)

    def before_comments(self, offset: int) -> int:
        """Moves an offset up over the whole-line comments right above it."""
        while (lead := self._by_end.get(self._text.skip_back(offset))) and self._text.starts_line(
            lead[1].start_byte
        ):
            offset = lead[1].start_byte
        return offset


def decorator_name(written: str) -> str:
    """`tokio.test` for `#[tokio::test(flavor = "x")]`."""
    found = _DOTTED_NAME.search(written)
    return found[1].replace("::", ".").replace("\\", ".") if found else ""


def comment_text(comments: list[str]) -> str:
    parts = []
    for comment in comments:
        if _LINE_MARKER.match(comment):
            parts.append(_LINE_MARKER.sub("", comment))
        else:
            parts.append(inspect.cleandoc(_BLOCK_MARGIN.sub("", _BLOCK_ENDS.sub("", comment))))
    return textwrap.dedent(_XML_TAG.sub("", "\n".join(parts))).strip()


def docstring_text(statement: Node, text: Text) -> str:
    literal = statement.named_children[0]
    strings = [literal] if literal.type == "string" else literal.named_children
    contents = (part for each in strings for part in each.named_children if part.type == "string_content")
    return inspect.cleandoc("".join(map(text.of, contents))).strip()

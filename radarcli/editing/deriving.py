"""Turns one edit into rules, from the most exact to the most general."""

import re
from collections.abc import Iterator
from itertools import islice

from rapidfuzz.distance import Postfix, Prefix
from tree_sitter import Node

from radarcli.editing import roles
from radarcli.editing.code import climb, is_comment, is_leaf, is_quoted, list_parts
from radarcli.editing.hunks import Edit
from radarcli.editing.rules import PHRASE, Freedom, Rule, Shape

_PHRASE_PART = re.compile(rb"[\w\x80-\xff]+|.", re.DOTALL)
_PHRASE_MARGINS = ((0, 0), (4, 0), (0, 4), (4, 4))
_WIDEST = 4
"""How many ancestors of the edited nodes may serve as context."""
_LARGEST = 3000
"""In bytes, of the edited nodes."""


def derive_rules(edit: Edit) -> Iterator[tuple[Freedom, Rule]]:
    if edit.nodes[-1].end_byte - edit.nodes[0].start_byte > _LARGEST:
        return
    yield from _derive_phrases(edit)
    windows = [edit.nodes]
    for node in islice(climb(edit.nodes[0].parent), _WIDEST):
        if roles.is_body(node) or node.parent is None:
            break
        windows.append([node])
    walked = edit.after.walk(edit.start, edit.end)
    result = [node for node in walked if edit.start <= node.start_byte and node.end_byte <= edit.end]
    for freedom in Freedom:
        for window in reversed(windows):
            if rule := _Deriver(edit, result, freedom).derive(window):
                yield freedom, rule


def _derive_phrases(edit: Edit) -> Iterator[tuple[Freedom, Rule]]:
    """For words changed inside a string: the same words, with some of their neighbours, in any string."""
    old, new = edit.old, edit.new
    if len(edit.nodes) > 1 or not is_quoted(edit.nodes[0]) or (old[:1], old[-1:]) != (new[:1], new[-1:]):
        return
    was, now = _PHRASE_PART.findall(old[1:-1]), _PHRASE_PART.findall(new[1:-1])
    head = Prefix.similarity(was, now)
    tail = Postfix.similarity(was[head:], now[head:])
    for left, right in _PHRASE_MARGINS:
        start, rest = max(0, head - left), max(0, tail - right)
        phrase, result = (b"".join(parts[start : len(parts) - rest]) for parts in (was, now))
        if phrase.strip() and (start or rest) and not re.search(rb"""['"`\\{}]""", phrase + result):
            yield Freedom.exact, Rule((Shape(PHRASE, phrase),), (0, 0), (result,))


class _Deriver:
    def __init__(self, edit: Edit, result: list[Node], freedom: Freedom) -> None:
        """`result` holds the nodes of the edit's new text."""
        self._result = result
        self._edit, self._freedom, self._code = edit, freedom, edit.before
        self._start, self._end = edit.nodes[0].start_byte, edit.nodes[-1].end_byte
        self._kept = {edit.after.text(node) for node in result}
        self._nodes: list[Node] = []
        self._copyable: dict[bytes, int] = {}

    def derive(self, window: list[Node]) -> Rule | None:
        shapes = tuple(map(self._abstract, window))
        edit = self._edit
        if not all(node in self._nodes for node in edit.nodes):
            return None
        template: list[bytes | int] = []
        names, done = [], edit.start
        for node in self._result:
            text = edit.after.text(node)
            if node.start_byte < done:
                continue
            if text in self._copyable and not (roles.is_name(node) and roles.is_member(node)):
                template += [self._dedent(done, node.start_byte), self._copyable[text]]
                done = node.end_byte
            elif is_comment(node) and text in self._code.content:
                # It was there before, so it is about the example alone.
                template.append(self._dedent(done, node.start_byte).rstrip(b" \t\n\b"))
                done = node.end_byte
            elif roles.is_name(node):
                names.append(node)
            elif is_leaf(node) and b"\n" in text and not is_comment(node):
                return None  # Indenting it afresh would change its value.
        template.append(self._dedent(done, edit.end))
        edited = self._nodes.index(edit.nodes[0]), self._nodes.index(edit.nodes[-1])
        parent = edit.nodes[0].parent
        within = (
            parent.type if parent and (not edit.new or edit.new.count(b"\n") > edit.old.count(b"\n")) else ""
        )
        return Rule(shapes, edited, tuple(template), within, tuple(names))

    def _dedent(self, start: int, end: int) -> bytes:
        after = self._edit.after
        base, step = after.indent(self._edit.start), after.step or b"\t"

        def relate(found: re.Match[bytes]) -> bytes:
            indent = found[0][1:]
            if not indent.startswith(base):
                return b"\n" + b"\b" * ((len(base) - len(indent)) // len(step))
            return b"\n" + indent.removeprefix(base).replace(step, b"\t")

        return re.sub(rb"\n[ \t]*", relate, after.content[start:end])

    def _abstract(self, node: Node) -> Shape:
        number, text = len(self._nodes), self._code.text(node)
        self._nodes.append(node)
        if self._is_hole(node):
            return Shape(twin=self._copyable.setdefault(text, number))
        if is_leaf(node):
            return Shape(text=text)
        if self._start <= node.start_byte and node.end_byte <= self._end:
            self._copyable.setdefault(text, number)
        return Shape(node.type, parts=tuple(map(self._abstract, list_parts(node))))

    def _is_hole(self, node: Node) -> bool:
        edited = self._start <= node.start_byte and node.end_byte <= self._end
        if not node.is_named or (not edited and node.start_byte < self._end and self._start < node.end_byte):
            return False
        if edited and self._code.text(node) not in self._kept:
            # What the edit takes away is its mark, but for a variable inside that.
            inside = node not in self._edit.nodes or len(self._edit.nodes) > 1
            return self._freedom > Freedom.exact and inside and roles.is_variable(self._code, node)
        if (
            node in self._edit.nodes
            and self._code.starts_line(node.start_byte)
            and len(self._edit.nodes) == 1
        ):
            return False
        if roles.is_body(node):
            return True
        if self._freedom > Freedom.exact and (roles.is_variable(self._code, node) or roles.is_literal(node)):
            return True
        if self._freedom < Freedom.loose or is_leaf(node) or roles.find_field(node):
            return False
        parent = node.parent
        return parent is not None and (parent.named_child_count > 1 or "argument" in parent.type)

"""Where a rule matches, and what it writes there."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tree_sitter import Node

from radarcli.editing.code import Code, climb, is_comment, is_leaf, is_quoted, list_parts
from radarcli.editing.rules import PHRASE, Route, Rule, Shape
from radarcli.editing.splices import Splice


class Rewrite(NamedTuple):
    splice: Splice
    kept: list[tuple[int, int]]
    """Where the nodes that were copied or that filled holes come to lie, from the splice's start."""


def find_matches(rule: Rule, code: Code, token: bytes, path: Route) -> Iterator[list[Node]]:
    """For each match its nodes, by number. `token` and `path` are those of one token of the rule."""
    at = -1
    while (at := code.content.find(token, at + 1)) >= 0 and code.root:
        node = code.root.descendant_for_byte_range(at, at + len(token))
        if rule.shapes[0].kind == PHRASE:
            quoted = next(filter(is_quoted, islice(climb(node), 3)), None)
            if quoted and is_leaf(quoted):
                yield [quoted]
                at = quoted.end_byte
            continue
        if node is None or node.byte_range != (at, at + len(token)):
            continue
        top = next(islice(climb(node), len(path) - 1, None), None)
        if top is None or top.parent is None or is_comment(top) or is_leaf(top.parent):
            continue
        window = [top]
        if len(rule.shapes) > 1:
            siblings = list_parts(top.parent)
            first = siblings.index(top) - path[0]
            window = siblings[max(first, 0) : first + len(rule.shapes)]
        nodes: list[Node] = []
        if _match(rule.shapes, window, code, nodes) and node in nodes:
            yield nodes


def _match(shapes: Sequence[Shape], nodes: Sequence[Node], code: Code, found: list[Node]) -> bool:
    if len(shapes) != len(nodes):
        return False
    for shape, node in zip(shapes, nodes, strict=True):
        found.append(node)
        if shape.text:
            fits = code.text(node) == shape.text
        elif shape.parts:
            fits = node.type == shape.kind and _match(shape.parts, list_parts(node), code, found)
        else:
            fits = node.is_named and code.text(node) == code.text(found[shape.twin])
        if not fits:
            return False
    return True


def rewrite(rule: Rule, code: Code, nodes: list[Node]) -> Rewrite | None:
    """None where a comment would be lost, a string changed or a call repeated."""
    start, end = nodes[rule.edited[0]].start_byte, nodes[rule.edited[1]].end_byte
    if rule.shapes[0].kind == PHRASE:
        return Rewrite(Splice(start, end, _reword(rule, code.text(nodes[0]))), [])
    parent = nodes[rule.edited[0]].parent
    if rule.within and not (parent and parent.type == rule.within):
        return None
    copied = [nodes[piece] for piece in rule.template if isinstance(piece, int)]
    if any(
        is_comment(node) and not any(each.start_byte <= node.start_byte < each.end_byte for each in copied)
        for node in code.walk(start, end)
    ):
        return None
    base, step = code.indent(start), code.step or b"    "

    def indent(found: re.Match[bytes]) -> bytes:
        return b"\n" + base[: max(0, len(base) - len(step) * len(found[1]))] + step * len(found[2])

    text, copies = b"", []
    for piece in rule.template:
        if isinstance(piece, bytes):
            text += re.sub(rb"\n(\x08*)(\t*)(?!\n)", indent, piece)
            continue
        node = nodes[piece]
        last = (base + text).rpartition(b"\n")[2]
        old, new = code.indent(node.start_byte), last[: len(last) - len(last.lstrip())]
        leaves = code.list_leaves(*node.byte_range) if old != new else []
        if any(b"\n" in code.text(leaf) for leaf in leaves):
            return None
        copy = re.sub(rb"\n%s(?!\n)" % old, b"\n" + new, code.text(node))
        copies.append((len(text), len(text) + len(copy)))
        text += copy
    for (shape, _), node in zip(rule.numbered, nodes, strict=True):
        if shape.twin < 0:
            continue
        if b"(" in (filling := code.text(node)) and text.count(filling) > code.content.count(
            filling, start, end
        ):
            return None
        if not start <= node.start_byte < end:
            shift = -start if node.start_byte < start else len(text) - end
            copies.append((node.start_byte + shift, node.end_byte + shift))
    return _fit_lines(code, Rewrite(Splice(start, end, text), copies))


def _reword(rule: Rule, text: bytes) -> bytes:
    phrase, (result,) = rule.shapes[0].text, rule.template
    assert isinstance(result, bytes)
    if phrase in result and result in text:
        return text
    # Not inside a longer word.
    pattern = rb"(?:(?<!\w)|(?!\w))%s(?:(?!\w)|(?<!\w))" % re.escape(phrase)
    return re.sub(pattern, lambda _: result, text)


def _fit_lines(code: Code, rewrite: Rewrite) -> Rewrite | None:
    """A removal takes its lines along, and lines added below a statement leave its comment beside it."""
    start, end, text = rewrite.splice
    old, line_end = code.content[start:end], code.starts[code.row(end) + 1] - 1
    rest = code.content[end:line_end]
    if not text:
        if rest.strip() or not code.starts_line(start):
            return None
        return Rewrite(Splice(code.starts[code.row(start)], min(line_end + 1, len(code.content)), b""), [])
    if text.startswith(old + b"\n"):
        return Rewrite(Splice(start, line_end, old + rest + text.removeprefix(old)), [])
    return rewrite

"""Arranges a query's captures into nested scopes.

Every language's query uses the same capture names; docs/languages.md lists them.
"""

from dataclasses import dataclass, field

from tree_sitter import Node

from radarcli.syntax.grammars import Match
from radarcli.syntax.limits import refuse_nesting

_KINDS = ("function", "class", "module", "lambda")
_HEAD_PARTS = frozenset({*_KINDS, "name", "definition", "receiver", "extends"})
_LEADS = frozenset({"comment", "decorator", "prefix"})


@dataclass(slots=True, eq=False)
class Scope:
    kind: str
    """function, lambda, class or module."""
    node: Node
    head: dict[str, list[Node]]
    """The captures of the pattern that found it."""
    parent: "Scope | None" = None
    marks: dict[str, list[Node]] = field(default_factory=dict)
    """The other captures inside it, except those inside an inner scope."""

    def part(self, capture: str) -> Node | None:
        nodes = self.head.get(capture)
        return nodes[0] if nodes else None

    @property
    def start(self) -> int:
        return (self.part("definition") or self.node).start_byte

    @property
    def exempt(self) -> str:
        """The reason that an `@exempt.some_reason` capture gives."""
        for capture in (*self.head, *self.marks):
            if capture.startswith("exempt."):
                return capture.removeprefix("exempt.").replace("_", " ")
        return ""


@dataclass(frozen=True, slots=True)
class Outline:
    scopes: list[Scope]
    """Outer before inner, in source order."""
    leads: list[tuple[str, Node]]
    """What may stand before a definition: comments, decorators and prefixes, each with its capture name."""


def outline(matches: list[Match]) -> Outline:
    found: dict[int, tuple[tuple[bool, int], Scope]] = {}
    marks: list[tuple[str, Node]] = []
    leads: list[tuple[str, Node]] = []
    for pattern, captures in matches:
        if _HEAD_PARTS.isdisjoint(captures):
            for capture, nodes in captures.items():
                if not capture.startswith("_"):
                    (leads if capture in _LEADS else marks).extend((capture, node) for node in nodes)
            continue
        kind = next(kind for kind in _KINDS if kind in captures)
        node = captures[kind][0]
        rank = (kind == "lambda", pattern)
        if node.id not in found or rank < found[node.id][0]:
            found[node.id] = rank, Scope(kind, node, captures)
    scopes = sorted((scope for _, scope in found.values()), key=lambda scope: _position(scope.node))
    _nest(scopes, marks)
    return Outline(scopes, sorted(leads, key=lambda lead: lead[1].start_byte))


def _position(node: Node) -> tuple[int, int]:
    return node.start_byte, -node.end_byte


def _nest(scopes: list[Scope], marks: list[tuple[str, Node]]) -> None:
    """One sweep over byte ranges, because `Node.parent` walks down from the root on every call."""
    items: list[tuple[tuple[int, int], Scope | tuple[str, Node]]] = [(_position(s.node), s) for s in scopes]
    items += [(_position(mark[1]), mark) for mark in marks]
    items.sort(key=lambda item: item[0])
    around: list[Scope] = []
    for (start, _), item in items:
        while around and around[-1].node.end_byte <= start:
            around.pop()
        if isinstance(item, Scope):
            item.parent = around[-1] if around else None
            around.append(item)
            refuse_nesting(len(around))
        elif around:
            around[-1].marks.setdefault(item[0], []).append(item[1])

"""CodeBLEU's data flow: where each variable's value comes from, whatever the variables are called.

The grammars name the two sides of an assignment alike, so no language needs a table.
"""

import re
from collections import Counter
from collections.abc import Sequence

from tree_sitter import Node

from radarcli.editing import roles
from radarcli.editing.code import climb

Edge = tuple[int, str, tuple[int, ...]]
"""A value, how it arises, and from which others. Values are numbered as they first appear."""
_ASSIGNS = re.compile(
    r"assignment|declarat|^for\w*_(?:statement|clause|expression)|_for_statement|default_parameter"
)
_SIDES = (("left", "right"), ("name", "value"), ("pattern", "value"), ("declarator", "value"))


def list_edges(leaves: Sequence[Node], tokens: Sequence[bytes]) -> Counter[Edge]:
    values = {
        leaf: text
        for leaf, text in zip(leaves, tokens, strict=True)
        if roles.is_name(leaf) or roles.is_literal(leaf)
    }
    origins = {leaf: origin for leaf in values if (origin := _find_origin(leaf))}
    assigned = set(origins.values())
    feeds = {leaf for leaf in values if not assigned.isdisjoint(climb(leaf))}
    uses, seen = Counter(values.values()), set[bytes]()
    numbers: dict[bytes, int] = {}
    edges: Counter[Edge] = Counter()

    def number(text: bytes) -> int:
        return numbers.setdefault(text, len(numbers))

    for leaf, text in values.items():
        is_variable = roles.is_name(leaf)
        if origin := origins.get(leaf):
            sources = (
                values[each] for each in feeds if origin.start_byte <= each.start_byte < origin.end_byte
            )
            inner = [number(each) for each in sorted(set(sources), key=tokens.index)]
            edges[number(text), "computed", tuple(sorted(inner))] += 1
        elif is_variable and text in seen:
            edges[number(text), "read", (number(text),)] += 1
        elif leaf in feeds or (is_variable and uses[text] > 1):
            edges[number(text), "given", ()] += 1
        seen.add(text)
    return edges


def _find_origin(leaf: Node) -> Node | None:
    """The expression that is assigned to what the name stands in."""
    for node in climb(leaf):
        parent = node.parent
        if parent is None or roles.is_body(parent):
            return None
        for target, source in _SIDES if _ASSIGNS.search(parent.type) else ():
            if parent.child_by_field_name(target) == node:
                return parent.child_by_field_name(source)
    return None

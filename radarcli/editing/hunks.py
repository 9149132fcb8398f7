"""Cuts the difference between two versions of a file into the smallest edits of whole syntax nodes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rapidfuzz.distance import Indel
from tree_sitter import Node

from radarcli.editing.code import Code, climb, is_comment, list_parts

_MOST_LINES = 24
_ALIKE = 0.6
_BLOCKS = ("block", "body_statement", "statement_list")

Hunk = tuple[range, range]
"""Rows before, and rows after."""


@dataclass(frozen=True, slots=True)
class Edit:
    before: Code
    after: Code
    nodes: list[Node]
    """Siblings, in `before`."""
    start: int
    end: int
    """Of what they became, in `after`."""
    rewritten: bool = False
    """Part of a longer rewrite, in which the diff may have paired unrelated lines."""

    @property
    def old(self) -> bytes:
        return self.before.content[self.nodes[0].start_byte : self.nodes[-1].end_byte]

    @property
    def new(self) -> bytes:
        return self.after.content[self.start : self.end]


def find_hunks(before: Code, after: Code) -> list[Hunk]:
    hunks, old, new = [], 0, 0
    for block in Indel.editops(before.lines, after.lines).as_matching_blocks():
        if (block.a, block.b) != (old, new):
            hunks.append((range(old, block.a), range(new, block.b)))
        old, new = block.a + block.size, block.b + block.size
    return hunks


def find_edits(before: Code, after: Code) -> Iterator[Edit]:
    for old, new in find_hunks(before, after):
        if len(old) == len(new) and all(
            Indel.normalized_similarity(before.lines[left].strip(), after.lines[right].strip()) > _ALIKE
            and before.indent(before.starts[left]) == after.indent(after.starts[right])
            for left, right in zip(old, new, strict=True)
        ):
            for left, right in zip(old, new, strict=True):
                yield from _cut(before, after, range(left, left + 1), range(right, right + 1))
        elif max(len(old), len(new)) <= _MOST_LINES:
            rewritten = bool(old and new) and len(old) + len(new) > 2
            yield from (replace(edit, rewritten=rewritten) for edit in _cut(before, after, old, new))


def _cut(before: Code, after: Code, old: range, new: range) -> Iterator[Edit]:
    was, now = _list_leaves(before, old), _list_leaves(after, new)
    if was is None or now is None:
        return
    old_texts, new_texts = [*map(before.text, was)], [*map(after.text, now)]
    if old_texts == new_texts:
        return
    if not was:
        yield from _insert(before, after, old, new)
    elif not now:
        if nodes := next(filter(None, (_find_whole(before, rows) for rows in _slide(before, old))), None):
            yield Edit(before, after, nodes, 0, 0)
    elif len(was) == len(now) and len({*(swaps := _list_swaps(old_texts, new_texts)).values()}) == 1:
        for at in swaps:
            yield Edit(before, after, [was[at]], now[at].start_byte, now[at].end_byte)
    else:
        yield from _replace(before, after, was, now)


def _list_swaps(old: list[bytes], new: list[bytes]) -> dict[int, tuple[bytes, bytes]]:
    return {at: pair for at, pair in enumerate(zip(old, new, strict=True)) if pair[0] != pair[1]}


def _list_leaves(code: Code, rows: range) -> list[Node] | None:
    """None inside a string of several lines, whose text is no code."""
    start, end = code.starts[rows.start], code.starts[rows.stop]
    leaves = code.list_leaves(start, end)
    if leaves and (leaves[0].start_byte < start or leaves[-1].end_byte > end):
        return None
    return leaves


def _replace(before: Code, after: Code, was: list[Node], now: list[Node]) -> Iterator[Edit]:
    """Trims the tokens that both ends share, with the space on their inner side, but leaves one at least."""

    def is_same(left: int, right: int) -> bool:
        """Whether the token at `left` and the space up to `right`, or the other way round, are unchanged."""
        old, new = (
            code.content[leaves[left].start_byte : leaves[right].start_byte]
            if left >= 0
            else code.content[leaves[right].end_byte : leaves[left].end_byte]
            for code, leaves in ((before, was), (after, now))
        )
        return old == new

    while min(len(was), len(now)) > 1 and is_same(0, 1):
        was, now = was[1:], now[1:]
    while min(len(was), len(now)) > 1 and is_same(-1, -2):
        was, now = was[:-1], now[:-1]
    nodes = _cover(before, was[0].start_byte, was[-1].end_byte)
    lead = before.content[nodes[0].start_byte : was[0].start_byte]
    tail = before.content[was[-1].end_byte : nodes[-1].end_byte]
    start, end = now[0].start_byte, now[-1].end_byte
    if after.content.endswith(lead, 0, start) and after.content.startswith(tail, end):
        yield Edit(before, after, nodes, start - len(lead), end + len(tail))


def _insert(before: Code, after: Code, old: range, new: range) -> Iterator[Edit]:
    """New lines have no "before" of their own, so they count as an edit of each of their neighbours."""
    for rows in _slide(after, new):
        if not (added := _find_whole(after, rows)):
            continue
        row = old.start + rows.start - new.start
        following = _find_neighbour(added[-1], "next_named_sibling")
        preceding = _find_neighbour(added[0], "prev_named_sibling")
        for neighbour, shift in (
            (following, before.starts[row] - after.starts[rows.stop]),
            (preceding, before.starts[row] - after.starts[rows.start]),
        ):
            if neighbour is None or not after.starts_line(neighbour.start_byte):
                continue
            start, end = neighbour.start_byte + shift, neighbour.end_byte + shift
            if start >= 0 and before.content[start:end] == after.text(neighbour):
                ends = (added[0].start_byte, added[-1].end_byte, neighbour.start_byte, neighbour.end_byte)
                yield Edit(before, after, _cover(before, start, end), min(ends), max(ends))
        return


def _find_neighbour(node: Node, way: str) -> Node | None:
    other: Node | None = getattr(node, way)
    while other is not None and is_comment(other):
        other = getattr(other, way)
    return other


def _slide(code: Code, rows: range) -> Iterator[range]:
    """A diff may put added or removed lines anywhere in a run that repeats, such as closing braces."""
    yield rows
    lines = code.lines
    start, stop = rows.start, rows.stop
    while stop < len(lines) and lines[start] == lines[stop]:
        start, stop = start + 1, stop + 1
        yield range(start, stop)
    start, stop = rows.start, rows.stop
    while start and lines[start - 1] == lines[stop - 1]:
        start, stop = start - 1, stop - 1
        yield range(start, stop)


def _find_whole(code: Code, rows: range) -> list[Node]:
    """The nodes on the rows, if the rows hold the whole of each."""
    if not (leaves := _list_leaves(code, rows)):
        return []
    start, end = leaves[0].start_byte, leaves[-1].end_byte
    nodes = _cover(code, start, end)
    return nodes if (nodes[0].start_byte, nodes[-1].end_byte) == (start, end) else []


def _cover(code: Code, start: int, end: int) -> list[Node]:
    """The shortest run of siblings that holds the range."""
    assert code.root
    node = code.root.descendant_for_byte_range(start, end) or code.root
    if (node.start_byte, node.end_byte) != (start, end):
        parts = [part for part in list_parts(node) if start < part.end_byte and part.start_byte < end]
        return parts or [node]
    alike = [each for each in climb(node) if each.byte_range == node.byte_range and each.parent]
    # A Python block of one statement has that statement's range.
    return [next((each for each in reversed(alike) if each.type not in _BLOCKS), node)]

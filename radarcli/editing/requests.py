"""MODIT's three inputs for a fragment: itself, the message and the code round it."""

import re
from collections.abc import Iterator

from radarcli.editing import roles
from radarcli.editing.bindings import find_uses
from radarcli.editing.fragments import Fragment
from radarcli.editing.layout import show_fragment, show_lines
from radarcli.models.protocols import EditRequest
from radarcli.syntax.bindings import is_bound

CONTEXT_BYTES = 1200
_NEIGHBOURS = 4
"""Lines on each side of a fragment that is in no method."""
_BYTES_A_DECLARATION = 200
"""Of room, for each line from outside the method."""
_LONGEST_DECLARATION = 160
_LONGEST_MESSAGE = 600


def make_request(fragment: Fragment, message: str, room: int = CONTEXT_BYTES) -> EditRequest:
    """`room` is for the context's lines besides the fragment's own."""
    code, rows = fragment.code, _choose_context_rows(fragment, room)
    message = " ".join(message.encode(errors="replace").decode().split())[:_LONGEST_MESSAGE]
    declared = sorted(
        [*dict.fromkeys(_find_declarations(fragment, message, rows))][: max(2, room // _BYTES_A_DECLARATION)]
    )
    lines = show_lines([code.lines[row].strip() for row in declared], b"", code)
    if rows != list(range(fragment.first, fragment.last + 1)):
        margin = min((code.indent(code.starts[row]) for row in rows if code.lines[row].strip()), key=len)
        shown = show_lines([code.lines[row] for row in rows], margin, code)
        if rows[1] > rows[0] + 1:
            shown.insert(1, "    ...")
        lines += [""] * bool(lines) + shown
    return EditRequest(code.source.language, show_fragment(fragment), message, "\n".join(lines).strip("\n"))


def _choose_context_rows(fragment: Fragment, room: int) -> list[int]:
    """The method's header, and its lines nearest to the fragment."""
    code, first, last = fragment.code, fragment.first, fragment.last
    if function := fragment.function:
        top, bottom = min(first, function.start_point.row), max(last, code.row(function.end_byte - 1))
    else:
        top, bottom = max(0, first - _NEIGHBOURS), min(len(code.lines) - 1, last + _NEIGHBOURS)
    # What comes before the fragment declares its names, so it counts as half as far.
    for row in sorted(
        [*range(top, first), *range(last + 1, bottom + 1)], key=lambda at: max(first - at, 2 * (at - last))
    ):
        if (room := room - len(code.lines[row].strip()) - 1) < 0:
            break
        first, last = min(first, row), max(last, row)
    name = function and (function.child_by_field_name("name") or function)
    header = [name.start_point.row] if name and name.start_point.row < first else []
    return [
        *(row for row in header if len(code.lines[row]) < 2 * _LONGEST_DECLARATION),
        *range(first, last + 1),
    ]


def _find_declarations(fragment: Fragment, message: str, rows: list[int]) -> Iterator[int]:
    """The rows, elsewhere in the file, that declare what the fragment, the message or the method names."""
    code = fragment.code
    around = code.list_leaves(code.starts[rows[:2][-1]], code.starts[rows[-1] + 1])
    own, near = (
        [code.text(node) for node in nodes if roles.is_name(node)] for nodes in (fragment.nodes, around)
    )
    for name in dict.fromkeys([*own, *re.findall(rb"\w{3,}", message.encode()), *near]):
        for use in find_uses(name, code, code.root):
            if len(code.lines[row := use.start_point.row]) > _LONGEST_DECLARATION or not is_bound(use):
                continue
            function = roles.find_function(use)
            if row in rows and not roles.is_member(use):
                break
            if roles.find_import(use):
                visible = not code.content.startswith((b".", b"::"), use.end_byte)
            else:
                visible = not function or roles.is_member(use) or function.child_by_field_name("name") == use
            if visible and row not in rows:
                yield row
                break

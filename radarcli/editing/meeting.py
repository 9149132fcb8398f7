"""Meeting the message: edits, in the methods that a change is in, for what its message claims in vain."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from radarcli.editing import roles
from radarcli.editing.answering import propose_edits
from radarcli.editing.claims import Claim, find_unmet, list_stems
from radarcli.editing.code import Code
from radarcli.editing.fragments import Fragment, find_fragment
from radarcli.editing.hunks import find_hunks
from radarcli.editing.proposals import Proposal
from radarcli.editing.requests import make_request
from radarcli.editing.sources import Neighbours
from radarcli.models.protocols import Editor
from radarcli.syntax.text import decode

LEAST_CHANCE = 0.3
_MOST_METHODS = 6
"""A message says too little about any one of more."""
_MOST_CLAIMS = 2
_MOST_PLACES = 3
_LONGEST_FRAGMENT = 800


class _Line(NamedTuple):
    code: Code
    """The file in the work tree."""
    row: int
    changed: bool

    @property
    def text(self) -> str:
        return decode(self.code.lines[self.row])


def meet_message(
    change: Sequence[tuple[Code, Code]],
    files: Mapping[str, Code],
    message: str,
    open_editor: Callable[[], Editor],
) -> Iterator[Proposal]:
    """The editor is opened only for an unmet claim."""
    for claim, fragments in find_leads(change, files, message):
        found = []
        for fragment in fragments:
            neighbours = Neighbours(fragment.code, lambda: [each.source for each in files.values()])
            request = make_request(fragment, claim.text)
            best = propose_edits(fragment, request, open_editor(), neighbours, LEAST_CHANCE)[:1]
            found += [each for each in best if _satisfies(each, claim)]
        # A name to replace is replaced wherever it is; anything else is done once.
        yield from (found if claim.unwanted else sorted(found, key=lambda each: -(each.chance or 0))[:1])


def find_leads(
    change: Sequence[tuple[Code, Code]], files: Mapping[str, Code], message: str
) -> Iterator[tuple[Claim, list[Fragment]]]:
    """Each unmet claim, with the places that it may be about."""
    hunks = [(before, after, find_hunks(before, after)) for before, after in change if message]
    removed = [before.lines[row] for before, _, own in hunks for rows, _ in own for row in rows]
    added = [after.lines[row] for _, after, own in hunks for _, rows in own for row in rows]
    changed = decode(b"\n".join([*removed, *added])) + " ".join(after.source.path for _, after in change)
    methods = (
        method
        for before, after, own in hunks
        if before.content
        for method in _list_methods(after, [rows for _, rows in own], files[after.source.path])
    )
    if len(some := [*islice(methods, _MOST_METHODS + 1)]) > _MOST_METHODS:
        return
    lines = [line for method in some for line in method]
    claims = find_unmet(message, changed, decode(b"\n".join(added)), "\n".join(line.text for line in lines))
    for claim in islice(claims, _MOST_CLAIMS):
        if fragments := _choose_places(claim, lines):
            yield claim, fragments


def _list_methods(staged: Code, hunks: Sequence[range], current: Code) -> Iterator[list[_Line]]:
    """Those that the work tree has exactly as they are staged."""
    seen = set()
    for row in (row for rows in hunks for row in rows or [max(0, rows.start - 1)]):
        start = staged.starts[row] + len(staged.indent(staged.starts[row]))
        node = staged.root and staged.root.descendant_for_byte_range(start, start)
        if (method := node and roles.find_function(node)) and method not in seen:
            seen.add(method)
            if current.content == staged.content or current.content.count(staged.text(method)) == 1:
                moved = current.content != staged.content
                first = method.start_point.row
                shift = current.row(current.content.find(staged.text(method))) - first if moved else 0
                rows = range(first, staged.row(method.end_byte - 1) + 1)
                yield [_Line(current, at + shift, any(at in each for each in hunks)) for at in rows]


def _choose_places(claim: Claim, lines: Sequence[_Line]) -> list[Fragment]:
    """The lines with most of the claim's words. Of equals the changed ones, and then the first."""
    stems = list_stems(claim.text)
    if claim.unwanted:
        lines = [line for line in lines if re.search(rf"(?<!\w){re.escape(claim.unwanted)}(?!\w)", line.text)]
    ranked = sorted(lines, key=lambda line: (-len(stems & list_stems(line.text)), not line.changed))
    with_code = (
        line
        for line in ranked
        if any(map(roles.is_name, line.code.list_leaves(*line.code.starts[line.row : line.row + 2])))
    )
    fragments = (find_fragment(line.code, line.row + 1) for line in with_code)
    inner = (
        each for each in fragments if len(each.text) < _LONGEST_FRAGMENT and each.function not in each.nodes
    )
    return [*islice(inner, _MOST_PLACES)]


def _satisfies(proposal: Proposal, claim: Claim) -> bool:
    start, end, text = proposal.splice
    sure = proposal.chance is None or proposal.chance >= LEAST_CHANCE
    return sure and claim.is_met(decode(proposal.code.content[start:end]), decode(text))

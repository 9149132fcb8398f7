"""An edit that radar offers, and the checks that every one must pass."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from radarcli.editing.code import Code
from radarcli.editing.splices import Patch, Splice, splice


@dataclass(frozen=True, slots=True)
class Proposal:
    code: Code
    splice: Splice
    imports: tuple[Splice, ...]
    example: tuple[str, int]
    """The path and line of the edit that it repeats."""

    @property
    def line(self) -> int:
        return self.code.row(self.splice.start) + 1

    def overlaps(self, other: "Proposal") -> bool:
        """Of one file."""
        start, end, _ = self.splice
        return self.splice in (other.splice, *other.imports) or (
            start < other.splice.end and other.splice.start < end
        )


def make_patches(proposals: Iterable[Proposal]) -> list[Patch]:
    """One for each file. Proposals that need one import share it."""
    patches = []
    ordered = sorted(proposals, key=lambda each: each.code.source.path)
    for source, own in groupby(ordered, lambda each: each.code.source):
        splices = {part for each in own for part in (each.splice, *each.imports)}
        patches.append(Patch(source.path, source.content, splice(source.content, splices)))
    return patches


def is_sound(proposal: Proposal, kept: Sequence[tuple[int, int]]) -> bool:
    """It adds no syntax error, and each kept node is still one: `a + b` cannot stand before `.strip()`."""
    code, start = proposal.code, proposal.splice.start
    edited = Code(replace(code.source, content=splice(code.content, [proposal.splice, *proposal.imports])))
    if not edited.root or edited.count_errors() > code.count_errors():
        return False
    start += sum(len(each.text) for each in proposal.imports if each.start <= start)
    for first, last in kept:
        node = edited.root.descendant_for_byte_range(start + first, start + last)
        if node is None or node.byte_range != (start + first, start + last):
            return False
    # tree-sitter accepts badly indented Python, empty blocks and repeated keywords.
    return code.source.language != "python" or _compiles(edited) or not _compiles(code)


def _compiles(code: Code) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code.content.decode(errors="replace"), "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True

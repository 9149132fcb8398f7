"""Proposed edits, for people and for programs."""

import json
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from radarcli.editing.proposals import Proposal, make_patches
from radarcli.editing.splices import Patch, Splice, diff_lines, format_patches
from radarcli.report.json import FORMAT_VERSION
from radarcli.report.sanitize import sanitize
from radarcli.report.style import BLUE, BOLD, GREEN, RED, Painter
from radarcli.scan.reading import display_path
from radarcli.syntax.text import Text, decode, normalise

_COLOURS = {b"-": RED, b"+": GREEN, b"@": BLUE}


def print_proposal(proposal: Proposal, root: Path) -> None:
    (patch,) = make_patches([proposal])
    example = proposal.example and f": as at {display_path(root, proposal.example[0])}:{proposal.example[1]}"
    print_diff(patch, f"{display_path(root, patch.path)}:{proposal.line}", example or "")


def print_diff(patch: Patch, title: str, remark: str = "", context: int = 3) -> None:
    paint = Painter().paint
    lines = [paint(title, BOLD) + paint(remark)]
    before, after = (normalise(each).splitlines() for each in (patch.before, patch.after))
    for row in diff_lines(before, after, context):
        text = decode(row[:1] + row[1:].removesuffix(b"\n").expandtabs(4))
        lines.append(paint(text, _COLOURS.get(row[:1], "")))
    print(*lines, sep="\n", end="\n\n", flush=True)


def print_patches(patches: Sequence[Patch]) -> None:
    """Byte for byte, except to a terminal."""
    content = format_patches(patches)
    if sys.stdout.isatty():
        for line in content.splitlines():
            print(sanitize(decode(line).expandtabs(4), sys.stdout))
    else:
        sys.stdout.buffer.write(content)


def describe_undo(root: Path, reverse: Path) -> str:
    return f"To undo: {shlex.join(['git', '-C', str(root), 'apply', '--whitespace=nowarn', str(reverse)])}"


def format_proposals(
    proposals: Sequence[Proposal], alternatives: Sequence[Proposal], root: Path, reverse: Path | None
) -> str:
    def describe(proposal: Proposal, splice: Splice) -> dict[str, object]:
        code, ends = proposal.code, {}
        for end, offset in (("start", splice.start), ("end", splice.end)):
            ends[end] = {"line": code.row(offset) + 1, "column": Text(code.content).column(offset)}
        return {**ends, "text": decode(splice.text)}

    def outline(each: Proposal) -> dict[str, object]:
        return {
            "path": display_path(root, each.code.source.path),
            "line": each.line,
            "example": each.example
            and {"path": display_path(root, each.example[0]), "line": each.example[1]},
            "chance": each.chance and float(f"{each.chance:.3g}"),
            "replacements": [describe(each, splice) for splice in sorted(each.splices)],
        }

    document = {
        "version": FORMAT_VERSION,
        "edits": [*map(outline, proposals)],
        "alternatives": [*map(outline, alternatives)],
        "reverse_patch": reverse and str(reverse),
    }
    return json.dumps(document, indent=2)

"""A planned rename, for people and for programs."""

import json
from collections.abc import Sequence
from pathlib import Path

from radarcli.editing.splices import Patch
from radarcli.renaming.plans import Plan
from radarcli.renaming.uses import Doubt
from radarcli.report.edits import print_diff
from radarcli.report.json import FORMAT_VERSION
from radarcli.scan.reading import display_path
from radarcli.syntax.text import Text, decode

_EXCERPT = 50
"""Characters on each side of a place."""


def print_preview(plan: Plan, patches: Sequence[Patch]) -> None:
    for patch in patches:
        print_diff(patch, display_path(plan.root, patch.path), context=0)


def describe_doubt(plan: Plan, doubt: Doubt) -> list[str]:
    code = doubt.code
    column = Text(code.content).column(doubt.offset)
    excerpt = decode(code.lines[doubt.line - 1])[
        max(0, column - 1 - _EXCERPT) : column + len(plan.old) + _EXCERPT
    ]
    place = f"{display_path(plan.root, code.source.path)}:{doubt.line}:{column}"
    return [f"{place}: {doubt.reason}", f"    {excerpt.strip().expandtabs(4)}"]


def format_rename(plan: Plan, patches: Sequence[Patch], reverse: Path | None) -> str:
    def locate(code_path: str, line: int) -> dict[str, object]:
        return {"path": display_path(plan.root, code_path), "line": line}

    document = {
        "version": FORMAT_VERSION,
        "old": plan.old,
        "new": plan.new,
        "definitions": [locate(each.path, each.line) for each in plan.definitions],
        "files": [display_path(plan.root, each.path) for each in patches],
        "unsure": [
            {**locate(each.code.source.path, each.line), "reason": each.reason} for each in plan.doubts
        ],
        "notes": plan.notes,
        "reverse_patch": reverse and str(reverse),
    }
    return json.dumps(document, indent=2)

"""radar edit"""

import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import print_notice
from radarcli.errors import RadarError

if TYPE_CHECKING:
    from radarcli.editing.proposals import Proposal


class Format(StrEnum):
    text = "text"
    patch = "patch"
    json = "json"


def edit_code(
    staged: Annotated[bool, typer.Option("--staged", help="Finish the staged change.")] = False,
    commit: Annotated[str | None, typer.Option(metavar="REV", help="Finish a commit's change.")] = None,
    message: Annotated[
        str | None, typer.Option("--message", "-m", help="What the change does. A commit has its own.")
    ] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Write every edit without asking.")] = False,
    output: Annotated[Format, typer.Option("--format", help="How to print the edits.")] = Format.text,
) -> None:
    """Repeat a change in the places that it missed. Edits go to the work tree, and are never staged."""
    from radarcli import git
    from radarcli.editing.proposals import make_patches
    from radarcli.editing.staged import finish_change
    from radarcli.editing.writer import write_patches
    from radarcli.report.edits import format_proposals, print_patches, print_proposal
    from radarcli.report.style import count_of

    if staged == (commit is not None):
        raise RadarError("give either --staged or --commit REV")
    root = git.find_root(Path.cwd())
    proposals = finish_change(root, commit, message, common.choose_settings())
    chosen = proposals if apply else []
    asking = (
        output is Format.text
        and not apply
        and all(each and each.isatty() for each in (sys.stdin, sys.stdout))
    )
    if asking:
        chosen = _review(proposals, root)
    elif output is Format.text:
        for proposal in proposals:
            print_proposal(proposal, root)
    elif output is Format.patch:
        print_patches(proposals)
    reverse = write_patches(root, make_patches(chosen)) if chosen else None
    if output is Format.json:
        print(format_proposals(proposals, root, reverse))
    if reverse:
        undo = shlex.join(["git", "-C", str(root), "apply", "--whitespace=nowarn", str(reverse)])
        print_notice(f"Made {count_of(len(chosen), 'edit')}. To undo: {undo}")
    elif not proposals:
        print_notice("Found no place that the change has missed.")
    else:
        if not asking:
            print_notice(f"Proposed {count_of(len(proposals), 'edit')}. Add --apply to write.")
        raise typer.Exit(1)


def _review(proposals: list["Proposal"], root: Path) -> list["Proposal"]:
    from radarcli.report.edits import print_proposal

    chosen = []
    for number, proposal in enumerate(proposals, 1):
        print_proposal(proposal, root)
        answer = ""
        while answer not in ("a", "n", "q"):
            print(f"({number}/{len(proposals)}) [a]pply, [n]ext or [q]uit? ", end="", flush=True)
            typed = sys.stdin.readline().lower() or "q"
            answer = {"apply": "a", "next": "n", "quit": "q"}.get(typed.strip(), typed.strip())
        if answer == "q":
            break
        chosen += [proposal] * (answer == "a")
    return chosen

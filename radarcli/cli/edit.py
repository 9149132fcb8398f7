"""radar edit"""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from radarcli.cli import common
from radarcli.cli.common import EditFormat as Format
from radarcli.cli.terminal import TerminalProgress, choose, is_interactive, print_notice
from radarcli.config import Settings, choose_settings
from radarcli.errors import RadarError

if TYPE_CHECKING:
    from radarcli.editing.proposals import Proposal
    from radarcli.scan.places import Place


def edit_code(
    place: Annotated[
        str | None, typer.Argument(metavar="[FILE:LINE[-LINE]]", help="The code to edit.")
    ] = None,
    message: Annotated[
        str | None,
        typer.Option("--message", "-m", help="What to do, or what is wrong. A commit has its own."),
    ] = None,
    staged: Annotated[bool, typer.Option("--staged", help="Finish the staged change.")] = False,
    commit: Annotated[str | None, typer.Option(metavar="REV", help="Finish a commit's change.")] = None,
    apply: Annotated[bool, typer.Option("--apply", help="Write without asking.")] = False,
    check: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="Try candidates until this passes, and keep that one."),
    ] = None,
    output: Annotated[Format, typer.Option("--format", help="How to print the edits.")] = Format.text,
    device: common.DeviceOption = None,
    editor: common.EditorOption = None,
) -> None:
    """Edit code from a message, or finish a change. Edits go to the work tree, and are never staged."""
    if (place is not None) + staged + (commit is not None) != 1:
        raise RadarError("give one of FILE:LINE, --staged and --commit REV")
    if check is not None and (place is None or not check.strip()):
        raise RadarError('--check needs FILE:LINE and a command, as in --check "pytest -q"')
    if place is None:
        _finish_change(commit, message, choose_settings(device=device, editor=editor), apply, output)
        return
    if not (message and message.strip()):
        raise RadarError('say what to do there, as in -m "fix empty json"')
    from radarcli.scan.places import read_place

    where = read_place(place, ranged=True)
    settings = choose_settings([where.path], device=device, editor=editor)
    root, candidates = _propose_at(where, message, settings, guess=bool(check))
    _settle_candidates(root, candidates, check, apply, output)


def _propose_at(
    place: "Place", message: str, settings: Settings, *, guess: bool
) -> tuple[Path, list["Proposal"]]:
    """A guess is worth trying only against the user's own check."""
    from radarcli import git
    from radarcli.editing.answering import propose_edits
    from radarcli.editing.locating import open_fragment, read_neighbours
    from radarcli.editing.ranking import LEAST_CHANCE, is_sure
    from radarcli.editing.requests import make_request
    from radarcli.models.editors import open_editor

    root, fragment = open_fragment(place)
    git.refuse_during_operation(root)
    request, neighbours = make_request(fragment, message), read_neighbours(root, fragment.code, settings)
    editor = open_editor(settings, TerminalProgress(), shared=True)
    candidates = propose_edits(fragment, request, editor, neighbours, 0 if guess else LEAST_CHANCE)
    return root, candidates if guess or (candidates and is_sure(candidates[0], request)) else []


def _settle_candidates(
    root: Path, candidates: list["Proposal"], check: str | None, apply: bool, output: Format
) -> None:
    from radarcli.editing.trials import try_in_turn

    if check and (passed := try_in_turn(root, candidates, check, TerminalProgress())):
        _show(root, [passed[0]], output)
        _conclude(root, [passed[0]], [], passed[1], output)
    elif check or not candidates:
        _conclude(root, [], candidates, None, output)
        if candidates:
            print_notice("No candidate passed the check, so the file is as it was.")
        else:
            print_notice("Found no edit that is sure enough. Say what to change, or name other lines.")
        raise typer.Exit(1)
    elif _may_ask(apply, output):
        chosen = [*islice(_review(candidates, root), 1)]
        _conclude(root, chosen, [], _write(root, chosen), output)
        if not chosen:
            raise typer.Exit(1)
    else:
        _show(root, candidates[:1], output)
        _conclude(root, candidates[:1], candidates[1:], _write(root, candidates[:apply]), output)
        if not apply:
            print_notice("Add --apply to write.")


def _finish_change(
    commit: str | None, message: str | None, settings: Settings, apply: bool, output: Format
) -> None:
    from radarcli import git
    from radarcli.editing.staged import finish_change
    from radarcli.models.editors import open_later
    from radarcli.report.style import count_of

    root = git.find_root(Path.cwd())
    open_editor = open_later(settings, TerminalProgress(), shared=True)
    proposals = finish_change(root, commit, message, settings, open_editor)
    if asking := _may_ask(apply, output):
        shown = chosen = [*_review(proposals, root)]
    else:
        shown, chosen = proposals, proposals * apply
        _show(root, shown, output)
    _conclude(root, shown, [], _write(root, chosen), output)
    if not proposals:
        print_notice("Found nothing that the change has missed.")
    elif not chosen:
        if not asking:
            print_notice(f"Proposed {count_of(len(proposals), 'edit')}. Add --apply to write.")
        raise typer.Exit(1)


def _may_ask(apply: bool, output: Format) -> bool:
    return output is Format.text and not apply and is_interactive()


def _show(root: Path, proposals: Sequence["Proposal"], output: Format) -> None:
    from radarcli.editing.proposals import make_patches
    from radarcli.report.edits import print_patches, print_proposal

    if output is Format.patch:
        print_patches(make_patches(proposals))
    elif output is Format.text:
        for proposal in proposals:
            print_proposal(proposal, root)


def _review(proposals: list["Proposal"], root: Path) -> Iterator["Proposal"]:
    """Those that the user accepts."""
    for number, proposal in enumerate(proposals, 1):
        _show(root, [proposal], Format.text)
        answer = choose(f"({number}/{len(proposals)})", "apply", "next", "quit")
        if answer == "q":
            return
        if answer == "a":
            yield proposal


def _write(root: Path, proposals: Sequence["Proposal"]) -> Path | None:
    from radarcli.editing.proposals import make_patches
    from radarcli.editing.writer import write_patches

    return write_patches(root, make_patches(proposals)) if proposals else None


def _conclude(
    root: Path,
    edits: Sequence["Proposal"],
    others: Sequence["Proposal"],
    reverse: Path | None,
    output: Format,
) -> None:
    from radarcli.report.edits import describe_undo, format_proposals
    from radarcli.report.style import count_of

    if output is Format.json:
        print(format_proposals(edits, others, root, reverse))
    if reverse:
        print_notice(f"Made {count_of(len(edits), 'edit')}. {describe_undo(root, reverse)}")

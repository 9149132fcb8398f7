"""radar names rename | fix"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from radarcli.cli import common
from radarcli.cli.common import EditFormat as Format
from radarcli.cli.terminal import TerminalProgress, ask, choose, is_interactive, print_notice
from radarcli.config import choose_settings
from radarcli.errors import RadarError, RefusedRenameError

if TYPE_CHECKING:
    from radarcli.renaming.plans import Plan
    from radarcli.renaming.uses import Doubt
    from radarcli.scan.findings import Finding
    from radarcli.scan.places import Place


class Unsure(StrEnum):
    rename = "rename"
    keep = "keep"


def rename_method(
    place: Annotated[str, typer.Argument(metavar="FILE:LINE", help="The method's definition.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")],
    apply: Annotated[bool, typer.Option("--apply", help="Write without asking.")] = False,
    unsure: Annotated[
        Unsure | None, typer.Option(help="What to do with the uses that are unresolved or in strings.")
    ] = None,
    output: Annotated[Format, typer.Option("--format", help="How to print the rename.")] = Format.text,
) -> None:
    """Rename a method, its overrides and its uses, whole or not at all. Exits 1 if it is refused."""
    from radarcli.renaming.plans import plan_rename
    from radarcli.scan.places import read_place

    asking = output is Format.text and not apply and is_interactive()
    try:
        plan = plan_rename(read_place(place), new, TerminalProgress())
        done = _carry_out(plan, unsure, output, apply=apply, asking=asking)
    except RefusedRenameError as refusal:
        print_notice(f"Refused: {refusal}.")
        raise typer.Exit(1) from None
    if asking and not done:
        raise typer.Exit(1)


def fix_names(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files and folders. By default, this folder.")
    ] = None,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Walk through the scan's findings, and rename each method or skip it. Exits 1 if any is left."""
    from radarcli.models.toolbox import Toolbox
    from radarcli.report.text import print_findings
    from radarcli.scan.baseline import read_baseline
    from radarcli.scan.reading import open_projects
    from radarcli.scan.scanner import Scanner
    from radarcli.scan.verdicts import Options

    if not is_interactive():
        raise RadarError("this asks questions, so it needs a terminal; in a script, use `radar names rename`")
    paths, progress = paths or [Path()], TerminalProgress()
    settings = choose_settings(paths, device=device, encoder=encoder, namer=namer)
    projects, models = open_projects(paths, settings), Toolbox(settings, progress, shared=True)
    options = Options(accepted=read_baseline(settings.folder or projects[0].root))
    calibration = common.ensure_calibration(models, progress)
    findings = Scanner(settings, options, models, calibration, progress).scan(projects).findings
    renamed = 0
    for number, finding in enumerate(findings, 1):
        if place := _find_again(finding):
            print_findings([finding])
            if (outcome := _offer_rename(finding, place, f"({number}/{len(findings)})")) is None:
                break
            renamed += outcome
        else:
            renamed += 1
    print_notice(f"Renamed {renamed:,} of {len(findings):,}." if findings else "Found no name to fix.")
    raise typer.Exit(int(renamed < len(findings)))


def _find_again(finding: "Finding") -> "Place | None":
    """Renames keep every line in place, but an earlier one may have taken this name along."""
    from radarcli.scan.places import Place
    from radarcli.syntax.bindings import whole_word
    from radarcli.syntax.text import normalise

    lines = normalise(Path(finding.path).read_bytes()).split(b"\n")[finding.line - 1 : finding.line]
    still = any(map(whole_word(finding.name.encode()).search, lines))
    return Place(Path(finding.path), finding.line) if still else None


def _offer_rename(finding: "Finding", place: "Place", opening: str) -> bool | None:
    """Whether it was renamed; None to quit."""
    from radarcli.renaming.plans import plan_rename

    offers = {str(number): name for number, name in enumerate(finding.suggestions, 1)}
    listed = "".join(f"[{number}] {name}, " for number, name in offers.items())
    while (typed := ask(f"{opening} {listed}type a name, [s]kip or [q]uit?")) not in (None, "q", "quit"):
        if typed in ("s", "skip"):
            return False
        try:
            plan = typed and plan_rename(place, offers.get(typed, typed), TerminalProgress(), finding.name)
            if plan and _carry_out(plan, None, Format.text, apply=False, asking=True):
                return True
        except RadarError as refusal:
            print_notice(f"Refused: {refusal}.")
    return None


def _carry_out(plan: "Plan", unsure: Unsure | None, output: Format, *, apply: bool, asking: bool) -> bool:
    """Whether it was written."""
    from radarcli import git
    from radarcli.editing.writer import write_patches
    from radarcli.report.edits import describe_undo, print_patches
    from radarcli.report.renames import format_rename, print_preview
    from radarcli.report.style import count_of

    git.refuse_during_operation(plan.root)
    accepted = _settle_doubts(plan, unsure, asking)
    patches = [] if accepted is None else plan.make_patches(accepted)
    if output is Format.patch:
        print_patches(patches)
    elif output is Format.text:
        print_preview(plan, patches)
    for note in plan.notes if patches else ():
        print_notice(note)
    write = bool(patches) and (apply or (asking and choose("", "apply", "cancel") == "a"))
    reverse = write_patches(plan.root, patches) if write else None
    if output is Format.json:
        print(format_rename(plan, patches, reverse))
    if accepted is None and not asking:
        raise RefusedRenameError(
            f"{count_of(len(plan.doubts), 'place')} above may use {plan.old}; "
            "decide with --unsure rename or --unsure keep, or one by one on a terminal"
        )
    if reverse:
        files = count_of(len(patches), "file")
        print_notice(f"Renamed {plan.old} to {plan.new} in {files}. {describe_undo(plan.root, reverse)}")
    elif not asking:
        print_notice("Add --apply to write.")
    return write


def _settle_doubts(plan: "Plan", unsure: Unsure | None, asking: bool) -> list["Doubt"] | None:
    """Those to rename; None if the user has not decided."""
    from radarcli.report.renames import describe_doubt

    accepted = []
    for number, doubt in enumerate(plan.doubts, 1):
        for line in describe_doubt(plan, doubt):
            print_notice(line)
        answer = unsure and unsure[0]
        if asking and not answer:
            choices = (
                ("rename", "keep", "all: rename the rest", "none: keep the rest")
                if doubt.splice
                else ("go on",)
            )
            answer = choose(f"({number}/{len(plan.doubts)})", *choices, "cancel")
            if answer == "c":
                return None
            unsure = {"a": Unsure.rename, "n": Unsure.keep}.get(answer)
        accepted += [doubt] * (answer in ("r", "a"))
    return accepted if asking or unsure or not plan.doubts else None

"""radar names scan"""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress
from radarcli.config import choose_settings
from radarcli.errors import RadarError

if TYPE_CHECKING:
    from radarcli.scan.findings import ScanResult


class Format(StrEnum):
    text = "text"
    json = "json"
    sarif = "sarif"
    github = "github"
    gitlab = "gitlab"
    html = "html"


def scan_names(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files and folders. By default, this folder.")
    ] = None,
    staged: Annotated[
        bool, typer.Option("--staged", help="Only new and changed methods, as staged.")
    ] = False,
    since: Annotated[
        str | None, typer.Option(metavar="REV", help="Only methods that are new or changed since then.")
    ] = None,
    every_score: Annotated[bool, typer.Option("--all", help="Also list every method's score.")] = False,
    deep: Annotated[bool, typer.Option("--deep", help="Ask the language model about every method.")] = False,
    accept: Annotated[
        bool, typer.Option("--update-baseline", help="Accept today's findings, in radar-baseline.json.")
    ] = False,
    everything: Annotated[bool, typer.Option("--no-baseline", help="Report accepted names too.")] = False,
    exit_zero: Annotated[bool, typer.Option("--exit-zero", help="Exit 0 even with findings.")] = False,
    output: Annotated[Format, typer.Option("--format", help="How to print the result.")] = Format.text,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Find misspelled, vague and misleading method names. Exits 1 if there are any."""
    from radarcli.models.toolbox import Toolbox
    from radarcli.scan import baseline, narrowing
    from radarcli.scan.reading import display_path, open_projects, reject_unusable
    from radarcli.scan.scanner import Scanner
    from radarcli.scan.verdicts import Options

    if staged + (since is not None) + accept > 1:
        raise RadarError("give at most one of --staged, --since and --update-baseline")
    paths, progress = paths or [Path()], TerminalProgress()
    settings = choose_settings(paths, device=device, encoder=encoder, namer=namer)
    if staged:
        projects = [narrowing.open_staged(paths, settings)]
    else:
        projects = (
            open_projects(paths, settings) if since is None else narrowing.open_since(since, paths, settings)
        )
    home = settings.folder or projects[0].root
    accepted = () if everything else baseline.read_baseline(home)
    every_score = every_score or output is Format.html
    options = Options(every_score, deep, not accept, () if accept else accepted, each_file=accept)
    models = Toolbox(settings, progress, shared=True)
    result = Scanner(settings, options, models, common.ensure_calibration(models, progress), progress).scan(
        projects
    )
    if not result.files and not any(path.is_dir() for path in paths):
        reject_unusable(result.skipped)
    if accept:
        scanned = {display_path(each.root, path) for each in projects for path in each.selected}
        count = baseline.update_baseline(home, scanned, result.findings)
        progress.notice(
            f"Names accepted in {display_path(home, baseline.BASELINE_FILE)}: {count:,}. Commit that file."
        )
    _print_result(result, output)
    raise typer.Exit(1 if result.findings and not (exit_zero or accept) else 0)


def _print_result(result: "ScanResult", output: Format) -> None:
    if output is Format.text:
        from radarcli.report.text import print_scan

        print_scan(result)
        return
    from radarcli.report import ci, html, json
    from radarcli.report.sanitize import sanitize

    if output is Format.github:
        sys.stdout.writelines(f"{sanitize(line, sys.stdout)}\n" for line in ci.list_annotations(result))
    else:
        writers = {
            Format.json: json.format_scan,
            Format.sarif: ci.format_sarif,
            Format.gitlab: ci.format_gitlab,
            Format.html: html.format_html,
        }
        print(writers[output](result))

"""radar names scan"""

from pathlib import Path
from typing import Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress


def scan_names(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files and folders. By default, this folder.")
    ] = None,
    every_score: Annotated[bool, typer.Option("--all", help="Also list every method's score.")] = False,
    deep: Annotated[bool, typer.Option("--deep", help="Ask the language model about every method.")] = False,
    output: common.FormatOption = common.Format.text,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Find misspelled, vague and misleading method names. Exits 1 if there are any."""
    from radarcli.models.toolbox import Toolbox
    from radarcli.scan.reading import open_projects, reject_unusable
    from radarcli.scan.scanner import Scanner
    from radarcli.scan.verdicts import Options

    paths, progress = paths or [Path()], TerminalProgress()
    settings = common.choose_settings(paths, device=device, encoder=encoder, namer=namer)
    projects = open_projects(paths, settings)
    models = Toolbox(settings, progress)
    calibration = common.ensure_calibration(models, progress)
    result = Scanner(settings, Options(every_score, deep), models, calibration, progress).scan(projects)
    if not result.files and not any(path.is_dir() for path in paths):
        reject_unusable(result.skipped)
    if output is common.Format.json:
        from radarcli.report.json import format_scan

        print(format_scan(result))
    else:
        from radarcli.report.text import print_scan

        print_scan(result)
    raise typer.Exit(1 if result.findings else 0)

"""radar eval scan"""

from pathlib import Path
from typing import Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress

app = typer.Typer(no_args_is_help=True, help="Measure radar on real code.")


@app.command("scan")
def evaluate_scan(
    paths: Annotated[list[Path], typer.Argument(help="Projects. They are copied, never changed.")],
    faults: Annotated[int, typer.Option(min=1, help="Faults of each kind, shared among the projects.")] = 200,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    output: common.FormatOption = common.Format.text,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Plant bad names in a copy of real code; count those found, and false alarms on the untouched copy."""
    from radarcli.evaluation.scan import measure_scan
    from radarcli.models.toolbox import Toolbox
    from radarcli.report.figures import format_measurement, print_measurement
    from radarcli.scan.scanner import Scanner
    from radarcli.scan.verdicts import Options
    from radarcli.training.clean_code import read_tree

    progress = TerminalProgress()
    settings = common.choose_settings(paths, device=device, encoder=encoder, namer=namer)
    projects = {str(path): read_tree(path, settings) for path in paths}
    models = Toolbox(settings, progress)
    calibration = common.ensure_calibration(models, progress)
    scanner = Scanner(settings, Options(invent_names=False), models, calibration, progress)
    measurement = measure_scan(projects, scanner, faults, seed, progress)
    if output is common.Format.json:
        print(format_measurement(measurement))
    else:
        print_measurement(measurement)

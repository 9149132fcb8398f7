"""radar eval scan | names | edits"""

from enum import StrEnum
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


class Split(StrEnum):
    test = "test"
    valid = "valid"


@app.command("names")
def evaluate_names(
    paths: Annotated[
        list[Path], typer.Argument(help="Projects, folders in the paper's format, or HumanEval.jsonl.")
    ],
    size: Annotated[int, typer.Option(min=1, help="The most cases of each set.")] = 500,
    ablation: Annotated[bool, typer.Option("--ablation", help="Also run with each part left out.")] = False,
    bodies: Annotated[
        bool, typer.Option("--bodies", help="Also name projects' methods from their code.")
    ] = False,
    split: Annotated[Split, typer.Option(help="Of the paper's files.")] = Split.test,
    weights: Annotated[Path | None, typer.Option(help="A folder made by `radar train names`.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    output: common.FormatOption = common.Format.text,
    device: common.DeviceOption = None,
    encoder: common.EncoderOption = None,
    namer: common.NamerOption = None,
) -> None:
    """Compare suggested names with their authors' names, beside baselines and the paper's figures."""
    from radarcli.cache import Cache
    from radarcli.evaluation.name_sets import SetReader
    from radarcli.evaluation.namers import Namers
    from radarcli.evaluation.names import measure_names
    from radarcli.models.toolbox import Toolbox
    from radarcli.naming.phrasing import count_examples
    from radarcli.naming.synthesis import Synthesizer
    from radarcli.report.figures import format_name_tables, print_name_tables

    progress, folder = TerminalProgress(), str(weights) if weights else None
    settings = common.choose_settings(
        paths, device=device, encoder=encoder, namer=namer, namer_weights=folder
    )
    models = Toolbox(settings, progress)
    with Cache(progress) as cache:
        reader = SetReader(settings, count_examples(models), size, seed, split, cache, progress)
        sets, namers = list(reader.read(paths, bodies=bodies)), Namers(models, Synthesizer(models, cache))
        tables = [measure_names(each, namers, progress, ablation=ablation) for each in sets]
    if output is common.Format.json:
        print(format_name_tables(tables))
    else:
        print_name_tables(tables)


@app.command("edits")
def evaluate_edits(
    repositories: Annotated[list[Path], typer.Argument(help="Git repositories. They are only read.")],
    size: Annotated[int, typer.Option(min=1, help="The most commits of each, the latest first.")] = 300,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    output: common.FormatOption = common.Format.text,
) -> None:
    """Replay commits: count hidden hunks that are recovered, and whole commits that get a proposal."""
    from radarcli.evaluation.history import replay_history
    from radarcli.report.figures import format_replays, print_replays

    replays = [replay_history(root, size, seed, TerminalProgress()) for root in repositories]
    if output is common.Format.json:
        print(format_replays(replays))
    else:
        print_replays(replays)

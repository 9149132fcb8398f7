"""radar eval scan | names | edits"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from radarcli.cli import common
from radarcli.cli.terminal import TerminalProgress
from radarcli.config import choose_settings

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
    settings = choose_settings(paths, device=device, encoder=encoder, namer=namer)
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
    settings = choose_settings(paths, device=device, encoder=encoder, namer=namer, namer_weights=folder)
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
    paths: Annotated[
        list[Path],
        typer.Argument(help="Git repositories, which are only read, or sets of edits, whose tests are run."),
    ],
    size: Annotated[
        int, typer.Option(min=1, help="The most cases of each set, or commits of each repository.")
    ] = 300,
    ablation: Annotated[bool, typer.Option("--ablation", help="Also run with each input left out.")] = False,
    split: Annotated[Split, typer.Option(help="Of a B2F folder.")] = Split.test,
    weights: Annotated[Path | None, typer.Option(help="A folder made by `radar train edits`.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    output: common.FormatOption = common.Format.text,
    device: common.DeviceOption = None,
    editor: common.EditorOption = None,
) -> None:
    """Score edits on data sets. On repositories, count hidden hunks recovered and commits with a proposal."""
    from radarcli.evaluation.edit_sets import is_edit_set, read_edit_set
    from radarcli.evaluation.edits import measure_edits, require_programs
    from radarcli.evaluation.history import replay_history
    from radarcli.models.editors import open_later
    from radarcli.report.edit_figures import format_edit_figures, print_edit_figures

    progress, folder = TerminalProgress(), str(weights) if weights else None
    open_editor = open_later(choose_settings(device=device, editor=editor, editor_weights=folder), progress)
    sets = [read_edit_set(path, split, size, seed) for path in paths if is_edit_set(path, split)]
    for each in sets:
        require_programs(each)
    roots = [path for path in paths if not is_edit_set(path, split)]
    replays = [replay_history(root, size, seed, open_editor, progress) for root in roots]
    tables = [measure_edits(each, open_editor(), progress, ablation=ablation) for each in sets]
    if output is common.Format.json:
        print(format_edit_figures(replays, tables))
    else:
        print_edit_figures(replays, tables)

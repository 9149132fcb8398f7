"""radar train bodies"""

import random
from pathlib import Path
from typing import Annotated

import typer

from radarcli.cli import common, train
from radarcli.cli.terminal import TerminalProgress
from radarcli.config import choose_settings


def train_victim(
    paths: Annotated[list[Path], typer.Argument(help="Projects, or folders of the paper's functions.")],
    out: train.Out,
    mask: Annotated[bool, typer.Option("--mask", help="Add ACCENT's mask training.")] = False,
    size: Annotated[int, typer.Option(min=1, help="The most functions to learn from.")] = 2000,
    minutes: Annotated[float, typer.Option(min=0.01, help="The time budget.")] = 60,
    epochs: Annotated[int, typer.Option(min=1)] = 1,
    batch: Annotated[int, typer.Option(min=1, help="Functions a step, in each process.")] = 4,
    learning_rate: Annotated[float, typer.Option(min=0)] = 6e-4,
    rank: Annotated[int, typer.Option(min=0, help="0 trains the whole model.")] = 16,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    victim: Annotated[str | None, typer.Option("--victim", "--model", help="A causal model.")] = None,
    device: common.DeviceOption = None,
) -> None:
    """Fine-tune a victim for `radar eval attack` to write bodies. Run it again to resume."""
    from radarcli.models.catalog import identify
    from radarcli.training.functions import gather_functions
    from radarcli.training.schedule import Schedule

    progress, settings = TerminalProgress(), choose_settings(device=device)
    functions = gather_functions(paths, size, random.Random(seed), progress)
    from radarcli.training.bodies import BodyRecipe, train_bodies

    recipe = BodyRecipe(identify(victim or settings.namer), None, rank, mask)
    schedule = Schedule(epochs, minutes, batch, learning_rate, seed, checks=3)
    run = {"command": train.quote_command(), "packages": [each.resolve().name for each in paths]}
    if outcome := train_bodies(functions, recipe, schedule, out, settings.device, run, progress):
        losses = f"{outcome.first_loss:.4f} to {outcome.best_loss:.4f}"
        progress.notice(f"Validation loss went from {losses}. Give --weights {out} to an attack.")
